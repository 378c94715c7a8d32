# SPDX-License-Identifier: Apache-2.0
"""The names of figures, and how ours are set beside published ones."""

from collections.abc import Iterable, Mapping, Sequence

from pqgates.design import Design
from pqgates.options import Values

Figures = Mapping[str, float]

LABELS = {
    "lut": "LUT",
    "ff": "FF",
    "dsp": "DSP",
    "bram36": "BRAM36",
    "slices": "slices",
    "logic_ns": "logic ns",
    "mhz": "MHz",
    "alms": "ALMs",
    "fmax_mhz": "Fmax, MHz",
    "lut4": "LUT4",
    "bram18": "block RAMs",
    "logic_cells": "logic cells",
    "bram4": "block RAMs",
    "gate_equivalents": "gate equivalents",
    "ram_bits": "RAM bits",
    "area_um2": "µm²",
    "power_mw": "mW",
    "uw_per_mhz": "µW/MHz",
}
"""Figures other than cycles."""


def label(metric: str) -> str:
    """A metric's name for people."""
    return LABELS.get(metric, metric)


def value(figures: Figures, metric: str) -> float | None:
    """One figure, or a sum such as `load_sk+sign`; None if it is not among these."""
    if metric in figures:
        return figures[metric]
    parts = metric.split("+")
    return sum(figures[part] for part in parts) if all(part in figures for part in parts) else None


def paired(names: Iterable[str]) -> list[str]:
    """Each name once and in order, except that a mean over attempts follows its count of one attempt."""
    distinct = list(dict.fromkeys(names))
    place = {name: index for index, name in enumerate(distinct)}
    return sorted(distinct, key=lambda name: (place.get(name.removesuffix("_mean"), place[name]), len(name)))


def main_cycles(design: Design, cycles: Figures, *others: Figures) -> str:
    """The count that stands for a design: the longest with a published figure, or else with a floor, or else of all.

    It is one that the `others` have too, because a parameter can remove an operation.
    """
    published = [metric for paper in design.published for metric in paper.figures]
    work = [metric for metric in cycles if "load" not in metric]
    for names in (published, design.floor(design.resolve()), work, cycles):
        counts = [metric for metric in names if metric != "per_megabyte"]  # a rate, and no operation
        if known := [metric for metric in counts if all(value(each, metric) for each in (cycles, *others))]:
            return max(known, key=lambda metric: value(cycles, metric) or 0)
    return next(iter(cycles))


def main_area(design: Design) -> str:
    """LUTs, unless the design's papers count only slices."""
    published = {metric for paper in design.published for metric in paper.figures}
    return "slices" if "slices" in published and "lut" not in published else "lut"


def varying(settings: Sequence[Values]) -> list[str]:
    """The parameters that tell these settings apart."""
    return [name for name in settings[0] if len({values[name] for values in settings}) > 1]


def assignments(values: Values, names: Iterable[str]) -> str:
    """Such as `LANES=8 USE_DSP=0`."""
    return " ".join(f"{name}={values[name]}" for name in names)


def pareto(points: Iterable[tuple[float, float]]) -> list[tuple[float, float]]:
    """The points that no other matches in one coordinate and beats in the other, from the left."""
    front: list[tuple[float, float]] = []
    for point in sorted(points):
        if not front or point[1] < front[-1][1]:
            front.append(point)
    return front
