# SPDX-License-Identifier: Apache-2.0
"""The files that users name. Outputs appear whole or not at all, and replace nothing unless they are told to."""

import os
import secrets
import stat
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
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

    The draft is made on entry, so a path that is taken or cannot be written is refused before any long work.
    Without `replace`, a regular file of that name is kept, even one that appears meanwhile.
    A device, a pipe or `-` (standard output) is written directly.
    `secret` gives mode 0600, and `gzipped` compresses what is written.
    """

    def __init__(self, path: Path, *, secret: bool = False, replace: bool = False, gzipped: bool = False) -> None:
        self.path, self._mode, self._replace = path, 0o600 if secret else 0o666, replace
        self._compressor = zlib.compressobj(wbits=_GZIP_WINDOW) if gzipped else None
        with self._explained():
            self.descriptor = streams.descriptor_of(path, streams.STDOUT)
            """The inherited stream that `path` stands for, if any."""

    def __enter__(self) -> Self:
        with self._explained():
            direct = self._open_directly()
            self._direct = direct is not None
            if direct is not None:
                self._target = self.draft = self.path
                self._file = os.fdopen(direct, "wb")
                return self
            self._target = Path(os.path.realpath(self.path))
            if not self._replace and self._target.exists():
                raise FileExistsError
            self.draft = self._target.with_name(f".pqgates-{secrets.token_hex(8)}.draft")
            self._earlier = self.draft.with_suffix(".earlier")
            self._file = os.fdopen(os.open(self.draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, self._mode), "wb")
        return self

    def _open_directly(self) -> int | None:
        if self.descriptor is not None:
            return streams.duplicate(self.descriptor, to_write=True)
        if self.path.is_file() or not self.path.exists():
            return None
        # Opened without truncating and looked at again, since a regular file may have taken the name by now.
        descriptor = os.open(self.path, os.O_WRONLY)
        if not stat.S_ISREG(os.fstat(descriptor).st_mode):
            return descriptor
        os.close(descriptor)
        return None

    def write(self, data: bytes) -> None:
        """Add to the draft. A full disk shows here, before any output of the same command has replaced a file."""
        with self._explained():
            streams.write_all(self._file.fileno(), self._compressor.compress(data) if self._compressor else data)

    def commit(self) -> None:
        """Put the draft in its place now."""
        commit_together([self])

    def _flush(self) -> None:
        with self._explained():
            if self._compressor:
                streams.write_all(self._file.fileno(), self._compressor.flush())
            if not self._direct:
                os.fsync(self._file.fileno())

    def _place(self) -> None:
        with self._explained():
            if self._replace:
                if self._target.is_file() and not _link(self._target, self._earlier):
                    self._target.rename(self._earlier)
                self.draft.replace(self._target)
            elif not _link(self.draft, self._target):
                self._target.touch(self._mode, exist_ok=False)  # like a link, this claims the name in one step
                self.draft.replace(self._target)

    def _take_back(self) -> None:
        """Undo as much of `_place` as has happened. A file that somebody else has put there stays."""
        with suppress(OSError):
            ours = self._target.exists() and os.path.samestat(self._target.stat(), os.fstat(self._file.fileno()))
            if self._earlier.exists() and (ours or not self._target.exists()):
                self._earlier.replace(self._target)
            elif ours:
                self._target.unlink()
            self._earlier.unlink(missing_ok=True)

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


def _link(file: Path, name: Path) -> bool:
    """Give a file a second name, which must be free. False where there are no hard links, as on FAT."""
    try:
        name.hardlink_to(file)
    except FileExistsError:
        raise
    except OSError:
        return False
    return True


def commit_together(files: Iterable[OutputFile]) -> None:
    """Put all of these drafts in their places or, if one cannot be, leave every name as it was."""
    files = [file for file in dict.fromkeys(files) if not file._file.closed]
    drafts = [file for file in files if not file._direct]
    try:
        for file in files:
            file._flush()
        with ExitStack() as undo:
            for file in drafts:
                undo.callback(file._take_back)
                file._place()
            undo.pop_all()
        for file in drafts:
            file._earlier.unlink(missing_ok=True)
    finally:
        for file in files:
            file.discard()


def write_files(contents: Mapping[Path, bytes], *, replace: bool = False) -> None:
    """Write all of these files or none, and make the folders that they need."""
    with ExitStack() as stack:
        files = []
        for path, content in contents.items():
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise InputError(f"cannot make the folder {path.parent}: {error.strerror}") from error
            files.append(stack.enter_context(OutputFile(path, replace=replace)))
            files[-1].write(content)
        commit_together(files)
