# SPDX-License-Identifier: Apache-2.0
"""Standard output and standard error as the commands print to them, however the caller has set them up."""

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, TextIO

from pqgates.errors import InputError
from pqgates.formats import streams


class ReaderGone(Exception):
    """Nobody reads standard output any more. It is no OSError, which Typer would turn into status 1, "not valid"."""

    exit_status = 128 + signal.SIGPIPE


class _Printed(io.RawIOBase):
    """Holds nothing back, so no write is left to fail while Python exits."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def isatty(self) -> bool:
        return os.isatty(self._descriptor)

    def write(self, data: Any) -> int:
        try:
            streams.write_all(self._descriptor, data)
        except OSError as error:
            if self._descriptor == streams.STDERR:
                return len(data)  # a lost remark must not change the outcome
            if isinstance(error, BrokenPipeError):
                raise ReaderGone from error
            raise InputError(f"cannot write standard output: {error.strerror}") from error
        return len(data)


def _printed(descriptor: int, original: TextIO | None) -> TextIO:
    if original is None:
        return io.StringIO()  # whoever closed the stream wants no text
    raw: Any = _Printed(descriptor)
    return io.TextIOWrapper(raw, original.encoding, "backslashreplace", write_through=True)


@contextmanager
def guarded() -> Iterator[None]:
    """Inside the `with` block, printing waits for a slow reader, and text goes to its own stream or nowhere."""
    for descriptor, mode in enumerate((os.O_WRONLY, os.O_RDONLY, os.O_WRONLY)):
        try:
            os.fstat(descriptor)
        except OSError:
            # The next file to be opened would take this number. Reading or writing data here still fails.
            os.set_inheritable(os.open(os.devnull, mode), True)
    with ExitStack() as stack:
        # A Python caller's own redirection stays.
        if sys.stdout is sys.__stdout__:
            stack.enter_context(redirect_stdout(_printed(streams.STDOUT, sys.stdout)))
        if sys.stderr is sys.__stderr__:
            stack.enter_context(redirect_stderr(_printed(streams.STDERR, sys.stderr)))
        yield


def carries(stream: int, output: Path) -> bool:
    """Whether what is printed to `stream` would land in the output of this name."""
    descriptor = streams.descriptor_of(output, streams.STDOUT)
    file = streams.identity(output if descriptor is None else descriptor)
    return stream == descriptor or (file is not None and file == streams.identity(stream))


@contextmanager
def silenced_stderr() -> Iterator[None]:
    """Drop all that goes to standard error, from the simulator too."""
    kept = os.dup(streams.STDERR)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), streams.STDERR)
        yield
    finally:
        os.dup2(kept, streams.STDERR)
        os.close(kept)
