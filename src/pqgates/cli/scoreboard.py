# SPDX-License-Identifier: Apache-2.0
"""`pqgates scoreboard`."""

import dataclasses
from pathlib import Path
from typing import Annotated

import typer

from pqgates.cli import output
from pqgates.cli.options import AsJson
from pqgates.errors import ToolError
from pqgates.flow.scoreboard.board import CHECKOUT, Board
from pqgates.flow.scoreboard.plan import Kind


def scoreboard(
    patterns: Annotated[
        list[str] | None, typer.Argument(metavar="[PATTERN]...", help="Designs to measure, such as 'spm-*'.")
    ] = None,
    only: Annotated[list[Kind] | None, typer.Option(help="Measure only this; may be repeated.")] = None,
    changed: Annotated[
        bool, typer.Option("--changed", help="Measure only what has no record, or one of other RTL.")
    ] = False,
    cached: Annotated[bool, typer.Option("--cached", help="Run no tool: take only what the cache holds.")] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; fail if a recorded figure or a page is out of date.")
    ] = False,
    percent: Annotated[
        int, typer.Option(metavar="N", min=1, max=100, help="Cut masking's traces and flips to this; the page says so.")
    ] = 100,
    root: Annotated[
        Path, typer.Option(metavar="DIR", help="The checkout to update.", show_default="this one")
    ] = CHECKOUT,
    as_json: AsJson = False,
) -> None:
    """Measure the designs, and write docs/results.json, docs/results.md, its plots and the README's table."""
    board = Board(root, output.note, percent)
    tasks = board.select(patterns or (), only or ())
    if changed:
        tasks = board.changed(tasks)
    outcome = (board.check if check else board.update)(tasks, cached_only=cached)
    fields = dataclasses.asdict(outcome)
    if not as_json:
        for name in ("missing", "stale", "different", "failed"):
            for line in fields[name]:
                output.say(f"{name}: {line}")
        counts = ", ".join(f"{len(lines)} {name}" for name, lines in fields.items() if lines or name == "measured")
        output.say(f"{counts}{'' if check else f'; wrote {board.file} and the pages'}")
    if outcome.failed:
        error = output.Failed(f"{len(outcome.failed)} measurements failed; first: {outcome.failed[0]}", fields)
        error.exit_status = ToolError.exit_status
        raise error
    if check and (outcome.different or outcome.stale):
        raise output.Failed("the scoreboard is out of date; `pqgates scoreboard` renews it", fields)
    if as_json:
        output.emit_json(fields)
