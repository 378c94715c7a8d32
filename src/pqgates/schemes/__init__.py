"""The catalogue. Each folder here is one scheme, whose `designs.py` lists its designs in `DESIGNS`.

It may also have `NOT_OFFERED`, which gives the reason for each set of its specification that has no core.
"""

import difflib
import functools
import importlib
import re
from pathlib import Path
from types import ModuleType

from pqgates.design import Design
from pqgates.errors import InputError, Unsupported


def _schemes() -> list[str]:
    return sorted(path.parent.name for path in Path(__file__).parent.glob("*/designs.py"))


@functools.cache
def _declarations(scheme: str) -> ModuleType:
    return importlib.import_module(f"{__name__}.{scheme}.designs")


def _declared(scheme: str) -> list[Design]:
    return list(_declarations(scheme).DESIGNS)


def designs() -> list[Design]:
    """Every design, scheme by scheme."""
    return list({design.name: design for scheme in _schemes() for design in _declared(scheme)}.values())


def find(name: str) -> Design:
    """The design of this name."""
    if not isinstance(name, str):
        raise InputError(f"a design's name is text, not {type(name).__name__}")
    # Most names start like their scheme's folder, which saves importing the others.
    for scheme in sorted(_schemes(), key=lambda scheme: scheme[:3] != name[:3]):
        for design in _declared(scheme):
            if design.name == name:
                return design
    plain = re.sub(r"[_ ]", "-", name.lower())
    for scheme in _schemes():
        if reason := getattr(_declarations(scheme), "NOT_OFFERED", {}).get(plain):
            raise Unsupported(f"{plain} is not offered: {reason}")
    close = difflib.get_close_matches(plain, [design.name for design in designs()], n=1)
    hint = f"did you mean {close[0]}? " if close else ""
    raise InputError(f"there is no design named {name!r}; {hint}`pqgates list --all` shows them all")
