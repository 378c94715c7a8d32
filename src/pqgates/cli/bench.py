# SPDX-License-Identifier: Apache-2.0
"""`pqgates bench`."""

import dataclasses
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Literal

import typer

from pqgates import cache
from pqgates.cli import output
from pqgates.cli.invocation import Invocation, with_invocation
from pqgates.cli.options import DesignName, parse_values
from pqgates.cli.sides import sides, sides_text
from pqgates.design import Design
from pqgates.errors import InputError, ToolError
from pqgates.flow import area_time, metrics
from pqgates.flow.cycles import check_floors, remember
from pqgates.flow.gates.fpga import synthesised
from pqgates.flow.scoreboard import plan
from pqgates.flow.synthesis import synthesise
from pqgates.flow.target import Target
from pqgates.options import Values

Netlist = Annotated[
    Literal["xc7", "ecp5", "ice40"] | None,
    typer.Option(help="Simulate what synthesis made for this family, not the RTL."),
]


@with_invocation
def bench(invocation: Invocation, name: DesignName, netlist: Netlist = None) -> None:
    """Count a design's cycles in simulation. It fails if a result is not the model's, or a count is below its floor."""
    design = invocation.choose(name)
    if invocation.backend != "rtl":
        raise InputError("bench counts cycles on the RTL, so it has no model backend")
    if netlist:
        invocation.design = synthesised(design, design.resolve(parse_values(invocation.parameters)), Target(netlist))
    device = invocation.open()
    measured = device.bench()
    check_floors(design, device.parameters, measured.cycles)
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
                "sides": {
                    name: sides(design.at(values), name) for name in design.operations if name in measured.cycles
                },
                "published": [dataclasses.asdict(entry) for entry in design.published_for(values)],
            }
        )
        return
    where = f"on the {netlist} netlist" if netlist else "in simulation"
    output.say(f"{output.setting(design, values)}: cycles counted {where}; the results equal the model's")
    _show_area_time(design, values, measured.cycles)
    show_cycles(design, values, measured.cycles, _synthesised(design, values, Target.ECP5).get("fmax_mhz"))
    if measured.phases:
        output.say()
        output.table(["phase", "cycles"], measured.phases.items())


def _synthesised(design: Design, values: Values, target: Target) -> metrics.Figures:
    """The figures of an earlier `synth`, if the cache has them."""
    with cache.lookup_only(), suppress(ToolError):
        return synthesise(design, values, target).figures()
    return {}


def _show_area_time(design: Design, values: Values, cycles: Mapping[str, int]) -> None:
    # An undeclared setting may solve a problem of another size than the rivals do.
    if values not in plan.settings(design) or not area_time.does_the_whole_job(design, values):
        return
    contests = [
        (name, ours, rival)
        for name in area_time.operations(design.published)
        if (ours := metrics.value(cycles, name))
        and (rival := area_time.best_rival(design, name, design.is_masked(values)))
    ]
    if not contests:
        return
    area = area_time.equivalent_slices(_synthesised(design, values, Target.XC7))
    if not area:
        output.say("After `pqgates synth` at this setting, bench also compares area × time with the best published.")
        return
    output.say()
    output.table(
        ["area × time", "our slices × cycles", "best published", "its slices × cycles", "published/ours"],
        [
            (
                name,
                f"{area:,} × {ours:,}",
                rival.name,
                f"{rival.area:,} × {rival.cycles:,}",
                area_time.times(rival.ratio(ours, area), rival.is_understated),
            )
            for name, ours, rival in contests
        ],
    )
    output.say("Slices are equivalent slices: LUT/4 + FF/8 + 100·DSP + 200·BRAM36. Above 1×, ours costs less.\n")


def show_cycles(design: Design, values: Values, cycles: Mapping[str, int], ecp5_mhz: float | None = None) -> None:
    """A table of our cycle counts, and one of those that are published for this setting."""
    published, floor = design.published_for(values), design.floor(values)
    # Some papers count several of our commands as one, such as `load_sk+sign`.
    names = metrics.paired([*cycles, *floor, *area_time.operations(published)])
    counts = {name: count for name in names if (count := metrics.value(cycles, name)) is not None}
    output.table(
        ["", "cycles", f"µs at {ecp5_mhz or 0:.0f} MHz (ECP5)", "floor", "where it runs"],
        [
            (
                name,
                count,
                _microseconds(count, ecp5_mhz),
                floor.get(name),
                sides_text(design.at(values), name) if name in design.operations else None,
            )
            for name, count in counts.items()
        ],
    )
    papers = [paper for paper in published if paper.figures.keys() & counts.keys()]
    if not papers:
        return
    output.say()
    output.table(
        ["published", "source", "cycles", "µs at its clock", "published/ours"],
        [
            (
                name,
                f"[{index}]",
                theirs,
                _microseconds(theirs, paper.figures.get("mhz")),
                area_time.times(theirs / ours),
            )
            for name, ours in counts.items()
            for index, paper in enumerate(papers, 1)
            if ours and (theirs := paper.figures.get(name))
        ],
    )
    for index, paper in enumerate(papers, 1):
        output.say(f"[{index}] {paper.source}; {paper.device}")
        if paper.note:
            output.say(f"    {paper.note}")


def _microseconds(cycles: float, mhz: float | None) -> float | None:
    return round(cycles / mhz, 1) if mhz else None
