# SPDX-License-Identifier: Apache-2.0
"""SLH-DSA in plain Python. It is a reference for the RTL, and does not run in constant time."""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from pqgates.errors import BadKey
from pqgates.formats.randomness import FixedRandom, Random
from pqgates.schemes.slhdsa.hashes import hashes_of
from pqgates.schemes.slhdsa.parameters import CHAIN_STEPS, ParameterSet, whole_bytes


class Kind(IntEnum):
    """The type field of an address."""

    CHAIN_STEP = 0
    LEAF = 1
    XMSS_NODE = 2
    FORS_NODE = 3
    FORS_KEY = 4
    CHAIN_SECRET = 5
    FORS_SECRET = 6


class Digest(NamedTuple):
    """What the hash of a message selects."""

    fors_leaves: list[int]
    """One of each FORS tree, numbered across the forest."""
    position: int
    """A leaf of the lowest layer, numbered across all its trees."""


def digits(node: bytes) -> list[int]:
    """How far along each chain the signature of `node` lies: its nibbles, then their checksum."""
    nibbles = [int(digit, 16) for digit in node.hex()]
    return nibbles + [int(digit, 16) for digit in f"{sum(CHAIN_STEPS - nibble for nibble in nibbles):03x}"]


class _Tree:
    """The hashes of one XMSS tree and of the FORS key under one of its leaves."""

    def __init__(self, chosen: ParameterSet, public_seed: bytes, layer: int, position: int) -> None:
        self.set = chosen
        tree, self.leaf = divmod(position >> layer * chosen.height, 1 << chosen.height)
        self.hash = hashes_of(chosen).of_tree(public_seed, layer, tree)

    def chain(self, leaf: int, chain: int, value: bytes, steps: range) -> bytes:
        for step in steps:
            value = self.hash(Kind.CHAIN_STEP, leaf, chain, step, value)
        return value

    def chain_values(self, secret_seed: bytes, leaf: int, lengths: Sequence[int]) -> bytes:
        return b"".join(
            self.chain(leaf, chain, self.hash(Kind.CHAIN_SECRET, leaf, chain, 0, secret_seed), range(length))
            for chain, length in enumerate(lengths)
        )

    def parent(self, kind: Kind, height: int, index: int, children: bytes) -> bytes:
        return self.hash(kind, self.leaf if kind is Kind.FORS_NODE else 0, height, index, children)

    def reduce(self, kind: Kind, nodes: list[bytes], first: int, shown: int) -> tuple[bytes, bytes]:
        """The root over leaves that are numbered from `first`, and the path of leaf `shown`."""
        path, height = b"", 0
        while len(nodes) > 1:
            path += nodes[((shown - first) >> height) ^ 1]
            height += 1
            pairs = enumerate(zip(nodes[::2], nodes[1::2], strict=True), first >> height)
            nodes = [self.parent(kind, height, index, left + right) for index, (left, right) in pairs]
        return nodes[0], path

    def climb(self, kind: Kind, node: bytes, index: int, path: Iterable[bytes]) -> bytes:
        for height, sibling in enumerate(path, 1):
            children = sibling + node if index & 1 else node + sibling
            index >>= 1
            node = self.parent(kind, height, index, children)
        return node

    def build_xmss(self, secret_seed: bytes) -> tuple[bytes, bytes]:
        """The root, and the path of this tree's signing leaf."""
        whole = [CHAIN_STEPS] * self.set.chains
        leaves = [
            self.hash(Kind.LEAF, leaf, 0, 0, self.chain_values(secret_seed, leaf, whole))
            for leaf in range(1 << self.set.height)
        ]
        return self.reduce(Kind.XMSS_NODE, leaves, 0, self.leaf)

    def build_fors(self, secret_seed: bytes, shown: int) -> tuple[bytes, bytes]:
        """The root of the FORS tree that holds leaf `shown`, and that leaf's secret and path."""
        size = 1 << self.set.fors_height
        first = shown - shown % size
        secrets = [self.hash(Kind.FORS_SECRET, self.leaf, 0, first + leaf, secret_seed) for leaf in range(size)]
        leaves = [self.parent(Kind.FORS_NODE, 0, index, secret) for index, secret in enumerate(secrets, first)]
        root, path = self.reduce(Kind.FORS_NODE, leaves, first, shown)
        return root, secrets[shown - first] + path

    def fors_key(self, roots: Iterable[bytes]) -> bytes:
        return self.hash(Kind.FORS_KEY, self.leaf, 0, 0, b"".join(roots))


