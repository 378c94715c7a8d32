# SPDX-License-Identifier: Apache-2.0
"""A sweep over parameter values, and the folder that holds its results."""

import contextlib
import csv
import dataclasses
import io
import itertools
import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from pqgates import progress
from pqgates.design import Design
from pqgates.errors import InputError, ToolError
from pqgates.flow import metrics, plot
from pqgates.flow.sweep.point import Job, Point
from pqgates.flow.sweep.runners import Runner
from pqgates.flow.target import Target
from pqgates.formats.files import write_files
from pqgates.options import Values

_Earlier = TypeVar("_Earlier")


def _key(values: Values) -> str:
    return repr(sorted(values.items()))


def _as_text(cell: object) -> object:
    """Keeps a spreadsheet from running text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def csv_table(reports: Sequence[Mapping[str, Any]]) -> bytes:
    """A row for each point of these reports."""
    rows = [
        {
            "design": report["design"],
            **row["parameters"],
            **{f"cycles_{name}": count for name, count in row["cycles"].items()},
            **row["area"],
            **{name: row[name] for name in ("pareto", "tool", "error")},
        }
        for report in reports
        for row in report["points"]
    ]
    table = io.StringIO()
    writer = csv.DictWriter(table, list({name: None for row in sorted(rows, key=len, reverse=True) for name in row}))
    writer.writeheader()
    writer.writerows({name: _as_text(cell) for name, cell in row.items()} for row in rows)
    return table.getvalue().encode()


class Folder:
    """Where a sweep keeps its three files. Without `force`, it replaces them only if they are an earlier run's."""

    def __init__(self, path: Path, force: bool) -> None:
        self.path, self._replace = path, force

    def claim(self, what: str, read: Callable[[Any], _Earlier]) -> _Earlier | None:
        """What `read` makes of an earlier sweep.json. It raises an error of lookup, type or value for another's."""
        try:
            earlier = read(json.loads((self.path / "sweep.json").read_bytes()))
        except (FileNotFoundError, LookupError, TypeError, ValueError, AttributeError):
            files = [self.path / f"sweep.{kind}" for kind in ("json", "csv", "png")]
            if not self._replace and (taken := next(filter(Path.exists, files), None)):
                advice = "choose another folder, or add --force to replace it"
                raise InputError(f"{taken} is not the file of {what}; {advice}") from None
            return None
        except OSError as error:
            raise InputError(f"cannot read {error.filename}: {error.strerror}") from error
        self._replace = True
        return earlier

    def save(self, report: Mapping[str, Any], sweeps: Sequence[Mapping[str, Any]]) -> None:
        """Write the tables, and remove the plot, which would show an earlier sweep."""
        text = json.dumps(report, indent=2).encode() + b"\n"
        write_files({self.path / "sweep.json": text, self.path / "sweep.csv": csv_table(sweeps)}, replace=self._replace)
        if self._replace:
            (self.path / "sweep.png").unlink(missing_ok=True)
        self._replace = True

    def save_plot(self, png: bytes) -> None:
        """Write the plot, after `save`."""
        write_files({self.path / "sweep.png": png}, replace=self._replace)


