# SPDX-License-Identifier: Apache-2.0
"""Decides exactly on which shares the joint distribution of some bits depends.

A random bit that enters just once, by XOR, hides whatever it is added to, so that part is dropped. What is left splits
into groups with no random value in common, and each group is enumerated.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_MOST_CASES = 1 << 22
_MOST_WORK = 4e9
"""Operations on one case, for a whole unit: a few seconds."""
_MOST_BITS = 64


class TooWide(Exception):
    """There are too many cases to enumerate."""


class Kind(IntEnum):
    """What a variable is, and its axis in the table of cases."""

    SHARE0 = 0
    SHARE1 = 1
    PUBLIC = 2
    RANDOM = 3


class Variable(NamedTuple):
    """An input with a value below `modulus`. A random one is uniform."""

    kind: Kind
    modulus: int
    name: Hashable


class _Leaf(NamedTuple):
    """One bit of a sum of variables, each with a sign, modulo their modulus."""

    terms: tuple[tuple[int, Variable], ...]
    bit: int


class _Operation(NamedTuple):
    name: str
    operands: tuple[int, ...]


_Node = _Leaf | _Operation


def _is_pad(node: _Node) -> bool:
    return isinstance(node, _Leaf) and len(node.terms) == 1 and node.terms[0][1][:2] == (Kind.RANDOM, 2)


def _children(node: _Node) -> list[int]:
    return [literal >> 1 for literal in node.operands] if isinstance(node, _Operation) else []


class Formulas:
    """Boolean formulas that share their parts. A literal is twice a node's number, plus one to invert it."""

    def __init__(self) -> None:
        self._nodes: list[_Node] = [_Operation("zero", ())]
        self._literals: dict[_Node, int] = {}
        self._known: dict[Hashable, frozenset[Kind]] = {}
        self._work = 0.0

    def _literal(self, node: _Node) -> int:
        if node not in self._literals:
            self._literals[node] = 2 * len(self._nodes)
            self._nodes.append(node)
        return self._literals[node]

    def bit(self, position: int, *terms: tuple[int, Variable]) -> int:
        """A bit of a sum of variables, each after its sign."""
        return self._literal(_Leaf(terms, position)) if (terms[0][1].modulus - 1) >> position else 0

    def xor(self, a: int, b: int) -> int:
        """a ^ b."""
        low, high = sorted((a & ~1, b & ~1))
        plain = 0 if low == high else high if low == 0 else self._literal(_Operation("xor", (low, high)))
        return plain ^ ((a ^ b) & 1)

    def both(self, a: int, b: int) -> int:
        """a & b."""
        low, high = sorted((a, b))
        if low == 0 or low == high ^ 1:
            return 0
        return high if low in (1, high) else self._literal(_Operation("and", (low, high)))

    def choose(self, select: int, low: int, high: int) -> int:
        """`high` if `select`, else `low`."""
        if select < 2 or low == high:
            return high if select == 1 else low
        if low < 2 or high < 2 or select == high:
            return self.both(self.both(select, high) ^ 1, self.both(select ^ 1, low) ^ 1) ^ 1
        return self._literal(_Operation("choose", (select, low, high)))

    def shares_behind(self, literals: Iterable[int], allowed: Sequence[Kind]) -> frozenset[Kind]:
        """The shares on which the bits' distribution depends. It may name too many, but then just one `allowed`."""
        roots = {literal >> 1 for literal in literals} - {0}
        nodes = self._without_pads(roots)
        supports: dict[int, frozenset[Variable]] = {}
        for number in sorted(nodes):
            node = nodes[number]
            own = frozenset(variable for _, variable in node.terms) if isinstance(node, _Leaf) else frozenset()
            supports[number] = own.union(*map(supports.__getitem__, _children(node)))

        def shares(numbers: Iterable[int]) -> frozenset[Kind]:
            return frozenset(each.kind for number in numbers for each in supports[number] if each.kind < Kind.PUBLIC)

        if len(found := shares(roots)) < 2 and found <= set(allowed):
            return found
        groups: list[tuple[set[Variable], list[int]]] = []
        for root in sorted(roots):
            masks, members = {each for each in supports[root] if each.kind is Kind.RANDOM}, [root]
            for joined in [group for group in groups if not masks.isdisjoint(group[0])]:
                groups.remove(joined)
                masks, members = masks | joined[0], members + joined[1]
            groups.append((masks, members))
        return frozenset[Kind]().union(*(self._enumerate(nodes, group) for _, group in groups if shares(group)))

    def _reached(self, nodes: Mapping[int, _Node] | Sequence[_Node], roots: Iterable[int]) -> dict[int, _Node]:
        found, stack = dict[int, _Node](), list(roots)
        while stack:
            if (number := stack.pop()) not in found:
                found[number] = nodes[number]
                stack += _children(found[number])
        self._spend(2000 * len(found))
        return found

    def _spend(self, work: float) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            raise TooWide

    def _without_pads(self, roots: set[int]) -> dict[int, _Node]:
        """The nodes behind `roots`, with each sum that a bit hides as a random bit. A root that is one is removed."""
        nodes, readers = self._reached(self._nodes, roots), defaultdict[int, set[int]](set)
        for number, node in nodes.items():
            for child in _children(node):
                readers[child].add(number)
        pending = list(nodes)
        while pending:
            if (number := pending.pop()) not in nodes:
                continue
            node, users = nodes[number], readers[number]
            if not users and (number not in roots or _is_pad(node)):
                roots.discard(number)
                gone, replacement = number, None
            elif _is_pad(node) and len(users) == 1 and number not in roots and nodes[min(users)][0] == "xor":
                gone, replacement = min(users), node
            else:
                continue
            for child in _children(nodes.pop(gone)):
                readers[child].discard(gone)
                pending.append(child)
            if replacement:
                nodes[gone] = replacement
                del nodes[number]
                pending.append(gone)
        return nodes

    def _enumerate(self, every: Mapping[int, _Node], roots: Sequence[int]) -> frozenset[Kind]:
        # Numbered afresh, so that a group which recurs in another bit or cycle is known again.
        reached = self._reached(every, roots)
        numbers = {number: index for index, number in enumerate(sorted(reached))}
        renamed: dict[Variable, Variable] = {}
        nodes: list[_Node] = []
        for node in map(reached.__getitem__, numbers):
            if isinstance(node, _Leaf):
                terms = [
                    (sign, renamed.setdefault(each, each._replace(name=len(renamed)))) for sign, each in node.terms
                ]
                nodes.append(_Leaf(tuple(terms), node.bit))
            else:
                nodes.append(_Operation(node.name, tuple(2 * numbers[each >> 1] + each % 2 for each in node.operands)))
        key = (tuple(nodes), observed := frozenset(map(numbers.__getitem__, roots)))
        if key not in self._known:
            cases = math.prod(variable.modulus for variable in renamed)
            if cases > _MOST_CASES or len(roots) > _MOST_BITS:
                raise TooWide
            self._spend(cases * (len(nodes) / 8 + len(roots) + 16))
            # Sorted over the random values, each row is the distribution for one value of everything else.
            table = np.sort(_observations(nodes, observed, list(renamed.values())), axis=Kind.RANDOM, kind="stable")
            shares = (Kind.SHARE0, Kind.SHARE1)
            self._known[key] = frozenset(kind for kind in shares if (table != table.take([0], axis=kind)).any())
        return self._known[key]


