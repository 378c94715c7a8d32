# SPDX-License-Identifier: Apache-2.0
"""Signatures for tests and for `bench`. Their secrets are public, and nothing keeps a leaf from signing twice.

A sample needs no whole tree: its path is any bytes, and its key holds the root that they give.
"""

import functools
import itertools
from collections.abc import Sequence
from typing import NamedTuple

from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.lms.model import TreeHashes, field
from pqgates.schemes.lms.parameters import IDENTIFIER_BYTES, Family, Types
from pqgates.schemes.scheme import BENCH_MESSAGE


class Signed(NamedTuple):
    """The arguments of `verify`."""

    pk: bytes
    signature: bytes
    message: bytes


class Tree:
    """A tree with a made-up path. All that one leaf signs verifies under the same key."""

    def __init__(self, types: Types, label: bytes) -> None:
        draw = ShakeStream(label)
        self.hashes = TreeHashes(types, draw(IDENTIFIER_BYTES))
        self._seed, self._randomiser = draw(types.n), draw(types.n)
        self.path = [draw(types.n) for _ in range(types.h)]

    def steps(self, q: int, message: bytes) -> int:
        """The chain steps that a verifier takes."""
        return sum(self.hashes.types.chain_steps - digit for digit in self.hashes.digits(q, self._randomiser, message))

    def sign(self, q: int, message: bytes) -> Signed:
        """A bare key and a bare signature."""
        hashes, types = self.hashes, self.hashes.types
        digits, starts = hashes.digits(q, self._randomiser, message), hashes.chain_starts(q, self._seed)
        nodes = [hashes.walk(q, chain, starts[chain], range(digit)) for chain, digit in enumerate(digits)]
        root = hashes.climb(q, hashes.leaf(q, nodes, digits), self.path)
        parts = [field(q), field(types.chain_type), self._randomiser, *nodes, field(types.tree_type), *self.path]
        return Signed(hashes.key(root), b"".join(parts), message)


def sample(
    family: Family, message: bytes, levels: Sequence[tuple[int, int]] = ((5, 2),), n: int = 24, label: bytes = b""
) -> Signed:
    """An HSS key and signature, with h and w for each level from the top. The key depends on the label alone."""
    signed, signature = message, b""
    for level, (h, w) in reversed(list(enumerate(levels))):
        own_label = b"%d %b" % (level, label)
        q = int.from_bytes(ShakeStream(b"leaf " + own_label)(4)) % (1 << h)
        key, own, _ = Tree(Types(family, n, h, w), own_label).sign(q, signed)
        signed, signature = key, own + (signed + signature if signature else b"")
    return Signed(field(len(levels)) + signed, field(len(levels) - 1) + signature, message)


class BenchCase(NamedTuple):
    """A signature of one level, whose chain steps are close to their mean."""

    n: int
    h: int
    w: int
    steps: int

    def types(self, family: Family) -> Types:
        """Its types with this hash function."""
        return Types(family, self.n, self.h, self.w)


BENCH_CASES = {"verify": BenchCase(n=24, h=15, w=4, steps=390), "verify_w8": BenchCase(n=32, h=10, w=8, steps=4335)}


@functools.cache
def bench_sample(family: Family, case: BenchCase) -> Signed:
    """It uses the first leaf that gives the case's steps."""
    tree = Tree(case.types(family), b"pqgates bench")
    q = next(q for q in itertools.count() if tree.steps(q, BENCH_MESSAGE) == case.steps)
    key, signature, message = tree.sign(q, BENCH_MESSAGE)
    return Signed(field(1) + key, field(0) + signature, message)
