# SPDX-License-Identifier: Apache-2.0
"""`pqgates kat`."""

from pathlib import Path
from typing import Annotated

import typer

from pqgates.cli import output
from pqgates.cli.invocation import Invocation, with_invocation
from pqgates.cli.options import SetName
from pqgates.cli.sides import sides, sides_text
from pqgates.schemes import kat as engine
from pqgates.schemes.kat import layout as kat_layout


@with_invocation
def kat(
    invocation: Invocation,
    name: SetName,
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="A NIST .rsp to check or .req to answer, gzipped or not.")
    ] = None,
    count: Annotated[int | None, typer.Option(min=1, max=10**9, metavar="N", help="Only the first N entries.")] = None,
    out: Annotated[Path | None, typer.Option("-o", "--output", metavar="OUT", help="Write the response file.")] = None,
) -> None:
    """Run known-answer tests.

    Without FILE, make NIST's standard requests and compare the RTL with the model.
    """
    design = invocation.choose(name)
    kat_layout.field_sizes(design)  # refuses a kernel
    if file is not None:
        file = invocation.reads(file, "KAT file")
    write = invocation.creates(out, "response file", is_text=True).write if out else None
    scheme = invocation.open()
    report = {"design": design.name, "operation": "kat", "backend": invocation.backend, "parameters": scheme.parameters}
    try:
        result = engine.run(scheme, file, count=count, write=write)
    except engine.KatMismatch as mismatch:
        where = {"count": mismatch.count, "field": mismatch.field, "byte": mismatch.byte}
        raise output.Failed(mismatch, {**report, "passed": False, "mismatch": where}) from mismatch
    invocation.finish()
    if invocation.as_json:
        output.emit_json(
            {
                **report,
                "passed": True,
                "entries": len(result.counts),
                "compared_with": result.compared_with,
                "sha256": result.sha256,
                "sides": {operation: sides(design, operation, scheme) for operation in design.operations},
            }
        )
        return
    entries = f"{len(result.counts):,} {'entry' if len(result.counts) == 1 else 'entries'}"
    runner = "the RTL" if invocation.backend == "rtl" else "the model"
    shared = invocation.backend == "rtl" and any(sides(design, each, scheme)["on_host"] for each in design.operations)
    if result.compared_with is None:
        invocation.say(f"{design.name}: {entries} answered by the model, and compared with nothing")
    elif "keygen" not in design.operations:
        invocation.say(f"{design.name}: {entries} passed; {runner} accepts each signature of {file}")
    else:
        source = file if result.compared_with == "file" else "the model"
        invocation.say(
            f"{design.name}: {entries} passed; {runner}{' with its host' * shared} gives the same bytes as {source}"
        )
    if invocation.backend == "rtl":
        for operation in design.operations:
            invocation.say(f"  {operation}: {sides_text(design, operation, scheme)}")
    if out:
        invocation.say(f"Wrote {out}, SHA-256 {result.sha256}")
    elif file and result.compared_with != "file":
        invocation.say("Add -o OUT.rsp to keep the answers.")
