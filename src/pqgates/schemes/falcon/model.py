# SPDX-License-Identifier: Apache-2.0
"""Falcon verification. The rejection rules carry the names that the RTL and the manual use, K1 to N1."""

import hashlib

import numpy as np

from pqgates.errors import BadKey
from pqgates.formats.message import Message, chunks
from pqgates.schemes.falcon.parameters import CT_BITS, KEY_BITS, LARGEST_S2, NONCE_BYTES, FalconSet, Q
from pqgates.schemes.lamp.model import Polynomial


class Rejection(Exception):
    """A signature breaks the rule named in `rule`."""

    def __init__(self, rule: str) -> None:
        super().__init__(rule)
        self.rule = rule


def decode_key(falcon: FalconSet, pk: bytes) -> Polynomial:
    """The polynomial h. Raises BadKey under the rules K1 to K3."""
    if len(pk) != falcon.pk_bytes:
        raise BadKey(f"a public key of falcon-{falcon.n} has {falcon.pk_bytes} bytes, not {len(pk)}")
    if pk[0] != falcon.key_header:
        raise BadKey(f"the public key is malformed: it begins with {pk[0]:#04x}, not {falcon.key_header:#04x}")
    bits = np.unpackbits(np.frombuffer(pk[1:], dtype=np.uint8)).reshape(falcon.n, KEY_BITS)
    h: Polynomial = bits @ (1 << np.arange(KEY_BITS, dtype=np.int64)[::-1])
    if h.max() >= Q:
        raise BadKey(f"the public key is malformed: coefficient {h.argmax()} is not below {Q}")
    return h


def _decode_ct(falcon: FalconSet, signature: bytes) -> Polynomial:
    if len(signature) != falcon.ct_bytes:
        raise Rejection("C1")
    bits = np.unpackbits(np.frombuffer(signature[1 + NONCE_BYTES :], dtype=np.uint8)).reshape(falcon.n, CT_BITS)
    s2: Polynomial = bits @ np.array([-LARGEST_S2 - 1, *(1 << np.arange(CT_BITS - 1)[::-1])])
    if s2.min() < -LARGEST_S2:
        raise Rejection("C2")
    return s2


def decode_signature(falcon: FalconSet, signature: bytes) -> tuple[bytes, Polynomial]:
    """The nonce and the signed polynomial s2. Raises Rejection under the rules S1 to C2."""
    nonce, body = bytes(signature[1 : 1 + NONCE_BYTES]), signature[1 + NONCE_BYTES :]
    if not body:
        raise Rejection("S1")
    if signature[0] == falcon.ct_header:
        return nonce, _decode_ct(falcon, signature)
    if signature[0] != falcon.signature_header:
        raise Rejection("S2")
    bits = "".join(f"{byte:08b}" for byte in body[: 4 * falcon.n])  # more than n coefficients can fill
    s2, at = [], 0
    for _ in range(falcon.n):
        closing = bits.find("1", at + 8)
        if closing < 0:
            raise Rejection("S3")
        negative, magnitude = bits[at] == "1", int(bits[at + 1 : at + 8], 2) + 128 * (closing - at - 8)
        if magnitude > LARGEST_S2:
            raise Rejection("S4")
        if negative and magnitude == 0:
            raise Rejection("S5")
        s2.append(-magnitude if negative else magnitude)
        at = closing + 1
    used = -(-at // 8)
    if "1" in bits[at : 8 * used]:
        raise Rejection("S6")
    if len(body) > used and len(signature) != falcon.padded_bytes:
        raise Rejection("S7")
    if any(body[used:]):
        raise Rejection("S8")
    return nonce, np.array(s2, dtype=np.int64)


def hash_to_point(falcon: FalconSet, nonce: bytes, message: Message) -> Polynomial:
    """The polynomial c that a signature has to match."""
    shake = hashlib.shake_256(nonce)
    for chunk in chunks(message):
        shake.update(chunk)
    count, kept = falcon.n, np.zeros(0, dtype=np.int64)
    while len(kept) < falcon.n:
        count *= 2
        words = np.frombuffer(shake.digest(2 * count), dtype=">u2").astype(np.int64)
        kept = words[words < 5 * Q]
    return kept[: falcon.n] % Q


def squared_norm(falcon: FalconSet, h: Polynomial, s2: Polynomial, c: Polynomial) -> int:
    """Of (s1, s2), where s1 = c - s2 · h is centred on zero."""
    s1 = (falcon.ring.multiply(-s2, h, c) + Q // 2) % Q - Q // 2
    return int(s1 @ s1 + s2 @ s2)


def broken_rule(falcon: FalconSet, pk: bytes, signature: bytes, message: Message) -> str | None:
    """The first of the rules S1 to N1 that the signature breaks, or None if it is valid."""
    h = decode_key(falcon, pk)
    try:
        nonce, s2 = decode_signature(falcon, signature)
    except Rejection as rejection:
        return rejection.rule
    return "N1" if squared_norm(falcon, h, s2, hash_to_point(falcon, nonce, message)) > falcon.bound else None


def open_envelope(falcon: FalconSet, signed: bytes) -> tuple[bytes, bytes] | None:
    """The detached signature and the message inside NIST's signed message, or None if it is malformed.

    That is a length, the nonce, the message, a header byte and the body; or else a padded signature and the message.
    """
    if signed[:1] == bytes([falcon.signature_header]):  # as the top of a length, far too large for a valid signature
        whole = len(signed) >= falcon.padded_bytes
        return (signed[: falcon.padded_bytes], signed[falcon.padded_bytes :]) if whole else None
    length, nonce, rest = int.from_bytes(signed[:2], "big"), signed[2 : 2 + NONCE_BYTES], signed[2 + NONCE_BYTES :]
    if not 2 <= length <= len(rest) or rest[-length] != falcon.envelope_header:
        return None
    return bytes([falcon.signature_header]) + nonce + rest[1 - length :], rest[:-length]
