"""Plots of area against cycles, shared by sweeps and the scoreboard."""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pqgates.design import Design, Values
from pqgates.flow import metrics, yosys
from pqgates.flow.metrics import Figures

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

OURS, THEIRS = "#0072B2", "#D55E00"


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


def trade_off(
    axes: "Axes", design: Design, measured: Sequence[tuple[Values, Figures]], cycles: str, area: str, tool: str
) -> None:
    """Draw the measured settings, their Pareto front, and every published point that has both figures."""

    def place(figures: Figures) -> tuple[float, float] | None:
        x, y = metrics.value(figures, cycles), metrics.value(figures, area)
        return (x, y) if x and y else None

    ours = [(values, point) for values, figures in measured if (point := place(figures))]
    # A published point may be the comparison for several of our settings; the first is its own.
    first = {point: paper for paper in reversed(design.published) if (point := place(paper.figures))}
    papers = [(paper, point) for point, paper in first.items()]
    names = metrics.varying([values for values, _ in ours] + [design.resolve(paper.parameters) for paper, _ in papers])

    def text(values: Values) -> str:
        return ", ".join(str(design.resolve(values)[name]) for name in names)

    labels: dict[tuple[float, float], list[str]] = {}
    for values, point in ours:
        labels.setdefault(point, []).append(text(values))
    for point, texts in labels.items():
        joined = " / ".join(texts)
        axes.annotate(joined, point, (-4, -4), textcoords="offset points", ha="right", va="top", size=8, color=OURS)
    for paper, point in papers if len(papers) > 1 else []:
        axes.annotate(text(paper.parameters), point, (4, 4), textcoords="offset points", size=8, color=THEIRS)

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
