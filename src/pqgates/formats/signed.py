# SPDX-License-Identifier: Apache-2.0
"""M′, the string that ML-DSA and SLH-DSA sign: a prefix, then the message or its digest."""

import hashlib
import io
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import BinaryIO, cast

from pqgates.errors import InputError
from pqgates.formats.message import Message, chunks

LONGEST_CONTEXT = 255

PREHASHES = {
    "SHA2-256": "sha256",
    "SHA2-384": "sha384",
    "SHA2-512": "sha512",
    "SHA2-224": "sha224",
    "SHA2-512/224": "sha512_224",
    "SHA2-512/256": "sha512_256",
    "SHA3-224": "sha3_224",
    "SHA3-256": "sha3_256",
    "SHA3-384": "sha3_384",
    "SHA3-512": "sha3_512",
    "SHAKE-128": "shake_128",
    "SHAKE-256": "shake_256",
}
"""NIST's names with hashlib's, in the order of the last byte of their OIDs, which starts at 1."""

_HASH_OID = bytes.fromhex("06096086480165030402")
_SHAKE_BYTES = {"SHAKE-128": 32, "SHAKE-256": 64}


@dataclass(frozen=True)
class Signed:
    """M′ as its two packets. Iterating gives all its bytes, in pieces."""

    prefix: bytes
    message: Message

    def __iter__(self) -> Iterator[bytes]:
        yield self.prefix
        yield from chunks(self.message)


def prehash_name(name: str) -> str:
    """NIST's name of a hash function, from its own or hashlib's, in any case and with any punctuation."""
    for ours, theirs in PREHASHES.items():
        if isinstance(name, str) and _letters(name) in (_letters(ours), _letters(theirs)):
            return ours
    raise InputError(f"there is no pre-hash named {name!r}; use one of {', '.join(PREHASHES)}")


def collision_strength(prehash: str) -> int:
    """In bits: half the length of the digest that is signed."""
    name = prehash_name(prehash)
    return 4 * (_SHAKE_BYTES.get(name) or hashlib.new(PREHASHES[name]).digest_size)


def _letters(name: str) -> str:
    return re.sub(r"[-_/ ]", "", name).lower()


def frame(message: Message, context: bytes = b"", prehash: str | None = None) -> Signed:
    """M′ in the pure form or, with `prehash`, for the digest of `message`."""
    if len(context) > LONGEST_CONTEXT:
        raise InputError(f"a context has at most {LONGEST_CONTEXT} bytes, not {len(context)}")
    head = bytes([prehash is not None, len(context)]) + context
    if prehash is None:
        return Signed(head, message)
    name = prehash_name(prehash)
    hashed = hashlib.new(PREHASHES[name])
    for chunk in chunks(message):
        hashed.update(chunk)
    digest = hashed.digest(_SHAKE_BYTES[name]) if name in _SHAKE_BYTES else hashed.digest()
    return Signed(head + _HASH_OID + bytes([list(PREHASHES).index(name) + 1]), digest)


class _Repeating:
    """A message for `chunks` that starts again each time it has ended, and must then hold the same bytes.

    Two different messages would let whoever writes the second choose which secrets a deterministic signature shows.
    The end of a pass is reported only after the comparison, so the signer never gets the whole of such a message.
    """

    def __init__(self, one_pass: Callable[[], Iterator[bytes]]) -> None:
        self._one_pass, self._rest = one_pass, one_pass()
        self._hash = hashlib.sha256()
        self._first: bytes | None = None

    def read(self, _count: int) -> bytes:
        if chunk := next(self._rest, b""):
            self._hash.update(chunk)
            return chunk
        digest, self._hash = self._hash.digest(), hashlib.sha256()
        self._first = self._first or digest
        if digest != self._first:
            raise InputError("the message changed while it was being signed")
        self._rest = self._one_pass()
        return b""


def _repeating_file(file: BinaryIO) -> BinaryIO:
    start = file.tell()

    def one_pass() -> Iterator[bytes]:
        file.seek(start)
        yield from chunks(file)

    return cast(BinaryIO, _Repeating(one_pass))


@contextmanager
def repeatable(message: Message) -> Iterator[Message]:
    """The message in a form that may be read any number of times. A pipe is copied to a private temporary file."""
    if isinstance(message, bytes):
        yield message
    elif isinstance(message, bytearray | memoryview):  # a view may be that of a mapped file
        yield cast(BinaryIO, _Repeating(lambda: chunks(message)))
    elif isinstance(message, io.BufferedIOBase | io.RawIOBase) and message.seekable():
        yield _repeating_file(message)
    else:
        with _spooled(message) as file:
            yield _repeating_file(file)


def _spooled(message: Message) -> BinaryIO:
    try:
        file = tempfile.TemporaryFile()  # noqa: SIM115 (the caller closes it)
        file.writelines(chunks(message))
        file.seek(0)
    except OSError as error:
        raise InputError(f"cannot copy the message to a temporary file: {error.strerror or error}") from error
    return file
