"""The scoreboard: a file of measured figures, and the page, plots and README table that are drawn from it."""
