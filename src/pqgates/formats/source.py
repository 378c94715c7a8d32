# SPDX-License-Identifier: Apache-2.0
"""An input that a caller gives as a file's name or as its contents."""

import os
from pathlib import Path

from pqgates.errors import InputError
from pqgates.formats.files import open_input

Source = bytes | str | os.PathLike[str]


def read_source(source: Source, role: str, limit: int) -> tuple[str, bytes]:
    """What to call it in a message, and its bytes. Reading stops at `limit`, so an endless device is refused."""
    if isinstance(source, bytes | bytearray | memoryview):
        name, data = f"the {role}", bytes(source)
    elif isinstance(source, str | os.PathLike):
        # Text that spans lines is a file's contents, perhaps a secret key's, and must not get into a message.
        if "\n" in (name := os.fspath(source)) and isinstance(source, str):
            raise InputError(f"the {role} is bytes or a file's name, not text; encode it")
        with open_input(Path(source), role) as file:
            data = file.read(limit + 1)
    else:
        raise InputError(f"the {role} is bytes or a file's name, not {type(source).__name__}")
    if len(data) > limit:
        raise InputError(f"{name} is too long: the {role} may have {limit >> 20} MiB")
    return name, data
