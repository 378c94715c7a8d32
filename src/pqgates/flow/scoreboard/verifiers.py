# SPDX-License-Identifier: Apache-2.0
"""The table of cores that only verify, from which a boot ROM's designer chooses."""

import math
from collections.abc import Sequence

from pqgates.design import Security
from pqgates.flow.scoreboard.markdown import number, table
from pqgates.flow.scoreboard.plan import Kind
from pqgates.flow.scoreboard.rows import Family, Row

_HEADINGS = ("Verifier", "LUT", "DSP", "BRAM36", "Area", "Cycles, with the key's load")


def _cycles(row: Row) -> float:
    return row.value(Kind.CYCLES, "load_pk+verify") or math.inf


def _area(row: Row) -> float:
    return row.area or math.inf


def _is_candidate(row: Row) -> bool:
    only_verifies = row.design.operations_for(row.values) == ("verify",)
    is_measured = math.isfinite(_area(row) * _cycles(row))
    return only_verifies and is_measured and row.design.security in (Security.STANDARD, Security.SELECTED)


def _line(row: Row) -> list[str]:
    stale = row.is_stale(Kind.XC7)
    return [
        f"`{row.short_name}`",
        *(number(row.value(Kind.XC7, metric)) for metric in ("lut", "dsp", "bram36")),
        number(row.area, stale),
        number(_cycles(row), row.is_stale(Kind.CYCLES)),
    ]


def text(families: Sequence[Family]) -> str:
    """Of each top module's first set, the smallest setting and the fastest, in order of area."""
    first_set: dict[str, list[Row]] = {}
    for rows in (rows for family in families for rows in family.by_design()):
        if candidates := list(filter(_is_candidate, rows)):
            first_set.setdefault(rows[0].design.module, candidates)
    ends = [min(rows, key=cost) for rows in first_set.values() for cost in (_area, _cycles)]
    distinct = {row.short_name: row for row in sorted(ends, key=_area)}
    return table(_HEADINGS, [_line(row) for row in distinct.values()])
