# SPDX-License-Identifier: Apache-2.0
"""The plots of docs/results.md."""

import functools
import itertools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from pqgates.flow import metrics, plot
from pqgates.flow.scoreboard import matches
from pqgates.flow.scoreboard.matches import Match
from pqgates.flow.scoreboard.plan import Kind
from pqgates.flow.scoreboard.rows import Family, Row

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def planned(families: Sequence[Family]) -> dict[str, Callable[[], "Figure"]]:
    """By name, a way to draw each plot for which there are figures."""
    plots: dict[str, Callable[[], Figure]] = {}
    if compared := {family.name: found for family in families if (found := matches.of(family))}:
        plots["overview"] = functools.partial(_overview, compared)
    for family in families:
        whole = [row for row in family.rows if {Kind.CYCLES, Kind.XC7} <= row.records.keys()]
        by_design = [list(rows) for _, rows in itertools.groupby(whole, lambda row: row.design.name)]
        if panels := [rows for rows in by_design if len(rows) > 1]:
            plots[family.name] = functools.partial(_trade_offs, panels)
    return plots


def _overview(compared: dict[str, list[Match]]) -> "Figure":
    drawing = plot.figure(8, 1.6 + 0.32 * len(compared))
    axes = drawing.subplots()
    others = [(match.ratio, line) for line, found in enumerate(compared.values()) for match in found]
    leading = [(matches.headline(found).ratio, line) for line, found in enumerate(compared.values())]
    axes.plot(*zip(*others, strict=True), "|", color=plot.OURS, markersize=9, label="each set and operation")
    axes.plot(*zip(*leading, strict=True), "o", color=plot.OURS, label="headline")
    axes.axvline(1, color=plot.THEIRS, label="the best published design")
    axes.set_xscale("log", base=2)
    axes.xaxis.set_major_formatter("{x:g}×")
    axes.set_yticks(range(len(compared)), list(compared))
    axes.invert_yaxis()
    axes.grid(alpha=0.25)
    axes.set(xlabel="published area × time ÷ ours (further right is better)")
    drawing.legend(loc="outside lower center", ncols=3, fontsize=9, frameon=False)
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
