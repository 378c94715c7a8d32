# SPDX-License-Identifier: Apache-2.0
"""Looks for first-order leakage in Yosys's netlist, with glitches and transitions. See docs/guides/leakage.md."""

from pqgates.flow.leakage.core import check_core
from pqgates.flow.leakage.plot import plotted
from pqgates.flow.leakage.report import Leak, Report, Step
from pqgates.flow.leakage.unit import check_declared, check_unit

__all__ = ["Leak", "Report", "Step", "check_core", "check_declared", "check_unit", "plotted"]
