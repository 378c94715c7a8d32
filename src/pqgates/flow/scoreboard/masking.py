# SPDX-License-Identifier: Apache-2.0
"""The full runs of `leakage` and `faults`, for the results page."""

from collections.abc import Iterator, Sequence

from pqgates.flow.faults import CLASSES
from pqgates.flow.full_runs import FullRun
from pqgates.flow.metrics import Figures
from pqgates.flow.scoreboard import plan
from pqgates.flow.scoreboard.markdown import MISSING, STALE, number, table
from pqgates.flow.scoreboard.plan import Kind
from pqgates.flow.scoreboard.results import Key, Record, Results
from pqgates.flow.scoreboard.rows import Row

_INTRODUCTION = """\
`./run scoreboard --only masking` makes the full runs of [`leakage` and `faults`](guides/leakage.md). They are
simulation, and say nothing about silicon. Step 4 fails above t = 7.
"""
_NETLISTS = {
    "xc7": "7-series netlist",
    "ecp5": "ECP5 netlist",
    "asic": "ASIC netlist",
    "verilog": "exported Verilog-2005",
}


def _count(figures: Figures, name: str) -> str:
    """A run that was cut down says so."""
    share = f" (**{figures['percent']}% of the full run**)" if "percent" in figures else ""
    return f"{number(figures[name])} {name}{share}"


def _subject(kind: str, name: str) -> str:
    return {
        "units": "Steps 1 and 3, on its units",
        "netlist": f"Step 2, on the {_NETLISTS.get(name)}",
        "traces": f"Steps 2, 4 and 5, on `{name}`",
        "flips": f"Faults in `{name}`",
        "undefended": f"Faults in `{name}`, without the countermeasures",
    }[kind]


def _extent(kind: str, figures: Figures) -> str:
    if kind == "units":
        fewer = f", but {figures['with_fewest']} with {number(figures['fewest'])}"
        sampled = f"{figures['sampled']} with {_count(figures, 'traces')}"
        return f"{figures['exact']} exactly; {sampled}{fewer * (figures['fewest'] < figures['traces'])}"
    if kind == "netlist":
        return f"{number(figures['cells'])} flip-flops, RAMs and DSP blocks"
    if kind == "traces":
        traces = f"{_count(figures, 'traces')} of {number(figures['cycles'])} cycles"
        return f"{traces}; the Reveals of {figures['secrets']} secrets"
    return _count(figures, "runs")


def _outcome(record: Record) -> str:
    figures = record.figures
    if "leaks" in figures:
        text = f"{number(figures['leaks'])} leaks" if figures["leaks"] else "no leak"
        text += f"; largest t {number(figures['max_t'], places=1)}" if "max_t" in figures else ""
    else:
        text = ", ".join(f"{number(figures[name])} {name}" for name in CLASSES)
    return (f"**Failed:** {text}" if record.note else text) + STALE * record.stale


def _lines(row: Row, results: Results) -> Iterator[list[str]]:
    for part in FullRun(row.design, row.values).parts():
        kind, _, name = part.partition(" ")
        record = results.get(Key.of(row.design.name, row.values, f"{Kind.MASKING} {part}"))
        yield [_subject(kind, name), *([_extent(kind, record.figures), _outcome(record)] if record else [MISSING, ""])]


def section(rows: Sequence[Row], results: Results) -> list[str]:
    """A table for each masked setting that gets the full runs."""
    tables = [
        table([f"`{row.short_name}`", "Extent", "Outcome"], _lines(row, results), text=range(3))
        for row in rows
        if plan.gets_full_runs(row.design, row.values)
    ]
    return ["## Masking\n", _INTRODUCTION, *tables] * bool(tables)
