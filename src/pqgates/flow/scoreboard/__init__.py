# SPDX-License-Identifier: Apache-2.0
"""The scoreboard: a file of measured figures, and the page, plots and README table that are drawn from it."""
