# SPDX-License-Identifier: Apache-2.0
"""Runs many batches of a masked core for a fraction of the gates' cost.

In step 4 all control is the same in every trace. So the circuit is first run once on symbols, for a stretch of cycles.
Public logic folds to constants. Multiplexers, pipelines and RAMs only pass a symbol on, and a gate whose inputs have
not changed repeats its result. What is left is a short list of gates, and of the distinct values to count.
"""

import functools
import weakref
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from pqgates.flow.leakage.simulator import ONES, Counts, Simulator, Store, Words, call, words

Symbols = NDArray[np.uint32]
"""Twice the number of a value, plus its bit in the first trace."""
_ONE = 3


class Diverges(Exception):
    """An address may differ between traces, so the circuit cannot be unrolled."""


def constants(values: Words) -> Symbols:
    """The symbols for words that are the same in all traces."""
    return (values[..., 0] & np.uint64(1)).astype(np.uint32) * np.uint32(_ONE)


class Unroller:
    """All batches of one run, in pairs. They start in the same state, and differ only in some input words."""

    def __init__(self, simulator: Simulator, start: Words, inputs: Callable[[], Iterator[Words]], store: Store) -> None:
        """`inputs` gives the input words of each batch. The pairs' states are kept in `store`."""
        self._simulator, self._store, self._state = simulator, store, constants(start[0])
        self.inputs = constants(next(inputs()))
        """The symbol of each input word."""
        varies = functools.reduce(np.logical_or, (_differ(each, self.inputs) for each in inputs()))
        self._pinned = 2 + int(varies.sum())
        self.inputs[varies] = 2 * np.arange(2, self._pinned) + self.inputs[varies] % 2
        self._sizes: list[int] = []
        for number, batch in enumerate(inputs()):
            if number % 2 == 0:
                state = words(self._pinned, 2)
                self._sizes.append(0)
            state[1], state[2:, number % 2] = ONES, batch[varies]
            store[number // 2] = state
            self._sizes[-1] += 1
        self._nets = np.zeros(simulator.size, np.uint32)
        self._handle = call("new_unroller", self._pinned)
        weakref.finalize(self, call, "free_unroller", self._handle)

    def run(self, tape: Symbols, chosen: Counts | None, *, ends: bool) -> tuple[Counts, Counts]:
        """Run the first cycles of a tape, at least one, and return the watched nets and the counters.

        A counter has the ones of each class; counter 0 stands for all constants. By cycle, a watched net has its bit
        in the first trace and its counter. `chosen` gets, by cycle and register, the counters of its ones and toggles.
        If the tape `ends` a command, registers that turn out the same in all traces become constants after it, as the
        verdict on a seed must.
        """
        simulator, handle = self._simulator, self._handle
        watched = np.empty((len(tape), simulator.watches, 2), np.uint32)
        own = handle, simulator.gates, self._pinned, self._state, len(self._state)
        if not (cycles := call("unroll", *simulator.program(self._nets), *own, len(tape), tape, watched, chosen)):
            raise Diverges
        slots, places = call("slots_needed", handle), np.empty(call("counters_needed", handle), np.uint32)
        counts = np.zeros((len(places), 2), np.uint32)
        registers = self._state[: len(simulator.registers)]
        alike = np.flatnonzero((registers > _ONE) & (ends and cycles == len(tape)))
        for number, size in enumerate(self._sizes):
            state = self._store[number]
            if len(state) < slots:
                state, earlier = words(slots, 2), state
                state[: len(earlier)] = earlier
            call("replay", handle, state, size == 2, counts)
            self._store[number] = state
            for batch in range(size):
                alike = alike[~_differ(state[registers[alike] // 2, batch], registers[alike])]
        registers[alike] = registers[alike] % 2 * _ONE
        call("counter_places", handle, places)
        return watched[:cycles], counts.take(places, axis=0)


def _differ(values: Words, symbols: Symbols) -> NDArray[np.bool_]:
    """For each word, whether any of its traces differs from the first trace of its symbol."""
    return np.asarray((values != (symbols % 2 * ONES)[..., None]).any(axis=-1))
