"""Output files, which appear whole or not at all."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from pqgates.errors import InputError


class OutputFile:
    """A draft beside `path`, which takes its place when the `with` block ends without an error.

    The draft is made on entry, so a path that cannot be written is refused before any long work.
    A device, a pipe or `-` (standard output) is written directly.
    `secret` gives mode 0600; without `replace` an existing file is kept.
    """

    def __init__(self, path: Path, *, secret: bool = False, replace: bool = True) -> None:
        self.path, self._mode, self._replace = path, 0o600 if secret else 0o666, replace
        self.is_stdout = str(path) in ("-", "/dev/stdout")

    def __enter__(self) -> Self:
        with self._explained():
            self._direct = self.is_stdout or (self.path.exists() and not self.path.is_file())
            if self._direct:
                self._target = self.draft = self.path
                self._file = os.fdopen(os.dup(sys.stdout.fileno()), "wb") if self.is_stdout else self.path.open("wb")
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
            self._file.write(data)
            self._file.flush()

    def commit(self) -> None:
        """Put the draft in its place now."""
        if self._file.closed:
            return
        with self._explained():
            if not self._direct:
                os.fsync(self._file.fileno())
                if not self._replace:
                    # Claims the name in one step, so that of two runs at once only one succeeds.
                    self._target.touch(self._mode, exist_ok=False)
                self.draft.replace(self._target)
            self._file.close()

    def discard(self) -> None:
        """Drop the draft, unless it is already in its place."""
        with suppress(OSError):  # closing retries a write that has already been reported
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
