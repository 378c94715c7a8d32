# SPDX-License-Identifier: Apache-2.0
"""Arguments and options that several commands share."""

import re
from collections.abc import Sequence
from typing import Annotated

import typer

from pqgates.errors import InputError
from pqgates.options import Backend

DesignName = Annotated[str, typer.Argument(metavar="DESIGN", help="A name from `pqgates list`.", show_default=False)]
SetName = Annotated[str, typer.Argument(metavar="SET", help="A core from `pqgates list`.", show_default=False)]
Assignments = Annotated[
    list[str] | None,
    typer.Option("-P", "--parameter", metavar="NAME=VALUE", help="An RTL parameter; `pqgates list DESIGN` shows them."),
]
BackendOption = Annotated[Backend, typer.Option("--backend", help="Simulate the RTL, or run the NumPy model.")]
MeasuredForm = Annotated[
    bool, typer.Option("--measured-form", help="Simulate the very units that are synthesised, not their faster equals.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object, and nothing else, on standard output.")]
Force = Annotated[bool, typer.Option("--force", help="Replace existing files.")]

_NUMBER = r"\s*-?[0-9]{1,18}\s*"


def parse_value_lists(assignments: Sequence[str] | None) -> dict[str, list[int]]:
    """The values of each `-P NAME=V1,V2,...`. The design decides whether they are legal."""
    lists: dict[str, list[int]] = {}
    for assignment in assignments or ():
        found = re.fullmatch(rf"\s*(\w+)\s*=({_NUMBER}(?:,{_NUMBER})*)", assignment)
        if not found:
            raise InputError(f"-P takes NAME=VALUE with a whole number, such as LANES=8, not {assignment!r}")
        name = found[1].upper()
        if name in lists:
            raise InputError(f"-P sets {name} twice")
        lists[name] = [int(value) for value in found[2].split(",")]
    return lists


def parse_values(assignments: Sequence[str] | None) -> dict[str, int]:
    """The value of each `-P NAME=VALUE`."""
    lists = parse_value_lists(assignments)
    for name, values in lists.items():
        if len(values) > 1:
            raise InputError(f"-P {name} takes one value here; `pqgates sweep` takes several")
    return {name: values[0] for name, values in lists.items()}