class SlhDsaModel:
    """Key generation, signing and verification for one set. `signed` is M′, in pieces."""

    def __init__(self, chosen: ParameterSet) -> None:
        self.set = chosen
        self._hashes = hashes_of(chosen)

    def check_pk(self, pk: bytes) -> None:
        """Any bytes of the right length are a public key."""

    def check_sk(self, sk: bytes) -> None:
        """Any bytes of the right length are a secret key to the core, which finds a wrong root as it signs."""

    def check_parts(self, sk: bytes) -> None:
        """Raise BadKey unless the key's seeds give its root."""
        if self.keygen(FixedRandom(sk))[1] != sk:
            raise BadKey("the secret key is damaged: its root does not belong to its seeds")

    def public_key(self, sk: bytes) -> bytes:
        """The second half of a secret key."""
        return sk[2 * self.set.n :]

    def keygen(self, random: Random) -> tuple[bytes, bytes]:
        """The public and the secret key, from one draw of all three seeds."""
        n = self.set.n
        seeds = random(3 * n)
        root, _ = _Tree(self.set, seeds[2 * n :], self.set.layers - 1, 0).build_xmss(seeds[:n])
        return seeds[2 * n :] + root, seeds + root

    def digest(self, randomiser: bytes, pk: bytes, signed: Iterable[bytes]) -> Digest:
        """The FORS leaves and the position that sign this message."""
        trees, height = self.set.fors_trees, self.set.fors_height
        tree_bits, leaf_bits = (self.set.layers - 1) * self.set.height, self.set.height
        fors_end = whole_bytes(trees * height)
        tree_end = fors_end + whole_bytes(tree_bits)
        data = self._hashes.digest(randomiser, pk, signed)
        bits = f"{int.from_bytes(data[:fors_end], 'big'):0{8 * fors_end}b}"
        fors_leaves = [(tree << height) + int(bits[tree * height : (tree + 1) * height], 2) for tree in range(trees)]
        tree = int.from_bytes(data[fors_end:tree_end], "big") % (1 << tree_bits)
        leaf = int.from_bytes(data[tree_end:], "big") % (1 << leaf_bits)
        return Digest(fors_leaves, tree << leaf_bits | leaf)

    def sign(self, sk: bytes, signed: Iterable[bytes], random: Random) -> bytes:
        """A detached signature. It reads `signed` twice, and raises BadKey if the key's root is not its seeds'."""
        secret_seed, prf_key, public_seed, root = self._nodes(sk)
        randomiser = self._hashes.randomiser(prf_key, random(self.set.n), signed)
        fors_leaves, position = self.digest(randomiser, public_seed + root, signed)
        trees = self._trees(public_seed, position)
        roots, openings = zip(*(trees[0].build_fors(secret_seed, leaf) for leaf in fors_leaves), strict=True)
        parts, node = [randomiser, *openings], trees[0].fors_key(roots)
        for tree in trees:
            values = tree.chain_values(secret_seed, tree.leaf, digits(node))
            node, path = tree.build_xmss(secret_seed)
            parts += [values, path]
        if node != root:
            raise BadKey("the secret key is malformed: its root does not belong to its seeds")
        return b"".join(parts)

    def verify(self, pk: bytes, signature: bytes, signed: Iterable[bytes]) -> bool:
        """Whether the signature is valid."""
        if len(signature) != self.set.signature_bytes:
            return False
        (public_seed, root), nodes = self._nodes(pk), self._nodes(signature)

        def take(count: int) -> list[bytes]:
            return [next(nodes) for _ in range(count)]

        fors_leaves, position = self.digest(next(nodes), pk, signed)
        trees, roots = self._trees(public_seed, position), []
        for leaf in fors_leaves:
            node = trees[0].parent(Kind.FORS_NODE, 0, leaf, next(nodes))
            roots.append(trees[0].climb(Kind.FORS_NODE, node, leaf, take(self.set.fors_height)))
        node = trees[0].fors_key(roots)
        for tree in trees:
            starts = enumerate(digits(node))
            ends = [tree.chain(tree.leaf, chain, next(nodes), range(start, CHAIN_STEPS)) for chain, start in starts]
            node = tree.hash(Kind.LEAF, tree.leaf, 0, 0, b"".join(ends))
            node = tree.climb(Kind.XMSS_NODE, node, tree.leaf, take(self.set.height))
        return node == root

    def _nodes(self, data: bytes) -> Iterator[bytes]:
        return (data[start : start + self.set.n] for start in range(0, len(data), self.set.n))

    def _trees(self, public_seed: bytes, position: int) -> list[_Tree]:
        return [_Tree(self.set, public_seed, layer, position) for layer in range(self.set.layers)]
