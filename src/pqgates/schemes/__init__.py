# SPDX-License-Identifier: Apache-2.0
"""The catalogue. Each folder here is one scheme, whose `designs.py` lists its designs in `DESIGNS`."""

import difflib
import importlib
import re
from pathlib import Path
from types import ModuleType

from pqgates.design import Design
from pqgates.errors import InputError
from pqgates.schemes import outside


def _schemes(having: str = "designs") -> list[str]:
    return sorted(path.parent.name for path in Path(__file__).parent.glob(f"*/{having}.py"))


def _module(scheme: str, name: str) -> ModuleType:
    return importlib.import_module(f"{__name__}.{scheme}.{name}")


def modules_named(name: str) -> list[ModuleType]:
    """The module of this name in each scheme's folder that has one."""
    return [_module(scheme, name) for scheme in _schemes(having=name)]


def declared_in(scheme: str) -> list[Design]:
    """The designs of one folder."""
    return list(_module(scheme, "designs").DESIGNS)


def designs() -> list[Design]:
    """Every design, scheme by scheme, and then the user's own."""
    found = {design.name: design for scheme in _schemes() for design in declared_in(scheme)}
    for design in outside.designs():
        if found.setdefault(design.name, design) is not design:
            raise InputError(f"two designs are named {design.name}; give yours another name")
    return list(found.values())


def find(name: str) -> Design:
    """The design of this name."""
    if not isinstance(name, str):
        raise InputError(f"a design's name is text, not {type(name).__name__}")
    # Most names start like their scheme's folder, which saves importing the others.
    for scheme in [] if outside.named() else sorted(_schemes(), key=lambda scheme: scheme[:2] != name[:2]):
        for design in declared_in(scheme):
            if design.name == name:
                return design
    for design in designs():
        if design.name == name:
            return design
    plain = re.sub(r"[_ ]", "-", name.lower())
    close = difflib.get_close_matches(plain, [design.name for design in designs()], n=1)
    hint = f"did you mean {close[0]}? " if close else ""
    raise InputError(f"there is no design named {name!r}; {hint}`pqgates list --all` shows them all")
