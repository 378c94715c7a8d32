# SPDX-License-Identifier: Apache-2.0
"""Keys, signatures and ciphertexts in files: raw bytes, or hex or base64 text in any wrapping."""

import json
import re
from pathlib import Path
from typing import BinaryIO

from pqgates.errors import InputError
from pqgates.formats import pem
from pqgates.formats.files import open_input
from pqgates.formats.streams import blocking

FILE_LIMIT = 16 << 20
"""Above the largest key as spaced hex in UTF-16."""

_HEX_DECORATION = re.compile(r"\b0[xX]|[\s:,]")
_HEX_DIGITS = re.compile(r"[0-9a-fA-F]+")


def read_stream(file: BinaryIO, name: str) -> bytes:
    """At most `FILE_LIMIT` bytes. Reading stops there, so an endless device is refused at once."""
    data = blocking(file).read(FILE_LIMIT + 1)
    if len(data) > FILE_LIMIT:
        raise InputError(f"{name} is larger than the limit of {FILE_LIMIT >> 20} MiB")
    return data


def read_limited(path: Path, role: str) -> bytes:
    """The bytes of a file of at most `FILE_LIMIT`."""
    with open_input(path, role) as file:
        return read_stream(file, f"the {role} {path}")


def as_text(data: bytes) -> str:
    """Bytes as text in UTF-8, UTF-16 or UTF-32, without the byte-order mark."""
    return data.decode(json.detect_encoding(data), errors="replace")


def hex_digits(text: str) -> str | None:
    """The digits of hex text, without white space, colons, commas and `0x`; None if it is anything else."""
    digits = _HEX_DECORATION.sub("", text)
    return digits if _HEX_DIGITS.fullmatch(digits) else None


def from_hex(text: str) -> bytes | None:
    """The bytes of hex text; None if it is anything else."""
    digits = hex_digits(text)
    return bytes.fromhex(digits) if digits and len(digits) % 2 == 0 else None


def decode(data: bytes, *sizes: int | None) -> bytes:
    """The operand that a file holds. Data of one of the `sizes` is raw, even if it looks like text."""
    if len(data) in sizes:
        return data
    text = as_text(data)
    if hex_digits(text):  # these are base64's digits too, and hex that has lost one must not pass for it
        return from_hex(text) or data
    block = next(pem.blocks(text), None)
    return pem.from_base64(block.text if block else text) or data
