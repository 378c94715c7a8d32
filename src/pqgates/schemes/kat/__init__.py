# SPDX-License-Identifier: Apache-2.0
"""Known-answer tests on an opened core: check a response file, answer requests, or make NIST's standard file."""

import hashlib
import itertools
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from pqgates import progress
from pqgates.design import Design
from pqgates.errors import BadKey, BrokenSchemeWarning, InputError, OperationFailed
from pqgates.formats.files import open_input
from pqgates.formats.kat import Entry, format_entry, format_title, read_entries
from pqgates.formats.streams import STDIN, descriptor_of
from pqgates.schemes.kat import layout
from pqgates.schemes.scheme import KatFields, Scheme

_SECRET_FIELDS = ("sk", "ss")


class KatMismatch(OperationFailed):
    """An answer differs from the expected one. `field` and `byte` are None where an operation failed instead."""

    def __init__(self, entry: Entry, cause: str, field: str | None = None, byte: int | None = None) -> None:
        line = entry.lines.get(field or "count")
        super().__init__(f"count = {entry.count}{f' (line {line})' if line else ''}: {cause}")
        self.count, self.field, self.byte = entry.count, field, byte


@dataclass
class KatResult:
    """A run in which every entry passed."""

    counts: list[int] = field(default_factory=list)
    compared_with: Literal["file", "model"] | None = None
    sha256: str = ""
    """Of the response file in NIST's layout, title included."""


def run(
    scheme: Scheme,
    path: str | os.PathLike[str] | None = None,
    *,
    count: int | None = None,
    write: Callable[[bytes], object] | None = None,
    against_model: bool = True,
) -> KatResult:
    """Answer the first `count` entries of a file or, without one, of NIST's standard requests.

    A response file's answers are compared with ours. For requests the RTL's are compared with the model's, unless
    `against_model` is False. `write` gets the response file, piece by piece. The first difference raises KatMismatch.
    """
    design = scheme.design
    if design.operations and not layout.has_files(design):
        raise InputError(f"NIST publishes no response files for {design.name}; `pqgates acvp` checks it")
    if count is not None and count < 1:
        raise InputError(f"a run needs at least one entry to pass, not {count}")
    if path is None:
        entries = layout.requests(design, count)
        total: int | None = layout.standard_count(design) if count is None else count
    else:
        # Reading takes seconds and simulating may take an hour, so find a damaged file first. A pipe reads only once.
        path = Path(path)
        rereadable = path.is_file() and descriptor_of(path, STDIN) is None
        total = sum(1 for _ in _file_entries(design, path, count)) if rereadable else None
        entries = _file_entries(design, path, count)
    return _run(scheme, entries, total, write, against_model)


def digest(scheme: Scheme, counts: int | Iterable[int]) -> str:
    """The SHA-256 of the response file for the first `counts` standard requests, or for those listed."""
    wanted = set(range(counts) if isinstance(counts, int) else counts)
    if not wanted or min(wanted) < 0:
        raise InputError("a digest needs at least one entry, and their counts start at 0")
    entries = (entry for entry in layout.requests(scheme.design, max(wanted) + 1) if entry.count in wanted)
    return _run(scheme, entries, len(wanted), None, against_model=False).sha256


def _file_entries(design: Design, path: Path, count: int | None) -> Iterator[Entry]:
    """A file holds requests or responses, never both, so that every entry is compared with what the report says."""
    as_request = False if ".rsp" in path.name.lower() else None
    with open_input(path, "KAT file") as file:
        try:
            for entry in itertools.islice(read_entries(file), count):
                as_request = layout.is_request(entry) if as_request is None else as_request
                if as_request and not layout.is_request(entry):
                    where = f"line {entry.lines['count']}: the entry with count = {entry.count}"
                    raise InputError(f"{where} has answers, but those before it have none")
                layout.validate(design, entry, as_request=as_request)
                yield entry
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror or error}") from error


def _run(
    scheme: Scheme,
    entries: Iterable[Entry],
    total: int | None,
    write: Callable[[bytes], object] | None,
    against_model: bool,
) -> KatResult:
    design, result, sha256 = scheme.design, KatResult(), hashlib.sha256()
    model: Scheme | None = None

    def emit(data: bytes) -> None:
        sha256.update(data)
        if write:
            write(data)

    emit(format_title(design.kat_header))
    with ExitStack() as stack:
        # These keys are published test data, so a broken scheme's warning would only be noise.
        stack.enter_context(warnings.catch_warnings(action="ignore", category=BrokenSchemeWarning))
        update = stack.enter_context(progress.job(f"Known answers of {design.name}", total))
        for entry in entries:
            is_request = layout.is_request(entry)
            if is_request and "keygen" not in design.operations:
                raise InputError(f"{design.name} only verifies, so it needs a response file (.rsp) to check")
            answer = _answer(scheme, entry)
            if not is_request:
                _compare(entry, answer, entry.fields, "the file")
                result.compared_with = "file"
            elif against_model and scheme.backend == "rtl":
                model = model or stack.enter_context(scheme.on_model())
                _compare(entry, answer, _answer(model, entry), "the model")
                result.compared_with = "model"
            fields = {**entry.fields, **answer}
            ordered = {name: fields[name] for name in layout.field_sizes(design) if name in fields}
            emit(format_entry(Entry(entry.count, ordered)))
            result.counts.append(entry.count)
            update(len(result.counts))
    result.sha256 = sha256.hexdigest()
    return result


def _answer(scheme: Scheme, entry: Entry) -> KatFields:
    try:
        return scheme.kat_answer(entry.count, entry.fields)
    except (OperationFailed, BadKey) as error:
        raise KatMismatch(entry, str(error)) from error


def _compare(entry: Entry, answer: KatFields, expected: KatFields, source: str) -> None:
    for name, ours in answer.items():
        theirs = expected[name]
        if ours != theirs:
            shared = min(len(ours), len(theirs))
            byte = next((index for index in range(shared) if ours[index] != theirs[index]), shared)
            cause = f"{name} differs from {source} at byte {byte}"
            if len(ours) != len(theirs):
                cause += f": computed {len(ours):,} bytes, expected {len(theirs):,}"
            elif name not in _SECRET_FIELDS:
                cause += f": computed {ours[byte]:02X}, expected {theirs[byte]:02X}"
            raise KatMismatch(entry, cause, name, byte)
