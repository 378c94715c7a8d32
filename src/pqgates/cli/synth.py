"""`pqgates synth`."""

import dataclasses
from pathlib import Path
from typing import Annotated

import typer

from pqgates.cli import output
from pqgates.cli.options import AsJson, Assignments, DesignName, parse_values
from pqgates.design import Published
from pqgates.errors import InputError
from pqgates.flow import xc7
from pqgates.flow.synthesis import Target, library, synthesise
from pqgates.schemes import find

TargetOption = Annotated[
    Target,
    typer.Option(help="xc7: Xilinx 7-series area and logic delay. ecp5: a routed Fmax. asic: gate equivalents."),
]
Liberty = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="For asic: a cell library, for an area in µm². Repeat it for several."),
]

_COMPARED = {
    Target.XC7: ("lut", "ff", "dsp", "bram36", "slices", "mhz"),
    Target.ECP5: (),
    Target.ASIC: ("gate_equivalents", "area_um2"),
}


def synth(
    name: DesignName,
    target: TargetOption = Target.XC7,
    assignments: Assignments = None,
    liberty: Liberty = None,
    registers: Annotated[
        int, typer.Option(metavar="N", min=0, help="For xc7: also list the N registers with the most logic.")
    ] = 0,
    as_json: AsJson = False,
) -> None:
    """Synthesise a design with Yosys, and report its area and timing."""
    design = find(name)
    values = design.resolve(parse_values(assignments))
    if registers and (target != Target.XC7 or as_json):
        raise InputError("--registers is for the xc7 target's text report")
    report = synthesise(design, values, target, library(target, liberty))
    papers = [paper for paper in design.published_for(values) if paper.figures.keys() & _COMPARED[target]]
    if as_json:
        output.emit_json(
            {
                "design": design.name,
                "parameters": values,
                "target": target,
                "tool": report.tool,
                **report.figures(),
                **report.details(),
                "published": [dataclasses.asdict(paper) for paper in papers],
            }
        )
        return
    output.say(f"{output.setting(design, values)}: {target}, {report.tool}")
    output.say(report.describe(registers) if isinstance(report, xc7.Synthesis) else report.describe())
    for paper in papers:
        _show_published(paper, target)


def _show_published(paper: Published, target: Target) -> None:
    figures = ", ".join(f"{key} {output.cell(paper.figures[key])}" for key in _COMPARED[target] if key in paper.figures)
    output.say(f"\nPublished, from {paper.tool} on {paper.device}: {figures}")
    output.say(f"  {paper.source}{f'. {paper.note}' if paper.note else ''}")
