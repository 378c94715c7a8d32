# SPDX-License-Identifier: Apache-2.0
"""What a design declares for `pqgates leakage` and `pqgates faults`.

A pattern is a path from the top module, such as `u_engine.*.state_q`, in which only `*` is special.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path

from pqgates.formats.randomness import Random
from pqgates.formats.shares import joined as joined
from pqgates.formats.shares import shared as shared

Drive = Mapping[str, int | Sequence[int]]
"""For some public inputs of a unit, one value, or one for each cycle, of which the last stays."""


def matches(path: str, patterns: Iterable[str]) -> bool:
    """Whether a path fits one of the patterns."""
    return any(re.fullmatch(".*".join(map(re.escape, pattern.split("*"))), path) for pattern in patterns)


@dataclass(frozen=True)
class Exchange:
    """A command with the packets that it takes."""

    command: int
    _: KW_ONLY
    pdi: Sequence[bytes] = field(default=(), repr=False)
    sdi: Sequence[bytes] = field(default=(), repr=False)
    rdi: Sequence[bytes] = field(default=(), repr=False)
    """The answers to its requests for random bytes."""
    tested: bool = True
    """False for a command that carries a secret in the clear, and only prepares the next one."""


@dataclass(frozen=True)
class Unit:
    """A module at a size that steps 1 to 3 can afford. `pqgates.flow.leakage.check_unit` describes the options."""

    module: str
    parameters: Mapping[str, int] = field(default_factory=dict)
    _: KW_ONLY
    files: Sequence[Path] = ()
    drive: Drive = field(default_factory=dict)
    cycles: int | None = None
    steps: Sequence[int] | None = None
    full_traces: int = 10_000_000
    """Of step 3, in the full run that the scoreboard records."""


@dataclass(frozen=True)
class Revealed:
    """The values that some Reveals give between them, one for each cycle in which one opens, in any order."""

    words: Sequence[int]
    spare: Sequence[int] = ()
    """Public values that may show as well, any number of times."""


@dataclass(frozen=True, kw_only=True)
class Experiment:
    """One operation, run on a fixed secret and on random ones."""

    secret: Callable[[Random], bytes]
    """Draws a secret. The first one drawn is the fixed one, unless `fixed` is given."""
    commands: Callable[[bytes, Random], Sequence[Exchange]]
    """All the commands from reset, with new masks and a new sharing of the secret. It is called for every trace.

    Whatever is public, such as `pdi` or a signature's rnd, must be the same in each call.
    """
    reveals: Callable[[bytes], Mapping[str, Revealed]] = lambda secret: {}
    """What the model makes public in all these commands, by patterns for the Reveals' instances.

    Any other Reveal must stay shut, unless only one share reaches it and what it gives is free of masks.
    """
    fixed: bytes | None = None
    unused: Sequence[str] = ()
    """Patterns for the registers and RAMs with shares that the last command does not read, and so need not refresh."""


@dataclass(frozen=True, kw_only=True)
class Masking:
    """The evidence for a masked core."""

    units: Sequence[Unit]
    """Between them they must hold every module that the core trusts as a gadget. Those that it lacks are skipped."""
    experiments: Mapping[str, Experiment]
    """By the name of the operation."""


@dataclass(frozen=True, kw_only=True)
class Run:
    """What one command gave, with or without a fault. Its cycles count from the command."""

    status: int | None
    """None if it hung."""
    cycles: int
    pdo: bytes = field(repr=False)
    sdo: bytes = field(repr=False)
    """All that was sent, whatever the status and the framing. Shares are not joined."""
    reveals: Mapping[str, Sequence[tuple[int, int]]] = field(repr=False)
    """For each instance of a Reveal, the cycle and the value of each opening."""
    joins: Mapping[str, int] = field(default_factory=dict, repr=False)
    """How many of those gave a value other than zero while it was open. Others show one share, or its own flip."""


@dataclass(frozen=True, kw_only=True)
class Campaign:
    """One operation, run many times with one register bit flipped in one cycle."""

    commands: Sequence[Exchange]
    """All the commands from reset. The faults strike the last one."""
    critical: Callable[[Run], bool]
    """Whether a run gives a key away. It is asked of every run, also of one that hung or ended in FAULT."""
    verdicts: Sequence[str] = ()
    """Patterns for the registers that hold the outcome of a check."""
    control: Sequence[str] = ()
    """Patterns for the states, counters and enables."""
    decisive: Sequence[str] = ()
    """Patterns for registers that change when a verdict is used. The cycles before each output always count."""
    patience: int | None = None
    """The cycles after which a run that has sent nothing has hung. By default, the design's `cycle_bound`."""
