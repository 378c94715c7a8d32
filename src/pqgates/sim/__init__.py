"""Verilator builds, and the one harness that drives them."""

from pqgates.sim.core import Command, Core, Reply, Status
from pqgates.sim.simulation import Simulation, Trace

__all__ = ["Command", "Core", "Reply", "Simulation", "Status", "Trace"]
