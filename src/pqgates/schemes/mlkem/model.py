# SPDX-License-Identifier: Apache-2.0
"""The reference model of ML-KEM. It is not constant-time."""

import hashlib

import numpy as np

from pqgates.errors import BadKey
from pqgates.formats.bits import pack
from pqgates.formats.randomness import Random
from pqgates.schemes.mlkem import ring
from pqgates.schemes.mlkem.parameters import SEED_BYTES, N, ParameterSet, Q


def _two_seeds(data: bytes) -> tuple[bytes, bytes]:
    digest = hashlib.sha3_512(data).digest()
    return digest[:SEED_BYTES], digest[SEED_BYTES:]


def _hash(pk: bytes) -> bytes:
    return hashlib.sha3_256(pk).digest()


def _check_reduced(vector: bytes, key: str) -> None:
    if (ring.decode(vector, 12) >= Q).any():
        raise BadKey(f"the {key} key has a coefficient of {Q} or more")


class MlKemModel:
    """One parameter set. Secret keys are in the expanded form."""

    def __init__(self, chosen: ParameterSet) -> None:
        self.set = chosen

    def keygen(self, random: Random) -> tuple[bytes, bytes]:
        """The encapsulation key and the decapsulation key, from one draw of d and z."""
        k, seed = self.set.k, random(2 * SEED_BYTES)
        rho, sigma = _two_seeds(seed[:SEED_BYTES] + bytes([k]))
        noise = ring.ntt(ring.noise(sigma, range(2 * k), self.set.eta1))
        secret, error = noise[:k], noise[k:]
        pk = pack((ring.dot(ring.matrix(rho, k), secret) + error) % Q, 12) + rho
        return pk, pack(secret, 12) + pk + _hash(pk) + seed[SEED_BYTES:]

    def split(self, sk: bytes) -> tuple[bytes, bytes, bytes, bytes]:
        """The parts of a decapsulation key: the secret vector, the encapsulation key, its hash, and z."""
        vector, tail = self.set.vector_bytes, sk[-2 * SEED_BYTES :]
        return sk[:vector], sk[vector : -len(tail)], tail[:SEED_BYTES], tail[SEED_BYTES:]

    def check_pk(self, pk: bytes) -> None:
        """Refuse a coefficient that is not reduced."""
        _check_reduced(pk[:-SEED_BYTES], "public")

    def check_sk(self, sk: bytes) -> None:
        """Refuse a wrong hash and, beyond the standard but like OpenSSL, a coefficient that is not reduced."""
        secret, pk, digest, _ = self.split(sk)
        _check_reduced(secret + pk[:-SEED_BYTES], "secret")
        if digest != _hash(pk):
            raise BadKey("the secret key's hash is not that of the public key inside it")

    def check_parts(self, sk: bytes) -> None:
        """Refuse a key unless t = As + e for an s and an e as small as key generation draws them.

        Any other key fails to decrypt some ciphertexts, which a trial encapsulation finds only by chance.
        """
        self.check_sk(sk)
        packed, pk, _, _ = self.split(sk)
        secret, public = ring.decode(packed, 12), ring.decode(pk[:-SEED_BYTES], 12)
        error = (public - ring.dot(ring.matrix(pk[-SEED_BYTES:], self.set.k), secret)) % Q
        noise = ring.inverse_ntt(np.concatenate([secret, error]))
        if np.minimum(noise, Q - noise).max() > self.set.eta1:
            raise BadKey("the secret key is damaged: its secret does not belong to the public key inside it")

    def public_key(self, sk: bytes) -> bytes:
        """The encapsulation key inside a decapsulation key."""
        return self.split(sk)[1]

    def encrypt(self, pk: bytes, message: bytes, coins: bytes) -> bytes:
        """K-PKE's encryption."""
        k, du, dv = self.set.k, self.set.du, self.set.dv
        blind = ring.ntt(ring.noise(coins, range(k), self.set.eta1))
        errors = ring.noise(coins, range(k, 2 * k + 1), 2)
        u = ring.inverse_ntt(ring.dot(ring.matrix(pk[-SEED_BYTES:], k).swapaxes(0, 1), blind)) + errors[:k]
        v = ring.inverse_ntt(ring.dot(ring.decode(pk[:-SEED_BYTES], 12), blind)) + errors[k]
        v += ring.expand(ring.decode(message, 1)[0], 1)
        return pack(ring.compress(u % Q, du), du) + pack(ring.compress(v % Q, dv), dv)

    def decrypt(self, secret: bytes, ciphertext: bytes) -> bytes:
        """K-PKE's decryption, with the packed secret vector."""
        du, dv = self.set.du, self.set.dv
        u = ring.expand(ring.decode(ciphertext[: -N * dv // 8], du), du)
        v = ring.expand(ring.decode(ciphertext[-N * dv // 8 :], dv), dv)
        return pack(ring.compress((v - ring.inverse_ntt(ring.dot(ring.decode(secret, 12), ring.ntt(u)))) % Q, 1), 1)

    def encaps(self, pk: bytes, random: Random) -> tuple[bytes, bytes]:
        """The ciphertext and the shared secret, from one draw of m."""
        self.check_pk(pk)
        message = random(SEED_BYTES)
        shared, coins = _two_seeds(message + _hash(pk))
        return self.encrypt(pk, message, coins), shared

    def decaps(self, sk: bytes, ciphertext: bytes) -> bytes:
        """The shared secret or, for a ciphertext that encapsulation would not have made, the rejection secret."""
        self.check_sk(sk)
        secret, pk, digest, z = self.split(sk)
        message = self.decrypt(secret, ciphertext)
        shared, coins = _two_seeds(message + digest)
        valid = self.encrypt(pk, message, coins) == ciphertext
        return shared if valid else hashlib.shake_256(z + ciphertext).digest(SEED_BYTES)
