# SPDX-License-Identifier: Apache-2.0
"""Verilator builds, and the one harness that drives them."""

from pqgates.sim.commands import Command, Status
from pqgates.sim.core import Core, Reply
from pqgates.sim.simulation import Simulation, Trace

__all__ = ["Command", "Core", "Reply", "Simulation", "Status", "Trace"]
