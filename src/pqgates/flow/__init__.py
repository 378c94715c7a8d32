# SPDX-License-Identifier: Apache-2.0
"""Synthesis, place and route, sweeps, reports and export."""
