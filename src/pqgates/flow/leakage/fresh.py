# SPDX-License-Identifier: Apache-2.0
"""The rest of step 2: what a module takes as fresh comes from the generator, and nothing else uses it."""

from collections.abc import Iterator

import numpy as np

from pqgates.flow.leakage.marks import Mark, Marks
from pqgates.flow.leakage.report import Finding
from pqgates.flow.leakage.simulator import Words, looks_random

_MEMORY = 256
"""For so many cycles a word is remembered."""
_MIXERS = np.random.default_rng(0).integers(2**64, size=4, dtype=np.uint64) | np.uint64(1)


def _are_rivals(first: Mark, second: Mark) -> bool:
    """A module may hand its bits on to one inside it."""
    if first.instance is second.instance:
        return True
    return not (first.instance.holds(second.instance.path) or second.instance.holds(first.instance.path))


class FreshBits:
    """The fresh inputs of gadgets, and of other modules that pass none on."""

    def __init__(self, marks: Marks) -> None:
        self._circuit = marks.circuit
        takers = [mark for mark in marks.with_role("fresh") if mark.direction == "in" and mark.instance.path]
        self._sources = {net for mark in marks.with_role("fresh") if mark not in takers for net in mark.nets}
        self._made = {
            (mark.instance.path, net)
            for mark in marks.with_role("fresh")
            if mark.direction == "out"
            for net in mark.nets
        }
        paths = {mark.instance.path for mark in takers}
        self._users = [
            (mark, net)
            for mark in takers
            if mark.instance.kind == "gadget" or not any(map(mark.instance.holds, paths))
            # A bit above the modulus is always zero.
            for position, net in enumerate(mark.nets)
            if (mark.modulus - 1) >> position % mark.word
        ]
        self.watch = [net for _, net in self._users]
        self._recent = np.zeros((0, 3), np.int64)
        self._shared: dict[int, Finding] = {}

    def _origin(self, net: int) -> int:
        """The net of which this one is a plain copy, some cycles later."""
        registers, met = self._circuit.registers, set()
        while net not in self._sources and net not in met and net in registers and registers[net].seen[1:] == (0,):
            met.add(net)
            net = registers[net].seen[0]
        return net

    def findings(self) -> Iterator[Finding]:
        """What the structure shows: a bit that no generator feeds, or one that is wired to two users."""
        fed = self._circuit.spread(dict.fromkeys(self._sources, 1), {})
        users: dict[int, list[Mark]] = {}
        for mark, net in self._users:
            earlier = users.setdefault(self._origin(net), [])
            if not fed[net]:
                yield mark.name, {"cause": f"no fresh bit reaches its bit {mark.nets.index(net)}"}
            elif other := next((other for other in earlier if _are_rivals(mark, other)), None):
                yield mark.name, {"cause": f"its bit {mark.nets.index(net)} is also a fresh bit of {other.name}"}
            earlier.append(mark)

    def observe(self, cycle: int, values: Words) -> None:
        """Take the watched nets of one batch in some cycles. A random word that shows twice is one bit used twice."""
        cycles, users = np.nonzero(looks_random(values))
        chosen = values[cycles, users]
        # Taken without its sign, a word's hash tells it from all others but its inverse.
        prints = ((chosen ^ -(chosen[:, :1] & np.uint64(1))) * _MIXERS).sum(axis=1, dtype=np.uint64)
        uses = np.concatenate([self._recent, np.stack([prints.view(np.int64), cycle + cycles, users], axis=1)])
        self._recent = uses[uses[:, 1] >= cycle + len(values) - _MEMORY]
        uses = uses[np.argsort(uses[:, 0], kind="stable")]
        again = np.flatnonzero(uses[1:, 0] == uses[:-1, 0])
        pairs, places = np.unique(np.stack([uses[again, 2], uses[again + 1, 2]], axis=1), axis=0, return_index=True)
        for (first, user), when in zip(pairs.tolist(), uses[again[places] + 1, 1].tolist(), strict=True):
            earlier, (mark, net) = self._users[first][0], self._users[user]
            # A module that makes masks of fresh bits may pass some on unchanged.
            if _are_rivals(earlier, mark) and (earlier.instance.path, self._origin(net)) not in self._made:
                cause = f"it gets a bit that {'it' if earlier is mark else earlier.name} has used"
                self._shared.setdefault(user, (mark.name, {"cycle": when, "cause": cause}))

    def observed(self) -> list[Finding]:
        """What the simulation has shown since the last call."""
        found = list(self._shared.values())
        self._recent, self._shared = self._recent[:0], {}
        return found
