# SPDX-License-Identifier: Apache-2.0
"""The cache of builds and reports. An entry is a folder that appears whole, and is checked at each use."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from pqgates.errors import ToolError

_SUMS = "SHA256SUMS"

_may_make = ContextVar("may_make", default=True)


class NotCached(ToolError):
    """An entry is missing, inside `lookup_only`."""


@contextmanager
def lookup_only() -> Iterator[None]:
    """Within the `with` block, a missing entry raises NotCached and is not made."""
    token = _may_make.set(False)
    try:
        yield
    finally:
        _may_make.reset(token)


def root() -> Path:
    """The cache folder: `PQGATES_CACHE` if set, otherwise the user's."""
    return Path(os.environ.get("PQGATES_CACHE") or user_cache_path("pqgates")).absolute()


def entry(kind: str, label: str, inputs: Iterable[str | bytes], make: Callable[[Path], None]) -> Path:
    """The folder for these `inputs`. If it is missing or damaged, `make` fills an empty one, in one process only."""
    digest = hashlib.sha256()
    for item in inputs:
        digest.update(hashlib.sha256(item.encode() if isinstance(item, str) else item).digest())
    folder = root() / kind / f"{label}-{digest.hexdigest()[:20]}"
    if _is_intact(folder):
        return folder
    if not _may_make.get():
        raise NotCached(f"the cache has no {kind} entry for {label}")
    draft = folder.with_name(folder.name + ".draft")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(folder.name + ".lock")):
            if not _is_intact(folder):
                _remove(folder)
                _remove(draft)  # left by a run that was killed
                draft.mkdir()
                try:
                    make(draft)
                    (draft / _SUMS).write_bytes(_sums(draft, folder.name))
                    draft.rename(folder)
                finally:
                    shutil.rmtree(draft, ignore_errors=True)
    except OSError as error:
        raise ToolError(f"cannot write to the cache {root()}: {error.strerror or error}") from error
    return folder


def _sums(folder: Path, name: str) -> bytes:
    """The digest of every file, under the entry's name."""
    lines = []
    for path in sorted(folder.rglob("*")):
        if path.is_file() and path != folder / _SUMS:
            with path.open("rb") as file:
                lines.append(f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {name}/{path.relative_to(folder)}\n")
    return os.fsencode("".join(lines))


def _is_intact(folder: Path) -> bool:
    try:
        return (folder / _SUMS).read_bytes() == _sums(folder, folder.name) != b""
    except OSError:
        return False


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
