# SPDX-License-Identifier: Apache-2.0
"""The results arranged for reading: by family and setting, each beside its published figures."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pqgates.claims import Published
from pqgates.design import Design
from pqgates.flow import area_time, metrics
from pqgates.flow.scoreboard import plan
from pqgates.flow.scoreboard.plan import Kind
from pqgates.flow.scoreboard.results import Key, Record, Results
from pqgates.options import Values


@dataclass(frozen=True)
class Row:
    """A setting of a design, with what has been measured of it."""

    design: Design
    values: Values
    name: str
    """The design's name, with the parameters that tell its settings apart."""
    records: dict[Kind, Record]

    @property
    def is_default(self) -> bool:
        """Whether users get it without any -P."""
        return self.values == self.design.resolve()

    @property
    def short_name(self) -> str:
        """The design's name, with the parameters that are not at their defaults."""
        changed = [name for name, value in self.design.resolve().items() if self.values[name] != value]
        return f"{self.design.name} {metrics.assignments(self.values, changed)}".strip()

    @property
    def area(self) -> int | None:
        """In equivalent slices, if it was synthesised."""
        return area_time.equivalent_slices(self.records[Kind.XC7].figures) if Kind.XC7 in self.records else None

    @property
    def papers(self) -> list[Published]:
        """The FPGA figures that correspond to it."""
        return [paper for paper in self.design.published_for(self.values) if "area_um2" not in paper.figures]

    def value(self, kind: Kind, metric: str) -> float | None:
        """A figure, if it was measured."""
        return metrics.value(self.records[kind].figures, metric) if kind in self.records else None

    def is_stale(self, kind: Kind) -> bool:
        """Whether the RTL has changed since this was measured."""
        return kind in self.records and self.records[kind].stale


@dataclass(frozen=True)
class Family:
    """The parameter sets of one core or kernel."""

    name: str
    rows: list[Row]

    @property
    def papers(self) -> list[Published]:
        """The FPGA figures of all its settings."""
        return [paper for row in self.rows for paper in row.papers]

    def by_design(self) -> list[list[Row]]:
        """The settings of each parameter set."""
        return [list(rows) for _, rows in itertools.groupby(self.rows, lambda row: row.design.name)]


def _rows(design: Design, results: Results) -> Iterable[Row]:
    settings = plan.settings(design)
    for values in settings:
        name = f"{design.name} {metrics.assignments(values, metrics.varying(settings))}".strip()
        keys = {kind: Key.of(design.name, values, kind) for kind in Kind}
        yield Row(design, values, name, {kind: results[key] for kind, key in keys.items() if key in results})


def families(designs: Sequence[Design], results: Results) -> list[Family]:
    """Every setting of these designs, the standards first."""
    groups: dict[tuple[str, str], list[Design]] = {}
    for design in designs:
        if not design.files:
            groups.setdefault((design.page, design.family), []).append(design)
    ordered = sorted(groups.values(), key=lambda group: min(design.rank for design in group))
    return [Family(group[0].family, [row for design in group for row in _rows(design, results)]) for group in ordered]
