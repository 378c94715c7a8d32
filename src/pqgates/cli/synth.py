# SPDX-License-Identifier: Apache-2.0
"""`pqgates synth`."""

import dataclasses
from pathlib import Path
from typing import Annotated

import typer

from pqgates.claims import Published
from pqgates.cli import output
from pqgates.cli.options import AsJson, Assignments, parse_values
from pqgates.errors import InputError
from pqgates.flow import api, xc7
from pqgates.flow.target import Target
from pqgates.schemes import find

TargetOption = Annotated[
    Target,
    typer.Option(help="xc7: 7-series area and logic delay. ecp5: a routed Fmax. ice40: area. asic: gate equivalents."),
]
Liberty = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="For asic: a cell library, for area, clock and power. Repeat it for several."),
]

_COMPARED = {
    Target.XC7: ("lut", "ff", "dsp", "bram36", "slices", "mhz"),
    Target.ECP5: (),
    Target.ICE40: (),
    Target.ASIC: ("gate_equivalents", "area_um2"),
}


def synth(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="DESIGN",
            help="A name from `pqgates list`, or a module such as pqg_fifo; after --file, more files.",
            show_default=False,
        ),
    ] = None,
    target: TargetOption = Target.XC7,
    assignments: Assignments = None,
    liberty: Liberty = None,
    registers: Annotated[
        int, typer.Option(metavar="N", min=0, help="For xc7: also list the N registers with the most logic.")
    ] = 0,
    files: Annotated[
        list[Path] | None, typer.Option("--file", metavar="FILE...", help="Your own Verilog or SystemVerilog.")
    ] = None,
    top: Annotated[str | None, typer.Option(metavar="MODULE", help="With --file: the module to measure.")] = None,
    dsp: Annotated[bool, typer.Option("--dsp", help="For a module: allow DSP blocks.")] = False,
    no_power: Annotated[bool, typer.Option("--no-power", help="With --liberty: do not simulate the gates.")] = False,
    seeds: Annotated[
        int | None, typer.Option(metavar="N", help="For ecp5: the median of N routes.", show_default="the design's")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Synthesise a design or a module with Yosys, and report its area and timing."""
    if registers and (target != Target.XC7 or as_json):
        raise InputError("--registers is for the xc7 target's text report")
    names, values, papers = names or [], parse_values(assignments), []
    if len(names) == 1 and not (files or top) and names[0].startswith("pqg_"):
        top, names = names[0], []
    if top and (files or not names):
        paths = [*(files or ()), *map(Path, names)]
        name = heading = top
        values = dict(api.own_top(paths, top, values).parameters)
        report = api.synth_files(paths, top, values, target=target, liberty=liberty or (), dsp=dsp, seeds=seeds)
    elif files or top or dsp or len(names) != 1:
        raise InputError(
            "name one design or one module of the library, or give --file FILE... --top MODULE; --dsp is for a module"
        )
    else:
        design = find(name := names[0])
        values = design.resolve(values)
        heading = output.setting(design, values)
        report = api.synth(design, values, target=target, liberty=liberty or (), power=not no_power, seeds=seeds)
        papers = [paper for paper in design.published_for(values) if paper.figures.keys() & _COMPARED[target]]
    if as_json:
        output.emit_json(
            {
                "design": name,
                "parameters": values,
                "target": target,
                "tool": report.tool,
                **report.figures(),
                **report.details(),
                "published": [dataclasses.asdict(paper) for paper in papers],
            }
        )
        return
    output.say(f"{heading}: {target}, {report.tool}")
    output.say(report.describe(registers) if isinstance(report, xc7.Synthesis) else report.describe())
    for paper in papers:
        _show_published(paper, target)


def _show_published(paper: Published, target: Target) -> None:
    figures = ", ".join(f"{key} {output.cell(paper.figures[key])}" for key in _COMPARED[target] if key in paper.figures)
    output.say(f"\nPublished, from {paper.tool} on {paper.device}: {figures}")
    output.say(f"  {paper.source}{f'. {paper.note}' if paper.note else ''}")
