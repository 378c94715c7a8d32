# SPDX-License-Identifier: Apache-2.0
"""`pqgates sweep`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from pqgates.cli import output
from pqgates.cli.options import AsJson, parse_value_lists
from pqgates.cli.synth import Liberty, TargetOption
from pqgates.errors import InputError
from pqgates.flow import metrics
from pqgates.flow.sweep import runners
from pqgates.flow.sweep.comparison import Comparison
from pqgates.flow.sweep.point import Point
from pqgates.flow.sweep.study import Sweep
from pqgates.flow.synthesis import library
from pqgates.flow.target import Target
from pqgates.schemes import find

_DEFAULT_JOBS = min(os.cpu_count() or 1, 4)  # a large synthesis takes gigabytes


def sweep(
    names: Annotated[
        list[str], typer.Argument(metavar="DESIGN...", help="Names from `pqgates list`.", show_default=False)
    ],
    assignments: Annotated[
        list[str] | None,
        typer.Option("-P", "--parameter", metavar="NAME=V1,V2,...", help="Values to try; several -P are combined."),
    ] = None,
    target: TargetOption = Target.XC7,
    liberty: Liberty = None,
    folder: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="DIR", help="For sweep.csv, .json and .png.  [default: sweep-DESIGN]"),
    ] = None,
    cycles: Annotated[
        str | None, typer.Option(metavar="NAME", help="The count to plot, such as verify or load_pk+verify.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option("-j", "--jobs", metavar="N", min=1, help="Local processes.  [default: cores, up to 4]")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on the workers of this Dask scheduler.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace files that are not this sweep's own.")] = False,
    as_json: AsJson = False,
) -> None:
    """Check, count and synthesise designs over parameter values, and plot area against cycles.

    Run it again after an interruption: finished points are reused, and failed ones are tried again.
    """
    designs, values = [find(name) for name in names], parse_value_lists(assignments)
    if len(designs) == 1 and not values:
        raise InputError("give the values to try, as in -P LANES=4,8, or several designs")
    if scheduler is not None and jobs:
        raise InputError("--jobs is for local processes; a cluster's workers set their own number")
    runner = runners.on_processes(jobs or _DEFAULT_JOBS) if scheduler is None else runners.on_cluster(scheduler)
    folder = folder or Path(f"sweep-{'+'.join(names)}")
    comparison = Comparison(designs, values, folder, target, library(target, liberty), cycles, force)
    studies = comparison.sweeps

    def announce(study: Sweep, point: Point) -> None:
        outcome = f"failed: {point.error}" if point.error else "done"
        count = f"{study.design.name} " * (len(studies) > 1) + f"{len(study.points)}/{len(study.jobs)}"
        output.note(f"[{count}] {metrics.assignments(point.parameters, study.swept)} {outcome}")

    comparison.run(runner, announce)
    for study in (study for study in studies if study.reused):
        output.note(f"reused {study.reused} of {len(study.jobs)} points from {study.folder / 'sweep.json'}")
    report = {**comparison.report(), "folder": str(folder), "reused": sum(study.reused for study in studies)}
    if not as_json:
        for study in studies:
            if len(studies) > 1:
                output.say(study.design.name)
            _show(study)
        output.say(f"Results are in {folder}")
    points = [point for study in studies for point in study.points]
    if failed := [point for point in points if point.error]:
        error = output.Failed(f"{len(failed)} of {len(points)} points failed; first: {failed[0].error}", report)
        error.exit_status = max(point.exit_status for point in failed)
        raise error
    if as_json:
        output.emit_json(report)


def _show(study: Sweep) -> None:
    areas = list({name: None for point in study.points for name in point.area})
    rows = [
        [
            *(point.parameters[name] for name in study.swept),
            metrics.value(point.cycles, study.cycles or ""),
            *(point.area.get(name) for name in areas),
            "failed" if point.error else "Pareto front" if row["pareto"] else None,
        ]
        for point, row in zip(study.points, study.report()["points"], strict=True)
    ]
    output.table([*study.swept, f"cycles of {study.cycles}", *areas, ""], rows)
