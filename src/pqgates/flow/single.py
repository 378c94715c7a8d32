# SPDX-License-Identifier: Apache-2.0
"""The small command line that measures one RTL module, which need not be a design."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from pqgates.errors import PqgatesError
from pqgates.flow import yosys
from pqgates.hdl import Top


def _assignment(text: str) -> tuple[str, int]:
    name, _, value = text.partition("=")
    try:
        if name.isidentifier():
            return name, int(value, 0)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not NAME=INTEGER")


def main(describe: Callable[[Top, bool], str]) -> None:
    """Print what `describe` says of the module that the arguments name, with or without DSP blocks."""
    parser = argparse.ArgumentParser(description="Synthesise one RTL module.")
    parser.add_argument("module", metavar="MODULE", help="such as pqg_sponge")
    parser.add_argument("values", metavar="NAME=VALUE", nargs="*", type=_assignment)
    parser.add_argument("--dsp", action="store_true", help="allow DSP blocks, as USE_DSP=1 does")
    parser.add_argument("--file", type=Path, action="append", default=[], help="a source outside the RTL folder")
    options = parser.parse_intermixed_args()
    for path in options.file:
        if not path.is_file():
            parser.error(f"there is no file {path}")
    top = Top(options.module, dict(options.values), tuple(options.file))
    try:
        print(describe(top, options.dsp or yosys.wants_dsp(top)))
    except PqgatesError as error:
        print(*getattr(error, "__notes__", []), f"error: {error}", sep="\n", file=sys.stderr)
        sys.exit(error.exit_status)
