# SPDX-License-Identifier: Apache-2.0
"""Our best setting against the best published one, for each parameter set and operation."""

from dataclasses import dataclass

from pqgates.flow import area_time
from pqgates.flow.area_time import Rival
from pqgates.flow.scoreboard.plan import Kind
from pqgates.flow.scoreboard.rows import Family, Row


@dataclass(frozen=True)
class Match:
    """One operation of one setting, and the rival that it has to beat."""

    row: Row
    operation: str
    cycles: float
    area: int
    rival: Rival

    @property
    def ratio(self) -> float:
        """The rival's area × time over ours."""
        return self.rival.ratio(self.cycles, self.area)

    @property
    def stale(self) -> bool:
        """Whether the RTL has changed since either figure was measured."""
        return self.row.is_stale(Kind.CYCLES) or self.row.is_stale(Kind.XC7)


def _best(rows: list[Row], operation: str, masked: bool) -> Match | None:
    rival = area_time.best_rival(rows[0].design, operation, masked)
    if rival is None:
        return None
    found = [
        Match(row, operation, cycles, row.area, rival)
        for row in rows
        if area_time.does_the_whole_job(row.design, row.values)
        and row.design.is_masked(row.values) == masked
        and (cycles := row.value(Kind.CYCLES, operation))
        and row.area
    ]
    return max(found, key=lambda match: (not match.stale, match.ratio), default=None)


def of(family: Family) -> list[Match]:
    """Those for which both sides have cycles and area."""
    return [
        match
        for rows in family.by_design()
        for masked in (False, True)
        for operation in area_time.operations(rows[0].design.published)
        if (match := _best(rows, operation, masked))
    ]


def headline(matches: list[Match]) -> Match:
    """The longest published operation of the first measured set: a choice that our ratios cannot sway."""
    first = [match for match in matches if match.row.design is matches[0].row.design]
    papers = first[0].row.design.published
    return max(first, key=lambda match: max(paper.figures.get(match.operation, 0) for paper in papers))
