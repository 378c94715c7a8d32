"""The catalogue. Each folder here is one scheme, whose `designs.py` lists its designs in `DESIGNS`."""

import difflib
import functools
import importlib
import re
from pathlib import Path

from pqgates.design import Design
from pqgates.errors import InputError


def _schemes() -> list[str]:
    return sorted(path.parent.name for path in Path(__file__).parent.glob("*/designs.py"))


@functools.cache
def _declared(scheme: str) -> list[Design]:
    return list(importlib.import_module(f"{__name__}.{scheme}.designs").DESIGNS)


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
    close = difflib.get_close_matches(re.sub(r"[_ ]", "-", name.lower()), [design.name for design in designs()], n=1)
    hint = f"did you mean {close[0]}? " if close else ""
    raise InputError(f"there is no design named {name!r}; {hint}`pqgates list` shows them all")
