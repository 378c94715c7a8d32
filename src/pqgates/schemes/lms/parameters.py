# SPDX-License-Identifier: Apache-2.0
"""The types of SP 800-208, and the sizes that follow from them."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

NODE_BYTES = (32, 24)
HEIGHTS = (5, 10, 15, 20, 25)
DIGIT_BITS = (1, 2, 4, 8)
"""The standards number their types in the order of these three."""

MOST_LEVELS = 8
FIELD_BYTES = 4
IDENTIFIER_BYTES = 16
PREFIX_BYTES = IDENTIFIER_BYTES + FIELD_BYTES + 2
"""Every hash starts with the tree's identifier, a number and a tag."""


@dataclass(frozen=True)
class Family:
    """A hash function, with the codes of its first tree type and its first chain type."""

    name: str
    first_tree_type: int
    first_chain_type: int
    rounds: int
    block_bytes: int
    least_padding: int

    def digest(self, pieces: Iterable[bytes], n: int) -> bytes:
        """The first n bytes of the hash."""
        state = hashlib.shake_256() if self is SHAKE256 else hashlib.sha256()
        for piece in pieces:
            state.update(piece)
        return state.digest(n) if self is SHAKE256 else state.digest()[:n]  # type: ignore[call-arg]

    def blocks(self, length: int) -> int:
        """The compressions or permutations for an input of this many bytes."""
        return -(-(length + self.least_padding) // self.block_bytes)

    @property
    def tree_types(self) -> dict[int, tuple[int, int]]:
        """n and h, by their code."""
        return dict(enumerate(((n, h) for n in NODE_BYTES for h in HEIGHTS), self.first_tree_type))

    @property
    def chain_types(self) -> dict[int, tuple[int, int]]:
        """n and w, by their code."""
        return dict(enumerate(((n, w) for n in NODE_BYTES for w in DIGIT_BITS), self.first_chain_type))


SHA256 = Family("SHA-256", first_tree_type=5, first_chain_type=1, rounds=64, block_bytes=64, least_padding=9)
SHAKE256 = Family("SHAKE256", first_tree_type=15, first_chain_type=9, rounds=24, block_bytes=136, least_padding=1)


@dataclass(frozen=True)
class Types:
    """Those of one tree: nodes of n bytes, the height h, and digits of w bits."""

    family: Family
    n: int
    h: int
    w: int

    @property
    def tree_type(self) -> int:
        """The standards' LMS type."""
        return self.family.first_tree_type + NODE_BYTES.index(self.n) * len(HEIGHTS) + HEIGHTS.index(self.h)

    @property
    def chain_type(self) -> int:
        """The standards' LM-OTS type."""
        return self.family.first_chain_type + NODE_BYTES.index(self.n) * len(DIGIT_BITS) + DIGIT_BITS.index(self.w)

    @property
    def chain_steps(self) -> int:
        """The steps of a whole chain, which is also the largest digit."""
        return (1 << self.w) - 1

    @property
    def digest_digits(self) -> int:
        """u."""
        return 8 * self.n // self.w

    @property
    def chains(self) -> int:
        """p: a chain for each digit of the digest and of its checksum."""
        return self.digest_digits + -(-(self.digest_digits * self.chain_steps).bit_length() // self.w)

    @property
    def signature_bytes(self) -> int:
        """A bare signature: q, both types, the randomiser, the chains and the path."""
        return 3 * FIELD_BYTES + self.n * (1 + self.chains + self.h)

    def blocks(self, steps: int, message_bytes: int) -> int:
        """The compressions or permutations that verify a signature with this many chain steps."""

        def of(body_bytes: int) -> int:
            return self.family.blocks(PREFIX_BYTES + body_bytes)

        n = self.n
        return of(n + message_bytes) + steps * of(1 + n) + of(n * self.chains) + of(n) + self.h * of(2 * n)


def tree_key_bytes(n: int) -> int:
    """A bare key: both types, the identifier and the root."""
    return 2 * FIELD_BYTES + IDENTIFIER_BYTES + n


def longest_signature(family: Family) -> int:
    """An HSS signature with the most levels, each as long as it can be."""
    largest = Types(family, max(NODE_BYTES), max(HEIGHTS), min(DIGIT_BITS))
    return FIELD_BYTES + MOST_LEVELS * largest.signature_bytes + (MOST_LEVELS - 1) * tree_key_bytes(largest.n)
