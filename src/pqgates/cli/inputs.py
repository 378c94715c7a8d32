# SPDX-License-Identifier: Apache-2.0
"""Reading what the user names on the command line: keys, ciphertexts and random bytes."""

import os
from pathlib import Path
from typing import Literal

from pqgates.design import Design
from pqgates.errors import BadKey, InputError
from pqgates.formats import operands
from pqgates.formats.randomness import FixedRandom, Random
from pqgates.formats.streams import STANDARD
from pqgates.schemes import designs, keys

SizedOperand = Literal["pk", "sk", "ciphertext"]

ROLES = {"pk": "public key", "sk": "secret key", "ciphertext": "ciphertext"}


def read_sized(design: Design, kind: SizedOperand, path: Path) -> bytes:
    """A key or a ciphertext. The error for a wrong size names the right one, and what the file may be instead."""
    size, raw = getattr(design.sizes, kind), operands.read_limited(path, ROLES[kind])
    if kind == "ciphertext":
        data = operands.decode(raw, size)
    else:
        data = keys.parse(design, raw, secret=kind == "sk", source=str(path)).raw
    if size is None or len(data) in ([size] if kind == "ciphertext" else keys.sizes(design, secret=kind == "sk")):
        return data if kind == "ciphertext" else raw  # a key's file may also restrict its use
    digits = operands.hex_digits(operands.as_text(raw))
    found = f"has {len(data):,}" if data is raw else f"is {'hex' if digits else 'base64'} for {len(data):,}"
    if digits and len(digits) % 2:
        found = f"has {len(digits):,} hex digits"
    error = InputError if kind == "ciphertext" else BadKey
    wanted = f"{size:,} bytes" if kind == "ciphertext" else keys.sizes_text(design, secret=kind == "sk")
    raise error(f"a {ROLES[kind]} of {design.name} has {wanted}, but {path} {found}{_likely(design, kind, len(data))}")


def _likely(design: Design, kind: SizedOperand, size: int) -> str:
    for other_kind, role in ROLES.items():
        if getattr(design.sizes, other_kind) == size:
            return f", the size of its {role}"
    names = [other.name for other in designs() if other.sizes and getattr(other.sizes, kind) == size]
    return f", as for {' or '.join(names)}" if 0 < len(names) <= 3 else ""


def context(text: str | None, digits: str | None) -> bytes:
    """What `--context` or `--context-hex` gives. Text counts as the very bytes that were typed."""
    if digits is None:
        return os.fsencode(text or "")
    if text is not None:
        raise InputError("give --context or --context-hex, not both")
    data = operands.from_hex(digits) if digits else b""
    if data is None:
        raise InputError("--context-hex takes an even number of hex digits")
    return data


def random_file(given: str | None) -> Path | None:
    """The file of `--random @FILE`."""
    if not given or not given.startswith("@"):
        return None
    path = Path(given[1:])
    return path.absolute() if path == STANDARD and given != "@-" else path


def random_source(given: str | None) -> Random:
    """What `--random` asks for. No error quotes it, since it decides the secret key."""
    if given is None:
        return os.urandom
    if path := random_file(given):
        data = operands.read_limited(path, "random file")
        return FixedRandom(operands.from_hex(operands.as_text(data)) or data)
    drawn = operands.from_hex(given)
    if drawn is None:
        raise InputError("--random takes an even number of hex digits, or @FILE")
    return FixedRandom(drawn)
