# SPDX-License-Identifier: Apache-2.0
"""A source's own table, with our figures at the same settings beside it."""

from collections.abc import Iterator
from dataclasses import dataclass

from pqgates.claims import Published
from pqgates.design import Design
from pqgates.errors import Unsupported
from pqgates.flow import area_time, cycles, metrics
from pqgates.flow.synthesis import synthesise
from pqgates.flow.target import Target


@dataclass(frozen=True)
class Pair:
    """One row of a source's table, and ours."""

    design: str
    parameters: dict[str, int]
    paper: Published
    figures: dict[str, tuple[float, float]]
    """Theirs and ours, for each figure that both have. `ens*sign` is equivalent slices times the cycles of `sign`."""


def _pair(design: Design, paper: Published, with_area: bool) -> Pair:
    values = design.resolve(paper.parameters)
    ours: dict[str, float] = {**cycles.cached(design, values)}
    their_area = area_time.equivalent_slices(paper.figures)
    if with_area and their_area:
        ours |= synthesise(design, values, Target.XC7).figures()
    measured = {name: metrics.value(ours, name) for name in paper.figures}
    figures = {name: (paper.figures[name], figure) for name, figure in measured.items() if figure is not None}
    if their_area and (our_area := area_time.equivalent_slices(ours)):
        counts = [name for name in area_time.operations([paper]) if name in figures]
        figures |= {f"ens*{name}": (their_area * figures[name][0], our_area * figures[name][1]) for name in counts}
    return Pair(design.name, values, paper, figures)


def beside(design: Design, *, with_area: bool = True) -> Iterator[Pair]:
    """Measure each setting that has published figures. An ASIC's area is of another process, and is left out."""
    if not design.published:
        raise Unsupported(f"no published figures are recorded for {design.name}; `bench` and `synth` give ours")
    return (_pair(design, paper, with_area) for paper in design.published)
