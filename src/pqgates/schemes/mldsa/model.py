# SPDX-License-Identifier: Apache-2.0
"""A reference model of ML-DSA, written from FIPS 204. It is not constant-time."""

import functools
import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from pqgates.errors import BadKey, OperationFailed
from pqgates.formats.bits import pack, unpack
from pqgates.formats.randomness import Random
from pqgates.schemes.mldsa import samplers
from pqgates.schemes.mldsa.parameters import MOST_ROUNDS, SEED_BYTES, T0_BITS, T1_BITS, MlDsaSet, N, Q
from pqgates.schemes.mldsa.ring import Polynomials, centred, corrected, decompose, split, transform, transform_back

_T0_OFFSET = 1 << T0_BITS - 1
_matrix = functools.lru_cache(maxsize=4)(samplers.matrix)


def _shake(data: bytes, length: int) -> bytes:
    return hashlib.shake_256(data).digest(length)


def _fields(data: bytes, width: int) -> Polynomials:
    return unpack(data, width, 8 * len(data) // width).reshape(-1, N)


def _mu(tr: bytes, signed: Iterable[bytes]) -> bytes:
    sponge = hashlib.shake_256(tr)
    for piece in signed:
        sponge.update(piece)
    return sponge.digest(64)


@dataclass(frozen=True)
class Round:
    """One attempt at a signature."""

    w1: Polynomials
    commitment: bytes
    z: Polynomials
    low: Polynomials
    hints: Polynomials
    failures: dict[str, Polynomials]
    """For each rule that discards it (z, low, ct0, hints), the places of the coefficients that break the rule."""


class MlDsaModel:
    """Key generation, signing and verification for one parameter set."""

    def __init__(self, dsa: MlDsaSet) -> None:
        self.dsa = dsa

    def keygen(self, random: Random) -> tuple[bytes, bytes]:
        """The public key and the expanded secret key."""
        dsa = self.dsa
        seeds = _shake(random(SEED_BYTES) + bytes([dsa.rows, dsa.columns]), 128)
        rho, secret_seed, key = seeds[:32], seeds[32:96], seeds[96:]
        s = np.array([samplers.secret(dsa, secret_seed, nonce) for nonce in range(dsa.columns + dsa.rows)])
        pk, t0 = self._from_secrets(rho, s)
        return pk, rho + key + _shake(pk, 64) + pack(dsa.eta - s, dsa.s_bits) + t0

    def check_pk(self, pk: bytes) -> None:
        """Every public key of the right length is legal."""

    def check_sk(self, sk: bytes) -> None:
        """Raise BadKey if s1 or s2 is out of range."""
        if np.abs(self._secrets(sk)).max() > self.dsa.eta:
            raise BadKey(f"the secret key is malformed: a coefficient of s1 or s2 is beyond ±{self.dsa.eta}")

    def check_parts(self, sk: bytes) -> None:
        """Raise BadKey unless t0 and tr are those that rho, s1 and s2 give."""
        self.check_sk(sk)
        pk, t0 = self._from_secrets(sk[:32], self._secrets(sk))
        if t0 != sk[self.dsa.t0_at :]:
            raise BadKey("the secret key is damaged: its t0 does not follow from its rho, s1 and s2")
        if _shake(pk, 64) != sk[64:128]:
            raise BadKey("the secret key is damaged: its tr is not the hash of its public key")

    def public_key(self, sk: bytes) -> bytes:
        """The public key that rho, s1 and s2 give."""
        return self._from_secrets(sk[:32], self._secrets(sk))[0]

    def mu(self, pk: bytes, signed: Iterable[bytes]) -> bytes:
        """The hash that stands for the signed bytes."""
        return _mu(_shake(pk, 64), signed)

    def sign(self, sk: bytes, signed: Iterable[bytes], random: Random) -> bytes:
        """A signature of the prefix and the message."""
        return self.sign_mu(sk, _mu(sk[64:128], signed), random)

    def sign_mu(self, sk: bytes, mu: bytes, random: Random) -> bytes:
        """A signature of mu."""
        self.check_sk(sk)
        *_, last = self.rounds(sk, mu, random(SEED_BYTES))
        if last.failures:
            raise OperationFailed(f"{self.dsa.name} found no signature: the secret key is degenerate")
        return last.commitment + pack(self.dsa.gamma1 - last.z, self.dsa.z_bits) + self.pack_hints(last.hints)

    def rounds(self, sk: bytes, mu: bytes, drawn: bytes) -> Iterator[Round]:
        """Every attempt at a signature, up to the one that is kept."""
        dsa, seed = self.dsa, _shake(sk[32:64] + drawn + mu, 64)
        key = transform(np.concatenate([self._secrets(sk), _T0_OFFSET - _fields(sk[dsa.t0_at :], T0_BITS)]))
        for first in range(0, MOST_ROUNDS * dsa.columns, dsa.columns):
            y = np.array([samplers.mask(dsa, seed, first + column) for column in range(dsa.columns)])
            w = transform_back(self._times_matrix(sk[:32], y))
            w1 = decompose(w, dsa.gamma2)[0]
            commitment = self.commitment(mu, w1)
            products = centred(transform_back(key * transform(samplers.challenge(dsa, commitment))))
            cs1, cs2, ct0 = np.split(products, [dsa.columns, dsa.columns + dsa.rows])
            high, low = decompose((w - cs2) % Q, dsa.gamma2)
            hints = (decompose((w - cs2 + ct0) % Q, dsa.gamma2)[0] != high).astype(np.int64)
            failures = {
                "z": np.flatnonzero(np.abs(y + cs1) >= dsa.gamma1 - dsa.beta),
                "low": np.flatnonzero(np.abs(low) >= dsa.gamma2 - dsa.beta),
                "ct0": np.flatnonzero(np.abs(ct0) >= dsa.gamma2),
                "hints": np.flatnonzero(hints)[dsa.omega :],
            }
            failures = {rule: places for rule, places in failures.items() if len(places)}
            yield Round(w1, commitment, y + cs1, low, hints, failures)
            if not failures:
                return

    def verify(self, pk: bytes, signature: bytes, signed: Iterable[bytes]) -> bool:
        """Whether this is a signature of the prefix and the message."""
        return self.verify_mu(pk, signature, self.mu(pk, signed))

    def verify_mu(self, pk: bytes, signature: bytes, mu: bytes) -> bool:
        """Whether this is a signature of mu."""
        dsa = self.dsa
        if len(signature) != dsa.signature_bytes:
            return False
        commitment = signature[: dsa.commitment_bytes]
        z = dsa.gamma1 - _fields(signature[dsa.commitment_bytes : dsa.hints_at], dsa.z_bits)
        hints = self._unpack_hints(signature[dsa.hints_at :])
        if hints is None or np.abs(z).max() >= dsa.gamma1 - dsa.beta:
            return False
        return commitment == self.commitment(mu, corrected(self.recovered(pk, commitment, z), hints, dsa.gamma2))

    def recovered(self, pk: bytes, commitment: bytes, z: Polynomials) -> Polynomials:
        """The verifier's approximation of w."""
        ct1 = transform(samplers.challenge(self.dsa, commitment)) * transform(_fields(pk[32:], T1_BITS) << T0_BITS)
        return transform_back(self._times_matrix(pk[:32], z) - ct1)

    def commitment(self, mu: bytes, w1: Polynomials) -> bytes:
        """The hash that begins a signature."""
        return _shake(mu + pack(w1, self.dsa.w1_bits), self.dsa.commitment_bytes)

    def pack_hints(self, hints: Polynomials) -> bytes:
        """The end of a signature."""
        places = bytes(np.nonzero(hints)[1].tolist())
        return places.ljust(self.dsa.omega, b"\0") + bytes(hints.sum(axis=1).cumsum().tolist())

    def _unpack_hints(self, data: bytes) -> Polynomials | None:
        """None unless these are the very bytes that `pack_hints` gives for some hints."""
        places, ends = data[: self.dsa.omega], data[self.dsa.omega :]
        hints = np.zeros((self.dsa.rows, N), np.int64)
        for row, (start, end) in enumerate(zip([0, *ends], ends, strict=False)):
            hints[row, list(places[start:end])] = 1
        return hints if hints.sum() <= self.dsa.omega and self.pack_hints(hints) == data else None

    def _from_secrets(self, rho: bytes, s: Polynomials) -> tuple[bytes, bytes]:
        """The public key, and t0 as a secret key holds it."""
        s1, s2 = np.split(s, [self.dsa.columns])
        t1, t0 = split((transform_back(self._times_matrix(rho, s1)) + s2) % Q)
        return rho + pack(t1, T1_BITS), pack(_T0_OFFSET - t0, T0_BITS)

    def _secrets(self, sk: bytes) -> Polynomials:
        return self.dsa.eta - _fields(sk[128 : self.dsa.t0_at], self.dsa.s_bits)

    def _times_matrix(self, rho: bytes, vector: Polynomials) -> Polynomials:
        return np.asarray((_matrix(self.dsa, rho) * transform(vector)).sum(axis=1) % Q)
