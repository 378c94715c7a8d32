# SPDX-License-Identifier: Apache-2.0
"""A sweep of one design or several. Several get a subfolder each, and one table and one plot together."""

import functools
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from pqgates.design import Design
from pqgates.errors import InputError
from pqgates.flow import metrics, plot
from pqgates.flow.sweep.point import Point
from pqgates.flow.sweep.runners import Runner
from pqgates.flow.sweep.study import Folder, Sweep
from pqgates.flow.target import Target

Lists = Mapping[str, Sequence[int]]


def _shares(designs: Sequence[Design], values: Lists) -> list[Lists]:
    """For each design, the values that it has. One that no design has is refused."""
    legal = [{parameter.name: parameter.legal for parameter in design.parameters} for design in designs]
    for name, choices in values.items():
        for value in choices:
            if not any(value in each.get(name, ()) for each in legal):
                raise InputError(f"{name}={value} is legal for none of {', '.join(each.name for each in designs)}")
    lists = [{name: [v for v in values[name] if v in each[name]] for name in values if name in each} for each in legal]
    for design, own in zip(designs, lists, strict=True):
        if empty := [name for name, choices in own.items() if not choices]:
            raise InputError(f"none of the values of {empty[0]} is legal for {design.name}")
    return [*lists]


class Comparison:
    """Each design over those of the values that it has."""

    def __init__(
        self,
        designs: Sequence[Design],
        values: Lists,
        folder: Path,
        target: Target = Target.XC7,
        liberty: tuple[str, ...] = (),
        cycles: str | None = None,
        force: bool = False,
    ) -> None:
        self._files = Folder(folder, force)
        designs = list({design.name: design for design in designs}.values())
        if not designs:
            raise InputError("a sweep needs a design")
        self.folder, self._cycles, several = folder, cycles, len(designs) > 1
        self.sweeps = [
            Sweep(design, own, folder / design.name if several else folder, target, liberty, cycles, force)
            for design, own in zip(designs, _shares(designs, values) if several else [values], strict=True)
        ]
        areas = {sweep.area for sweep in self.sweeps}
        self.area = areas.pop() if len(areas) == 1 else "lut"

    @property
    def cycles(self) -> str | None:
        """The count that the plot uses: one that every design has."""
        counts = [point.cycles for sweep in self.sweeps for point in sweep.points if point.cycles]
        if self._cycles or not counts:
            return self._cycles
        name = metrics.main_cycles(self.sweeps[0].design, *counts)
        if not all(metrics.value(each, name) for each in counts):
            raise InputError(f"these designs have no count in common; each has its own results in {self.folder}")
        return name

    def run(self, runner: Runner, announce: Callable[[Sweep, Point], None] = lambda sweep, point: None) -> None:
        """Measure what the folders do not hold yet."""
        if len(self.sweeps) > 1:
            self._claim_folders()
        for sweep in self.sweeps:
            sweep.run(runner, functools.partial(announce, sweep))
        if len(self.sweeps) > 1:
            report = self.report()
            self._files.save(report, report["designs"])
            self._plot()

    def _claim_folders(self) -> None:
        """Refuse any folder before the first design is measured. The designs may differ from an earlier run's."""
        target = self.sweeps[0].target

        def read(report: Any) -> None:
            if "designs" not in report or report["target"] != target:
                raise ValueError

        self._files.claim(f"a sweep of several designs for {target}", read)
        for sweep in self.sweeps:
            sweep.earlier()

    def report(self) -> dict[str, Any]:
        """What sweep.json holds."""
        reports = [sweep.report() for sweep in self.sweeps]
        if len(reports) == 1:
            return reports[0]
        axes = {"cycles": self.cycles, "area": self.area}
        complete = all(report["complete"] for report in reports)
        return {"target": reports[0]["target"], "axes": axes, "complete": complete, "designs": reports}

    def _plot(self) -> None:
        good = [(sweep.design, [point for point in sweep.points if not point.error]) for sweep in self.sweeps]
        series = [(design, [(each.parameters, each.figures) for each in points]) for design, points in good if points]
        if series:
            drawing = plot.figure(8, 5.5)
            tool = next(point.tool for _, points in good for point in points)
            plot.side_by_side(
                drawing.subplots(), series, self.cycles or "", self.area, f"{tool}, {self.sweeps[0].target}"
            )
            self._files.save_plot(plot.encode(drawing, "png"))
