# SPDX-License-Identifier: Apache-2.0
"""GF(16) and GF(256) on NumPy arrays of one element a byte. Addition is XOR."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

Elements = NDArray[np.uint8]


class Encoding(IntEnum):
    """How bits stand for elements: the RTL's `ENCODING`."""

    PAPER = 0
    """Modulo x⁴+x+1 or x⁸+x⁶+x³+x²+1, as in Ferozpuri and Gaj's paper."""
    TOWER = 1
    """Rainbow's tower of quadratic extensions."""
    AES = 2
    """Modulo x⁴+x+1 or x⁸+x⁴+x³+x+1, as in UOV."""


def _polynomial_table(bits: int, modulus: int) -> Elements:
    values = np.arange(1 << bits)
    table, shifted = np.zeros((1 << bits, 1 << bits), dtype=np.int64), values
    for k in range(bits):
        table ^= np.outer(shifted, values >> k & 1)
        shifted = shifted << 1 ^ (shifted >> (bits - 1)) * modulus
    return table.astype(np.uint8)


def _tower_table(bits: int) -> Elements:
    if bits == 1:
        return np.array([[0, 0], [0, 1]], dtype=np.uint8)
    half = bits // 2
    below = _tower_table(half)
    high, low = np.divmod(np.arange(1 << bits), 1 << half)
    highs, lows = below[np.ix_(high, high)], below[np.ix_(low, low)]
    # The new generator e has e² = e + c, where c is the subfield's highest basis element.
    upper = below[np.ix_(high, low)] ^ below[np.ix_(low, high)] ^ highs
    table: Elements = upper << half | lows ^ below[1 << (half - 1)][highs]
    return table


@dataclass(frozen=True)
class Field:
    """GF(2^bits) in one encoding."""

    bits: int
    encoding: Encoding

    @functools.cached_property
    def products(self) -> Elements:
        """The multiplication table; index it with two arrays to multiply them."""
        if self.encoding is Encoding.TOWER:
            return _tower_table(self.bits)
        modulus = 0x13 if self.bits == 4 else 0x14D if self.encoding is Encoding.PAPER else 0x11B
        return _polynomial_table(self.bits, modulus)

    @functools.cached_property
    def inverses(self) -> Elements:
        """Each element's inverse, and zero for zero."""
        inverses: Elements = (self.products == 1).argmax(axis=1).astype(np.uint8)
        return inverses

    def size(self, count: int) -> int:
        """The bytes that `count` elements take."""
        return count * self.bits // 8

    def unpack(self, data: bytes) -> Elements:
        """The elements in `data`; in GF(16) the low nibble comes first."""
        values = np.frombuffer(data, dtype=np.uint8)
        return values if self.bits == 8 else np.stack([values & 15, values >> 4], axis=1).ravel()

    def arrays(self, data: bytes, shapes: Sequence[tuple[int, ...]]) -> list[Elements]:
        """Arrays of these shapes, from the start of `data`: the inverse of `pack`."""
        pieces = np.split(self.unpack(data), np.cumsum([math.prod(shape) for shape in shapes]))
        return [piece.reshape(shape) for piece, shape in zip(pieces, shapes, strict=False)]

    def pack(self, *arrays: Elements) -> bytes:
        """The arrays one after another, each with its last index running fastest."""
        values = np.concatenate([array.ravel() for array in arrays])
        return (values if self.bits == 8 else values[::2] | values[1::2] << 4).tobytes()

    def combine(self, scalars: Elements, terms: Elements) -> Elements:
        """Σ scalars[i] · terms[i], for terms of any shape."""
        weights = scalars.reshape(-1, *[1] * (terms.ndim - 1))
        total: Elements = np.bitwise_xor.reduce(self.products[weights, terms], axis=0)
        return total

    def matmul(self, left: Elements, right: Elements) -> Elements:
        """`left @ right`, for a matrix `right` and any stack of rows `left`."""
        # Multiplying by `right` is linear over GF(2). As a matrix of bits it goes to BLAS, whose sums of a few
        # thousand ones are exact, and which is far faster than a table look-up for each product.
        basis = 1 << np.arange(self.bits)
        images = self._bits(self.products[right[:, None, :], basis[None, :, None]])
        rows = self._bits(left).reshape(-1, len(right) * self.bits)
        parities = (rows @ images.reshape(len(right) * self.bits, -1)).astype(np.int32).astype(np.uint8) & 1
        return np.packbits(parities.reshape(*left.shape[:-1], -1, self.bits), axis=-1, bitorder="little")[..., 0]

    def _bits(self, values: Elements) -> NDArray[np.float32]:
        return np.unpackbits(values[..., None], axis=-1, count=self.bits, bitorder="little").astype(np.float32)
