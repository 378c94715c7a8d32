"""Lints with `verilator -Wall` every design at each declared setting, in both forms, and all other RTL."""

import os
import runpy
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pqgates import ToolError, designs, hdl
from pqgates.hdl import Top
from pqgates.sim.build import lint

HERE = Path(__file__).resolve().parent


def label(top: Top) -> str:
    """A module with its parameters, the same for any two equal tops."""
    return " ".join([top.module, *(f"{name}={value}" for name, value in sorted(top.parameters.items()))])


def secure_boot_board(scratch: Path) -> Top:
    """The example's SoC and board, with the waivers for its CPU."""
    board = runpy.run_path(str(HERE.parent / "examples" / "secure_boot" / "soc.py"))["board"](scratch)
    return Top(board.module, board.parameters, (HERE / "secure_boot.vlt", *board.extra_files))


def distinct_tops(scratch: Path) -> dict[str, Top]:
    """Designs that differ only on the host, such as UOV's key forms, are one top."""
    tops = [design.top(given, fast=fast) for design in designs() for given in design.settings for fast in (False, True)]
    used = {path for top in {top.module: top for top in tops}.values() for path in top.sources()}
    others = {path: Top(path.stem) for path in sorted(hdl.root().rglob("*.sv")) if path not in used}
    # A part is linted inside its parent: alone, it would leave most of a shared package unused.
    parts = {source for path, top in others.items() for source in top.sources() if source != path}
    tops += [top for path, top in others.items() if path not in parts and not path.stem.endswith("_pkg")]
    return {label(top): top for top in [*tops, secure_boot_board(scratch)]}


def complaint(top: Top) -> str | None:
    """What Verilator has against a top, if anything."""
    try:
        lint(top)
    except ToolError as error:
        return "\n".join([f"{label(top)}:", *getattr(error, "__notes__", [str(error)])])
    return None


def main() -> int:
    """Lint the tops whose label holds one of the arguments, or all."""
    words = sys.argv[1:] or [""]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        tops = [top for name, top in distinct_tops(Path(scratch)).items() if any(word in name for word in words)]
        complaints = [text for text in pool.map(complaint, tops) if text]
    print(*complaints, f"verilator -Wall: {len(tops) - len(complaints)} of {len(tops)} tops are clean", sep="\n\n")
    return 1 if complaints or not tops else 0


if __name__ == "__main__":
    sys.exit(main())
