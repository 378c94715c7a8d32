# SPDX-License-Identifier: Apache-2.0
"""Which KAT entries belong to which core."""

import itertools
from collections.abc import Iterator

from pqgates.design import Design
from pqgates.errors import InputError
from pqgates.formats.kat import Entry, standard_requests
from pqgates.formats.randomness import NistDrbg
from pqgates.schemes import designs

REQUEST_FIELDS = ("seed", "msg")


def has_files(design: Design) -> bool:
    """Whether it can answer requests, or has official answers to verify."""
    return "keygen" in design.operations or bool(design.kat_header)


def field_sizes(design: Design, message_bytes: int = 0) -> dict[str, int | None]:
    """The byte fields of a response in NIST's order, each with its size if that is known."""
    sizes = design.sizes
    if sizes is None:
        what = "is a kernel, which has" if design.kind == "kernel" else "has"
        raise InputError(f"{design.name} {what} no KAT; `pqgates bench {design.name}` checks it")
    seed, keys = {"seed": NistDrbg.SEED_BYTES}, {"pk": sizes.pk, "sk": sizes.sk}
    if "verify" in design.operations:
        return {**seed, "msg": None, **keys, "sm": sizes.signature and sizes.signature + message_bytes}
    if "encaps" in design.operations:
        return {**seed, **keys, "ct": sizes.ciphertext, "ss": sizes.shared_secret}
    return {**seed, "msg": sizes.plaintext, **keys, "c": sizes.ciphertext}


def standard_count(design: Design) -> int:
    """How many entries NIST's generator makes."""
    return 75 if "c" in field_sizes(design) else 100


def requests(design: Design, count: int | None = None) -> Iterator[Entry]:
    """The first `count` of NIST's standard requests, or all. A core with one message length gets that length."""
    sizes = field_sizes(design)

    def message_length(index: int) -> int | None:
        if "msg" not in sizes:
            return None
        return 33 * (index + 1) if "sm" in sizes else sizes["msg"] or 16 + 8 * (index // 25)

    entries = standard_requests(map(message_length, itertools.count()))
    return itertools.islice(entries, standard_count(design) if count is None else count)


def is_request(entry: Entry) -> bool:
    """Whether the entry holds no answer at all."""
    return entry.fields.keys() <= set(REQUEST_FIELDS)


def validate(design: Design, entry: Entry, *, as_request: bool) -> None:
    """Raise InputError, naming the line or the likely set, unless this is a whole entry for `design`."""
    problem = _problem(design, entry, as_request)
    if problem is None and entry.title in ("", design.kat_header):
        return
    fitting = [other for other in designs() if has_files(other) and _problem(other, entry, as_request) is None]
    titled = [other for other in fitting if other.kat_header == entry.title]
    if problem is None and (as_request or not titled):
        return  # the title is only somebody's comment
    likely = [] if as_request else titled or fitting
    if likely:
        names = " or ".join(other.name for other in likely)
        cause = problem or f"its title is {entry.title}"
        raise InputError(f"it looks like a file of {names}, not of {design.name} ({cause})")
    raise InputError(f"{problem}; the file is cut short or belongs to another set")


def _problem(design: Design, entry: Entry, as_request: bool) -> str | None:
    sizes = field_sizes(design, len(entry.fields.get("msg", b"")))
    for name, line in entry.lines.items():
        if name not in sizes and name not in ("count", "mlen", "smlen", "clen"):
            return f"line {line}: {design.name} has no field {name}"
    for name, size in sizes.items():
        if as_request and name not in REQUEST_FIELDS:
            continue
        if name not in entry.fields:
            if name == "sk" and "keygen" not in design.operations:
                continue
            line = entry.lines.get(name, max(entry.lines.values()))
            return f"line {line}: the entry with count = {entry.count} has no {name}"
        if size is not None and len(entry.fields[name]) != size:
            found = len(entry.fields[name])
            return f"line {entry.lines[name]}: {name} has {found:,} bytes, but {design.name} has {size:,}"
    return None
