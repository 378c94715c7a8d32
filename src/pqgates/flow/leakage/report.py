# SPDX-License-Identifier: Apache-2.0
"""What a check found."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from pqgates.errors import InputError
from pqgates.flow.leakage.marks import Marks

_KEPT = 50
"""The most leaks that one step lists. A plain core has one in nearly every register."""
_SHOWN = 10

Finding = tuple[int | str, Mapping[str, Any]]
"""A net or a name, with the other fields of a `Leak`."""


class Step(StrEnum):
    """The five steps, in order."""

    GADGETS = "gadgets"
    DOMAINS = "domains"
    UNITS = "units"
    CORE = "core"
    REVEALS = "reveals"

    @property
    def number(self) -> int:
        """From 1."""
        return list(Step).index(self) + 1


def choose_steps(given: Iterable[int | str] | None, possible: Sequence[Step], subject: str) -> list[Step]:
    """The steps with these numbers or names, or all that are `possible`."""
    if given is None:
        return list(possible)
    known = {key: step for step in possible for key in (str(step), str(step.number))}
    keys = [str(key).strip() for key in given]
    if not keys or set(keys) - set(known):
        raise InputError(f"the steps for {subject} are {', '.join(f'{step.number} ({step})' for step in possible)}")
    return [step for step in possible if step in map(known.get, keys)]


@dataclass(frozen=True, kw_only=True)
class Leak:
    """One place that shows a secret, or breaks a rule that keeps it hidden."""

    step: Step
    register: str
    """The register, RAM or port."""
    source: str
    """The file and line that declare it."""
    cause: str
    cycle: int | None = None
    """The first cycle in which it leaks. The structure of a netlist has none."""
    during: str = ""
    """The operation and command of a core, or the gadget of a core that was checked alone."""
    t: float | None = None
    traces: int | None = None
    """After how many traces it showed."""

    def __str__(self) -> str:
        when = "" if self.cycle is None else f" in cycle {self.cycle:,}"
        when += f" of {self.during}" if self.during else ""
        figures = "" if self.t is None else f" (t = {self.t:.1f} after {self.traces:,} traces)"
        return f"{self.source}: {self.register}{when}: {self.cause}{figures} [step {self.step.number}]"


@dataclass(frozen=True)
class Curve:
    """The largest t in each cycle of a run."""

    name: str
    t: Sequence[float]
    threshold: float
    traces: int
    commands: Mapping[int, str] = field(default_factory=dict)
    """The commands, by their first cycle."""


@dataclass
class Report:
    """The outcome of a check. It has found no leak if `leaks` is empty."""

    leaks: list[Leak] = field(default_factory=list)
    more_leaks: int = 0
    """How many more were found than are listed."""
    steps: list[Step] = field(default_factory=list)
    """The steps that ran."""
    notes: list[str] = field(default_factory=list)
    """What each step covered, and what it could not."""
    curves: list[Curve] = field(default_factory=list)

    @property
    def traces(self) -> int:
        """The traces of each statistical test."""
        return max((curve.traces for curve in self.curves), default=0)

    @property
    def max_t(self) -> float | None:
        """The largest t of all, if a statistical test ran. A G-test counts as the t that is as unlikely."""
        return max((round(max(curve.t), 2) for curve in self.curves), default=None)

    def ran(self, step: Step, note: str) -> None:
        """Record that a step ran."""
        self.steps = [each for each in Step if each is step or each in self.steps]
        self.notes.append(f"Step {step.number}, {step}: {note}")

    def add(self, marks: Marks, step: Step, found: Iterable[Finding], during: str = "") -> None:
        """List the first leak of each variable."""
        circuit, met = marks.circuit, set[str]()
        for place, fields in found:
            variable = place if isinstance(place, str) else next(iter(circuit.variables(place)), "")
            if variable not in met and len(met) < _KEPT:
                name = place if isinstance(place, str) else circuit.name(place)
                source = marks.source.line(variable.partition(",")[0])
                self.leaks.append(Leak(step=step, register=name, source=source, during=during, **fields))
            met.add(variable)
        self.more_leaks += max(len(met) - _KEPT, 0)

    def fields(self) -> dict[str, Any]:
        """What `leakage --json` gives."""
        leaks = [dataclasses.asdict(leak) for leak in self.leaks]
        counts = {"more_leaks": self.more_leaks, "traces": self.traces, "max_t": self.max_t}
        return {"leaks": leaks, **counts, "steps": self.steps, "notes": self.notes}

    def describe(self) -> str:
        """The report for people."""
        lines = [*self.notes, "", *map(str, self.leaks[:_SHOWN])]
        if unlisted := len(self.leaks[_SHOWN:]) + self.more_leaks:
            lines.append(f"and {unlisted:,} more")
        return "\n".join(lines if self.leaks else [*lines, "No leak found. This is simulation, not silicon."])
