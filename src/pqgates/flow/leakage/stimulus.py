# SPDX-License-Identifier: Apache-2.0
"""The inputs of a unit.

Its resets are raised, a few idle cycles let the masks fill its pipelines, and then cycle 0 begins. A public input is
random, and the same in all traces. The fixed secret is zero for two thirds of the run, and then varies. Its sharing is
held for the first third, since only then can two shares meet one after the other, and is then drawn in each cycle.
"""

import re
from collections import Counter
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from pqgates.errors import InputError
from pqgates.flow.leakage.circuit import Circuit
from pqgates.flow.leakage.marks import Mark, Marks
from pqgates.flow.leakage.simulator import ONES, Words, call, words
from pqgates.masking import Drive

_RESET = re.compile(
    r"(?:i_|\w+_)?(?P<before>n)?[as]?(?:rst|reset|clear|clr|zeroi[sz]e)(?P<after>_?[nb])?(?:_?i)?", re.I
)
_IDLE_CYCLES = 4
FIRST_CYCLE = -_IDLE_CYCLES - 2
_FEWEST_CYCLES, _MOST_CYCLES = 36, 1_000_000


def _latency(circuit: Circuit) -> tuple[int, bool]:
    """The most registers on a path, and whether there is a loop. Paths into a loop end there."""
    waiting = Counter(net for readers in circuit.fanout.values() for net in readers)
    depths = {net: 0 for net in circuit.fanout if not waiting[net]}
    pending = list(depths)
    while pending:
        source = pending.pop()
        for net in circuit.fanout.get(source, ()):
            depths[net] = max(depths.get(net, 0), depths[source] + (net in circuit.registers))
            waiting[net] -= 1
            if not waiting[net]:
                pending.append(net)
    return max(depths.values(), default=0), any(waiting.values())


class Stimulus:
    """The inputs in each cycle from `FIRST_CYCLE` up to `cycles`."""

    def __init__(self, marks: Marks, drive: Drive, cycles: int | None, seed: int) -> None:
        circuit, self._seed = marks.circuit, seed
        self.shares, self.fresh = marks.ports("shares", "in"), marks.ports("fresh", "in")
        marked = {net for mark in [*self.shares, *self.fresh] for net in mark.nets}
        self.public = {name: nets for name, nets in circuit.inputs.items() if marked.isdisjoint(nets)}
        self.drive = {name: [values] if isinstance(values, int) else list(values) for name, values in drive.items()}
        for name, values in self.drive.items():
            if name not in self.public:
                raise InputError(f"{name} is no public input; those are {', '.join(self.public) or 'none'}")
            if not values or not all(isinstance(v, int) and 0 <= v < 1 << len(self.public[name]) for v in values):
                raise InputError(f"{name} takes values from 0 to {(1 << len(self.public[name])) - 1}")
        self.resets = {
            name: int(not (found["before"] or found["after"]))
            for name, nets in self.public.items()
            if len(nets) == 1 and (found := _RESET.fullmatch(name))
        }
        """The level at which each reset acts."""
        self.latency, self.has_loop = _latency(circuit)
        usual = max([_FEWEST_CYCLES, 3 * (self.latency + 3), *map(len, self.drive.values())])
        self.cycles = usual if cycles is None else cycles
        if not self.latency < self.cycles <= _MOST_CYCLES:
            raise InputError(f"{circuit.top.module} needs from {self.latency + 1} to {_MOST_CYCLES:,} cycles")

    def _random(self, *key: int) -> np.random.Generator:
        return np.random.default_rng([self._seed, *(part - FIRST_CYCLE for part in key)])

    def is_free(self, name: str) -> bool:
        """Whether a public input takes random values."""
        return name not in self.drive and name not in self.resets

    def public_bits(self, cycle: int) -> dict[int, int]:
        """The value of each public input net."""
        random, bits = self._random(0, cycle), dict[int, int]()
        for name, nets in self.public.items():
            if name in self.drive and cycle >= 0:
                value = self.drive[name][min(cycle, len(self.drive[name]) - 1)]
            elif name in self.resets:
                value = self.resets[name] ^ (cycle >= -_IDLE_CYCLES)
            else:
                value = int.from_bytes(random.bytes(len(nets))) if cycle >= 0 else 0
            bits |= {net: value >> position & 1 for position, net in enumerate(nets)}
        return bits

    def tape(self, rows: Mapping[int, int], cycle: int, group: int, batches: int) -> Words:
        """One cycle's inputs for one group of batches."""
        tape = words(batches, len(rows))
        tape[:, [rows[net] for net, bit in self.public_bits(cycle).items() if bit]] = ONES
        random = self._random(1, cycle, group)
        for mark in self.fresh:
            tape[:, [rows[net] for net in mark.nets]] = _fresh(mark, random, batches)
        third = 3 * cycle // self.cycles
        drawn = (0, cycle, cycle - cycle % 2)[third] if cycle >= 0 else 0
        for number, mark in enumerate(self.shares if cycle >= 0 else ()):
            count = len(mark.share(0)) // mark.word
            fixed = self._random(2, drawn, number).integers(mark.modulus if third == 2 else 1, size=count)
            random = self._random(3 + third, cycle if mark.uniform else drawn, number, group)
            tape[:, [rows[net] for net in mark.nets]] = _sharing(mark, fixed, random, batches)
        return tape[:, None]


def _generator(random: np.random.Generator) -> int:
    """Its address, for C++."""
    return int(random.bit_generator.ctypes.bit_generator.value)


def _fresh(mark: Mark, random: np.random.Generator, batches: int) -> Words:
    values = words(batches, len(mark.nets))
    call("draw", _generator(random), mark.modulus, mark.word, batches * len(mark.nets) // mark.word, values)
    return values


def _sharing(mark: Mark, fixed: NDArray[np.int64], random: np.random.Generator, batches: int) -> Words:
    shares = words(batches, len(mark.nets))
    call("share", _generator(random), mark.modulus, mark.word, fixed, len(fixed), batches, shares)
    return shares