class Sweep:
    """Every combination of the given values; the other parameters keep their defaults."""

    def __init__(
        self,
        design: Design,
        values: Mapping[str, Sequence[int]],
        folder: Path,
        target: Target = Target.XC7,
        liberty: tuple[str, ...] = (),
        cycles: str | None = None,
        force: bool = False,
    ) -> None:
        self._files = Folder(folder, force)
        self.design, self.folder, self.target, self._cycles = design, folder, target, cycles
        # A value that is never legal is refused now. A combination that the design rejects is a failed point.
        each_alone = dataclasses.replace(design, check=lambda values: None)
        combinations = itertools.product(*(dict.fromkeys(choices) for choices in values.values()))
        settings = [each_alone.resolve(dict(zip(values, chosen, strict=True))) for chosen in combinations]
        self.jobs = [Job(design.name, setting, target, liberty) for setting in settings]
        areas = {
            Target.XC7: metrics.main_area(design),
            Target.ECP5: "lut4",
            Target.ICE40: "logic_cells",
            Target.ASIC: "gate_equivalents",
        }
        self.area = "area_um2" if liberty else areas[target]
        self.swept = list(values)
        self.reused = 0
        self._points: dict[str, Point] = {}

    @property
    def points(self) -> list[Point]:
        """The finished points, in the order of the values."""
        return [self._points[_key(job.parameters)] for job in self.jobs if _key(job.parameters) in self._points]

    @property
    def cycles(self) -> str | None:
        """The count that the plot and the Pareto front use, once a point has one."""
        counts = [point.cycles for point in self.points if point.cycles]
        return self._cycles or (metrics.main_cycles(self.design, *counts) if counts else None)

    def run(self, runner: Runner, announce: Callable[[Point], None] = lambda point: None) -> None:
        """Measure what the folder does not hold yet, saving after every point."""
        earlier, expected = self.earlier(), {}
        for job in self.jobs:
            key = _key(job.parameters)
            try:
                self.design.check(job.parameters)
            except InputError as error:
                self._points[key] = Point(job.parameters).fail(error)
                announce(self._points[key])
                continue
            fingerprint = job.fingerprint()
            if key in earlier and earlier[key].fingerprint == fingerprint and not earlier[key].error:
                self._points[key] = earlier[key]
                self.reused += 1
            else:
                expected[key] = fingerprint
        self._save()

        if jobs := [job for job in self.jobs if _key(job.parameters) in expected]:
            title = f"Sweeping {self.design.name}"
            with progress.job(title, len(self.jobs)) as update, contextlib.closing(runner(jobs)) as finished:
                update(len(self._points))
                for point in finished:
                    key = _key(point.parameters)
                    if not point.error and point.fingerprint != expected[key]:
                        point = Point(point.parameters).fail(ToolError("its worker has other RTL, code or tools"))
                    self._points[key] = point
                    self._save()
                    update(len(self._points))
                    announce(point)
        self._plot()

    def earlier(self) -> dict[str, Point]:
        """The points that the folder holds. Raises InputError if it holds something else under a sweep's names."""

        def read(report: Any) -> dict[str, Point]:
            if (report["design"], report["target"]) != (self.design.name, self.target):
                raise ValueError
            rows = report["points"]
            points = [Point(**{name: cell for name, cell in row.items() if name != "pareto"}) for row in rows]
            return {_key(point.parameters): point for point in points}

        return self._files.claim(f"a sweep of {self.design.name} for {self.target}", read) or {}

    def _place(self, point: Point) -> tuple[float, float] | None:
        cycles = metrics.value(point.cycles, self.cycles or "")
        return None if point.error or cycles is None else (cycles, point.area[self.area])

    def report(self) -> dict[str, Any]:
        """What sweep.json holds."""
        front = metrics.pareto(place for point in self.points if (place := self._place(point)))
        return {
            "design": self.design.name,
            "target": self.target,
            "axes": {"cycles": self.cycles, "area": self.area},
            "complete": len(self._points) == len(self.jobs),
            "points": [{**dataclasses.asdict(point), "pareto": self._place(point) in front} for point in self.points],
            "published": [dataclasses.asdict(paper) for paper in self.design.published],
        }

    def _save(self) -> None:
        report = self.report()
        self._files.save(report, [report])

    def _plot(self) -> None:
        if good := [point for point in self.points if not point.error]:
            if not any(map(self._place, good)):
                names = ", ".join(good[0].cycles)
                raise InputError(f"{self.design.name} has no count named {self.cycles}; it has {names}")
            drawing = plot.figure(7, 5)
            measured = [(point.parameters, point.figures) for point in good]
            tool = f"{good[0].tool}, {self.target}"
            plot.trade_off(drawing.subplots(), self.design, measured, self.cycles or "", self.area, tool)
            self._files.save_plot(plot.encode(drawing, "png"))
