# SPDX-License-Identifier: Apache-2.0
"""Sweeps over RTL parameters: each point is checked, counted and synthesised."""
