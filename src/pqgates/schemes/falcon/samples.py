# SPDX-License-Identifier: Apache-2.0
"""Valid signatures without a signer, for benchmarks and tests.

We choose the short pair (s1, s2) and solve for the public key, h = (c - s1) / s2. Such a key fits this one
signature and has no secret key, which no verifier can tell. It forges nothing under anybody's real key.
"""

import functools
from typing import NamedTuple

import numpy as np

from pqgates.formats.randomness import Random, ShakeStream
from pqgates.schemes.falcon.model import hash_to_point
from pqgates.schemes.falcon.parameters import KEY_BITS, NONCE_BYTES, FalconSet, Q
from pqgates.schemes.lamp.model import Polynomial


class Sample(NamedTuple):
    """The arguments of `verify`."""

    pk: bytes
    signature: bytes
    message: bytes


def pack_bits(bits: str) -> bytes:
    """A text of zeros and ones as bytes, most significant bit first and padded with zeros."""
    return np.packbits(np.frombuffer(bits.encode(), dtype=np.uint8) & 1).tobytes()


def encode_key(falcon: FalconSet, h: Polynomial) -> bytes:
    """A public key."""
    return bytes([falcon.key_header]) + pack_bits("".join(f"{value:0{KEY_BITS}b}" for value in h))


def compress(value: int) -> str:
    """The bits of one coefficient of s2."""
    return f"{int(value < 0)}{abs(value) % 128:07b}{'0' * (abs(value) // 128)}1"


def short_polynomial(falcon: FalconSet, random: Random) -> Polynomial:
    """Coefficients that are spread like a real signature's: twelve uniform values add up to nearly a Gaussian."""
    uniform = np.frombuffer(random(24 * falcon.n), dtype="<i2").reshape(falcon.n, 12)
    spread: Polynomial = uniform.sum(axis=1, dtype=np.int64) * falcon.sigma
    return (spread + (1 << 15)) >> 16


@functools.cache
def _powers_of_roots(n: int) -> Polynomial:
    """Row k holds the powers of the k-th root of x^n + 1. The order of 7 is 2048."""
    powers = np.array([pow(7, 1024 // n * exponent, Q) for exponent in range(2 * n)], dtype=np.int64)
    return powers[np.outer(np.arange(1, 2 * n, 2), np.arange(n)) % (2 * n)]


def solve(falcon: FalconSet, s1: Polynomial, s2: Polynomial, nonce: bytes, message: bytes) -> Sample | None:
    """The key under which (s1, s2) signs the message, or None if s2 has no inverse."""
    table = _powers_of_roots(falcon.n)
    divisors = table @ s2 % Q
    if not divisors.all():
        return None
    inverses = np.array([pow(int(value) * falcon.n, -1, Q) for value in divisors])
    values = table @ (hash_to_point(falcon, nonce, message) - s1) % Q * inverses % Q
    h = values[::-1] @ table % Q  # the roots in reverse order are their inverses
    body = pack_bits("".join(map(compress, s2.tolist())))
    return Sample(encode_key(falcon, h), bytes([falcon.signature_header]) + nonce + body, message)


def sample(falcon: FalconSet, seed: bytes, message: bytes) -> Sample:
    """A valid, unpadded signature of typical length, with a key of its own."""
    random = ShakeStream(seed)
    while True:
        s1, s2 = short_polynomial(falcon, random), short_polynomial(falcon, random)
        found = solve(falcon, s1, s2, random(NONCE_BYTES), message)
        if found and s1 @ s1 + s2 @ s2 <= falcon.bound:
            return found
