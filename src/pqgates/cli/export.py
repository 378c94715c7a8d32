# SPDX-License-Identifier: Apache-2.0
"""`pqgates export`."""

from pathlib import Path
from typing import Annotated

import typer

from pqgates.cli import output
from pqgates.cli.options import AsJson, Assignments, DesignName, parse_values
from pqgates.schemes import find


def export(
    design_name: DesignName,
    folder: Annotated[Path, typer.Option("-o", "--output", metavar="DIR", help="The folder to write.")],
    assignments: Assignments = None,
    name: Annotated[
        str | None, typer.Option(help="The top's name, and every module's prefix. By default pqg_ and the design's.")
    ] = None,
    bench: Annotated[bool, typer.Option(help="Include the testbench, whose vectors take a simulation.")] = True,
    force: Annotated[bool, typer.Option("--force", help="Write into a folder that is not empty.")] = False,
    bus: Annotated[
        str | None, typer.Option(metavar="axi|wishbone|apb", help="The bus of a core's wrapper. By default axi.")
    ] = None,
    verilog: Annotated[bool, typer.Option("--verilog", help="Write Verilog-2005, not SystemVerilog.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write a design as a folder that stands alone: RTL, testbench, bus wrapper and C driver."""
    from pqgates.flow import export as flow

    design = find(design_name)
    given = parse_values(assignments)
    done = flow.export(design, folder, given, name=name, bench=bench, force=force, bus=bus, verilog=verilog)
    values = design.resolve({key: value for key, value in given.items() if key not in done.wrapper})
    if as_json:
        written = {"folder": str(folder), "top": done.top, "axi_top": done.axi_top, "files": done.files}
        wrapped = {"bus": done.bus, "bus_top": done.bus_top, "wrapper": dict(done.wrapper)}
        output.emit_json({"design": design.name, "parameters": values, **written, **wrapped})
    else:
        tops = " and ".join(filter(None, [done.top, done.bus_top]))
        output.say(f"{output.setting(design, values)}: wrote {tops} to {folder}, {len(done.files)} files")
        output.say(f"Run `make {'sim' if bench else 'lint'}` there; its README.md says what each file is.")
