# SPDX-License-Identifier: Apache-2.0
"""The reference model of LESS v1.0.0. It is not constant-time: use it to check hardware, not to guard keys."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from pqgates.errors import BadKey
from pqgates.formats import bits
from pqgates.formats.message import Message, chunks
from pqgates.formats.randomness import Random, ShakeStream
from pqgates.schemes.less.code import Array, Code, Monomial
from pqgates.schemes.less.parameters import ENTRY_BITS, ParameterSet, Q


class Signature(NamedTuple):
    """The parts of a signature, in order."""

    salt: bytes
    path: list[bytes]
    responses: list[bytes]
    digest: bytes

    def __bytes__(self) -> bytes:
        return b"".join([self.salt, *self.path, *self.responses, self.digest])


def _draw(stream: Random, count: int, width: int, bound: int) -> Array:
    """`count` fields below `bound`, cut from 64-bit words. The rest of the last word is dropped."""
    shifts = np.arange(64 // width, dtype=np.uint64) * np.uint64(width)
    kept = np.zeros(0, dtype=np.int64)
    while len(kept) < count:
        words = np.frombuffer(stream(8 * -(-(count - len(kept)) // len(shifts))), dtype="<u8")
        fields = ((words[:, None] >> shifts) & np.uint64((1 << width) - 1)).astype(np.int64).ravel()
        kept = np.concatenate([kept, fields[fields < bound]])
    return kept[:count]


def _pieces(data: bytes, size: int) -> list[bytes]:
    return [data[start : start + size] for start in range(0, len(data), size)]


class LessModel:
    """Key generation, signing and verification for one parameter set."""

    def __init__(self, chosen: ParameterSet) -> None:
        self.set = chosen

    def keygen(self, random: Random) -> tuple[bytes, bytes]:
        """The public and the secret key."""
        secret_seed, matrix_seed = random(self.set.seed_bytes), random(self.set.seed_bytes)
        base = self.base_code(matrix_seed)
        packed = [self.pack_code(base.under(key.inverse())) for key in self.key_monomials(secret_seed)]
        return matrix_seed + b"".join(packed), secret_seed + matrix_seed

    def sign(self, sk: bytes, message: Message, random: Random) -> bytes:
        """A detached signature."""
        size = self.set.seed_bytes
        secret_seed, matrix_seed = _pieces(sk, size)
        root, salt = random(size), random(2 * size)
        base = self.base_code(matrix_seed)
        seeds = self.grow_tree({0: root}, salt)
        monomials = [self.monomial(seeds[self.set.leaves - 1 + i]) for i in range(self.set.rounds)]
        pivots: list[Array] = []

        def commitments() -> Iterable[bytes]:
            for monomial in monomials:
                code = base.under(monomial)
                pivots.append(code.pivots)
                yield code.commitment()

        digest = self.digest(commitments(), message)
        challenge = self.challenge(digest)
        keys = self.key_monomials(secret_seed)
        path = [seeds[node] for node in self.path_nodes(challenge)]
        path += [bytes(size)] * (self.set.slots - len(path))
        responses = [self.respond(monomials[i], pivots[i], keys[value - 1]) for i, value in sorted(challenge.items())]
        return bytes(Signature(salt, path, responses, digest))

    def verify(self, pk: bytes, signature: bytes, message: Message) -> bool:
        """Whether the signature is valid. Stricter than the official software: unused bits must be zero."""
        size = self.set.seed_bytes
        codes = [self.base_code(pk[:size]), *map(self.unpack_code, _pieces(pk[size:], self.set.matrix_bytes))]
        if len(signature) != self.set.signature_bytes:
            return False
        salt, path, responses, digest = self.split(signature)
        challenge = self.challenge(digest)
        nodes = self.path_nodes(challenge)
        opened = {i: read for i, data in zip(sorted(challenge), responses, strict=True) if (read := self.opening(data))}
        if any(b"".join(path[len(nodes) :])) or len(opened) != self.set.weight:
            return False
        seeds = self.grow_tree(dict(zip(nodes, path, strict=False)), salt)
        monomials = (opened.get(i) or self.monomial(seeds[self.set.leaves - 1 + i]) for i in range(self.set.rounds))
        commitments = (codes[challenge.get(i, 0)].under(monomial).commitment() for i, monomial in enumerate(monomials))
        return self.digest(commitments, message) == digest

    # ---- Sampling

    def xof(self, seed: bytes) -> ShakeStream:
        """SHAKE128 at level 1, and SHAKE256 above."""
        return ShakeStream(seed, 128 if self.set.seed_bytes == 16 else 256)

    def base_code(self, seed: bytes) -> Code:
        """G0."""
        stream, k = self.xof(seed), self.set.k
        return Code(np.arange(k), np.stack([_draw(stream, k, ENTRY_BITS, Q) for _ in range(k)]))

    def monomial(self, seed: bytes) -> Monomial:
        """A random monomial. Every swap ranges over all n places, as in the software, so it is not uniform."""
        stream, n = self.xof(seed), self.set.n
        factors = 1 + _draw(stream, n, ENTRY_BITS, Q - 1)
        places = list(range(n))
        for i, other in enumerate(_draw(stream, n, self.set.index_bits, n).tolist()):
            places[i], places[other] = places[other], places[i]
        return Monomial(np.array(places), factors)

    def key_monomials(self, secret_seed: bytes) -> list[Monomial]:
        """The maps from G1, G2, ... back to G0."""
        stream = self.xof(secret_seed)
        return [self.monomial(stream(self.set.seed_bytes)) for _ in range(self.set.matrices - 1)]

    def grow_tree(self, known: dict[int, bytes], salt: bytes) -> dict[int, bytes]:
        """The seeds of the `known` nodes and all below them. Node j has the children 2j + 1 and 2j + 2."""
        seeds = dict(known)
        for node in range(self.set.leaves - 1):
            if node in seeds:
                stream = self.xof(salt + seeds[node] + node.to_bytes(4, "little"))
                seeds[2 * node + 1], seeds[2 * node + 2] = stream(self.set.seed_bytes), stream(self.set.seed_bytes)
        return seeds

    # ---- The challenge

    def digest(self, commitments: Iterable[bytes], message: Message) -> bytes:
        """The hash of all commitments and the message. Version 1 leaves the salt out."""
        state = hashlib.new(f"sha3_{16 * self.set.seed_bytes}")
        for part in (commitments, chunks(message)):
            for data in part:
                state.update(data)
        return state.digest()

    def challenge(self, digest: bytes) -> dict[int, int]:
        """The matrix that each challenged round must open."""
        stream, values = self.xof(digest), dict[int, int]()
        value_bits, round_bits = (self.set.matrices - 1).bit_length(), (self.set.rounds - 1).bit_length()
        while len(values) < self.set.weight:
            upper, value = divmod(int.from_bytes(stream(2), "little"), 1 << value_bits)
            position = upper % (1 << round_bits)
            if 0 < value < self.set.matrices and position < self.set.rounds:
                values.setdefault(position, value)
        return values

    def path_nodes(self, challenge: dict[int, int]) -> list[int]:
        """The roots of the subtrees without a challenged round, ascending."""
        depth = self.set.rounds.bit_length()
        hidden = {((self.set.leaves + i) >> up) - 1 for i in challenge for up in range(depth + 1)}
        return [node for node in range(1, 2 * self.set.leaves - 1) if node not in hidden and (node - 1) // 2 in hidden]

    def respond(self, monomial: Monomial, pivots: Array, key: Monomial) -> bytes:
        """Which columns of the key's matrix, times what, give this round's pivot columns."""
        sources = np.argsort(monomial.places)[pivots]
        columns = np.argsort(key.places)[sources]
        return self.pack_response(columns, monomial.factors[sources] * key.factors[columns] % Q)

    def pack_response(self, columns: Array, factors: Array) -> bytes:
        """The k columns, then the k factors, as one bit string."""
        fields = [bits.to_bits(columns, self.set.index_bits), bits.to_bits(factors, ENTRY_BITS)]
        return bits.bits_to_bytes(np.concatenate(fields))

    def opening(self, response: bytes) -> Monomial | None:
        """The monomial that a response describes, or None if it is malformed."""
        n, k, width = self.set.n, self.set.k, self.set.index_bits
        first, second, padding = np.split(bits.bytes_to_bits(response), [k * width, k * (width + ENTRY_BITS)])
        columns, scales = bits.from_bits(first, width), bits.from_bits(second, ENTRY_BITS)
        if columns.max() >= n or len(set(columns)) != k or not (scales % Q).all() or padding.any():
            return None
        factors = np.ones(n, dtype=np.int64)
        factors[columns] = scales
        return Monomial(np.argsort(np.concatenate([columns, np.setdiff1d(np.arange(n), columns)])), factors)

    # ---- Formats

    def split(self, signature: bytes) -> Signature:
        """The parts of a signature of the right length."""
        size = self.set.seed_bytes
        path_end = (2 + self.set.slots) * size
        path = _pieces(signature[2 * size : path_end], size)
        responses = _pieces(signature[path_end : -2 * size], self.set.response_bytes)
        return Signature(signature[: 2 * size], path, responses, signature[-2 * size :])

    def pack_code(self, code: Code) -> bytes:
        """One matrix of a public key."""
        return bits.pack(np.isin(np.arange(self.set.n), code.pivots), 1) + bits.pack(code.rest, ENTRY_BITS)

    def unpack_code(self, data: bytes) -> Code:
        """The inverse of `pack_code`; raises BadKey for anything that it could not have made."""
        k = self.set.k
        pivots = np.flatnonzero(bits.unpack(data[: self.set.flag_bytes], 1, self.set.n))
        code = Code(pivots, bits.unpack(data[self.set.flag_bytes :], ENTRY_BITS, k * k).reshape(k, k))
        if len(pivots) != k:
            raise BadKey(f"the public key is malformed: a matrix has {len(pivots)} pivots, not {k}")
        if code.rest.max() >= Q:
            raise BadKey(f"the public key is malformed: an entry is not below {Q}")
        if self.pack_code(code) != data:
            raise BadKey("the public key is malformed: a padding bit is set")
        return code
