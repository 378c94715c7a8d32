# SPDX-License-Identifier: Apache-2.0
"""LAC's CCA KEM in NumPy. The polynomial product is a plug-in, so the co-design runs this same code on the RTL."""

import hashlib
import hmac
from collections.abc import Callable, Iterator

import numpy as np
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from pqgates.errors import BadKey
from pqgates.formats import bits
from pqgates.formats.randomness import Random
from pqgates.schemes.lac.parameters import SEED_BYTES, LacSet
from pqgates.schemes.spm.model import Vector, multiply, ternary
from pqgates.schemes.spm.parameters import Q

Multiply = Callable[[Vector, Vector], Vector]
"""Takes a dense polynomial, whose coefficients are any bytes, and the positions of a sparse one."""

HALF_Q = Q // 2


def coefficients(data: bytes) -> Vector:
    """One coefficient for each byte."""
    return np.frombuffer(data, dtype=np.uint8).astype(np.int64)


def _sha256(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def _keystream(key: bytes, count: int) -> bytes:
    return Cipher(algorithms.AES(key), modes.CTR(bytes(16))).encryptor().update(bytes(count))


def _three_seeds(seed: bytes) -> list[bytes]:
    stream = _keystream(seed, 3 * SEED_BYTES)
    return [stream[start : start + SEED_BYTES] for start in range(0, len(stream), SEED_BYTES)]


class LacModel:
    """One parameter set's KEM."""

    def __init__(self, lac: LacSet, product: Multiply = multiply, short_product: Multiply | None = None) -> None:
        """`short_product` may stop after the coefficients that carry the message."""
        self.lac, self._multiply, self._multiply_short = lac, product, short_product or product

    def keygen(self, random: Random) -> tuple[bytes, bytes]:
        """The public and the secret key."""
        seed_a, seed_s, seed_e = _three_seeds(random(SEED_BYTES))
        secret = self.positions(seed_s)
        pk = seed_a + self._noisy_product(seed_a, secret, seed_e)
        return pk, bits.pack(secret, 16) + pk

    def check_pk(self, pk: bytes) -> None:
        """Raise BadKey for a coefficient that is not reduced."""
        self._check_public(pk, "public key")

    def check_sk(self, sk: bytes) -> None:
        """Raise BadKey for a position outside the ring, or a malformed public key inside it."""
        if bits.unpack(sk[: 2 * self.lac.weight], 16, self.lac.weight).max() >= self.lac.n:
            raise BadKey(f"the secret key is malformed: it lists a position above {self.lac.n - 1}")
        self._check_public(sk[2 * self.lac.weight :], "secret key's copy of the public key")

    def check_parts(self, sk: bytes) -> None:
        """Raise BadKey unless the public key inside is as + e, for the listed s and a ternary e."""
        self.check_sk(sk)
        secret, pk = bits.unpack(sk[: 2 * self.lac.weight], 16, self.lac.weight), self.public_key(sk)
        error = (coefficients(pk[SEED_BYTES:]) - multiply(self.uniform(pk[:SEED_BYTES]), secret)) % Q
        if not np.isin(error, (0, 1, Q - 1)).all() or np.count_nonzero(error) != self.lac.weight:
            raise BadKey("the secret key is damaged: its secret does not belong to the public key inside it")

    def public_key(self, sk: bytes) -> bytes:
        """The public key inside a secret key."""
        return sk[2 * self.lac.weight :]

    def encaps(self, pk: bytes, random: Random) -> tuple[bytes, bytes]:
        """The ciphertext and the shared secret."""
        self.check_pk(pk)
        return self._encapsulate(pk, random(self.lac.message_bytes))

    def decaps(self, sk: bytes, ciphertext: bytes) -> bytes:
        """The shared secret, or the rejection key if encrypting the decrypted message gives other bytes."""
        self.check_sk(sk)
        listed, pk = sk[: 2 * self.lac.weight], sk[2 * self.lac.weight :]
        secret = bits.unpack(listed, 16, self.lac.weight)
        expected, shared = self._encapsulate(pk, self._decrypt(secret, ciphertext))
        rejection = self._short_hash(self._short_hash(listed) + ciphertext)
        return shared if hmac.compare_digest(expected, ciphertext) else rejection

    def uniform(self, seed: bytes) -> Vector:
        """The public polynomial a. A byte above 250 is replaced where it stands, from a chain of hashes."""
        a = coefficients(_keystream(seed, self.lac.n))
        spares = (byte for byte in self._hash_chain(seed) if byte < Q)
        for index in np.flatnonzero(a >= Q):
            a[index] = next(spares)
        return a

    def positions(self, seed: bytes) -> Vector:
        """Distinct positions of a sparse polynomial, by a shuffle that skips the words that it cannot use."""
        table, done = list(range(self.lac.n)), 0
        while done < self.lac.weight:
            words = np.frombuffer(_keystream(seed, 2 * self.lac.sampler_words), dtype="<u2")
            for pick in (words % self.lac.n).tolist():
                if pick >= done:
                    table[done], table[pick] = table[pick], table[done]
                    done += 1
            seed = _keystream(seed, SEED_BYTES)
        return np.array(table[: self.lac.weight])

    def _short_hash(self, data: bytes) -> bytes:
        return _sha256(data)[: self.lac.message_bytes]

    def _hash_chain(self, block: bytes) -> Iterator[int]:
        while True:
            block = self._short_hash(block)
            yield from block

    def _check_public(self, pk: bytes, what: str) -> None:
        if max(pk[SEED_BYTES:]) >= Q:
            raise BadKey(f"the {what} is malformed: it has a coefficient above {Q - 1}")

    def _noise(self, seed: bytes) -> Vector:
        return ternary(self.positions(seed), self.lac.n)

    def _noisy_product(self, seed_a: bytes, secret: Vector, seed_e: bytes) -> bytes:
        return bits.pack((self._multiply(self.uniform(seed_a), secret) + self._noise(seed_e)) % Q, 8)

    def _encapsulate(self, pk: bytes, message: bytes) -> tuple[bytes, bytes]:
        seed_a, b = pk[:SEED_BYTES], coefficients(pk[SEED_BYTES:])
        seed_r, seed_e1, seed_e2 = _three_seeds(_sha256(message + seed_a))
        r = self.positions(seed_r)
        c1 = self._noisy_product(seed_a, r, seed_e1)
        sent = np.tile(bits.bytes_to_bits(self.lac.code.encode(message)), 2).astype(np.int64)
        # The official code adds these two in one byte, so 250 + 125 is 119 and not 124. Ciphertexts depend on it.
        payload = (self._noise(seed_e2)[: len(sent)] % Q + HALF_Q * sent) % 256
        c2 = (self._multiply_short(b, r)[: len(sent)] + payload) % Q
        return c1 + bits.pack(c2 >> 4, 4), self._short_hash(message)

    def _decrypt(self, secret: Vector, ciphertext: bytes) -> bytes:
        c1, c2 = (
            coefficients(ciphertext[: self.lac.n]),
            bits.unpack(ciphertext[self.lac.n :], 4, 2 * self.lac.code_bits),
        )
        distances = np.abs((16 * c2 + 8 - self._multiply_short(c1, secret)[: len(c2)]) % Q - HALF_Q)
        received = distances.reshape(2, -1).sum(axis=0) <= HALF_Q
        return self.lac.code.decode(bits.bits_to_bytes(received))
