# SPDX-License-Identifier: Apache-2.0
"""NIST's ACVP files: JSON with groups of tests. An error names the group and the test, and quotes no key."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, NoReturn, TypeGuard, cast

from pqgates.errors import InputError
from pqgates.formats.files import open_input
from pqgates.formats.operands import as_text

FILE_LIMIT = 128 << 20
"""The most bytes, after unzipping."""

VALUE_LIMIT = 1_000_000
"""The most JSON values. Each takes far more memory than its text."""

Answer = dict[str, bytes | bool]
Answers = Mapping[int, Sequence[tuple[int, Answer]]]
"""Those of a vector set, by the numbers of the group and the test."""

_HEAD = ("vsId", "algorithm", "mode", "revision", "isSample")
_PIECE = 1 << 16


@dataclass(frozen=True)
class Fields:
    """A file's head, a group or a test."""

    place: str
    values: Mapping[str, Any]

    def fail(self, cause: str) -> NoReturn:
        """Say what is wrong here."""
        raise InputError(f"{self.place}: {cause}")

    def has(self, name: str) -> bool:
        """Whether the field is there."""
        return self.values.get(name) is not None

    def number(self, name: str) -> int:
        """A whole number, which a conversion may have turned into 7.0 or "7"."""
        found = re.fullmatch(r"([0-9]{1,18})(\.0)?", str(self.values.get(name)))
        if not found:
            self.fail(f"{name} is {'not a whole number' if self.has(name) else 'missing'}")
        return int(found[1])

    def flag(self, name: str, default: bool | None = None) -> bool:
        """True or false."""
        return bool(self._get(name, bool, "true or false", default))

    def text(self, name: str, among: Collection[str] | None = None, default: str | None = None) -> str:
        """A name, which must be one of `among` if that is given."""
        value = str(self._get(name, str, "text", default))
        if among is not None and value not in among:
            self.fail(f"{name} is not one of {', '.join(among)}")
        if not re.fullmatch(r"[ -~]{1,60}", value):
            self.fail(f"{name} is not a name")
        return value

    def data(self, name: str, size: int | None = None, default: str | None = None) -> bytes:
        """Bytes, which must number `size` if that is given."""
        try:
            data = bytes.fromhex(self._get(name, str, "hex text", default))
        except InputError:
            raise
        except ValueError:
            self.fail(f"{name} is not an even number of hex digits")
        if size is not None and len(data) != size:
            self.fail(f"{name} has {len(data):,} bytes, not {size:,}")
        return data

    def children(self, name: str, what: str, key: str) -> "dict[int, Fields]":
        """The groups of a file or the tests of a group, by their numbers."""
        found: dict[int, Fields] = {}
        for position, values in enumerate(self._get(name, list, "a list"), 1):
            if not isinstance(values, dict):
                self.fail(f"entry {position} of {name} is not an object")
            number = Fields(f"{self.place}, entry {position} of {name}", values).number(key)
            child = Fields(f"{self.place}, {what} {number}", values)
            if found.setdefault(number, child) is not child:
                child.fail(f"another {what} has the same {key}")
        return found

    def _get(self, name: str, kind: type, described: str, default: object = None) -> Any:
        value = self.values[name] if self.has(name) else default
        if value is None:
            self.fail(f"{name} is missing")
        if type(value) is not kind:
            self.fail(f"{name} is not {described}")
        return value


@dataclass(frozen=True)
class Group:
    """Tests that share a parameter set and a function."""

    fields: Fields
    tests: dict[int, Fields]


@dataclass(frozen=True)
class VectorSet:
    """A prompt, its expected results, or the two merged in an internal projection."""

    head: Fields
    groups: dict[int, Group]

    def label(self, name: str) -> str | None:
        """A field of the head as text, which is the same for 7, 7.0 and "7"."""
        return str(self.head.values[name]).removesuffix(".0") if self.head.has(name) else None


