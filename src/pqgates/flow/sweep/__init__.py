"""Sweeps over RTL parameters: each point is checked, counted and synthesised."""
