# SPDX-License-Identifier: Apache-2.0
"""Which bits a campaign flips, and when.

Each verdict and control bit is due in 100 cycles, of which up to half are decisive ones. A fifth of the runs, and all
that those leave, sample the other bits. With too few runs each bit gets fewer cycles, and the verdicts come first.
"""

import itertools
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

CYCLES_A_BIT = 100
_SAMPLED = 5
"""One run in so many, at least, strikes an ordinary bit."""

Bit = tuple[int, int]
"""A register's number, and a place in it."""


class Flip(NamedTuple):
    """One run's fault. Flips sort by their cycles."""

    cycle: int
    register: int
    bit: int


def _directed(bits: Sequence[Bit], cycles: int, decisive: Sequence[int], draw: random.Random) -> Iterator[Flip]:
    """Every bit once before any comes again, in decisive and other cycles by turns."""
    turns = []
    for bit in draw.sample(bits, len(bits)):
        sharp = draw.sample(decisive, min(len(decisive), CYCLES_A_BIT // 2))
        spread = draw.sample(range(cycles), min(cycles, CYCLES_A_BIT))
        mixed = dict.fromkeys([*itertools.chain(*zip(sharp, spread, strict=False)), *spread])
        turns.append([Flip(cycle, *bit) for cycle in itertools.islice(mixed, CYCLES_A_BIT)])
    return itertools.chain(*zip(*turns, strict=True))


def runs_for_all(bits: int, cycles: int) -> int:
    """The runs with which so many verdict and control bits get all their cycles."""
    return -(-bits * min(cycles, CYCLES_A_BIT) * _SAMPLED // (_SAMPLED - 1))


def flips(
    verdicts: Sequence[Bit],
    control: Sequence[Bit],
    others: Sequence[Bit],
    cycles: int,
    decisive: Sequence[int],
    runs: int,
    draw: random.Random,
) -> list[Flip]:
    """So many flips, in the order of their cycles."""
    room = runs - runs // _SAMPLED
    first, second = (list(_directed(bits, cycles, decisive, draw)) for bits in (verdicts, control))
    chosen = first[: max(room - len(second), -(-room // 2))]
    chosen += second[: room - len(chosen)]
    pool = others or [*verdicts, *control]
    return sorted([*chosen, *(Flip(draw.randrange(cycles), *draw.choice(pool)) for _ in range(runs - len(chosen)))])
