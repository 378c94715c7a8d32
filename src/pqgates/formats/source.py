# SPDX-License-Identifier: Apache-2.0
"""An input that a caller gives as a file's name or as its contents."""

import os
import re
from pathlib import Path

from pqgates.errors import InputError
from pqgates.formats.files import open_input

Source = bytes | str | os.PathLike[str]

_SHORTEST_KEY = 43  # 32 bytes in base64


def may_be_contents(name: str) -> bool:
    """Whether this may be a file's contents in place of its name, as from `--sk "$KEY"`."""
    is_like_a_name = "\n" not in name and (len(name) < _SHORTEST_KEY or re.search(r"\.\w+\Z", name))
    # Unlike Path's methods, these answer False for a name that is too long.
    return not (is_like_a_name or os.path.lexists(name) or os.path.isdir(name.rpartition("/")[0]))  # noqa: PTH112


def refuse_contents(path: Path, role: str) -> None:
    """Refuse such contents before a message quotes them."""
    if may_be_contents(str(path)):
        raise InputError(f"cannot read the {role}: there is no such file; give a file's name, not its text")


def read_source(source: Source, role: str, limit: int) -> tuple[str, bytes]:
    """What to call it in a message, and its bytes. Reading stops at `limit`, so an endless device is refused."""
    if isinstance(source, bytes | bytearray | memoryview):
        name, data = f"the {role}", bytes(source)
    elif isinstance(source, str | os.PathLike):
        refuse_contents(Path(source), role)
        with open_input(Path(source), role) as file:
            name, data = os.fspath(source), file.read(limit + 1)
    else:
        raise InputError(f"the {role} is bytes or a file's name, not {type(source).__name__}")
    if len(data) > limit:
        raise InputError(f"{name} is too long: the {role} may have {limit >> 20} MiB")
    return name, data
