# SPDX-License-Identifier: Apache-2.0
"""Streams that a program inherits: they may be non-blocking, closed, or known by several names."""

import errno
import fcntl
import io
import os
import select
from pathlib import Path
from typing import IO, Any, BinaryIO, cast

STANDARD = Path("-")
"""Stands for standard input or standard output."""

STDIN, STDOUT, STDERR = range(3)

_LINK_LIMIT = 40


def read_some(file: IO[bytes], size: int) -> bytes:
    """Up to `size` bytes, and none only at the end: where a non-blocking file pauses, this waits."""
    while True:
        try:
            data: bytes | None = file.read(size)
        except BlockingIOError:
            data = None
        if data is not None:
            return data
        _wait(file.fileno(), select.POLLIN)


def write_all(descriptor: int, data: bytes) -> None:
    """Write every byte, waiting while a non-blocking pipe is full."""
    rest = memoryview(data)
    while rest:
        try:
            rest = rest[os.write(descriptor, rest) :]
        except BlockingIOError:
            _wait(descriptor, select.POLLOUT)


def _wait(descriptor: int, event: int) -> None:
    # Clearing O_NONBLOCK instead would also clear it for the program that shares the stream.
    poll = select.poll()
    poll.register(descriptor, event)
    poll.poll()


class _Waiting(io.RawIOBase):
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = read_some(self._file, len(buffer))
        buffer[: len(data)] = data
        return len(data)


def blocking(file: IO[bytes]) -> BinaryIO:
    """`file` as one whose reads come short only at its end."""
    return cast(BinaryIO, io.BufferedReader(_Waiting(file)))


def descriptor_of(path: Path, standard: int) -> int | None:
    """The descriptor that `-`, `/dev/stdout`, `/dev/fd/3` or a link to such a name stands for."""
    if path == STANDARD:
        return standard
    own = os.path.realpath("/dev/fd")
    for _ in range(_LINK_LIMIT):
        if path.name.isdecimal() and os.path.realpath(path.parent) == own:
            return int(path.name) if path.exists() else None
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def is_closed(descriptor: int, *, to_write: bool) -> bool:
    """Whether a descriptor is open in the other direction only."""
    return fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE == (os.O_RDONLY if to_write else os.O_WRONLY)


def duplicate(descriptor: int, *, to_write: bool) -> int:
    """A copy of an inherited descriptor, which keeps its position and its appending, as opening its name would not."""
    if is_closed(descriptor, to_write=to_write):
        raise OSError(errno.EBADF, "the stream is closed")
    return os.dup(descriptor)


def identity(file: Path | int) -> tuple[int, int] | str | None:
    """Equal for all names of one file or stream. None for /dev/null, which anything may share."""
    try:
        found = os.stat(file)  # noqa: PTH116 (it may be a descriptor)
    except OSError:
        return os.path.realpath(file) if isinstance(file, Path) else None
    return None if os.path.samestat(found, Path(os.devnull).stat()) else (found.st_dev, found.st_ino)
