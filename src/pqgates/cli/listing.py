"""`pqgates list`."""

import dataclasses
from typing import Annotated

import typer

from pqgates.cli import output
from pqgates.cli.options import AsJson
from pqgates.cli.sides import sides, sides_text
from pqgates.design import Design
from pqgates.schemes import designs, find


def list_designs(
    name: Annotated[str | None, typer.Argument(metavar="DESIGN", help="Show this one in full.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show every design with its security status, or one design's sizes and parameters."""
    chosen = designs() if name is None else [find(name)]
    if as_json:
        output.emit_json({"designs": [_fields(design) for design in chosen]})
    elif name is None:
        rows = [(d.name, d.kind, d.security.value, " ".join(d.operations) or d.summary) for d in chosen]
        output.table(["design", "kind", "status", "offers"], rows)
        output.say("\n`pqgates list DESIGN` shows its sizes, its parameters and what runs in RTL.")
    else:
        _show(chosen[0])


def _sizes(design: Design) -> dict[str, int]:
    sizes = dataclasses.asdict(design.sizes) if design.sizes else {}
    return {name: size for name, size in sizes.items() if size is not None}


def _fields(design: Design) -> dict[str, object]:
    return {
        "design": design.name,
        "kind": design.kind,
        "summary": design.summary,
        "security": design.security.name.lower(),
        "module": design.module,
        "operations": list(design.operations),
        "sides": {operation: sides(design, operation) for operation in design.operations},
        "sizes": _sizes(design),
        "parameters": {
            parameter.name: {"default": parameter.default, "legal": list(parameter.legal), "trades": parameter.trades}
            for parameter in design.parameters
        },
    }


def _show(design: Design) -> None:
    output.say(f"{design.name}: {design.summary}")
    output.say(f"Status: {design.security.value}. A {design.kind}, module {design.module}; see docs/{design.page}.md.")
    tables: list[tuple[list[str], list[tuple[object, ...]]]] = [
        (["operation", "where it runs"], [(name, sides_text(design, name)) for name in design.operations]),
        (["operand", "bytes"], [(name.replace("_", " "), size) for name, size in _sizes(design).items()]),
        (
            ["parameter", "default", "legal values", "what it trades"],
            [(p.name, str(p.default), p.legal_text(), p.trades) for p in design.parameters],
        ),
    ]
    for headings, rows in tables:
        if rows:
            output.say()
            output.table(headings, rows)
