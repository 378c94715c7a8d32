# SPDX-License-Identifier: Apache-2.0
"""One entry to every target."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

from pqgates.design import Design
from pqgates.errors import InputError
from pqgates.flow import asic, ecp5, ice40, xc7, yosys
from pqgates.flow.gates import toggles
from pqgates.flow.liberty import Activity
from pqgates.flow.target import Target
from pqgates.hdl import Top
from pqgates.options import Values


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


def synthesise_top(
    top: Top,
    target: Target,
    liberty: Sequence[str] = (),
    *,
    dsp: bool = False,
    seeds: int | None = None,
    activity: Callable[[yosys.Output], Activity] | None = None,
) -> Report:
    """Synthesise any module, or find it in the cache."""
    if seeds is not None and target != Target.ECP5:
        raise InputError("seeds are for the ecp5 target only, since no other is routed")
    if target == Target.ASIC:
        return asic.Estimate(top, *liberty, activity=activity)
    flows: dict[Target, Callable[..., Report]] = {
        Target.XC7: xc7.Synthesis,
        Target.ECP5: functools.partial(ecp5.Routing, seeds=1 if seeds is None else seeds),
        Target.ICE40: ice40.Synthesis,
    }
    return flows[target](top, dsp=dsp)


def synthesise(
    design: Design,
    values: Values,
    target: Target,
    liberty: Sequence[str] = (),
    *,
    power: bool = True,
    seeds: int | None = None,
) -> Report:
    """Synthesise one setting of a design. With a library and `power`, its bench also runs on the gates."""
    top = design.top(values)
    activity = functools.partial(toggles.measure, design, design.resolve(values)) if power else None
    if seeds is None and target == Target.ECP5:
        seeds = design.routed_seeds
    dsp = yosys.wants_dsp(top, design.uses_dsp)
    return synthesise_top(top, target, liberty, dsp=dsp, seeds=seeds, activity=activity)
