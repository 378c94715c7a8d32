# SPDX-License-Identifier: Apache-2.0
"""Polynomials over GF(2) modulo x^p + 1, as arrays of p bits, and their bytes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pqgates.formats.bits import bits_to_bytes, bytes_to_bits

Bits = NDArray[np.uint8]
"""One polynomial, or one in each row."""

Support = Sequence[int]
"""The exponents of a sparse polynomial."""


def from_support(support: Support, length: int) -> Bits:
    """The vector with ones at these positions."""
    return (np.bincount(np.asarray(support, dtype=np.int64), minlength=length) & 1).astype(np.uint8)


def sparse_product(support: Support, dense: Bits) -> Bits:
    """A sparse polynomial times a dense one."""
    product: Bits = np.bitwise_xor.reduce([np.roll(dense, position) for position in support])
    return product


def correlation(support: Support, dense: NDArray[np.integer]) -> NDArray[np.int16]:
    """Element v is the integer sum of dense[v + a] over the support."""
    total: NDArray[np.int16] = np.sum([np.roll(dense, -position) for position in support], axis=0, dtype=np.int16)
    return total


def product(a: Bits, b: Bits) -> Bits:
    """The product of dense polynomials. No integer coefficient exceeds p, so doubles round to it exactly."""
    p = len(a)
    size = 1 << (2 * p).bit_length()
    linear = np.rint(np.fft.irfft(np.fft.rfft(a, size) * np.fft.rfft(b, size), size)).astype(np.int64)
    return ((linear[:p] + linear[p : 2 * p]) & 1).astype(np.uint8)


def inverse(a: Bits) -> Bits:
    """a^(2^(p-1) - 2) by Itoh and Tsujii's chain: the inverse if a has odd weight and 2 generates the units mod p."""
    p = len(a)

    def squared(value: Bits, times: int) -> Bits:
        return value[np.arange(p, dtype=np.int64) * pow(2, -times, p) % p]

    power, ones = a, 1  # power = a^(2^ones - 1)
    for bit in f"{p - 2:b}"[1:]:
        power, ones = product(squared(power, ones), power), 2 * ones
        if bit == "1":
            power, ones = product(squared(power, 1), a), ones + 1
    return squared(power, 1)


def to_words(blocks: Bits, width: int) -> list[bytes]:
    """Each block in little-endian words of `width` bits, highest word first, with zeros in the spare bits."""
    rows = np.atleast_2d(blocks)
    padded = np.pad(rows, ((0, 0), (0, -rows.shape[1] % width)))
    data = bits_to_bytes(padded.reshape(len(rows), -1, width)[:, ::-1].ravel())
    return [data[start : start + width // 8] for start in range(0, len(data), width // 8)]


def from_words(data: bytes, p: int, width: int) -> Bits:
    """The blocks that `to_words` made, one a row, with their spare bits beyond column p."""
    words = bytes_to_bits(data).reshape(-1, -(-p // width), width)
    return words[:, ::-1].reshape(len(words), -1)


def pack(blocks: Bits) -> bytes:
    """The specification's bytes."""
    return b"".join(to_words(blocks, 64))


def unpack(data: bytes, p: int, *, fold: bool = False) -> Bits:
    """The blocks, one a row. Spare bits are ignored or, with `fold`, reduced modulo x^p + 1."""
    rows = from_words(data, p, 64)
    blocks = rows[:, :p].copy()
    if fold:
        blocks[:, : rows.shape[1] - p] ^= rows[:, p:]
    return blocks
