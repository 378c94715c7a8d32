"""Messages, which may be too long to hold in memory."""

from collections.abc import Iterator
from typing import BinaryIO

Message = bytes | BinaryIO
"""Bytes, or a binary file that is read once from its current position."""

CHUNK_BYTES = 1 << 20


def chunks(message: Message) -> Iterator[bytes]:
    """The message in non-empty pieces of at most `CHUNK_BYTES`."""
    if isinstance(message, bytes | bytearray | memoryview):
        for start in range(0, len(message), CHUNK_BYTES):
            yield bytes(message[start : start + CHUNK_BYTES])
    else:
        while chunk := message.read(CHUNK_BYTES):
            yield chunk
