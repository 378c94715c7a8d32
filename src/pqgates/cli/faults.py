# SPDX-License-Identifier: Apache-2.0
"""`pqgates faults`."""

import re
from typing import Annotated

import typer

from pqgates.cli import output
from pqgates.cli.options import AsJson, Assignments, DesignName, parse_values
from pqgates.errors import OperationFailed
from pqgates.flow import api
from pqgates.schemes import find


def faults(
    design_name: DesignName,
    assignments: Assignments = None,
    runs: Annotated[
        str | None, typer.Option(metavar="N|all", help="By default 2000. `all` flips each control bit in 100 cycles.")
    ] = None,
    operations: Annotated[
        list[str] | None, typer.Option("--operation", metavar="NAME", help="Strike only this. Repeat it for several.")
    ] = None,
    without: Annotated[
        list[str] | None, typer.Option(metavar="NAME|all", help="Remove a countermeasure. Repeat it for several.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Decides the flips.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Flip one register bit in each run of a core. Exits with 1 if any run gives a key away."""
    design = find(design_name)
    values = design.resolve(parse_values(assignments))
    count = int(runs) if runs and re.fullmatch(r"[0-9]{1,18}", runs) else runs
    outcome = api.faults(design, values, runs=count, operations=operations, without=without or (), seed=seed)
    if as_json:
        output.emit_json({"design": design.name, "parameters": values, **outcome.fields()})
    else:
        output.say(f"{output.setting(design, values)}\n{outcome.describe()}")
    if outcome.critical:
        raise typer.Exit(OperationFailed.exit_status)
