# SPDX-License-Identifier: Apache-2.0
"""What `pqgates.open` returns: a design that is ready to work, on the RTL or on its model."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Self, TypeVar

from pqgates.design import Design
from pqgates.errors import InputError, SimulationError
from pqgates.formats.randomness import Random
from pqgates.options import Options
from pqgates.sim import Simulation

_OnModel = TypeVar("_OnModel")
_OnRtl = TypeVar("_OnRtl")


@dataclass
class Bench:
    """The cycle counts of a checked run on fixed inputs."""

    cycles: dict[str, int]
    phases: dict[str, int] = field(default_factory=dict)
    """How the main operation's cycles divide, for the designs that report it."""


class Device(ABC):
    """An opened design. The simulation is built on first use."""

    def __init__(self, design: Design, options: Options) -> None:
        self.design, self.options = design, options
        self.parameters = design.resolve(options.parameters)
        self.backend = options.backend
        self.random = options.random
        self.cycles: dict[str, int] = {}
        """The latest count of each operation and key load that ran on the RTL."""
        self.simulation_class = Simulation
        """A subclass set here before first use sees all that happens on the ports."""
        self._simulation: Simulation | None = None

    @property
    def random(self) -> Random:
        """The source of random bytes. An answer of the wrong length or type is refused, on either back end."""
        source = self._random

        def draw(count: int) -> bytes:
            data: object = source(count)
            if not isinstance(data, bytes | bytearray | memoryview):
                raise InputError(f"the random function must return bytes, not {type(data).__name__}")
            if len(data := bytes(data)) != count:
                raise InputError(f"the random function returned {len(data)} bytes where {count} were asked for")
            return data

        return draw

    @random.setter
    def random(self, source: Random) -> None:
        self._random = source

    def choose(self, *, model: _OnModel, rtl: _OnRtl) -> _OnModel | _OnRtl:
        """Of two back ends with the same methods, the one that was asked for."""
        return rtl if self.backend == "rtl" else model

    @property
    def simulation(self) -> Simulation:
        """The running RTL, reset once."""
        if self.backend != "rtl":
            raise InputError("cycles are counted on the RTL, which the model backend does not run")
        if self._simulation is None:
            options = self.options
            top = self.design.top(self.parameters, fast=options.fast_form)
            self._simulation = self.simulation_class(top, seed=options.seed, stalls=options.stalls, trace=options.trace)
            self._simulation.reset()
        return self._simulation

    @property
    def simulated_cycles(self) -> int:
        """The clock cycles simulated so far, which is the scale of a waveform's window."""
        return 0 if self._simulation is None else self._simulation.cycle

    @property
    def cycle_bound(self) -> int:
        """The design's cycle bound, stretched for the stalls that were asked for."""
        stretch = 4 / (1 - self.options.stalls) if self.options.stalls else 1
        return int(self.design.cycle_bound(self.parameters) * stretch)

    @abstractmethod
    def bench(self) -> Bench:
        """Run fixed inputs on the RTL, check the results against the model, and return the cycles."""

    def confirm(self, agrees: bool, what: str) -> None:
        """For `bench`: a figure from a wrong result is never reported."""
        if not agrees:
            raise SimulationError(f"{self.design.name}: {what} on the RTL differs from the model")

    def close(self) -> None:
        """End the simulation and finish its waveform."""
        if self._simulation is not None:
            self._simulation.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def open_device(design: Design, options: Options) -> Device:
    """Open a design from its declaration."""
    device = design.device(design, options)
    if not isinstance(device, Device):
        raise InputError(f"the `device` of {design.name} must return a Device, not {type(device).__name__}")
    return device
