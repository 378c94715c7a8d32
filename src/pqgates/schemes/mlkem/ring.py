# SPDX-License-Identifier: Apache-2.0
"""Polynomials modulo 3329 and X^256 + 1, along the last axis of an array: the transform, rounding and sampling."""

import hashlib
import itertools

import numpy as np
from numpy.typing import NDArray

from pqgates.formats.bits import bytes_to_bits, unpack
from pqgates.schemes.mlkem.parameters import N, Q

Polys = NDArray[np.int64]

MATRIX_BLOCK_BYTES = 168
_EXPONENTS = [int(f"{index:07b}"[::-1], 2) for index in range(N // 2)]
_TWIDDLES = np.array([pow(17, exponent, Q) for exponent in _EXPONENTS])
PAIR_ROOTS = np.array([pow(17, 2 * exponent + 1, Q) for exponent in _EXPONENTS])
"""What X^2 is in each pair of a transform's coefficients."""


def _halves(polys: Polys, blocks: int) -> tuple[Polys, Polys]:
    split = polys.reshape(*polys.shape[:-1], blocks, 2, -1)
    return split[..., 0, :], split[..., 1, :]


def ntt(polys: Polys) -> Polys:
    """The transform, in the standard's order."""
    for blocks in (1, 2, 4, 8, 16, 32, 64):
        x, y = _halves(polys, blocks)
        term = _TWIDDLES[blocks : 2 * blocks, None] * y
        polys = np.stack([x + term, x - term], axis=-2).reshape(polys.shape) % Q
    return polys


def inverse_ntt(polys: Polys) -> Polys:
    """The inverse of `ntt`."""
    for blocks in (64, 32, 16, 8, 4, 2, 1):
        x, y = _halves(polys, blocks)
        twiddles = _TWIDDLES[blocks : 2 * blocks][::-1, None]
        polys = np.stack([x + y, twiddles * (y - x)], axis=-2).reshape(polys.shape) % Q
    return polys * pow(N // 2, -1, Q) % Q


def dot(rows: Polys, vector: Polys) -> Polys:
    """The product of a vector of transforms, or of each row of a matrix of them, with another vector."""
    (a0, a1), (b0, b1) = ((polys[..., 0::2], polys[..., 1::2]) for polys in (rows, vector))
    products = np.stack([a0 * b0 + PAIR_ROOTS * a1 * b1, a0 * b1 + a1 * b0], axis=-1).reshape(rows.shape)
    total: Polys = products.sum(axis=-2) % Q
    return total


def compress(polys: Polys, bits: int) -> Polys:
    """Round residues to `bits` bits."""
    fields: Polys = ((polys << bits) + Q // 2) // Q % (1 << bits)
    return fields


def expand(fields: Polys, bits: int) -> Polys:
    """The residues that rounded values stand for."""
    return (fields * Q + (1 << (bits - 1))) >> bits


def decode(data: bytes, bits: int) -> Polys:
    """A row for each packed polynomial."""
    return unpack(data, bits, 8 * len(data) // bits).reshape(-1, N)


def matrix_entry(seed: bytes) -> tuple[Polys, int]:
    """The entry of the matrix that has this 34-byte seed, and the blocks of SHAKE128 that it took."""
    for blocks in itertools.count(3):
        stream = hashlib.shake_128(seed).digest(blocks * MATRIX_BLOCK_BYTES)
        candidates = unpack(stream, 12, 8 * len(stream) // 12)
        if len(kept := candidates[candidates < Q]) >= N:
            break
    return kept[:N], blocks


def matrix(rho: bytes, rank: int) -> Polys:
    """The matrix, by row and column."""
    return np.array([[matrix_entry(rho + bytes([j, i]))[0] for j in range(rank)] for i in range(rank)])


def noise(seed: bytes, nonces: range, eta: int) -> Polys:
    """A polynomial of binomial noise for each nonce."""
    stream = b"".join(hashlib.shake_256(seed + bytes([nonce])).digest(64 * eta) for nonce in nonces)
    ones = bytes_to_bits(stream).reshape(-1, N, 2, eta).sum(axis=-1, dtype=np.int64)
    polys: Polys = (ones[..., 0] - ones[..., 1]) % Q
    return polys
