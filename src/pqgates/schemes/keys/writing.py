# SPDX-License-Identifier: Apache-2.0
"""Keys as the bytes of a file."""

from typing import Literal, get_args

from pqgates.design import Design
from pqgates.errors import InputError, Unsupported
from pqgates.formats import der, pem

KeyFormat = Literal["raw", "pem", "der"]


def check_format(design: Design, format: KeyFormat, seed_only: bool) -> None:
    """Raise InputError unless the design's keys can be written so."""
    if format not in get_args(KeyFormat):
        raise InputError(f"a key's format is raw, pem or der, not {format!r}")
    if format != "raw" and design.key_forms is None:
        raise Unsupported(f"no standard gives the keys of {design.name} a {format.upper()} form; they are raw bytes")
    if seed_only and design.seed_bytes is None:
        raise Unsupported(f"the secret keys of {design.name} have no seed form")


def write_public(design: Design, pk: bytes, format: KeyFormat) -> bytes:
    """A public key as a file's bytes."""
    check_format(design, format, False)
    return pk if format == "raw" else _wrap(design, pk, format, secret=False)


def write_secret(
    design: Design, format: KeyFormat, *, seed: bytes | None = None, expanded: bytes | None = None
) -> bytes:
    """A secret key as a file's bytes, in each form that is given. A raw file has room for one: the expanded."""
    check_format(design, format, seed is not None)
    content = expanded or seed
    if content is None:
        raise InputError("a secret key needs its seed, its expanded form or both")
    if format == "raw":
        return content
    if design.seed_bytes:
        content = der.write_secret(der.Secret(seed, expanded))
    return _wrap(design, content, format, secret=True)


def _wrap(design: Design, content: bytes, format: KeyFormat, *, secret: bool) -> bytes:
    assert design.key_forms is not None
    data = der.write_key(der.Key(design.key_forms.oid, secret, content))
    return data if format == "der" else pem.encode(pem.KEY_LABELS[secret], data)
