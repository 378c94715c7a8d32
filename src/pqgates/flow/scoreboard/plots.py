"""The plots of docs/results.md."""

import functools
import itertools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from pqgates.flow import metrics, plot
from pqgates.flow.scoreboard.plan import Kind
from pqgates.flow.scoreboard.rows import Family, Row

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Ratios = dict[str, list[tuple[float, float]]]


def planned(families: Sequence[Family]) -> dict[str, Callable[[], "Figure"]]:
    """By name, a way to draw each plot for which there are figures."""
    plots: dict[str, Callable[[], Figure]] = {}
    if ratios := {family.name: points for family in families if (points := _ratios(family))}:
        plots["overview"] = functools.partial(_overview, ratios)
    for family in families:
        whole = [row for row in family.rows if {Kind.CYCLES, Kind.XC7} <= row.records.keys()]
        by_design = [list(rows) for _, rows in itertools.groupby(whole, lambda row: row.design.name)]
        if panels := [rows for rows in by_design if len(rows) > 1]:
            plots[family.name] = functools.partial(_trade_offs, panels)
    return plots


def _ratios(family: Family) -> list[tuple[float, float]]:
    pairs = (row.headline(paper) for row in family.rows for paper in row.papers)
    return [(cycles.ratio, area.ratio) for cycles, area in pairs if cycles and area and cycles.ratio and area.ratio]


def _overview(ratios: Ratios) -> "Figure":
    drawing = plot.figure(8, 5.2)
    axes = drawing.subplots()
    for (name, points), marker in zip(ratios.items(), itertools.cycle("osD^vP*X<>")):
        axes.plot(*zip(*points, strict=True), marker, label=name, markersize=7, alpha=0.85)
    axes.plot(1, 1, "k+", markersize=14, label="published")
    plot.log_axes(axes)
    (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
    ticks = [0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10]
    axes.set(xticks=ticks, yticks=ticks)
    axes.fill_between([left, 1], bottom, 1, color="green", alpha=0.07, linewidth=0, label="faster and smaller")
    axes.plot([left, right], [1 / left, 1 / right], "k:", linewidth=1, label="equal area × cycles")
    axes.set(xlim=(left, right), ylim=(bottom, top), title="Each setting against its paper")
    axes.set(xlabel="cycles of the longest operation, ours / published")
    axes.set(ylabel="LUTs or slices, ours (Yosys) / published (vendor's tool)")
    drawing.legend(loc="outside right center", fontsize=9, frameon=False)
    return drawing


def _trade_offs(panels: list[list[Row]]) -> "Figure":
    columns = min(len(panels), 2)
    lines = -(-len(panels) // columns)
    drawing = plot.figure(5.6 * columns, 4.4 * lines)
    for index, rows in enumerate(panels, 1):
        design, tool = rows[0].design, rows[0].records[Kind.XC7].tool
        measured = [(row.values, {**row.records[Kind.CYCLES].figures, **row.records[Kind.XC7].figures}) for row in rows]
        cycles = metrics.main_cycles(design, *(row.records[Kind.CYCLES].figures for row in rows))
        plot.trade_off(
            drawing.add_subplot(lines, columns, index), design, measured, cycles, metrics.main_area(design), tool
        )
    return drawing
