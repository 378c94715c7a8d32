# SPDX-License-Identifier: Apache-2.0
"""The reference model of HQC, version 5.1. A vector is an integer whose bit i is the coefficient of X^i."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from pqgates.errors import BadKey
from pqgates.formats.randomness import Random, ShakeStream
from pqgates.schemes.hqc import code
from pqgates.schemes.hqc.parameters import DOMAIN_G, DOMAIN_H, DOMAIN_I, DOMAIN_J, SALT_BYTES, SEED_BYTES, HqcSet


class ExpandedKey(NamedTuple):
    """All that follows from a secret key."""

    pk: bytes
    y: list[int]
    x: list[int]
    sigma: bytes


class Noise(NamedTuple):
    """The positions of an encryption's sparse vectors, in the order in which they are drawn."""

    r2: list[int]
    e: list[int]
    r1: list[int]


def _integer(data: bytes) -> int:
    return int.from_bytes(data, "little")


def _vector(positions: Iterable[int]) -> int:
    return sum(1 << position for position in positions)


class HqcModel:
    """One parameter set. It is not constant-time, and serves only to check the RTL."""

    def __init__(self, hqc: HqcSet) -> None:
        self.hqc = hqc

    def exact(self, stream: Random) -> list[int]:
        """The positions of a key's vector, by rejection."""
        n = self.hqc.n
        positions: list[int] = []
        while len(positions) < self.hqc.key_weight:
            draw = _integer(stream(3))
            if draw < 2**24 // n * n and draw % n not in positions:
                positions.append(draw % n)
        return positions

    def bounded(self, stream: Random) -> list[int]:
        """The positions of an encryption's vector, from a fixed number of draws."""
        positions = [i + (_integer(stream(4)) * (self.hqc.n - i) >> 32) for i in range(self.hqc.noise_weight)]
        for i in reversed(range(len(positions))):
            if positions[i] in positions[i + 1 :]:
                positions[i] = i
        return positions

    def multiply(self, dense: int, positions: Iterable[int]) -> int:
        """The product of a dense and a sparse vector, modulo X^n - 1."""
        product = 0
        for position in positions:
            product ^= dense << position
        return (product ^ product >> self.hqc.n) % (1 << self.hqc.n)

    def expand(self, sk: bytes) -> ExpandedKey:
        """The public key and the secrets that a secret key stands for."""
        stream = ShakeStream(sk + bytes([self.hqc.message_bytes]))
        root, sigma = stream(SEED_BYTES), stream(self.hqc.message_bytes)
        seeds = hashlib.sha3_512(root + DOMAIN_I).digest()
        sparse_stream, dense_seed = ShakeStream(seeds[:SEED_BYTES]), seeds[SEED_BYTES:]
        y, x = self.exact(sparse_stream), self.exact(sparse_stream)
        s = _vector(x) ^ self.multiply(self._dense(dense_seed), y)
        return ExpandedKey(dense_seed + s.to_bytes(self.hqc.vector_bytes, "little"), y, x, sigma)

    def derive(self, pk: bytes, message: bytes, salt: bytes) -> tuple[bytes, Noise]:
        """The shared secret, and the noise that encrypts the message."""
        digest = hashlib.sha3_512(self._digest(pk) + message + salt + DOMAIN_G).digest()
        stream = ShakeStream(digest[SEED_BYTES:])
        return digest[:SEED_BYTES], Noise(self.bounded(stream), self.bounded(stream), self.bounded(stream))

    def noisy_codeword(self, key: ExpandedKey, ciphertext: bytes) -> bytes:
        """What decryption gives to the decoders: v + u y, cut."""
        u, v = ciphertext[: self.hqc.vector_bytes], ciphertext[self.hqc.vector_bytes : -SALT_BYTES]
        return self._cut(_integer(v) ^ self.multiply(_integer(u) % (1 << self.hqc.n), key.y))

    def rejection_secret(self, key: ExpandedKey, ciphertext: bytes) -> bytes:
        """What decapsulation gives for a ciphertext that encapsulation would not have made."""
        return hashlib.sha3_256(self._digest(key.pk) + key.sigma + ciphertext + DOMAIN_J).digest()

    def keygen(self, random: Random) -> tuple[bytes, bytes]:
        """The public and the secret key."""
        sk = random(SEED_BYTES)
        return self.expand(sk).pk, sk

    def check_pk(self, pk: bytes) -> None:
        """Raises BadKey if a padding bit of s is set."""
        if _integer(pk[SEED_BYTES:]) >> self.hqc.n:
            raise BadKey("the public key is malformed: a padding bit of its last byte is set")

    def check_sk(self, sk: bytes) -> None:
        """Any bytes are a secret key."""

    def encaps(self, pk: bytes, random: Random) -> tuple[bytes, bytes]:
        """The ciphertext and the shared secret."""
        self.check_pk(pk)
        message = random(self.hqc.message_bytes)
        return self._encapsulation(pk, message, random(SALT_BYTES))

    def decaps(self, sk: bytes, ciphertext: bytes) -> bytes:
        """The shared secret, or the rejection secret."""
        key = self.expand(sk)
        message = code.rs_decode(self.hqc, code.rm_decode(self.hqc, self.noisy_codeword(key, ciphertext)))
        again, secret = self._encapsulation(key.pk, message, ciphertext[-SALT_BYTES:])
        return secret if again == ciphertext else self.rejection_secret(key, ciphertext)

    def _encapsulation(self, pk: bytes, message: bytes, salt: bytes) -> tuple[bytes, bytes]:
        secret, noise = self.derive(pk, message, salt)
        codeword = _integer(code.rm_encode(self.hqc, code.rs_encode(self.hqc, message)))
        u = _vector(noise.r1) ^ self.multiply(self._dense(pk[:SEED_BYTES]), noise.r2)
        v = codeword ^ _vector(noise.e) ^ self.multiply(_integer(pk[SEED_BYTES:]), noise.r2)
        return u.to_bytes(self.hqc.vector_bytes, "little") + self._cut(v) + salt, secret

    def _dense(self, seed: bytes) -> int:
        return _integer(hashlib.shake_256(seed).digest(self.hqc.vector_bytes)) % (1 << self.hqc.n)

    def _cut(self, vector: int) -> bytes:
        return (vector % (1 << self.hqc.code_bits)).to_bytes(self.hqc.code_bits // 8, "little")

    @staticmethod
    def _digest(pk: bytes) -> bytes:
        return hashlib.sha3_256(pk + DOMAIN_H).digest()
