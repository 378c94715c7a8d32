# SPDX-License-Identifier: Apache-2.0
"""Ends a faulty run as soon as its class is certain.

The bench's state includes the cycle, and a digest of all that has crossed its ports and Reveals. So a run that reaches
a state which another has had ends as that one did. Most flips are overwritten within a few cycles.

A run has hung for good once its state repeats, but for the cycle and the bits that depend on the masks. Those steer
nothing while no Reveal opens, as step 2 of the leakage check shows, and an opening would have changed the digest.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from pqgates.flow.faults.bench import MODULE, Victim
from pqgates.masking import Run
from pqgates.sim import Simulation

State = NDArray[np.uint8]

_NEAREST, _FARTHEST = 16, 512
"""The cycles between two looks at a run, which grow with its age."""
_SAMPLES = 400
_MOST_KNOWN = 8192
"""The states that are kept of one cycle."""
_SCRATCH = re.compile(r"__V(func|task|temp|lvbound|tableidx|dly)")
"""Verilator writes these before it reads them."""
_CLOCK = re.compile(rf"{MODULE}\.cycle_q|(shown\d+|decisive)_cycle_o")


class Shortcuts:
    """What the runs of one campaign have shown so far."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._lasting = ~self._bytes_of(_SCRATCH.search)
        self._steering = self._lasting & ~self._bytes_of(_CLOCK.fullmatch)
        self._known: dict[int, dict[bytes, str]] = defaultdict(dict)

    def _bytes_of(self, is_wanted: Callable[[str], object]) -> State:
        names, sizes = zip(*self._simulation.variables, strict=True)
        return np.repeat(np.array([0xFF if is_wanted(name) else 0 for name in names], np.uint8), sizes)

    def sample(self, victim: Victim, cycles: int) -> list[State]:
        """Some states of a run without a fault, at odd distances so that they miss no phase."""
        states = []
        for cycle in range(0, cycles, cycles // _SAMPLES | 1):
            victim.advance_to(cycle)
            states.append(self._simulation.memory())
        return states

    def set_masks_aside(self, first: Iterable[State], second: Iterable[State]) -> None:
        """Take the samples of two runs that differ in their masks alone."""
        digest = self._bytes_of(lambda name: name == "crossed_o")
        assert digest.any()
        for one, other in zip(first, second, strict=True):
            self._steering &= ~(one ^ other) | digest

    def learn(self, victim: Victim, cycles: int, found: str) -> None:
        """Follow the run without a fault, whose length and class are given."""
        for cycle in range(_NEAREST, cycles, _NEAREST):
            victim.advance_to(cycle)
            self._known[cycle][_digest(self._simulation.memory() & self._lasting)] = found

    def finish(self, victim: Victim, patience: int, class_of: Callable[[Run], str]) -> str:
        """The class of a run that has just been struck, no earlier than any before it."""
        start, found = victim.cycle, ""
        visited, steered = list[tuple[int, bytes]](), set[bytes]()
        self._known.pop(start - start % _NEAREST, None)
        while not found:
            step = min(max(1 << (victim.cycle - start).bit_length() >> 1, _NEAREST), _FARTHEST)
            victim.advance_to(cycle := min(victim.cycle - victim.cycle % step + step, patience))
            if victim.has_ended or cycle == patience:
                found = class_of(victim.finish(patience))
                break
            state = self._simulation.memory()
            visited.append((cycle, digest := _digest(state & self._lasting)))
            if not (found := self._known[cycle].get(digest, "")) and step > _NEAREST:
                if (steering := _digest(state & self._steering)) in steered:
                    found = class_of(victim.collect(patience))
                steered.add(steering)
        for cycle, digest in visited:
            if len(self._known[cycle]) < _MOST_KNOWN:
                self._known[cycle][digest] = found
        return found


def _digest(state: State) -> bytes:
    return hashlib.sha256(state.data).digest()
