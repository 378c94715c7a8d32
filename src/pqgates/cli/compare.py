# SPDX-License-Identifier: Apache-2.0
"""`pqgates compare`."""

import dataclasses
import itertools
from typing import Annotated

import typer

from pqgates.cli import output
from pqgates.cli.options import AsJson
from pqgates.design import Design
from pqgates.flow import area_time, metrics, published
from pqgates.schemes import designs, find


def _named(name: str) -> list[Design]:
    return [design for design in designs() if design.family == name and design.published] or [find(name)]


def _show(pair: published.Pair) -> None:
    output.say(output.setting(find(pair.design), pair.parameters))
    output.say(f"{pair.paper.source}; {pair.paper.tool}, {pair.paper.device}")
    if pair.paper.note:
        output.say(pair.paper.note)
    rows = [
        (
            metrics.label(name).replace("ens*", "area × "),
            theirs,
            ours,
            area_time.times(theirs / ours) if theirs and ours else None,
        )
        for name, (theirs, ours) in pair.figures.items()
    ]
    output.table(["", "published", "ours", "published/ours"], rows)
    output.say()


def compare(
    names: Annotated[list[str], typer.Argument(metavar="DESIGN...", help="Designs or families from `pqgates list`.")],
    no_area: Annotated[bool, typer.Option("--no-area", help="Count cycles only, without synthesis.")] = False,
    as_json: AsJson = False,
) -> None:
    """Measure each setting that a paper reports, and print our figures beside the paper's."""
    tables = [published.beside(design, with_area=not no_area) for name in names for design in _named(name)]
    pairs = itertools.chain.from_iterable(tables)
    if as_json:
        output.emit_json({"rows": [dataclasses.asdict(pair) for pair in pairs]})
        return
    for pair in pairs:
        _show(pair)
    output.say("Operations are in cycles. Our area is Yosys's, for Xilinx 7-series. Above 1×, ours costs less.")
