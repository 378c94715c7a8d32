# SPDX-License-Identifier: Apache-2.0
"""What every command's parser does beyond Typer's own."""

from pathlib import Path
from typing import Any

from typer.core import TyperCommand

from pqgates.errors import InputError
from pqgates.formats.streams import STANDARD, STDOUT, is_closed


class Command(TyperCommand):
    """Drops no file or text that the user names, and tells `./-` from `-`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        typed, _, order = self.make_parser(ctx).parse_args(args=list(args))
        rest = super().parse_args(ctx, args)
        if ctx.params.get("as_json") and is_closed(STDOUT, to_write=True):
            raise InputError("cannot write the JSON: standard output is closed")
        for parameter in self.params:
            name = parameter.name or ""
            value = ctx.params.get(name)
            if order.count(parameter) > 1 and _names_data(parameter.metavar, value):
                raise InputError(f"{parameter.opts[0]} is given twice, and takes one {parameter.metavar}")
            if value == STANDARD and typed[name] != str(STANDARD):  # Path has dropped the `./`
                ctx.params[name] = STANDARD.absolute()
        return rest


def _names_data(metavar: str | None, value: object) -> bool:
    """A later choice or number may override an earlier one, as scripts expect. A later file or text may not."""
    return metavar is not None and isinstance(value, Path | str)
