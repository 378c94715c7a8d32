# SPDX-License-Identifier: Apache-2.0
"""Designs that users declare themselves: each is in the `DESIGNS` of a file, a module or an installed package."""

import functools
import hashlib
import importlib
import importlib.metadata
import importlib.util
import os
import re
import sys
from contextvars import ContextVar
from pathlib import Path
from types import ModuleType

from pqgates.design import Design
from pqgates.errors import InputError

VARIABLE = "PQGATES_DESIGNS"
ENTRY_POINTS = "pqgates.designs"

_loading = ContextVar("loading", default=False)


def named() -> list[str]:
    """The files and modules that the environment names."""
    return [place for place in os.environ.get(VARIABLE, "").split(os.pathsep) if place]


def add_designs(place: str | os.PathLike[str]) -> list[Design]:
    """Add the `DESIGNS` of a Python file or module to the catalogue, here and in the processes that this one starts."""
    added = _declared_at(text := _absolute(os.fspath(place)))
    os.environ[VARIABLE] = os.pathsep.join(dict.fromkeys([*named(), text]))
    return list(added)


def designs() -> list[Design]:
    """All of them. A declaration that is being loaded may look ours up, and sees no others."""
    if _loading.get():
        return []
    places = dict.fromkeys([*map(_absolute, named()), *_installed()])
    return [design for place in places for design in _declared_at(place)]


def _absolute(place: str) -> str:
    return str(Path(place).resolve()) if place.endswith(".py") else place


@functools.cache
def _installed() -> list[str]:
    return [point.module for point in importlib.metadata.entry_points(group=ENTRY_POINTS)]


def _load(place: str) -> ModuleType:
    if not place.endswith(".py"):
        return importlib.import_module(place)
    name = f"pqgates_designs_{hashlib.sha256(os.fsencode(place)).hexdigest()[:8]}"
    spec = importlib.util.spec_from_file_location(name, place)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(Path(place).parent))  # for the model that lies beside it
    spec.loader.exec_module(module)
    return module


@functools.cache
def _declared_at(place: str) -> list[Design]:
    token = _loading.set(True)
    try:
        declared = getattr(_load(place), "DESIGNS", None)
    except Exception as error:
        raise InputError(f"cannot load the designs of {place}: {type(error).__name__}: {error}") from error
    finally:
        _loading.reset(token)
    if not isinstance(declared, list | tuple) or not all(isinstance(design, Design) for design in declared):
        raise InputError(f"{place} must have DESIGNS, a list of pqgates.Design")
    for design in declared:
        if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]*", design.name):  # it names folders and modules
            raise InputError(f"{place}: the name {design.name!r} may hold only letters, digits, - and _")
    return list(declared)