def _observations(nodes: Sequence[_Node], roots: frozenset[int], variables: Sequence[Variable]) -> NDArray[Any]:
    """The bits of `roots` as one number, in every case. There is an axis for each kind of variable."""
    values = {}
    for kind in Kind:
        own = [variable for variable in variables if variable.kind is kind]
        rest = np.arange(math.prod(each.modulus for each in own), dtype=np.int32)
        for variable in own:
            rest, digit = np.divmod(rest, variable.modulus)
            values[variable] = digit.reshape([-1 if axis is kind else 1 for axis in Kind])
    uses = Counter(child for node in nodes for child in _children(node))
    bits: dict[int, NDArray[np.bool_]] = {}
    seen = np.zeros([1] * len(Kind), np.min_scalar_type((1 << len(roots)) - 1))
    for number, node in enumerate(nodes):
        if isinstance(node, _Leaf):
            total = np.mod(sum(sign * values[each] for sign, each in node.terms), node.terms[0][1].modulus)
            bits[number] = total & (1 << node.bit) != 0
        else:
            a, b, *more = (~bits[each >> 1] if each & 1 else bits[each >> 1] for each in node.operands)
            bits[number] = b ^ (a & (b ^ more[0])) if more else a ^ b if node.name == "xor" else a & b
        if number in roots:
            seen = seen + seen + bits[number]
        for child in _children(node):
            uses[child] -= 1
            if not uses[child]:
                del bits[child]
    return seen
