"""`pqgates sweep`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from pqgates.cli import output
from pqgates.cli.options import AsJson, DesignName, parse_value_lists
from pqgates.cli.synth import Liberty, TargetOption
from pqgates.errors import InputError
from pqgates.flow import metrics
from pqgates.flow.sweep import runners
from pqgates.flow.sweep.point import Point
from pqgates.flow.sweep.study import Sweep
from pqgates.flow.synthesis import Target, library
from pqgates.schemes import find

_DEFAULT_JOBS = min(os.cpu_count() or 1, 4)  # a large synthesis takes gigabytes


def sweep(
    name: DesignName,
    assignments: Annotated[
        list[str],
        typer.Option("-P", "--parameter", metavar="NAME=V1,V2,...", help="Values to try; several -P are combined."),
    ],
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
    as_json: AsJson = False,
) -> None:
    """Check, count and synthesise a design over parameter values, and plot area against cycles.

    Run it again after an interruption: finished points are reused, and failed ones are tried again.
    """
    design = find(name)
    values = parse_value_lists(assignments)
    if scheduler is not None and jobs:
        raise InputError("--jobs is for local processes; a cluster's workers set their own number")
    runner = runners.on_processes(jobs or _DEFAULT_JOBS) if scheduler is None else runners.on_cluster(scheduler)
    folder = folder or Path(f"sweep-{design.name}")
    study = Sweep(design, values, folder, target, library(target, liberty), cycles)

    def announce(point: Point) -> None:
        outcome = f"failed: {point.error}" if point.error else "done"
        count = f"{len(study.points)}/{len(study.jobs)}"
        output.note(f"[{count}] {metrics.assignments(point.parameters, values)} {outcome}")

    study.run(runner, announce)
    if study.reused:
        output.note(f"reused {study.reused} of {len(study.jobs)} points from {folder / 'sweep.json'}")
    report = {**study.report(), "folder": str(folder), "reused": study.reused}
    if not as_json:
        areas = list({name: None for point in study.points for name in point.area})
        rows = [
            [
                *(point.parameters[name] for name in values),
                metrics.value(point.cycles, study.cycles or ""),
                *(point.area.get(name) for name in areas),
                "failed" if point.error else "Pareto front" if row["pareto"] else None,
            ]
            for point, row in zip(study.points, report["points"], strict=True)
        ]
        output.table([*values, f"cycles of {study.cycles}", *areas, ""], rows)
        output.say(f"Results are in {folder}")
    if failed := [point for point in study.points if point.error]:
        error = output.Failed(f"{len(failed)} of {len(study.jobs)} points failed; first: {failed[0].error}", report)
        error.exit_status = max(point.exit_status for point in failed)
        raise error
    if as_json:
        output.emit_json(report)
