# SPDX-License-Identifier: Apache-2.0
"""Messages, which may be too long to hold in memory."""

import io
from collections.abc import Iterator
from typing import BinaryIO

from pqgates.errors import InputError
from pqgates.formats.streams import read_some

Message = bytes | BinaryIO
"""Bytes, or a binary file that is read once from its current position."""

CHUNK_BYTES = 1 << 20


def chunks(message: Message) -> Iterator[bytes]:
    """The message in non-empty pieces of at most `CHUNK_BYTES`."""
    if isinstance(message, bytes | bytearray | memoryview):
        for start in range(0, len(message), CHUNK_BYTES):
            yield bytes(message[start : start + CHUNK_BYTES])
    elif isinstance(message, io.TextIOBase) or not hasattr(message, "read"):
        raise InputError(f'a message is bytes or a file opened with "rb", not {type(message).__name__}')
    else:
        while chunk := read_some(message, CHUNK_BYTES):
            yield chunk
