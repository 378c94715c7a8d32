"""Lints with `verilator -Wall` every design at each declared setting, in both forms, and the rest of rtl/."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

from pqgates import ToolError, designs, hdl
from pqgates.hdl import Top
from pqgates.sim.build import lint


def label(top: Top) -> str:
    """A module with its parameters, the same for any two equal tops."""
    return " ".join([top.module, *(f"{name}={value}" for name, value in sorted(top.parameters.items()))])


def distinct_tops() -> dict[str, Top]:
    """Designs that differ only on the host, such as UOV's key forms, are one top."""
    tops = [design.top(given, fast=fast) for design in designs() for given in design.settings for fast in (False, True)]
    used = {path for top in {top.module: top for top in tops}.values() for path in top.sources()}
    others = {path: Top(path.stem) for path in sorted(hdl.root().rglob("*.sv")) if path not in used}
    # A part is linted inside its parent: alone, it would leave most of a shared package unused.
    parts = {source for path, top in others.items() for source in top.sources() if source != path}
    tops += [top for path, top in others.items() if path not in parts and not path.stem.endswith("_pkg")]
    return {label(top): top for top in tops}


def complaint(top: Top) -> str | None:
    """What Verilator has against a top, if anything."""
    try:
        lint(top)
    except ToolError as error:
        return "\n".join([f"{label(top)}:", *getattr(error, "__notes__", [str(error)])])
    return None


def main() -> int:
    """Lint the tops whose label holds one of the arguments, or all."""
    tops = [top for name, top in distinct_tops().items() if any(word in name for word in sys.argv[1:] or [""])]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        complaints = [text for text in pool.map(complaint, tops) if text]
    print(*complaints, f"verilator -Wall: {len(tops) - len(complaints)} of {len(tops)} tops are clean", sep="\n\n")
    return 1 if complaints or not tops else 0


if __name__ == "__main__":
    sys.exit(main())
