"""Keys, signatures and ciphertexts in files: raw bytes, or hex text in any case and wrapping."""

import json
import re
from pathlib import Path

from pqgates.errors import InputError

FILE_LIMIT = 16 << 20
"""Above the largest key as spaced hex in UTF-16."""

_HEX_DECORATION = re.compile(r"\b0[xX]|[\s:,]")
_HEX_DIGITS = re.compile(r"[0-9a-fA-F]+")


def read_limited(path: Path, what: str) -> bytes:
    """The bytes of a file of at most `FILE_LIMIT`. Reading stops there, so an endless device is refused at once."""
    try:
        with path.open("rb") as file:
            data = file.read(FILE_LIMIT + 1)
    except OSError as error:
        raise InputError(f"cannot read the {what} {path}: {error.strerror or error}") from error
    if len(data) > FILE_LIMIT:
        raise InputError(f"the {what} {path} is larger than the limit of {FILE_LIMIT >> 20} MiB")
    return data


def hex_digits(text: str) -> str | None:
    """The digits of hex text, without white space, colons, commas and `0x`; None if it is anything else."""
    digits = _HEX_DECORATION.sub("", text)
    return digits if _HEX_DIGITS.fullmatch(digits) else None


def decode(data: bytes, size: int | None = None) -> bytes:
    """The operand that a file holds. Data of exactly `size` bytes is raw, even if it looks like hex."""
    if len(data) == size:
        return data
    digits = hex_digits(data.decode(json.detect_encoding(data), errors="replace"))
    return bytes.fromhex(digits) if digits and len(digits) % 2 == 0 else data
