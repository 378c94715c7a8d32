# SPDX-License-Identifier: Apache-2.0
"""Checks every design at each declared setting, in both forms, all other RTL, and the test benches.

Each must be clean under `verilator -Wall` and under slang's full analysis.
"""

import os
import runpy
import shlex
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pqgates import ToolError, designs, hdl, tools
from pqgates.hdl import Top
from pqgates.sim.build import lint

HERE = Path(__file__).resolve().parent
SLANG = """
import sys
from pyslang import driver
slang = driver.Driver()
slang.addStandardArgs()
ready = slang.parseCommandLine(sys.argv[1], driver.CommandLineOptions()) and slang.processOptions()
sys.exit(not (ready and slang.parseAllSources() and slang.runFullCompilation(quiet=True)))
"""


def label(top: Top) -> str:
    """A module with its parameters, the same for any two equal tops."""
    return " ".join([top.module, *(f"{name}={value}" for name, value in sorted(top.parameters.items()))])


def secure_boot_board(scratch: Path) -> Top:
    """The example's SoC and board, with the waivers for its CPU."""
    board = runpy.run_path(str(HERE.parent / "examples" / "secure_boot" / "soc.py"))["board"](scratch)
    return Top(board.module, board.parameters, (HERE / "secure_boot.vlt", *board.extra_files))


def benches() -> list[Top]:
    """Each test bench, cell model and stand-alone example, with those beside it that it names."""
    files = {path.stem: path for path in sorted((HERE.parent / "tests").rglob("*.sv"))}
    others = [*HERE.parent.glob("src/pqgates/flow/gates/*.sv"), *HERE.parent.glob("examples/own_design/*.sv")]
    files |= {path.stem: path for path in others}
    parts = {name: [files[used] for used in hdl.names_in(path) if used in files] for name, path in files.items()}
    return [Top(name, {}, (HERE / "benches.vlt", *paths)) for name, paths in parts.items()]


def distinct_tops(scratch: Path) -> dict[str, Top]:
    """Designs that differ only on the host, such as UOV's key forms, are one top."""
    cheapest = {design.module: design for design in sorted(designs(), key=lambda d: -d.cycle_bound(d.resolve()))}
    settings = [(design, given) for design in designs() for given in design.settings]
    settings += [(design, given) for design in cheapest.values() for given in design.conformance.other_settings]
    tops = [design.top(given, fast=fast) for design, given in settings for fast in (False, True)]
    used = {path for top in {top.module: top for top in tops}.values() for path in top.sources()}
    others = {path: Top(path.stem) for path in sorted(hdl.root().rglob("*.sv")) if path not in used}
    # A part is linted inside its parent: alone, it would leave most of a shared package unused.
    parts = {source for path, top in others.items() for source in top.sources() if source != path}
    tops += [top for path, top in others.items() if path not in parts and not path.stem.endswith("_pkg")]
    return {label(top): top for top in [*tops, *benches(), secure_boot_board(scratch)]}


def analyse(top: Top) -> None:
    """Raise ToolError at any error of slang's, which finds what only analysis after elaboration shows."""
    sources = [str(path) for path in top.sources() if path.suffix != ".vlt"]
    values = [f"-G{name}={value}" for name, value in top.parameters.items()]
    arguments = ["slang", "-j1", "--timescale=1ns/1ps", "-Wnone", f"--top={top.module}", *values, *sources]
    tools.run([sys.executable, "-c", SLANG, shlex.join(arguments)])


def complaint(top: Top) -> str | None:
    """What either tool has against a top, if anything."""
    try:
        lint(top)
        analyse(top)
    except ToolError as error:
        return "\n".join([f"{label(top)}:", *getattr(error, "__notes__", [str(error)])])
    return None


def main() -> int:
    """Lint the tops whose label holds one of the arguments, or all."""
    words = sys.argv[1:] or [""]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        tops = [top for name, top in distinct_tops(Path(scratch)).items() if any(word in name for word in words)]
        complaints = [text for text in pool.map(complaint, tops) if text]
    print(
        *complaints,
        f"verilator -Wall and slang: {len(tops) - len(complaints)} of {len(tops)} tops are clean",
        sep="\n\n",
    )
    return 1 if complaints or not tops else 0


if __name__ == "__main__":
    sys.exit(main())
