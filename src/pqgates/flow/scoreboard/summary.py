# SPDX-License-Identifier: Apache-2.0
"""The table of headline ratios, which opens docs/results.md and stands in the README."""

from collections.abc import Sequence

from pqgates.flow import area_time
from pqgates.flow.scoreboard import matches
from pqgates.flow.scoreboard.markdown import MISSING, STALE, STALE_NOTE, number, table
from pqgates.flow.scoreboard.matches import Match
from pqgates.flow.scoreboard.plan import Kind, kinds
from pqgates.flow.scoreboard.rows import Family, Row

_HEADINGS = (
    "Design",
    "Operation",
    "Cycles",
    "Area",
    "Best published",
    "Its area × time ÷ ours",
    "Level at",
    "On an ECP5",
    "Range in the family",
)

_KEY = """\
Above 1×, ours costs less. Area is in equivalent slices, LUT/4 + FF/8 + 100·DSP + 200·BRAM36, and time is in cycles.
"Level at" is the clock that we need to match the best rival at its own published clock; it is named if it is another.
Both sides are at their best setting. The range covers every parameter set and operation that can be compared.
Our areas are Yosys's counts for Xilinx 7-series; most published ones come from vendors' tools.
Only designs that publish both cycles and area take part. Some that do not may be ahead, such as Fan et al.'s ML-KEM.
"""
_UNROUTED = "not routed"
_BOUND_NOTE = "≥ and ≤ mark a source that leaves out a resource, which we count as zero."


def ratio(match: Match) -> str:
    """With the marks that qualify it."""
    return area_time.times(match.ratio, match.rival.is_understated) + STALE * match.stale


def level(match: Match) -> str:
    """The clock that we need in real time, which takes no guess about the clock that we reach."""
    design = match.row.design
    rival = area_time.best_clocked_rival(design, match.operation, design.is_masked(match.row.values))
    if rival is None:
        return ""
    text = f"{'≤ ' * rival.is_understated}{rival.level_mhz(match.cycles, match.area):,.0f} MHz{STALE * match.stale}"
    return text if rival.paper.source == match.rival.paper.source else f"{text}, {rival.name}"


def _clock(row: Row) -> str:
    if Kind.ECP5 not in kinds(row.design, row.values):
        return _UNROUTED
    if (record := row.records.get(Kind.ECP5)) is None:
        return MISSING
    return ("does not fit" if record.note else f"{record.figures['fmax_mhz']:.0f} MHz") + STALE * record.stale


def _span(found: Sequence[Match]) -> str:
    ends = (pick(found, key=lambda match: match.ratio) for pick in (min, max))
    low, high = (area_time.times(match.ratio, match.rival.is_understated) for match in ends)
    return "" if low == high else f"{low} to {high}" + STALE * any(match.stale for match in found)


def _alone(family: Family, page: str) -> list[str]:
    """Without a rival: the longest operation of the first default setting that is measured."""
    has_area = any(area_time.equivalent_slices(each.figures) and area_time.operations([each]) for each in family.papers)
    comparison = ["", MISSING if has_area else "nothing to compare", ""]
    for row in family.rows:
        counts = {name: count for name in row.design.in_rtl if (count := row.value(Kind.CYCLES, name))}
        if row.is_default and row.area and counts:
            operation = max(counts, key=counts.__getitem__)
            return [
                f"[`{row.short_name}`]({page}#{family.name})",
                operation,
                number(counts[operation], row.is_stale(Kind.CYCLES)),
                number(row.area, row.is_stale(Kind.XC7)),
                *comparison,
                _clock(row),
                "",
            ]
    return [f"[`{family.name}`]({page}#{family.name})", "", "", "", *comparison, "", ""]


def _line(family: Family, page: str) -> list[str]:
    if not (found := matches.of(family)):
        return _alone(family, page)
    best = matches.headline(found)
    return [
        f"[`{best.row.short_name}`]({page}#{family.name})",
        best.operation,
        number(best.cycles),
        number(best.area),
        best.rival.name,
        ratio(best),
        level(best),
        _clock(best.row),
        _span(found),
    ]


def text(families: Sequence[Family], page: str = "") -> str:
    """A line for each family that has published figures, linked to its section of `page`."""
    lines = table(_HEADINGS, [_line(family, page) for family in families if family.papers], text=(0, 1, 4))
    notes = [note for marks, note in (("≥≤", _BOUND_NOTE), (STALE, STALE_NOTE)) if set(marks) & set(lines)]
    return f"{lines}\n{_KEY}" + "".join(f"{note}\n" for note in notes)
