# SPDX-License-Identifier: Apache-2.0
"""UOV, byte for byte. With w = a ‖ b, public equation k is aᵀ·P1_k·a + aᵀ·P2_k·b + bᵀ·P3_k·b."""

import hashlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from pqgates.errors import BadKey, OperationFailed
from pqgates.formats.message import Message, chunks
from pqgates.formats.randomness import FixedRandom, Random
from pqgates.schemes.gf_solver.field import Elements
from pqgates.schemes.gf_solver.model import solve
from pqgates.schemes.mq.model import evaluate, to_entries, to_forms, upper_triangle
from pqgates.schemes.uov.parameters import PUBLIC_SEED_BYTES, SALT_BYTES, SECRET_SEED_BYTES, TRIES, Parameters, Variant

if TYPE_CHECKING:
    from _hashlib import HASHXOF


class Uov:
    """The model of one parameter set, with keys in one variant's formats."""

    def __init__(self, parameters: Parameters, variant: Variant = Variant.CLASSIC) -> None:
        self.parameters, self.variant, self.field = parameters, variant, parameters.field
        v, m = parameters.v, parameters.m
        self._p1_shape, self._p2_shape, self._p3_shape = (v * (v + 1) // 2, m), (v, m, m), (m * (m + 1) // 2, m)

    def keygen(self, random: Random) -> tuple[bytes, bytes]:
        """The public and the secret key."""
        seed = random(SECRET_SEED_BYTES)
        public_seed, o, p1, p2 = self._expand_seed(seed)
        mixed = self.field.matmul(p1, o) ^ p2
        p3 = to_entries(upper_triangle(self.parameters.m), self.field.matmul(mixed.swapaxes(1, 2), o))
        start = self._key_stream(public_seed) if self.variant is Variant.CLASSIC else public_seed
        return start + self.field.pack(p3), seed if self.variant is Variant.PKC_SKC else self._secret_key(seed)

    def check_parts(self, sk: bytes) -> None:
        """Raise BadKey unless an expanded key is what its seed gives."""
        if self.variant is not Variant.PKC_SKC and self._secret_key(sk[:SECRET_SEED_BYTES]) != sk:
            raise BadKey("the secret key is damaged: its matrices do not follow from its seed")

    def public_key(self, sk: bytes) -> bytes:
        """The public key that a secret key's seed gives."""
        return self.keygen(FixedRandom(sk))[0]

    def expand_pk(self, pk: bytes) -> bytes:
        """The classic form of a public key."""
        if self.variant is Variant.CLASSIC:
            return pk
        return self._key_stream(pk[:PUBLIC_SEED_BYTES]) + pk[PUBLIC_SEED_BYTES:]

    def expand_sk(self, sk: bytes) -> bytes:
        """The classic form of a secret key."""
        return self._secret_key(sk) if self.variant is Variant.PKC_SKC else sk

    def sign(self, sk: bytes, message: Message, random: Random) -> bytes:
        """A detached signature. Raises OperationFailed for a degenerate key."""
        if signature := next(filter(None, self.attempts(sk, message, random(SALT_BYTES))), None):
            return signature
        raise OperationFailed(f"no signature after {TRIES} tries: the secret key is degenerate")

    def attempts(self, sk: bytes, message: Message, salt: bytes) -> Iterator[bytes | None]:
        """For each value of the counter, the signature, or None if the system is singular."""
        p, field = self.parameters, self.field
        shapes = [(p.m, p.v), self._p1_shape, self._p2_shape]
        o_columns, p1, s = field.arrays(self.expand_sk(sk)[SECRET_SEED_BYTES:], shapes)
        salted = _absorb(message, salt)
        target = field.unpack(salted.digest(field.size(p.m)))
        for counter in range(TRIES):
            shake = salted.copy()
            shake.update(sk[:SECRET_SEED_BYTES] + bytes([counter]))
            vinegar = field.unpack(shake.digest(field.size(p.v)))
            known = evaluate(field, upper_triangle(p.v), p1, vinegar)
            oil = solve(field, field.combine(vinegar, s).T, target ^ known)
            yield None if oil is None else field.pack(vinegar ^ field.combine(oil, o_columns), oil) + salt

    def verify(self, pk: bytes, signature: bytes, message: Message) -> bool:
        """Whether the signature is valid."""
        p, field = self.parameters, self.field
        if len(signature) != p.signature_bytes:
            return False
        p1, p2, p3 = field.arrays(self.expand_pk(pk), [self._p1_shape, self._p2_shape, self._p3_shape])
        a, b = field.arrays(signature, [(p.v,), (p.m,)])
        value = evaluate(field, upper_triangle(p.v), p1, a) ^ evaluate(field, upper_triangle(p.m), p3, b)
        value ^= field.combine(b, field.combine(a, p2))
        return field.pack(value) == _absorb(message, signature[-SALT_BYTES:]).digest(field.size(p.m))

    def _key_stream(self, public_seed: bytes) -> bytes:
        """P1 ‖ P2."""
        size = self.parameters.pk_bytes() - self.parameters.triangle_bytes(self.parameters.m)
        return Cipher(algorithms.AES(public_seed), modes.CTR(bytes(16))).encryptor().update(bytes(size))

    def _expand_seed(self, seed: bytes) -> tuple[bytes, Elements, Elements, Elements]:
        """The public seed, O, and P1 and P2 as one matrix for each equation."""
        p, field = self.parameters, self.field
        stream = hashlib.shake_256(seed).digest(PUBLIC_SEED_BYTES + field.size(p.v * p.m))
        public_seed, o = stream[:PUBLIC_SEED_BYTES], field.unpack(stream[PUBLIC_SEED_BYTES:]).reshape(p.m, p.v).T
        p1, p2 = field.arrays(self._key_stream(public_seed), [self._p1_shape, self._p2_shape])
        return public_seed, o, to_forms(upper_triangle(p.v), p1, p.v), np.moveaxis(p2, 2, 0)

    def _secret_key(self, seed: bytes) -> bytes:
        _, o, p1, p2 = self._expand_seed(seed)
        s = self.field.matmul(p1 ^ p1.swapaxes(1, 2), o) ^ p2
        return seed + self.field.pack(o.T, to_entries(upper_triangle(self.parameters.v), p1), np.moveaxis(s, 0, 2))


def _absorb(message: Message, salt: bytes) -> "HASHXOF":
    shake = hashlib.shake_256()
    for chunk in chunks(message):
        shake.update(chunk)
    shake.update(salt)
    return shake
