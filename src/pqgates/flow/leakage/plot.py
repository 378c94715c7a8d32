# SPDX-License-Identifier: Apache-2.0
"""Draws t over the cycles of each run."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from pqgates.errors import InputError
from pqgates.flow import plot
from pqgates.flow.leakage.report import Curve, Report
from pqgates.formats.files import OutputFile


def plotted(check: Callable[[], Report], title: str, name: str | os.PathLike[str] | None, *, force: bool) -> Report:
    """Run a check and, given a name, draw its curves. A name that cannot be used is refused first."""
    if name is None:
        return check()
    path = Path(name)
    kind = path.suffix.lower().removeprefix(".")
    if kind not in ("svg", "png"):
        raise InputError(f"a plot's name ends in .svg or .png, and {path.name or path} does not")
    with OutputFile(path, replace=force) as file:
        report = check()
        if not report.curves:
            raise InputError("a plot needs step 3 on a unit, or step 4 on a core")
        file.write(draw(title, report.curves, kind))
    return report


def draw(title: str, curves: Sequence[Curve], kind: str) -> bytes:
    """One panel for each curve."""
    figure = plot.figure(8, 0.4 + 2.4 * len(curves))
    figure.suptitle(title, parse_math=False)
    for axes, curve in zip(figure.subplots(len(curves), squeeze=False)[:, 0], curves, strict=True):
        axes.plot(curve.t, color=plot.OURS, linewidth=0.8)
        axes.axhline(curve.threshold, color=plot.THEIRS, linestyle="--", linewidth=1, label="limit")
        top = 1.45 * max(curve.threshold, *curve.t)
        for number, (cycle, name) in enumerate(curve.commands.items()):
            axes.axvline(cycle, color="grey", linewidth=0.5)
            axes.text(cycle, top * (0.98 - 0.08 * (number % 3)), f" {name}", va="top", fontsize=8, color="dimgrey")
        axes.set(xlabel="cycle", ylabel="largest |t|", xlim=(0, len(curve.t) - 1), ylim=(0, top))
        axes.set_title(f"{curve.name}, {curve.traces:,} traces", fontsize=10, parse_math=False)
        axes.legend(loc="lower right", fontsize=8)
    return plot.encode(figure, kind)
