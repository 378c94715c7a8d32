# SPDX-License-Identifier: Apache-2.0
"""Base64, bare or between PEM's BEGIN and END lines."""

import base64
import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

KEY_LABELS = {False: "PUBLIC KEY", True: "PRIVATE KEY"}
"""By whether the key is secret."""

# RFC 7468's label: printable characters, with single hyphens or spaces between them.
_BOUNDARY = re.compile(r"-----(BEGIN|END) ([!-,.-~](?:[- ]?[!-,.-~]){0,79})-----")
# A line break may also be spelt as an escape, as it is in JSON and in environment files.
_SPACE = re.compile(r"\s+|\\[nr]")
_BASE64 = re.compile(r"([A-Za-z0-9+/_-]+)={0,2}")


class Block(NamedTuple):
    """What follows one BEGIN line."""

    label: str
    text: str
    is_whole: bool


def from_base64(text: str) -> bytes | None:
    """The bytes of base64 in either alphabet, with any wrapping and padding; None if it is anything else."""
    found = _BASE64.fullmatch(_SPACE.sub("", text))
    if not found or len(found[1]) % 4 == 1:
        return None
    return base64.urlsafe_b64decode(found[1] + "==")


def blocks(text: str) -> Iterator[Block]:
    """The PEM blocks of a text. What stands between them, such as the listing of `openssl pkey -text`, is ignored."""
    begun = None
    for boundary in _BOUNDARY.finditer(text):
        if begun:
            yield Block(begun[2], text[begun.end() : boundary.start()], boundary.groups() == ("END", begun[2]))
        begun = boundary if boundary[1] == "BEGIN" else None
    if begun:
        yield Block(begun[2], text[begun.end() :], False)


def encode(label: str, data: bytes) -> bytes:
    """One block, as OpenSSL writes it."""
    lines = textwrap.wrap(base64.b64encode(data).decode(), 64)
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----\n"]).encode()
