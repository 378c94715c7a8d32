# SPDX-License-Identifier: Apache-2.0
"""Runs a Yosys script, one command a line. It is a program of its own because a Yosys error ends the interpreter."""

import ctypes
import os
import sys
from pathlib import Path

if __name__ == "__main__":
    from pyosys import libyosys  # type: ignore[import-untyped,import-not-found,unused-ignore]

    design = libyosys.Design()
    for command in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines():
        libyosys.run_pass(command, design)
    # Freeing a large netlist cell by cell takes seconds.
    ctypes.CDLL(None).fflush(None)
    os._exit(0)
