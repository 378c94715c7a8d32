"""The results arranged for reading: by family and setting, each beside its published figures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pqgates.design import Design, Published, Values
from pqgates.flow import metrics
from pqgates.flow.scoreboard import plan
from pqgates.flow.scoreboard.plan import Kind
from pqgates.flow.scoreboard.results import Key, Record, Results

_AREA = ("lut", "slices", "ff", "dsp", "bram36")


@dataclass(frozen=True)
class Comparison:
    """One published figure and ours, if we have it. Less is better."""

    metric: str
    ours: float | None
    theirs: float
    stale: bool

    @property
    def is_cycles(self) -> bool:
        """Whether it counts cycles, and not area."""
        return self.metric not in _AREA

    @property
    def ratio(self) -> float | None:
        """Ours over theirs."""
        return self.ours / self.theirs if self.ours is not None and self.theirs else None

    @property
    def verdict(self) -> str:
        """From our side."""
        if self.ours is None:
            return "not measured"
        return "win" if self.ours < self.theirs else "tie" if self.ours == self.theirs else "loss"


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
    def papers(self) -> list[Published]:
        """The FPGA figures that correspond to it."""
        return [paper for paper in self.design.published_for(self.values) if "area_um2" not in paper.figures]

    def value(self, kind: Kind, metric: str) -> float | None:
        """A figure, if it was measured."""
        return metrics.value(self.records[kind].figures, metric) if kind in self.records else None

    def is_stale(self, kind: Kind) -> bool:
        """Whether the RTL has changed since this was measured."""
        return kind in self.records and self.records[kind].stale

    def compare(self, paper: Published) -> list[Comparison]:
        """Those of the paper's figures that we measure too. Its clock is not one of them."""
        kinds = {metric: Kind.CYCLES for metric in paper.figures if metric not in metrics.LABELS}
        kinds |= {metric: Kind.XC7 for metric in _AREA if metric in paper.figures}
        return [
            Comparison(metric, self.value(kind, metric), paper.figures[metric], self.is_stale(kind))
            for metric, kind in kinds.items()
        ]

    def headline(self, paper: Published) -> tuple[Comparison | None, Comparison | None]:
        """The paper's longest operation, and its LUTs or else its slices."""
        compared = self.compare(paper)
        cycles = max((each for each in compared if each.is_cycles), key=lambda each: each.theirs, default=None)
        return cycles, next((each for each in compared if each.metric in ("lut", "slices")), None)


@dataclass(frozen=True)
class Family:
    """The parameter sets of one core or kernel."""

    name: str
    page: str
    rows: list[Row]


def _rows(design: Design, results: Results) -> Iterable[Row]:
    settings = plan.settings(design)
    for values in settings:
        name = f"{design.name} {metrics.assignments(values, metrics.varying(settings))}".strip()
        keys = {kind: Key.of(design.name, values, kind) for kind in Kind}
        yield Row(design, values, name, {kind: results[key] for kind, key in keys.items() if key in results})


def families(designs: Sequence[Design], results: Results) -> list[Family]:
    """Every setting of these designs, page by page."""
    groups: dict[tuple[str, str], list[Design]] = {}
    for design in sorted(
        (design for design in designs if not design.files), key=lambda design: (design.page, design.kind)
    ):
        groups.setdefault((design.page, design.family), []).append(design)
    return [
        Family(name, page, [row for design in group for row in _rows(design, results)])
        for (page, name), group in groups.items()
    ]
