# SPDX-License-Identifier: Apache-2.0
"""The model of LEDAkem and LEDApkc around the decoder. It is not written to run in constant time."""

from typing import Literal

import numpy as np
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from pqgates.errors import InputError, OperationFailed
from pqgates.formats.randomness import NistDrbg, Random
from pqgates.schemes.circulant import ring
from pqgates.schemes.circulant.ring import Bits
from pqgates.schemes.ledacrypt import constant_weight
from pqgates.schemes.qdecoder import decoder
from pqgates.schemes.qdecoder.decoder import Code
from pqgates.schemes.qdecoder.parameters import MAX_ITERATIONS, Parameters

Variant = Literal["kem", "pkc"]

_EXPANDER_LIMIT = bytes.fromhex("00A00000")  # the most bytes that NIST's seed expander is told to give
_ENCRYPTION_ATTEMPTS = 1000  # only a random source that is stuck uses them up


class Sampler:
    """Distinct positions from NIST's AES-256 seed expander."""

    def __init__(self, parameters: Parameters, seed: bytes) -> None:
        padded = seed.ljust(40, b"\0")
        counter = padded[32:] + _EXPANDER_LIMIT + bytes(4)
        self._stream = Cipher(algorithms.AES(padded[:32]), modes.CTR(counter)).encryptor()
        # The length of p even when the bound is n: the reference software's flaw, which its vectors depend on.
        self._bits = parameters.p.bit_length()

    def __call__(self, weight: int, bound: int) -> list[int]:
        kept: list[int] = []
        while len(kept) < weight:
            value = int.from_bytes(self._stream.update(bytes(-(-self._bits // 8))), "little") % (1 << self._bits)
            if value < bound and value not in kept:
                kept.append(value)
        return kept


def expand(parameters: Parameters, variant: Variant, sk: bytes) -> Code:
    """The code of a secret key. The two schemes differ in whether H is transposed."""
    p, blocks = parameters.p, range(parameters.n0)
    sample = Sampler(parameters, sk)
    h = [[-a % p if variant == "kem" else a for a in sample(parameters.dv, p)] for _ in blocks]
    q = [[[-c % p for c in sample(parameters.q_weight(i, j), p)] for j in blocks] for i in blocks]
    return Code(h, q)


def public_key(parameters: Parameters, variant: Variant, sk: bytes) -> bytes:
    """The blocks of H Q, each divided by the last."""
    code = expand(parameters, variant, sk)
    *others, last = (code.syndrome(error_vector(parameters, [j * parameters.p])) for j in range(parameters.n0))
    divisor = ring.inverse(last)
    return ring.pack(np.array([ring.product(block, divisor) for block in others]))


def error_vector(parameters: Parameters, positions: ring.Support) -> Bits:
    """The word of n0 blocks with ones at these of its n positions."""
    return ring.from_support(positions, parameters.n).reshape(parameters.n0, parameters.p)


def redundancy(parameters: Parameters, pk: bytes, information: Bits) -> Bits:
    """The last block of the codeword that starts with these n0 - 1 blocks."""
    terms = [ring.product(g, block) for g, block in zip(ring.unpack(pk, parameters.p), information, strict=True)]
    block: Bits = np.bitwise_xor.reduce(terms)
    return block


def decode_ciphertext(
    parameters: Parameters, code: Code, ciphertext: bytes, limit: int = MAX_ITERATIONS
) -> bytes | None:
    """What DECODE does: the packed error, or None if the decoder finds none of weight t."""
    word = ring.unpack(ciphertext, parameters.p, fold=len(ciphertext) == parameters.block_bytes)
    decoding = decoder.decode(parameters, code, word, limit)
    return ring.pack(decoding.error) if decoding.converged and decoding.weight_ok else None


# ---- LEDAkem


def encapsulate(parameters: Parameters, pk: bytes, random: Random) -> tuple[bytes, bytes]:
    """A ciphertext and its shared secret."""
    error = error_vector(parameters, Sampler(parameters, random(parameters.seed_bytes))(parameters.t, parameters.n))
    return ring.pack(error[-1] ^ redundancy(parameters, pk, error[:-1])), parameters.hash(ring.pack(error))


def shared_secret(parameters: Parameters, sk: bytes, ciphertext: bytes, error: bytes | None) -> bytes:
    """The hash of the decoded error or, without one, the rejection key."""
    rejection = (ciphertext + sk).ljust(parameters.n0 * parameters.block_bytes, b"\0")
    return parameters.hash(rejection if error is None else error)


# ---- LEDApkc: McEliece with the Kobara-Imai gamma conversion


def _xor(data: bytes, other: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(data, other.ljust(len(data), b"\0"), strict=True))


def _masked(data: bytes, seed: bytes) -> bytes:
    return _xor(data, NistDrbg(seed.ljust(NistDrbg.SEED_BYTES, b"\0"))(len(data)))


def encrypt(parameters: Parameters, pk: bytes, message: bytes, random: Random) -> bytes:
    """The ciphertext. It draws a new seed whenever the bits for the error vector do not map to one."""
    if len(message) >= parameters.padded_bytes:
        longest = parameters.padded_bytes - 1
        raise InputError(f"a plaintext of ledapkc-{parameters.p} has at most {longest} bytes, not {len(message)}")
    padded = bytearray((message + b"\x80").ljust(parameters.padded_bytes, b"\0"))
    padded[-1] |= 1
    for _ in range(_ENCRYPTION_ATTEMPTS):
        seed = random(parameters.seed_bytes)
        body = _masked(bytes(padded), seed)
        bits = np.unpackbits(np.frombuffer(_xor(parameters.hash(body), seed) + body, dtype=np.uint8))
        if positions := constant_weight.to_positions(parameters, bits[: parameters.carried_bits].tolist()):
            information = bits[parameters.carried_bits :].reshape(-1, parameters.p)
            codeword = np.vstack([information, redundancy(parameters, pk, information)])
            return ring.pack(codeword ^ error_vector(parameters, positions))
    raise InputError(f"{_ENCRYPTION_ATTEMPTS} seeds in a row gave no error vector: the random source is stuck")


def plaintext(parameters: Parameters, ciphertext: bytes, error: bytes | None) -> bytes:
    """The message, given the decoded error. Every cause of failure raises the same OperationFailed."""
    failure = OperationFailed("decryption failed: the ciphertext is damaged, or was made for another key")
    if error is None:
        raise failure
    flips = ring.unpack(error, parameters.p)
    carried = constant_weight.to_bits(parameters, np.flatnonzero(flips).tolist())
    if carried is None:
        raise failure
    information = (ring.unpack(ciphertext, parameters.p) ^ flips)[:-1]
    converted = np.packbits(np.concatenate([carried, information.ravel()])).tobytes()
    head, body = converted[: parameters.digest_bytes], converted[parameters.digest_bytes :]
    padded = _masked(body, _xor(head, parameters.hash(body))[: parameters.seed_bytes])

    marked = (padded[:-1] + bytes([padded[-1] & 0xFE])).rstrip(b"\0")
    if not padded[-1] & 1 or not marked:
        raise failure
    # The reference software takes any lowest set bit for the end mark, and keeps the bits above it.
    return marked[:-1] if marked[-1] == 0x80 else marked[:-1] + bytes([marked[-1] & (marked[-1] - 1)])
