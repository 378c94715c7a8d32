"""One entry to the three targets."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Any, Protocol

from pqgates.design import Design, Values
from pqgates.errors import InputError
from pqgates.flow import asic, ecp5, xc7, yosys


class Target(StrEnum):
    """What a design is synthesised for."""

    XC7 = "xc7"
    ECP5 = "ecp5"
    ASIC = "asic"


class Report(Protocol):
    """The outcome for any target."""

    tool: str

    def figures(self) -> dict[str, float]:
        """The totals."""

    def details(self) -> dict[str, Any]:
        """What `synth --json` gives beside the figures."""

    def describe(self) -> str:
        """The report for people."""


def library(target: Target, paths: Sequence[Path] | None) -> tuple[str, ...]:
    """The texts of the Liberty files that the user named."""
    if paths and target != Target.ASIC:
        raise InputError("a Liberty file is for the asic target only")
    return tuple(map(asic.read_liberty, paths or ()))


def synthesise(design: Design, values: Values, target: Target, liberty: Sequence[str] = ()) -> Report:
    """Synthesise one setting of a design, or find it in the cache."""
    top = design.top(values)
    if target == Target.ASIC:
        return asic.Estimate(top, *liberty)
    dsp = yosys.wants_dsp(top, design.uses_dsp)
    return xc7.Synthesis(top, dsp=dsp) if target == Target.XC7 else ecp5.Routing(top, dsp=dsp)
