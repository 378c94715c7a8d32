# SPDX-License-Identifier: Apache-2.0
"""NIST's known-answer files (.req and .rsp), read and written one entry at a time."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import BinaryIO, cast

from pqgates.errors import InputError
from pqgates.formats.randomness import NistDrbg
from pqgates.formats.streams import blocking

FIELD_LIMIT = 32 << 20
"""The most characters in a line or a field: twenty times the largest key. A file may have any number of entries."""

WRAP_LIMIT = 1 << 20
"""The most lines in a field, which is enough for the largest key at one byte a line."""

LENGTH_OF = {"msg": "mlen", "sm": "smlen", "c": "clen"}
"""The fields whose length stands on the line before them."""

_NUMBERS = {"count", *LENGTH_OF.values()}
_BYTE_FIELDS = {"seed", "pk", "sk", "ct", "ss", *LENGTH_OF}
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w{0,15})\s*=")
_HEX_TEXT = re.compile(r"[0-9a-fA-F\s]*")
_WITHOUT_SPACE = {code: None for code in range(0x3001) if chr(code).isspace()}


@dataclass
class Entry:
    """One test. A field that the file leaves blank, as a request does, is in `lines` but not in `fields`."""

    count: int
    fields: dict[str, bytes] = field(repr=False)
    lines: dict[str, int] = field(default_factory=dict)
    """Where each name stands in the file."""
    title: str = ""
    """The comment that opens the file."""


@dataclass
class _Field:
    line: int
    text: io.StringIO = field(default_factory=io.StringIO)
    characters: int = 0


def standard_requests(message_lengths: Iterable[int | None]) -> Iterator[Entry]:
    """The requests of NIST's generators, one for each length. None stands for a KEM's entry, which has no message."""
    random = NistDrbg(bytes(range(NistDrbg.SEED_BYTES)))
    for count, length in enumerate(message_lengths):
        seed = random(NistDrbg.SEED_BYTES)
        yield Entry(count, {"seed": seed} if length is None else {"seed": seed, "msg": random(length)})


def format_title(title: str) -> bytes:
    """The start of a response file."""
    return f"# {title}\n\n".encode()


def format_entry(entry: Entry) -> bytes:
    """An entry as NIST's generators print it, which is `00` for no bytes at all."""
    lines = [f"count = {entry.count}"]
    for name, data in entry.fields.items():
        if name in LENGTH_OF:
            lines.append(f"{LENGTH_OF[name]} = {len(data)}")
        lines.append(f"{name} = {data.hex().upper() or '00'}")
    return "\n".join([*lines, "\n"]).encode()


def read_entries(file: BinaryIO) -> Iterator[Entry]:
    """The entries of a file, gzipped or not, in UTF-8 or UTF-16. An error names the line and quotes no value."""
    title = ""
    pending: dict[str, _Field] = {}
    current: _Field | None = None
    for number, line in _numbered_lines(file):
        text, _, comment = (part.strip() for part in line.replace("\ufeff", "").partition("#"))
        if not text:
            title = title or ("" if pending else comment)
            continue
        if assignment := _ASSIGNMENT.match(text):
            name, text = assignment[1].lower(), text[assignment.end() :].strip()
            if name == "count" and pending:
                yield _entry(pending, title)
                pending = {}
            _check_name(name, number, pending)
            current = pending[name] = _Field(number)
        elif current is None or not _continues(next(reversed(pending)), text):
            cause = "it is not a KAT file" if current is None else "the file is damaged or cut short"
            raise InputError(f"line {number}: expected `name = value`; {cause}")
        current.characters += current.text.write(text)
        if number - current.line >= WRAP_LIMIT:
            raise InputError(f"line {current.line}: a field is longer than the limit of {WRAP_LIMIT:,} lines")
        if current.characters > FIELD_LIMIT:
            raise InputError(f"line {current.line}: a field is longer than the limit of {FIELD_LIMIT:,} characters")
    if not pending:
        raise InputError("it has no entries")
    yield _entry(pending, title)


def _continues(name: str, text: str) -> bool:
    """Whether a line is more of a wrapped hex value."""
    return name in _BYTE_FIELDS and _HEX_TEXT.fullmatch(text) is not None


def _numbered_lines(file: BinaryIO) -> Iterator[tuple[int, str]]:
    number = 0
    try:
        source = io.BufferedReader(cast(io.RawIOBase, blocking(file)))
        if source.peek(2).startswith(b"\x1f\x8b"):
            source = io.BufferedReader(cast(io.RawIOBase, gzip.GzipFile(fileobj=source)))
        with io.TextIOWrapper(source, json.detect_encoding(source.peek(4)[:4]), errors="replace") as text:
            while line := text.readline(FIELD_LIMIT + 1):
                number += 1
                if len(line) > FIELD_LIMIT:
                    raise InputError(f"line {number} is longer than the limit of {FIELD_LIMIT:,} characters")
                yield number, line
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"line {number + 1}: the gzip data is damaged or cut short") from error


def _check_name(name: str, number: int, pending: Mapping[str, _Field]) -> None:
    if name not in _NUMBERS | _BYTE_FIELDS:
        raise InputError(f"line {number}: {name} is not a field of NIST's KAT files")
    if name in pending or (not pending and name != "count"):
        raise InputError(f"line {number}: expected `count = ` to start an entry before this {name}")


def _number(name: str, given: _Field) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", given.text.getvalue()):
        raise InputError(f"line {given.line}: {name} is not a whole number of up to 9 digits")
    return int(given.text.getvalue())


def _bytes(name: str, given: _Field) -> bytes:
    digits = given.text.getvalue().translate(_WITHOUT_SPACE)
    try:
        return bytes.fromhex(digits)
    except ValueError:
        cause = "has an odd number of digits; is the file cut short?" if _HEX_TEXT.fullmatch(digits) else "is not hex"
        raise InputError(f"line {given.line}: {name} {cause}") from None


def _entry(pending: Mapping[str, _Field], title: str) -> Entry:
    filled = {name: given for name, given in pending.items() if given.characters}
    fields = {name: _bytes(name, given) for name, given in pending.items() if name in filled.keys() & _BYTE_FIELDS}
    for name, length_name in LENGTH_OF.items():
        if length_name in filled and name in pending:
            length, data = _number(length_name, filled[length_name]), fields.get(name, b"")
            if length == 0 and data in (b"", b"\0"):
                fields[name] = b""
            elif length != len(data):
                hint = "; is the file cut short?" if len(data) < length else ""
                raise InputError(
                    f"line {pending[name].line}: {name} has {len(data):,} bytes, but {length_name} is {length}{hint}"
                )
    lines = {name: given.line for name, given in pending.items()}
    return Entry(_number("count", pending["count"]), fields, lines, title)
