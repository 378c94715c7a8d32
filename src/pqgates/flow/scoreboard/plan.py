# SPDX-License-Identifier: Apache-2.0
"""What the scoreboard measures, and how."""

import functools
import itertools
import runpy
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from pqgates.design import MASKED, Design
from pqgates.errors import ToolError
from pqgates.flow import asic, cycles, ecp5, metrics, xc7, yosys
from pqgates.flow.full_runs import FullRun, Result
from pqgates.flow.scoreboard import wrappers
from pqgates.flow.scoreboard.results import Key, Record
from pqgates.flow.synthesis import Report, synthesise
from pqgates.flow.target import Target
from pqgates.hdl import Top
from pqgates.options import Values
from pqgates.schemes import designs

SOC = "secure-boot-soc"
_SOC_SCRIPT = Path("examples/secure_boot/soc.py")


class Kind(StrEnum):
    """The kinds of measurement."""

    CYCLES = "cycles"
    XC7 = "xc7"
    ASIC = "asic"
    ICE40 = "ice40"
    ECP5 = "ecp5"
    MASKING = "masking"


@dataclass(frozen=True)
class Task:
    """One measurement of one setting."""

    design: str
    parameters: Values
    kind: Kind
    _top: Callable[[], AbstractContextManager[Top]]
    _run: Callable[[Top], Report | Result | dict[str, int]]
    part: str = ""
    """Of a kind that has several records."""

    @property
    def key(self) -> Key:
        """Where its record is in the results."""
        return Key.of(self.design, self.parameters, f"{self.kind} {self.part}".strip())

    def rtl(self) -> str:
        """The fingerprint of today's RTL."""
        with self._top() as top:
            return top.digest()

    def measure(self) -> Record:
        """Run the tool, or find its result in the cache."""
        with self._top() as top:
            rtl = top.digest()
            try:
                outcome = self._run(top)
            except ecp5.DoesNotFit as error:
                return Record(rtl, {}, note=str(error))
            if top.digest() != rtl:
                raise ToolError("the RTL changed while it was being measured")
        if isinstance(outcome, dict):
            return Record(rtl, outcome)
        if isinstance(outcome, Result):
            return Record(rtl, outcome.figures, note=outcome.failure)
        clocks = outcome.clocks if isinstance(outcome, ecp5.Routing) and len(outcome.clocks) > 1 else ()
        return Record(rtl, outcome.figures(), outcome.tool, clocks=clocks)


def settings(design: Design) -> list[dict[str, int]]:
    """The default, the declared settings and those with published figures, in order of their values."""
    wanted = [{}, *design.settings, *design.routed, *design.on_ice40, *(paper.parameters for paper in design.published)]
    distinct = {metrics.assignments(values, values): values for values in map(design.resolve, wanted)}
    return sorted(distinct.values(), key=lambda values: list(values.values())[::-1])


def kinds(design: Design, values: Values) -> list[Kind]:
    """What is measured of this setting."""
    routed = any(values == design.resolve(given) for given in design.routed)
    small = any(values == design.resolve(given) for given in design.on_ice40)
    as_asic = any("area_um2" in paper.figures for paper in design.published_for(values))
    return [Kind.CYCLES, Kind.XC7, *[Kind.ASIC] * as_asic, *[Kind.ICE40] * small, *[Kind.ECP5] * routed]


def _task(design: Design, values: Values, kind: Kind) -> Task:
    def run(top: Top) -> Report | dict[str, int]:
        if kind == Kind.CYCLES:
            return cycles.cached(design, values)
        return synthesise(design, values, Target(kind), [asic.reference_library()] if kind == Kind.ASIC else [])

    return Task(design.name, values, kind, lambda: nullcontext(design.top(values)), run)


def gets_full_runs(design: Design, values: Values) -> bool:
    """Whether this is the masked setting of the set that stands for its family."""
    return design.full_masking_runs and design.is_masked(values) and values == design.resolve({MASKED.name: 1})


def _full_runs(design: Design, values: Values, percent: int) -> Iterator[Task]:
    def task(part: str, run: Callable[[], Result]) -> Task:
        return Task(design.name, values, Kind.MASKING, lambda: nullcontext(design.top(values)), lambda top: run(), part)

    if gets_full_runs(design, values):
        yield from itertools.starmap(task, FullRun(design, values, percent).parts().items())


def _area_of(top: Top) -> Task:
    return Task(top.module, top.parameters, Kind.XC7, lambda: nullcontext(top), xc7.Synthesis)


@contextmanager
def _soc(script: Path) -> Iterator[Top]:
    with tempfile.TemporaryDirectory() as folder:
        yield runpy.run_path(str(script))["top"](Path(folder))


def tasks(checkout: Path, percent: int = 100) -> list[Task]:
    """Every measurement, the cheap kinds first. Masking's runs are cut to `percent` of their traces and flips."""
    chosen = [(design, values) for design in designs() if not design.files for values in settings(design)]
    found = [_task(design, values, kind) for design, values in chosen for kind in kinds(design, values)]
    found += (task for design, values in chosen for task in _full_runs(design, values, percent))
    found += map(_area_of, wrappers.PARTS.values())
    if (script := checkout / _SOC_SCRIPT).is_file():
        soc = functools.partial(_soc, script)
        found.append(Task(SOC, {}, Kind.ECP5, soc, lambda top: ecp5.Routing(top, dsp=yosys.wants_dsp(top, True))))
    return sorted(found, key=lambda task: list(Kind).index(task.kind))
