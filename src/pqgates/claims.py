# SPDX-License-Identifier: Apache-2.0
"""What a declaration claims about time and cost: the figures of others, and what its own cycles may depend on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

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
