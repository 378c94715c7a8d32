# SPDX-License-Identifier: Apache-2.0
"""Fields packed least significant bit first."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def to_bits(values: ArrayLike, width: int) -> NDArray[np.uint8]:
    """The low `width` bits of each value, in one flat array."""
    column = np.asarray(values, dtype=np.int64).reshape(-1, 1)
    return ((column >> np.arange(width)) & 1).astype(np.uint8).ravel()


def from_bits(bits: NDArray[np.uint8], width: int) -> NDArray[np.int64]:
    """The inverse of `to_bits`."""
    return bits.reshape(-1, width).astype(np.int64) @ (1 << np.arange(width, dtype=np.int64))


def bits_to_bytes(bits: NDArray[np.uint8]) -> bytes:
    """Fill each byte from bit 0, and pad the last with zeros."""
    return np.packbits(bits, bitorder="little").tobytes()


def bytes_to_bits(data: bytes) -> NDArray[np.uint8]:
    """The inverse of `bits_to_bytes`, padding included."""
    return np.unpackbits(np.frombuffer(data, dtype=np.uint8), bitorder="little")


def pack(values: ArrayLike, width: int) -> bytes:
    """`width` bits of each value, padded with zeros to a whole byte."""
    return bits_to_bytes(to_bits(values, width))


def unpack(data: bytes, width: int, count: int) -> NDArray[np.int64]:
    """The first `count` fields of `width` bits."""
    return from_bits(bytes_to_bits(data)[: width * count], width)
