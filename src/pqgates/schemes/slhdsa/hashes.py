# SPDX-License-Identifier: Apache-2.0
"""The hash functions of FIPS 205, §11: all that differs between the SHAKE sets and the SHA2 sets."""

import hashlib
import hmac
import struct
from collections.abc import Callable, Iterable
from typing import Protocol

from pqgates.schemes.slhdsa.parameters import ParameterSet

TreeHash = Callable[[int, int, int, int, bytes], bytes]
"""F, H, T and PRF within one tree: of an address's type, its three last words, and some nodes."""


class _Absorbing(Protocol):
    def update(self, data: bytes, /) -> None: ...


def _absorb(state: _Absorbing, pieces: Iterable[bytes]) -> None:
    for piece in pieces:
        state.update(piece)


class Shake:
    """Every hash is SHAKE256."""

    _ADDRESS_END = struct.Struct(">4I")

    def __init__(self, chosen: ParameterSet) -> None:
        self.set = chosen

    def of_tree(self, public_seed: bytes, layer: int, tree: int) -> TreeHash:
        """The hash of one tree's nodes."""
        start = public_seed + layer.to_bytes(4, "big") + tree.to_bytes(12, "big")

        def tree_hash(kind: int, leaf: int, middle: int, index: int, nodes: bytes) -> bytes:
            address_end = self._ADDRESS_END.pack(kind, leaf, middle, index)
            return hashlib.shake_256(start + address_end + nodes).digest(self.set.n)

        return tree_hash

    def randomiser(self, prf_key: bytes, extra: bytes, signed: Iterable[bytes]) -> bytes:
        """PRF_msg."""
        _absorb(sponge := hashlib.shake_256(prf_key + extra), signed)
        return sponge.digest(self.set.n)

    def digest(self, randomiser: bytes, pk: bytes, signed: Iterable[bytes]) -> bytes:
        """H_msg."""
        _absorb(sponge := hashlib.shake_256(randomiser + pk), signed)
        return sponge.digest(self.set.digest_bytes)


class Sha2:
    """One node is hashed with SHA-256. Anything longer is hashed with SHA-512 if a node has over 16 bytes."""

    _ADDRESS_END = struct.Struct(">B3I")

    def __init__(self, chosen: ParameterSet) -> None:
        self.set = chosen
        self._long = hashlib.sha256 if chosen.n == 16 else hashlib.sha512

    def of_tree(self, public_seed: bytes, layer: int, tree: int) -> TreeHash:
        """The hash of one tree's nodes."""
        n, place = self.set.n, bytes([layer]) + tree.to_bytes(8, "big")
        short_start = public_seed.ljust(hashlib.sha256().block_size, b"\0") + place
        long_start = public_seed.ljust(self._long().block_size, b"\0") + place

        def tree_hash(kind: int, leaf: int, middle: int, index: int, nodes: bytes) -> bytes:
            function, start = (hashlib.sha256, short_start) if len(nodes) == n else (self._long, long_start)
            return function(start + self._ADDRESS_END.pack(kind, leaf, middle, index) + nodes).digest()[:n]

        return tree_hash

    def randomiser(self, prf_key: bytes, extra: bytes, signed: Iterable[bytes]) -> bytes:
        """PRF_msg, which is HMAC."""
        _absorb(state := hmac.new(prf_key, extra, self._long), signed)
        return state.digest()[: self.set.n]

    def digest(self, randomiser: bytes, pk: bytes, signed: Iterable[bytes]) -> bytes:
        """H_msg, which stretches a hash with MGF1."""
        _absorb(inner := self._long(randomiser + pk), signed)
        seed, count = randomiser + pk[: self.set.n] + inner.digest(), self.set.digest_bytes
        counters = range(-(-count // inner.digest_size))
        return b"".join(self._long(seed + counter.to_bytes(4, "big")).digest() for counter in counters)[:count]


def hashes_of(chosen: ParameterSet) -> Shake | Sha2:
    """The functions of a parameter set."""
    return Sha2(chosen) if chosen.function == "sha2" else Shake(chosen)
