# SPDX-License-Identifier: Apache-2.0
"""LAC's shortened, systematic, narrow-sense binary BCH codes."""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Elements = NDArray[np.int64]


class _Field:
    """GF(2^m) by logarithms to the base x."""

    def __init__(self, polynomial: int) -> None:
        top = 1 << (polynomial.bit_length() - 1)
        self.order = top - 1
        powers = [1]
        while len(powers) < self.order:
            doubled = powers[-1] << 1
            powers.append(doubled ^ polynomial if doubled & top else doubled)
        self._powers = np.array(powers)
        self._logs = np.zeros(top, dtype=np.int64)
        self._logs[self._powers] = np.arange(self.order)

    def times_power(self, values: Elements, exponents: Elements | int) -> Elements:
        """values * x^exponents."""
        return np.where(values == 0, 0, self._powers[(self._logs[values] + exponents) % self.order])

    def times(self, a: Elements, b: Elements) -> Elements:
        """a * b."""
        return np.where(b == 0, 0, self.times_power(a, self._logs[b]))

    def evaluate(self, polynomial: Elements, exponents: Elements) -> Elements:
        """The polynomial, constant term first, at each x^exponent."""
        terms = self.times_power(polynomial, np.outer(exponents, np.arange(len(polynomial))))
        return np.asarray(np.bitwise_xor.reduce(terms, axis=1))


@dataclass(frozen=True, kw_only=True)
class BchCode:
    """A code word is the message, then the parity padded with zeros; the highest power is bit 7 of byte 0."""

    field_polynomial: int
    errors: int
    message_bytes: int
    parity_bytes: int

    @functools.cached_property
    def _field(self) -> _Field:
        return _Field(self.field_polynomial)

    @functools.cached_property
    def generator(self) -> int:
        """The least binary polynomial with the roots x^1 to x^(2 * errors); bit k is the coefficient of power k."""
        field = self._field
        conjugates = range(field.order.bit_length())
        product = np.array([1])
        for root in {(first << k) % field.order for first in range(1, 2 * self.errors + 1) for k in conjugates}:
            product = np.append(0, product) ^ np.append(field.times_power(product, root), 0)
        return sum(int(bit) << power for power, bit in enumerate(product))

    @property
    def parity_bits(self) -> int:
        """The degree of the generator."""
        return self.generator.bit_length() - 1

    def encode(self, message: bytes) -> bytes:
        """The code word."""
        rest = int.from_bytes(message, "big") << self.parity_bits
        for shift in reversed(range(8 * self.message_bytes)):
            rest ^= (rest >> (shift + self.parity_bits) & 1) * self.generator << shift
        return message + (rest << (8 * self.parity_bytes - self.parity_bits)).to_bytes(self.parity_bytes, "big")

    def decode(self, word: bytes) -> bytes:
        """The message of the code word within `errors` bits of `word`. If there is none, the result is arbitrary."""
        message_bits = 8 * self.message_bytes
        bits = np.unpackbits(np.frombuffer(word, dtype=np.uint8))[: message_bits + self.parity_bits]
        syndromes = self._field.evaluate(bits[::-1].astype(np.int64), np.arange(1, 2 * self.errors + 1))
        powers = len(bits) - 1 - np.arange(message_bits)
        wrong = self._field.evaluate(self._locator(syndromes), -powers) == 0
        return np.packbits(bits[:message_bits] ^ wrong).tobytes()

    def _locator(self, syndromes: Elements) -> Elements:
        """Berlekamp-Massey without inversions: a polynomial with the root x^-k for each error at power k."""
        times = self._field.times
        locator = np.zeros(len(syndromes) + 1, dtype=np.int64)
        locator[0] = 1
        earlier, earlier_discrepancy, length = locator, np.array(1), 0
        for step in range(len(syndromes)):
            discrepancy = np.bitwise_xor.reduce(times(locator[: step + 1], syndromes[step::-1]))
            earlier = np.append(0, earlier[:-1])
            updated = times(locator, earlier_discrepancy) ^ times(earlier, discrepancy)
            if discrepancy and 2 * length <= step:
                earlier, earlier_discrepancy, length = locator, discrepancy, step + 1 - length
            locator = updated
        return locator
