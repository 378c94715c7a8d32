# SPDX-License-Identifier: Apache-2.0
"""Keeps the files of one command apart, under whichever names, links and redirections they come."""

import os
import stat
from pathlib import Path
from typing import NamedTuple

from pqgates.errors import InputError
from pqgates.formats import streams


class _Claim(NamedTuple):
    role: str
    written: bool
    descriptor: int | None
    identity: object
    is_stream: bool
    """A pipe, a socket or a terminal: what is read from it is gone, and writing to it replaces nothing."""

    def clashes_with(self, other: "_Claim") -> bool:
        if self.descriptor is not None and self.descriptor == other.descriptor:
            return self.written == other.written or not self.is_stream
        if self.identity is None or self.identity != other.identity:
            return False
        return self.written == other.written if self.is_stream else self.written or other.written


class Claims:
    """The inputs and outputs so far. No output may replace an input, and no two may share a file or a stream."""

    def __init__(self) -> None:
        self._claims: list[_Claim] = []

    def read(self, path: Path, role: str) -> None:
        """Add an input."""
        self._add(path, role, written=False)

    def write(self, path: Path, role: str) -> None:
        """Add an output."""
        self._add(path, role, written=True)

    def _add(self, path: Path, role: str, *, written: bool) -> None:
        descriptor = streams.descriptor_of(path, streams.STDOUT if written else streams.STDIN)
        file = path if descriptor is None else descriptor
        try:
            is_stream = not stat.S_ISREG(os.stat(file).st_mode)  # noqa: PTH116 (it may be a descriptor)
        except OSError:
            is_stream = False
        claim = _Claim(role, written, descriptor, streams.identity(file), is_stream)
        for other in self._claims:
            if claim.clashes_with(other):
                name = f"standard {'output' if written else 'input'}" if path == streams.STANDARD else path
                raise InputError(f"{name} is both the {other.role} and the {role}; give each a file of its own")
        self._claims.append(claim)