@dataclass(frozen=True)
class Document:
    """A file. libacvp saves all the vector sets of a session in one."""

    sets: list[VectorSet]
    headers: list[object] | None
    """The rest of a file that is a list: a server's `acvVersion`, or libacvp's session. An upload needs it back."""


def read_document(path: Path, role: str) -> Document:
    """A file, gzipped or not, in UTF-8 or UTF-16."""
    with open_input(path, role) as file:
        content = _parse(_text(file, path), path)
    parts = content if isinstance(content, list) else [content]
    heads = [part for part in parts if _is_set(part)]
    if not heads:
        raise InputError(f"{path} is no ACVP file: it has no testGroups")
    places = [f"{path}, vector set {position}" for position in range(1, len(heads) + 1)] if heads[1:] else [str(path)]
    sets = [_vector_set(Fields(place, head)) for place, head in zip(places, heads, strict=True)]
    return Document(sets, [part for part in parts if not _is_set(part)] if parts is content else None)


def read(path: Path, role: str) -> VectorSet:
    """A file with one vector set."""
    sets = read_document(path, role).sets
    if sets[1:]:
        raise InputError(f"{path} holds {len(sets)} vector sets, not one")
    return sets[0]


def _is_set(part: object) -> TypeGuard[dict[str, Any]]:
    return isinstance(part, dict) and "testGroups" in part


def _vector_set(head: Fields) -> VectorSet:
    groups = head.children("testGroups", "group", "tgId")
    return VectorSet(
        head, {number: Group(group, group.children("tests", "test", "tcId")) for number, group in groups.items()}
    )


def format_response(prompt: Document, answers: Sequence[Answers]) -> bytes:
    """The response to each vector set of a prompt, in the layout of NIST's expected results."""
    responses = [
        {
            **{name: asked.head.values[name] for name in _HEAD if asked.head.has(name)},
            "testGroups": [
                {"tgId": group, "tests": [{"tcId": test, **answer} for test, answer in tests]}
                for group, tests in answered.items()
            ],
        }
        for asked, answered in zip(prompt.sets, answers, strict=True)
    ]
    framed = responses[0] if prompt.headers is None else [*prompt.headers, *responses]
    return json.dumps(framed, indent=2, default=lambda data: data.hex().upper()).encode()


def _text(file: BinaryIO, path: Path) -> str:
    data = io.BytesIO()
    try:
        buffered = io.BufferedReader(cast(io.RawIOBase, file))
        source = gzip.GzipFile(fileobj=buffered) if buffered.peek(2).startswith(b"\x1f\x8b") else buffered
        while data.write(source.read1(_PIECE)):
            if data.tell() > FILE_LIMIT:
                raise InputError(f"{path} is larger than the limit of {FILE_LIMIT >> 20} MiB")
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(
            f"{path}{_last_place(as_text(data.getvalue()))}: the gzip data is damaged or cut short"
        ) from error
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from error
    return as_text(data.getvalue())


def _parse(text: str, path: Path) -> object:
    if sum(map(text.count, ",[{")) > VALUE_LIMIT:
        raise InputError(f"{path} has more than the limit of {VALUE_LIMIT:,} JSON values")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = _last_place(text[: error.pos])
        is_cut = error.msg.startswith("Unterminated") or not text[error.pos :].strip()
        cause = "the file is cut short" if is_cut and place else "the JSON is damaged" if place else "this is not JSON"
        raise InputError(f"{path}{place}: {cause} at line {error.lineno}, column {error.colno}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path} is no ACVP file: its JSON is too deep, or has an endless number") from None


def _last_place(text: str) -> str:
    """The group and the test in which a text ends."""
    place, start = "", 0
    for what, key in (("group", '"tgId"'), ("test", '"tcId"')):
        at = text.rfind(key, start)
        if at >= 0 and (found := re.match(r'\s*:\s*"?([0-9]+)', text[at + len(key) : at + 40])):
            place, start = f"{place}, {what} {found[1]}", at
    return place
