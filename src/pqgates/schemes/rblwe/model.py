# SPDX-License-Identifier: Apache-2.0
"""RBLWE-ENC in Z_256[x]/(x^n + 1). The scheme has no official bytes, so the formats are this project's.

A polynomial of bytes is n bytes, the constant term first. A binary one is n/8 bytes, lowest bit first. A public key
is a and p, a secret key is r2, a plaintext is m, and a ciphertext is c1 and c2.
"""

from dataclasses import dataclass

import numpy as np

from pqgates.formats.bits import bits_to_bytes, bytes_to_bits
from pqgates.formats.randomness import Random
from pqgates.schemes.lamp.model import RBLWE_Q, Polynomial, Ring


def _binary(data: bytes) -> Polynomial:
    return bytes_to_bits(data).astype(np.int64)


def _polynomials(data: bytes, count: int) -> Polynomial:
    return np.frombuffer(data, dtype=np.uint8).astype(np.int64).reshape(count, -1)


def _bytes(*polynomials: Polynomial) -> bytes:
    return np.concatenate(polynomials).astype(np.uint8).tobytes()


@dataclass(frozen=True)
class RblweModel:
    """The scheme for one degree."""

    n: int

    @property
    def ring(self) -> Ring:
        """Where the polynomials live."""
        return Ring(self.n, RBLWE_Q)

    def keygen(self, random: Random) -> tuple[bytes, bytes]:
        """The public and the secret key. Draws a, r1 and r2, one request each."""
        (a,) = _polynomials(random(self.n), 1)
        r1, r2 = random(self.n // 8), random(self.n // 8)
        return _bytes(a, self.ring.multiply(-a, _binary(r2), _binary(r1))), r2

    def encrypt(self, pk: bytes, plaintext: bytes, random: Random) -> bytes:
        """The ciphertext. Draws e1, e2 and e3, one request each."""
        a, p = _polynomials(pk, 2)
        e1, e2, e3 = (_binary(random(self.n // 8)) for _ in range(3))
        return _bytes(self.ring.multiply(a, e1, e2), self.ring.multiply(p, e1, e3 + 128 * _binary(plaintext)))

    def noisy_message(self, sk: bytes, ciphertext: bytes) -> Polynomial:
        """v = c1 · r2 + c2, which is 128 m plus noise."""
        c1, c2 = _polynomials(ciphertext, 2)
        return self.ring.multiply(c1, _binary(sk), c2)

    def decrypt(self, sk: bytes, ciphertext: bytes) -> bytes:
        """The likeliest plaintext. The noise of coefficient k is centred on k - n/2 + 3/2, not on zero."""
        lowest_zero = np.arange(self.n) - self.n // 2 - 62
        centred = (self.noisy_message(sk, ciphertext) - lowest_zero) % RBLWE_Q
        return bits_to_bytes((centred >= 128).astype(np.uint8))
