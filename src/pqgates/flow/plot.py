# SPDX-License-Identifier: Apache-2.0
"""Plots of area against cycles, shared by sweeps and the scoreboard."""

import io
import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pqgates.design import Design
from pqgates.flow import metrics, yosys
from pqgates.flow.metrics import Figures
from pqgates.options import Values

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

OURS, THEIRS = "#0072B2", "#D55E00"
_COLOURS = (OURS, THEIRS, "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
_SIDES = ((-1, -1), (1, 1), (1, -1), (-1, 1), (0, 1), (0, -1), (1, 0), (-1, 0))

Place = tuple[float, float]
Measured = Sequence[tuple[Values, Figures]]


def figure(width: float, height: float) -> "Figure":
    """An empty figure of this many inches."""
    yosys.package_version("matplotlib", "synth")
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")


def encode(drawing: "Figure", kind: str) -> bytes:
    """The bytes of a `png` or `svg` file, which are the same for the same drawing."""
    import matplotlib

    file = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "pqgates", "svg.fonttype": "none"}):
        drawing.savefig(file, format=kind, dpi=130, metadata={"Date": None} if kind == "svg" else None)
    return file.getvalue()


def log_axes(axes: "Axes") -> None:
    """Make both axes logarithmic, with plain numbers. Call it after drawing."""
    from matplotlib.ticker import EngFormatter, LogLocator, MaxNLocator, NullLocator

    axes.set(xscale="log", yscale="log")
    axes.margins(0.16, 0.12)
    thousands = EngFormatter(sep="")
    for axis in (axes.xaxis, axes.yaxis):
        low, high = axis.get_view_interval()
        steps = (1,) if high > 300 * low else (1, 2, 5) if high > 20 * low else (1, 1.5, 2, 3, 5, 7)
        axis.set_major_locator(LogLocator(subs=steps) if high > 3 * low else MaxNLocator(5))
        axis.set_major_formatter(lambda number, _: thousands(number) if number >= 1 else f"{number:g}")
        axis.set_minor_locator(NullLocator())
    axes.grid(alpha=0.25)


def _annotate(axes: "Axes", labels: Sequence[tuple[Place, str, str]]) -> None:
    """Put each text, in its colour, where it covers least of the points and the other texts. Call it last."""
    from matplotlib.transforms import Bbox

    axes.figure.draw_without_rendering()  # type: ignore[union-attr]
    taken = [Bbox([axes.transData.transform(place)] * 2).padded(4) for place, _, _ in labels]
    for place, text, colour in labels:
        label = axes.annotate(text, place, (0, 0), textcoords="offset points", size=8, color=colour, in_layout=False)
        trials = []
        for distance, (x, y) in itertools.product((5, 14), _SIDES):
            style = {"position": (x * distance, y * distance), "ha": ("center", "left", "right")[x]}
            style["va"] = ("center", "bottom", "top")[y]
            label.update(style)
            box = label.get_window_extent()
            trials.append((box.count_overlaps(taken) + 2 - axes.bbox.count_contains(box.get_points()), style, box))
        _, style, box = min(trials, key=lambda trial: trial[0])
        label.update(style)
        taken.append(box)


def _place(figures: Figures, cycles: str, area: str) -> Place | None:
    x, y = metrics.value(figures, cycles), metrics.value(figures, area)
    return (x, y) if x and y else None


def side_by_side(axes: "Axes", series: Sequence[tuple[Design, Measured]], cycles: str, area: str, tool: str) -> None:
    """Draw several designs, each in its colour, with a line through its Pareto front and its published points."""
    labels = []
    styles = zip(itertools.cycle(_COLOURS), itertools.cycle("osD^v"))
    for (design, measured), (colour, marker) in zip(series, styles, strict=False):
        names = metrics.varying([values for values, _ in measured])
        texts: dict[Place, list[str]] = {}
        for values, figures in measured:
            if place := _place(figures, cycles, area):
                texts.setdefault(place, []).append(", ".join(str(values[each]) for each in names))
        legend = f"{design.name} by {', '.join(names)}" if names else design.name
        axes.plot(*zip(*metrics.pareto(texts), strict=True), f"{marker}-", color=colour, label=legend)
        axes.plot(*zip(*texts, strict=True), marker, color=colour, markerfacecolor="none")
        labels += [(place, " / ".join(each), colour) for place, each in texts.items()]
        if points := [point for paper in design.published if (point := _place(paper.figures, cycles, area))]:
            axes.plot(*zip(*points, strict=True), "x", color=colour, label=f"{design.name}, published")
    axes.set(xlabel=f"cycles of {cycles}", ylabel=metrics.label(area))
    axes.set_title(tool, size=11)
    log_axes(axes)
    axes.legend(fontsize=8, loc="upper center", bbox_to_anchor=(0.5, -0.12), ncols=3, frameon=False)
    _annotate(axes, labels)


def trade_off(axes: "Axes", design: Design, measured: Measured, cycles: str, area: str, tool: str) -> None:
    """Draw the measured settings, their Pareto front, and every published point that has both figures."""
    ours = [(values, point) for values, figures in measured if (point := _place(figures, cycles, area))]
    # A published point may be the comparison for several of our settings; the first is its own.
    first = {point: paper for paper in reversed(design.published) if (point := _place(paper.figures, cycles, area))}
    papers = [(paper, point) for point, paper in first.items()]
    names = metrics.varying([values for values, _ in ours] + [design.resolve(paper.parameters) for paper, _ in papers])

    def text(values: Values) -> str:
        return ", ".join(str(design.resolve(values)[name]) for name in names)

    labels: dict[tuple[float, float], list[str]] = {}
    for values, point in ours:
        labels.setdefault(point, []).append(text(values))
    texts = [(point, " / ".join(each), OURS) for point, each in labels.items()]
    texts += [(point, text(paper.parameters), THEIRS) for paper, point in papers if len(papers) > 1]

    front = metrics.pareto(labels)
    axes.plot(*zip(*front, strict=True), "o-", color=OURS, label=f"Pareto front ({tool})")
    if beaten := [point for point in labels if point not in front]:
        axes.plot(*zip(*beaten, strict=True), "o", color=OURS, markerfacecolor="white", label="other settings")
    sources = dict.fromkeys(f"published ({paper.tool}, {paper.device})" for paper, _ in papers)
    for source, marker in zip(sources, "s^Dv<>P*", strict=False):
        points = [point for paper, point in papers if source == f"published ({paper.tool}, {paper.device})"]
        axes.plot(*zip(*points, strict=True), marker, color=THEIRS, label=source)
    axes.set(xlabel=f"cycles of {cycles}", ylabel=metrics.label(area))
    axes.set_title(f"{design.name} by {', '.join(names)}" if names else design.name, size=11)
    log_axes(axes)
    axes.legend(fontsize=7.5, loc="upper center", bbox_to_anchor=(0.5, -0.17), ncols=2, frameon=False)
    _annotate(axes, texts)
