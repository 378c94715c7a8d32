# SPDX-License-Identifier: Apache-2.0
"""`pqgates list`."""

import dataclasses
from collections.abc import Sequence
from typing import Annotated

import typer

from pqgates.cli import output
from pqgates.cli.options import AsJson
from pqgates.cli.sides import sides, sides_text
from pqgates.design import Design
from pqgates.flow.manual import page_of
from pqgates.schemes import designs, find

_MOST_SETS = 7
_MORE = "`pqgates list DESIGN` shows its sizes, its parameters and what runs in RTL."


def list_designs(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="A design to show in full, or a family to unfold.")
    ] = None,
    unfolded: Annotated[bool, typer.Option("--all", help="Give every design a line of its own.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show the families of designs, standards first, or one design's sizes and parameters."""
    ordered = sorted(designs(), key=lambda design: design.rank)
    family = [design for design in ordered if design.family == name != design.name]
    chosen = ordered if name is None else family or [find(name)]
    if as_json:
        output.emit_json({"designs": [_fields(design) for design in chosen]})
    elif name is not None and not family:
        _show(chosen[0])
    elif unfolded or family:
        rows = [(d.name, d.kind, d.status, " ".join(d.operations) or d.summary) for d in chosen]
        output.table(["design", "kind", "status", "offers"], rows)
        output.say(f"\n{_MORE}")
    else:
        _show_families(chosen)


def _show_families(chosen: Sequence[Design]) -> None:
    families: dict[tuple[str, str], list[Design]] = {}
    for design in chosen:
        families.setdefault((design.family, design.status), []).append(design)
    for kind, heading in (("core", "offers"), ("kernel", "computes")):
        rows = [
            (family, _sets(members), status, " ".join(members[0].operations) or _shared_summary(members))
            for (family, status), members in families.items()
            if members[0].kind == kind
        ]
        output.table([f"{kind}s", "sets", "status", heading], rows)
        output.say()
    example = "".join(f", as in {design.name}" for design in chosen[:1])
    output.say(f"A design's name is its family and its set{example}. `pqgates list FAMILY` and `--all` give the names.")
    output.say(_MORE)


def _sets(members: Sequence[Design]) -> str:
    sets = [design.name.removeprefix(design.family).removeprefix("-") for design in members]
    return " ".join(sets if len(sets) <= _MOST_SETS else [*sets[:2], f"and {len(sets) - 2} more"])


def _shared_summary(members: Sequence[Design]) -> str:
    first, *others = (design.summary.split(", ") for design in members)
    shared = [part for part in first if all(part in other for other in others)]
    return ", ".join(shared or [*first, "and other sizes"])


def _sizes(design: Design) -> dict[str, int]:
    sizes = dataclasses.asdict(design.sizes) if design.sizes else {}
    return {name: size for name, size in sizes.items() if size is not None}


def _fields(design: Design) -> dict[str, object]:
    return {
        "design": design.name,
        "family": design.family,
        "kind": design.kind,
        "summary": design.summary,
        "security": design.security.name.lower(),
        "caveat": design.caveat or None,
        "module": design.module,
        "operations": list(design.operations),
        "sides": {operation: sides(design, operation) for operation in design.operations},
        "sizes": _sizes(design),
        "key_forms": design.key_forms and {"oid": design.key_forms.oid, "seed_bytes": design.seed_bytes},
        "parameters": {
            parameter.name: {"default": parameter.default, "legal": list(parameter.legal), "trades": parameter.trades}
            for parameter in design.parameters
        },
    }


def _show(design: Design) -> None:
    output.say(f"{design.name}: {design.summary}")
    output.say(f"Status: {design.status}. A {design.kind}, module {design.module}; see docs/{page_of(design)}.")
    sizes = {**_sizes(design), **({"sk as a seed": design.seed_bytes} if design.seed_bytes else {})}
    tables: list[tuple[list[str], list[tuple[object, ...]]]] = [
        (["operation", "where it runs"], [(name, sides_text(design, name)) for name in design.operations]),
        (["operand", "bytes"], [(name.replace("_", " "), size) for name, size in sizes.items()]),
        (
            ["parameter", "default", "legal values", "what it trades"],
            [(p.name, str(p.default), p.legal_text(), p.trades) for p in design.parameters],
        ),
    ]
    for headings, rows in tables:
        if rows:
            output.say()
            output.table(headings, rows)
