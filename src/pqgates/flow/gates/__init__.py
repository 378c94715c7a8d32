# SPDX-License-Identifier: Apache-2.0
"""Simulation of what synthesis made."""
