# SPDX-License-Identifier: Apache-2.0
"""A design's keys in the forms that people keep them in: raw, hex, base64, and OpenSSL's PEM and DER."""

from pqgates.schemes.keys.reading import Key, for_core, parse, read, sizes, sizes_text
from pqgates.schemes.keys.writing import KeyFormat, check_format, write_public, write_secret

__all__ = [
    "Key",
    "KeyFormat",
    "check_format",
    "for_core",
    "parse",
    "read",
    "sizes",
    "sizes_text",
    "write_public",
    "write_secret",
]
