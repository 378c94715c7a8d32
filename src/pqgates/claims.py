# SPDX-License-Identifier: Apache-2.0
"""What a declaration claims about time and cost: the figures of others, and what its own cycles may depend on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Self

from pqgates.options import Values


@dataclass(frozen=True)
class Published:
    """Somebody else's figures for one setting, under the names that `bench` and `synth` use (and `mhz`, `slices`)."""

    source: str
    tool: str
    device: str
    figures: Mapping[str, float]
    parameters: Values = field(default_factory=dict)
    """Our parameters that correspond to it; the others are at their defaults."""
    note: str = ""


@dataclass(frozen=True)
class Software:
    """The times of a program that a user could run in place of a core, under the names that `bench` uses."""

    name: str
    times: Mapping[str, float]
    unit: Literal["µs", "cycles"]
    basis: str
    """Whether the times were measured or published, and on what."""

    @classmethod
    def measured(cls, name: str, microseconds: Mapping[str, float]) -> Self:
        """A program on our server."""
        return cls(name, microseconds, "µs", "measured on one core of a shared AMD EPYC, December 2026")

    @classmethod
    def pqm4(cls, cycles: Mapping[str, float]) -> Self:
        """The usual baseline for microcontrollers."""
        return cls("pqm4, on a Cortex-M4", cycles, "cycles", "published: GitHub mupq/pqm4 at cc2c1b9; rounded")


@dataclass(frozen=True)
class Variation:
    """What a command's time may depend on, beyond its public input and the stalls."""

    cause: str
    decided_by: Mapping[Literal["key", "random"], slice] | None = None
    """The bytes of the secret key's packet and of the first random packet that decide the time, where only some do.

    While those stay the same, every beat crosses its port in the same cycle.
    """
    spread: float = 0
    """The fraction by which the cycle counts of runs without a retry may exceed the shortest."""
    retries: bool = False
    """Whether a whole attempt may be discarded."""
