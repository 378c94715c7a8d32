"""`pqgates bench`."""

import dataclasses
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Literal

import typer

from pqgates.cli import output
from pqgates.cli.invocation import Invocation, with_invocation
from pqgates.cli.options import DesignName, parse_values
from pqgates.cli.sides import sides, sides_text
from pqgates.design import Design, Values
from pqgates.errors import InputError, ToolError
from pqgates.flow.cycles import remember
from pqgates.flow.gates.fpga import synthesised
from pqgates.flow.target import Target

Netlist = Annotated[
    Literal["xc7", "ecp5", "ice40"] | None,
    typer.Option(help="Simulate what synthesis made for this family, not the RTL."),
]


@with_invocation
def bench(invocation: Invocation, name: DesignName, netlist: Netlist = None) -> None:
    """Count a design's cycles in simulation, and check its results against the model."""
    design = invocation.choose(name)
    if invocation.backend != "rtl":
        raise InputError("bench counts cycles on the RTL, so it has no model backend")
    if netlist:
        invocation.design = synthesised(design, design.resolve(parse_values(invocation.parameters)), Target(netlist))
    device = invocation.open()
    measured = device.bench()
    with suppress(ToolError):  # it only saves the scoreboard a simulation
        if not netlist:
            remember(device, measured.cycles)
    invocation.finish()
    values = device.parameters
    if invocation.as_json:
        output.emit_json(
            {
                "design": design.name,
                "parameters": values,
                "backend": "rtl",
                "netlist": netlist,
                "cycles": measured.cycles,
                "phases": measured.phases,
                "floor": dict(design.floor(values)),
                "sides": {name: sides(design, name) for name in design.operations if name in measured.cycles},
                "published": [dataclasses.asdict(entry) for entry in design.published_for(values)],
            }
        )
        return
    where = f"on the {netlist} netlist" if netlist else "in simulation"
    output.say(f"{output.setting(design, values)}: cycles counted {where}; the results equal the model's")
    show_cycles(design, values, measured.cycles)
    if measured.phases:
        output.say()
        output.table(["phase", "cycles"], measured.phases.items())


def show_cycles(design: Design, values: Values, cycles: Mapping[str, int]) -> None:
    """A table of cycle counts beside the published ones."""
    published, floor = design.published_for(values), design.floor(values)
    # Some papers count several of our commands as one, such as `load_sk+sign`.
    names = [*cycles, *floor, *(name for entry in published for name in entry.figures)]
    cycles = {name: sum(map(cycles.__getitem__, parts)) for name in names if set(parts := name.split("+")) <= {*cycles}}
    papers = [entry for entry in published if entry.figures.keys() & cycles.keys()]
    headings = ["", "cycles", "floor"]
    rows: list[list[object]] = [[name, count, floor.get(name)] for name, count in cycles.items()]
    for number, paper in enumerate(papers, 1):
        headings += [f"published [{number}]", "published/ours"]
        for row, (name, count) in zip(rows, cycles.items(), strict=True):
            theirs = paper.figures.get(name)
            row.extend([theirs, theirs / count if theirs and count else None])
    for row, name in zip(rows, cycles, strict=True):
        row.append(sides_text(design, name) if name in design.operations else None)
    output.table([*headings, "where it runs"], rows)
    for number, paper in enumerate(papers, 1):
        output.say(f"[{number}] {paper.source}")
        if paper.note:
            output.say(f"    {paper.note}")
