# SPDX-License-Identifier: Apache-2.0
"""`pqgates demo`."""

import dataclasses
import io
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, BinaryIO, TypeVar, cast

import typer

from pqgates import hdl
from pqgates.cli import output
from pqgates.cli.bench import show_cycles
from pqgates.cli.invocation import Invocation, with_invocation
from pqgates.errors import InputError, SimulationError
from pqgates.formats.files import open_input
from pqgates.formats.streams import STANDARD
from pqgates.schemes.scheme import Scheme

DESIGN = "less-1b"

_Result = TypeVar("_Result")


class _Altered(io.RawIOBase):
    """A file with its first bit flipped or, if it is empty, with one byte added."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self._started = file, False

    def read(self, size: int = -1, /) -> bytes:
        if self._started:
            return self._file.read(size)
        self._started = True
        return bytes([int.from_bytes(self._file.read(1)) ^ 1])


@with_invocation
def demo(
    invocation: Invocation,
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="The file to sign; by default the core's own source.")
    ] = None,
) -> None:
    """Watch the LESS core make a key, sign a file, verify it and reject an altered copy."""
    design = invocation.choose(DESIGN)
    if invocation.backend != "rtl":
        raise InputError("the demo shows the RTL, so it has no model backend")
    path = invocation.reads(file or next(hdl.root().rglob(f"{design.module}.sv")), "message")
    tell = (lambda line: None) if invocation.as_json else output.say

    def step(number: int, action: Callable[[], _Result], operation: str, outcome: Callable[[_Result], str]) -> _Result:
        start = time.monotonic()
        result = action()
        cost = f"{scheme.cycles[operation]:,} cycles, simulated in {time.monotonic() - start:.1f} s"
        tell(f"{number}. {outcome(result)} ({cost})")
        return result

    with open_input(path, "message") as message:
        if path == STANDARD or not path.is_file():
            raise InputError(f"the demo reads its message three times, so {path} must be a regular file")
        size = path.stat().st_size
        scheme: Scheme = invocation.open()
        tell(f"{design.name}: {design.summary}. Status: {design.security.value}.")
        tell("Every step runs in the SystemVerilog core, under Verilator. The first run compiles it.\n")
        _ = scheme.core
        pk, sk = step(1, scheme.keygen, "keygen", lambda pair: f"Made a key pair, {len(pair.pk):,} bytes public")
        signed = f"Signed {path.name}, {size:,} bytes"
        signature = step(2, lambda: scheme.sign(sk, message), "sign", lambda sig: f"{signed}, in {len(sig):,} bytes")

        def verify(stream: BinaryIO, expected: bool) -> bool:
            message.seek(0)
            if scheme.verify(pk, signature, stream) is not expected:
                raise SimulationError(f"{design.name} {'rejected its own signature' if expected else 'was deceived'}")
            return expected

        step(3, lambda: verify(message, True), "verify", lambda _: "Verified the file: accepted")
        cycles = dict(scheme.cycles)
        altered = cast(BinaryIO, _Altered(message))
        step(4, lambda: verify(altered, False), "verify", lambda _: "Verified a copy with one bit changed: rejected")
    invocation.finish()
    if invocation.as_json:
        output.emit_json(
            {
                "design": design.name,
                "operation": "demo",
                "backend": "rtl",
                "parameters": scheme.parameters,
                "message": {"path": str(path), "bytes": size},
                "accepted_original": True,
                "rejected_altered": True,
                "cycles": cycles,
                "published": [dataclasses.asdict(entry) for entry in design.published_for(scheme.parameters)],
            }
        )
        return
    output.say()
    show_cycles(design, scheme.parameters, cycles)
    output.say(f"\nOur counts include I/O and hashing this file. Next: `pqgates list`, `pqgates bench {DESIGN}`.")
