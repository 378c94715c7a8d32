# SPDX-License-Identifier: Apache-2.0
"""LMS and HSS verification, as in RFC 8554 with the limits of SP 800-208."""

import io
import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pqgates.errors import BadKey
from pqgates.formats.message import Message, chunks
from pqgates.schemes.lms.parameters import (
    FIELD_BYTES,
    IDENTIFIER_BYTES,
    MOST_LEVELS,
    NODE_BYTES,
    SHA256,
    SHAKE256,
    Family,
    Types,
    tree_key_bytes,
)

_CHAIN_ENDS, _MESSAGE, _LEAF, _INNER_NODE = 0x8080, 0x8181, 0x8282, 0x8383
_SECRET_STEP = b"\xff"


def field(number: int) -> bytes:
    """A count, an index or a type as it is stored."""
    return number.to_bytes(FIELD_BYTES)


@dataclass(frozen=True)
class TreeHashes:
    """The hashes of one tree."""

    types: Types
    identifier: bytes

    def _hash(self, number: int, tag: int, pieces: Iterable[bytes]) -> bytes:
        prefix = self.identifier + field(number) + tag.to_bytes(2)
        return self.types.family.digest(itertools.chain([prefix], pieces), self.types.n)

    def digits(self, q: int, randomiser: bytes, message: Message) -> list[int]:
        """Where the signature stands on each chain: the digits of the message's digest, then of their checksum."""
        types = self.types

        def cut(number: int, count: int) -> list[int]:
            return [number >> types.w * place & types.chain_steps for place in reversed(range(count))]

        digest = self._hash(q, _MESSAGE, itertools.chain([randomiser], chunks(message)))
        digits = cut(int.from_bytes(digest), types.digest_digits)
        return digits + cut(sum(types.chain_steps - digit for digit in digits), types.chains - len(digits))

    def walk(self, q: int, chain: int, node: bytes, steps: range) -> bytes:
        """A chain's node after these steps."""
        for step in steps:
            node = self._hash(q, chain, [bytes([step]) + node])
        return node

    def leaf(self, q: int, nodes: Sequence[bytes], digits: Sequence[int]) -> bytes:
        """The leaf whose chains hold these nodes at these digits."""
        ends = (
            self.walk(q, chain, node, range(digit, self.types.chain_steps))
            for chain, (node, digit) in enumerate(zip(nodes, digits, strict=True))
        )
        return self._hash((1 << self.types.h) + q, _LEAF, [self._hash(q, _CHAIN_ENDS, ends)])

    def climb(self, q: int, node: bytes, path: Iterable[bytes]) -> bytes:
        """The root above leaf q."""
        number = (1 << self.types.h) + q
        for sibling in path:
            node = self._hash(number // 2, _INNER_NODE, [sibling, node] if number % 2 else [node, sibling])
            number //= 2
        return node

    def chain_starts(self, q: int, seed: bytes) -> list[bytes]:
        """The secrets of a leaf, as appendix A of RFC 8554 derives them."""
        return [self._hash(q, chain, [_SECRET_STEP + seed]) for chain in range(self.types.chains)]

    def node_of(self, seed: bytes, number: int = 1) -> bytes:
        """A node of the tree that a seed gives; by default its root."""
        if (q := number - (1 << self.types.h)) >= 0:
            return self.leaf(q, self.chain_starts(q, seed), [0] * self.types.chains)
        return self._hash(number, _INNER_NODE, [self.node_of(seed, 2 * number), self.node_of(seed, 2 * number + 1)])

    def key(self, root: bytes) -> bytes:
        """The bare key."""
        return field(self.types.tree_type) + field(self.types.chain_type) + self.identifier + root


def _decode_tree_key(family: Family, key: bytes) -> tuple[TreeHashes, bytes]:
    """The hashes and the root."""
    stream = io.BytesIO(key)
    tree_type, chain_type = (int.from_bytes(stream.read(FIELD_BYTES)) for _ in range(2))
    identifier, root = stream.read(IDENTIFIER_BYTES), stream.read()
    if tree_type not in family.tree_types:
        owners = [other.name for other in (SHA256, SHAKE256) if tree_type in other.tree_types]
        cause = f"is for {owners[0]}, not {family.name}" if owners else "is not one of SP 800-208"
        raise BadKey(f"the public key's LMS type, {tree_type}, {cause}")
    if chain_type not in family.chain_types:
        raise BadKey(f"the public key's LM-OTS type, {chain_type}, is not one for {family.name}")
    (n, h), (chain_n, w) = family.tree_types[tree_type], family.chain_types[chain_type]
    if not n == chain_n == len(root):
        raise BadKey(
            f"the public key's LMS type has nodes of {n} bytes, its LM-OTS type of {chain_n}, and its root has "
            f"{len(root)}; SP 800-208 wants them equal"
        )
    return TreeHashes(Types(family, n, h, w), identifier), root


def check_key(family: Family, pk: bytes) -> None:
    """Raise BadKey, with the cause, unless this is an HSS key for this hash function."""
    if len(pk) - FIELD_BYTES not in map(tree_key_bytes, NODE_BYTES):
        raise BadKey(f"no HSS key has {len(pk):,} bytes")
    if not 1 <= (levels := int.from_bytes(pk[:FIELD_BYTES])) <= MOST_LEVELS:
        raise BadKey(f"the public key has {levels:,} levels, and HSS allows 1 to {MOST_LEVELS}")
    _decode_tree_key(family, pk[FIELD_BYTES:])


def verify(family: Family, pk: bytes, signature: bytes, message: Message) -> bool:
    """Whether an HSS signature is valid. A malformed key raises BadKey."""
    check_key(family, pk)
    levels, key, stream = int.from_bytes(pk[:FIELD_BYTES]), pk[FIELD_BYTES:], io.BytesIO(signature)

    def number() -> int:
        return int.from_bytes(stream.read(FIELD_BYTES))

    if number() != levels - 1:
        return False
    for level in range(1, levels + 1):
        try:
            hashes, root = _decode_tree_key(family, key)  # its length holds it to the top key's n
        except BadKey:
            return False
        types = hashes.types
        end = stream.tell() + types.signature_bytes
        q, chain_type, randomiser = number(), number(), stream.read(types.n)
        nodes = [stream.read(types.n) for _ in range(types.chains)]
        tree_type, path = number(), [stream.read(types.n) for _ in range(types.h)]
        if level < levels:
            end, key = end + len(key), stream.read(len(key))
        if stream.tell() != end or (level == levels and len(signature) != end):
            return False
        if q >> types.h or (tree_type, chain_type) != (types.tree_type, types.chain_type):
            return False
        digits = hashes.digits(q, randomiser, key if level < levels else message)
        if hashes.climb(q, hashes.leaf(q, nodes, digits), path) != root:
            return False
    return True
