# SPDX-License-Identifier: Apache-2.0
"""The rest of step 2: what a module takes as fresh comes from the generator, and nothing else uses it."""

from collections.abc import Iterator

import numpy as np

from pqgates.flow.leakage.domains import Finding
from pqgates.flow.leakage.marks import Mark, Marks
from pqgates.flow.leakage.simulator import BATCH, Words


def _are_rivals(first: Mark, second: Mark) -> bool:
    """A module may hand its bits on to one inside it."""
    return not (first.instance.holds(second.instance.path) or second.instance.holds(first.instance.path))


class FreshBits:
    """The fresh inputs of gadgets, and of other modules that pass none on."""

    def __init__(self, marks: Marks) -> None:
        self._circuit = marks.circuit
        takers = [mark for mark in marks.with_role("fresh") if mark.direction == "in" and mark.instance.path]
        self._sources = {net for mark in marks.with_role("fresh") if mark not in takers for net in mark.nets}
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
        self._first_user: dict[int, int] = {}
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
        """Take the watched nets of one batch. A word that two users get, in any cycles, is one bit used twice."""
        ones = np.bitwise_count(values).sum(axis=1, dtype=np.int64)
        random = np.flatnonzero(np.abs(ones - BATCH // 2) < BATCH // 4)
        # 63 traces tell a word from all others but its inverse.
        prints = (values[random, 0] ^ -(values[random, 0] & np.uint64(1))).tolist()
        for user, word in zip(random.tolist(), prints, strict=True):
            first = self._first_user.setdefault(word, user)
            if first != user and user not in self._shared and _are_rivals(self._users[user][0], self._users[first][0]):
                cause = f"it gets a bit that {self._users[first][0].name} has used"
                self._shared[user] = (self._users[user][0].name, {"cycle": cycle, "cause": cause})

    def observed(self) -> list[Finding]:
        """What the simulation showed."""
        return list(self._shared.values())
