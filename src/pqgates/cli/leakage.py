# SPDX-License-Identifier: Apache-2.0
"""`pqgates leakage`."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from pqgates.cli import output
from pqgates.cli.options import AsJson, Assignments, Force, parse_values
from pqgates.errors import InputError, OperationFailed
from pqgates.flow import api
from pqgates.schemes import find

_VALUE = r"\s*(?:0x[0-9a-fA-F]{1,256}|0b[01]{1,1024}|0|[1-9][0-9]{0,255})\s*"


def _repeated(metavar: str, text: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=f"{text} Repeat it for several.")


def _parse_drive(texts: Sequence[str]) -> dict[str, list[int]]:
    drive: dict[str, list[int]] = {}
    for text in texts:
        found = re.fullmatch(rf"\s*([\w$]+)\s*=({_VALUE}(?:,{_VALUE})*)", text)
        if not found or found[1] in drive:
            raise InputError(f"--drive takes each input once, as in start_i=1,0, and not {text!r}")
        drive[found[1]] = [int(value, 0) for value in found[2].split(",")]
    return drive


def _only(subject: str, **options: object) -> None:
    if given := [name for name, value in options.items() if value not in (None, False)]:
        raise InputError(f"--{given[0].replace('_', '-')} is for {subject}")


def leakage(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="DESIGN",
            help="A core from `pqgates list`, or a module such as pqg_masked_and; after --file, more files.",
            show_default=False,
        ),
    ] = None,
    assignments: Assignments = None,
    traces: Annotated[
        int | None, typer.Option(metavar="N", help="By default 2048 for each operation, or 100000 for a unit.")
    ] = None,
    plot: Annotated[Path | None, typer.Option(metavar="OUT", help="Draw t over the cycles, as .svg or .png.")] = None,
    steps: Annotated[str | None, typer.Option(metavar="N,...", help="Run only these of the steps 1 to 5.")] = None,
    operations: Annotated[list[str] | None, _repeated("NAME", "For a core: run only this one.", "--operation")] = None,
    unit_traces: Annotated[int | None, typer.Option(metavar="N", help="For a core: the traces of step 3.")] = None,
    netlists: Annotated[
        list[str] | None,
        _repeated("xc7|ecp5|asic|verilog|generic", "For step 2. By default xc7, or generic for a unit.", "--netlist"),
    ] = None,
    files: Annotated[
        list[Path] | None, typer.Option("--file", metavar="FILE...", help="Your own Verilog or SystemVerilog.")
    ] = None,
    top: Annotated[str | None, typer.Option(metavar="MODULE", help="With --file: the unit to check.")] = None,
    shares: Annotated[
        list[str] | None, _repeated("PORT[,PORT][:MODULUS]", "A port with share 0 in its low half, or one for each.")
    ] = None,
    fresh: Annotated[list[str] | None, _repeated("PORT[:MODULUS]", "An input that is random in each cycle.")] = None,
    gadget: Annotated[bool, typer.Option("--gadget", help="For a unit: demand that it composes (PINI).")] = False,
    drive: Annotated[
        list[str] | None, _repeated("PORT=V,...", "A public input, cycle by cycle; the last value stays.")
    ] = None,
    cycles: Annotated[int | None, typer.Option(metavar="N", help="For a unit: the length of a trace.")] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Decides the secrets and the masks.")] = 0,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Look for first-order leakage in a core or a masked unit. Exits with 1 if there is any."""
    names, values = names or [], parse_values(assignments)
    if len(names) == 1 and not (files or top) and names[0].startswith("pqg_"):
        top, names = names[0], []
    options: dict[str, Any] = {"traces": traces, "seed": seed, "plot": plot, "force": force}
    options["steps"] = None if steps is None else steps.split(",")
    if top and (files or not names):
        _only("a core", operation=operations, unit_traces=unit_traces)
        if stray := next((name for name in names if "." not in name and not Path(name).exists()), None):
            raise InputError(f"there is no file {stray}; if that is a port, give it a --shares or --fresh of its own")
        paths = [*(files or ()), *map(Path, names)]
        name = heading = top
        values = dict(api.own_top(paths, top, values).parameters)
        options |= {"shares": shares or (), "fresh": fresh or (), "netlists": netlists or ()}
        options["drive"] = _parse_drive(drive or ())
        report = api.leakage_files(paths, top, values, gadget=gadget, cycles=cycles, **options)
    elif files or top or len(names) != 1:
        raise InputError("name one core or one module of the library, or give --file FILE... --top MODULE")
    else:
        _only("a unit", shares=shares, fresh=fresh, gadget=gadget, drive=drive, cycles=cycles)
        design = find(name := names[0])
        heading = output.setting(design, values := design.resolve(values))
        options |= {"operations": operations, "unit_traces": unit_traces, "netlists": netlists}
        report = api.leakage(design, values, **options)
    if as_json:
        output.emit_json({"design": name, "parameters": values, **report.fields()})
    else:
        output.say(f"{heading}\n{report.describe()}")
    if report.leaks:
        raise typer.Exit(OperationFailed.exit_status)
