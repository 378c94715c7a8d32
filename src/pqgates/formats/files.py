# SPDX-License-Identifier: Apache-2.0
"""The files that users name. Outputs appear whole or not at all."""

import os
import secrets
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Self

from pqgates.errors import InputError
from pqgates.formats import streams

_GZIP_WINDOW = 16 + zlib.MAX_WBITS


@contextmanager
def open_input(path: Path, role: str) -> Iterator[BinaryIO]:
    """A file to read; `-` is standard input. Its reads come short only at its end."""
    try:
        descriptor = streams.descriptor_of(path, streams.STDIN)
        file = path.open("rb") if descriptor is None else os.fdopen(streams.duplicate(descriptor, to_write=False), "rb")
    except OSError as error:
        raise InputError(f"cannot read the {role} {path}: {error.strerror or error}") from error
    with file:
        yield file if file.seekable() else streams.blocking(file)


class OutputFile:
    """A draft beside `path`, which takes its place when the `with` block ends without an error.

    The draft is made on entry, so a path that cannot be written is refused before any long work.
    A device, a pipe or `-` (standard output) is written directly.
    `secret` gives mode 0600; without `replace` an existing file is kept. `gzipped` compresses what is written.
    """

    def __init__(self, path: Path, *, secret: bool = False, replace: bool = True, gzipped: bool = False) -> None:
        self.path, self._mode, self._replace = path, 0o600 if secret else 0o666, replace
        self._compressor = zlib.compressobj(wbits=_GZIP_WINDOW) if gzipped else None
        with self._explained():
            self.descriptor = streams.descriptor_of(path, streams.STDOUT)
            """The inherited stream that `path` stands for, if any."""

    def __enter__(self) -> Self:
        with self._explained():
            self._direct = self.descriptor is not None or (self.path.exists() and not self.path.is_file())
            if self._direct:
                self._target = self.draft = self.path
                if self.descriptor is None:
                    self._file = self.path.open("wb")
                else:
                    self._file = os.fdopen(streams.duplicate(self.descriptor, to_write=True), "wb")
                return self
            self._target = Path(os.path.realpath(self.path))
            if not self._replace and self._target.exists():
                raise FileExistsError
            self.draft = self._target.with_name(f".pqgates-{secrets.token_hex(8)}.draft")
            self._file = os.fdopen(os.open(self.draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, self._mode), "wb")
        return self

    def write(self, data: bytes) -> None:
        """Add to the draft. A full disk shows here, before any output of the same command has replaced a file."""
        with self._explained():
            streams.write_all(self._file.fileno(), self._compressor.compress(data) if self._compressor else data)

    def commit(self) -> None:
        """Put the draft in its place now."""
        if self._file.closed:
            return
        with self._explained():
            if self._compressor:
                streams.write_all(self._file.fileno(), self._compressor.flush())
            if not self._direct:
                os.fsync(self._file.fileno())
                if not self._replace:
                    # Claims the name in one step, so that of two runs at once only one succeeds.
                    self._target.touch(self._mode, exist_ok=False)
                self.draft.replace(self._target)
            self._file.close()

    def discard(self) -> None:
        """Drop the draft, unless it is already in its place."""
        with suppress(OSError):  # an error that counts has already been reported
            self._file.close()
        if not self._direct:
            self.draft.unlink(missing_ok=True)

    def __exit__(self, error_type: object, *details: object) -> None:
        try:
            if error_type is None:
                self.commit()
        finally:
            self.discard()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except FileExistsError:
            raise InputError(f"{self.path} exists; add --force to replace it") from None
        except OSError as error:
            raise InputError(f"cannot write {self.path}: {error.strerror or error}") from error
