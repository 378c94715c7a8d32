# SPDX-License-Identifier: Apache-2.0
"""The four ways in which ML-DSA draws a polynomial from a seed."""

import hashlib
import itertools
from collections.abc import Callable, Iterator

import numpy as np

from pqgates.formats.bits import unpack
from pqgates.schemes.mldsa.parameters import MlDsaSet, N, Q
from pqgates.schemes.mldsa.ring import Polynomials


def _kept(digest: Callable[[int], bytes], keep: Callable[[bytes], Polynomials]) -> Polynomials:
    """The first 256 values that `keep` finds in a stream, however far it has to look."""
    attempts = (keep(digest(840 * count)) for count in itertools.count(1))
    return next(values for values in attempts if len(values) >= N)[:N]


def _below_q(stream: bytes) -> Polynomials:
    candidates = np.frombuffer(stream, np.uint8).reshape(-1, 3) @ np.array([1, 1 << 8, 1 << 16]) & (1 << 23) - 1
    return np.asarray(candidates[candidates < Q])


def matrix(dsa: MlDsaSet, rho: bytes) -> Polynomials:
    """The transformed matrix, by row and column."""
    seeds = [[rho + bytes([column, row]) for column in range(dsa.columns)] for row in range(dsa.rows)]
    return np.array([[_kept(hashlib.shake_128(seed).digest, _below_q) for seed in row] for row in seeds])


def secret(dsa: MlDsaSet, seed: bytes, nonce: int) -> Polynomials:
    """One polynomial of s1 or s2."""

    def keep(stream: bytes) -> Polynomials:
        nibbles = unpack(stream, 4, 2 * len(stream))
        return 2 - nibbles[nibbles < 15] % 5 if dsa.eta == 2 else 4 - nibbles[nibbles < 9]

    return _kept(hashlib.shake_256(seed + nonce.to_bytes(2, "little")).digest, keep)


def mask(dsa: MlDsaSet, seed: bytes, nonce: int) -> Polynomials:
    """One polynomial of y."""
    stream = hashlib.shake_256(seed + nonce.to_bytes(2, "little")).digest(32 * dsa.z_bits)
    return dsa.gamma1 - unpack(stream, dsa.z_bits, N)


def _bytes_of(seed: bytes) -> Iterator[int]:
    for start in itertools.count(0, 136):
        yield from hashlib.shake_256(seed).digest(start + 136)[start:]


def challenge(dsa: MlDsaSet, commitment: bytes) -> Polynomials:
    """The polynomial c."""
    stream, c = _bytes_of(commitment), np.zeros(N, np.int64)
    signs = int.from_bytes(bytes(itertools.islice(stream, 8)), "little")
    for step, index in enumerate(range(N - dsa.tau, N)):
        place = next(byte for byte in stream if byte <= index)
        c[index] = c[place]
        c[place] = -1 if signs >> step & 1 else 1
    return c
