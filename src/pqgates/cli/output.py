# SPDX-License-Identifier: Apache-2.0
"""What commands print. Results go to standard output and all else to standard error; no text is read as markup."""

import json
import os
import sys
from collections.abc import Iterable, Mapping, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from pqgates.design import Design
from pqgates.errors import OperationFailed, PqgatesError
from pqgates.options import Values

_UNLIMITED_WIDTH = 10_000


class Failed(PqgatesError):
    """A negative result, with the fields that `--json` reports beside the error."""

    def __init__(
        self, cause: object, fields: Mapping[str, object], exit_status: int = OperationFailed.exit_status
    ) -> None:
        super().__init__(str(cause))
        self.fields, self.exit_status = fields, exit_status


def say(text: str = "") -> None:
    """Print part of the result. What the terminal cannot encode, such as a file's name, is escaped."""
    encoding = getattr(sys.stdout, "encoding", None) or "ascii"
    print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)


def note(line: str) -> None:
    """Print one line on standard error, whatever characters a file's name brings into it."""
    print("".join(c if c.isprintable() else repr(c)[1:-1] for c in line), file=sys.stderr, flush=True)


def warn(line: str) -> None:
    """Print a warning."""
    note(f"warning: {line}")


def emit_json(fields: Mapping[str, object]) -> None:
    """Print the one object that `--json` promises."""
    say(json.dumps(fields))


def cell(value: object) -> str:
    """A value as tables show it: numbers grouped in thousands, and None as nothing."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:,.2f}".rstrip("0").rstrip(".")
    return "" if value is None else f"{value:,}" if isinstance(value, int) else str(value)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table. Columns of numbers are aligned right, and empty ones are left out; a pipe gets one line a row."""
    rows = list(rows)
    grid = Table(box=None, pad_edge=False)
    shown = [index for index in range(len(headings)) if any(cell(row[index]) for row in rows)]
    for index in shown:
        numeric = any(type(row[index]) in (int, float) for row in rows)
        grid.add_column(Text(headings[index]), justify="right" if numeric else "left", no_wrap=numeric or index == 0)
    for row in rows:
        grid.add_row(*(Text(cell(row[index])) for index in shown))
    console = Console(width=None if os.isatty(1) else _UNLIMITED_WIDTH)
    with console.capture() as captured:
        console.print(grid)
    say("\n".join(line.rstrip() for line in captured.get().splitlines()))


def setting(design: Design, values: Values) -> str:
    """A design's name with its parameters, such as `spm-128 (LANES=8)`."""
    assignments = ", ".join(f"{name}={value}" for name, value in values.items())
    return f"{design.name} ({assignments})" if assignments else design.name
