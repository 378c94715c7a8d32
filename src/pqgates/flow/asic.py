# SPDX-License-Identifier: Apache-2.0
"""ASIC area without the RAMs: gate equivalents, and area, clock and power in a cell library."""

import gzip
import json
import re
import shutil
import warnings
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pqgates.errors import InputError, ToolError
from pqgates.flow import liberty, memories, yosys
from pqgates.flow.liberty import MEMORY, TO_GATES
from pqgates.hdl import Top

_TRANSISTORS_IN_NAND2 = 4
_GENERIC = [
    *TO_GATES,
    "dfflegalize -cell $_DFF_P_ 01",  # enables and resets count as the gates that they take
    "abc -g cmos",
    "opt_clean",
    "tee -q -o stat.json stat -json -tech cmos",
    f"json -o memories.json t:{MEMORY}",
]

OSU_180NM = Path("/usr/share/qflow/tech/osu018/osu018_stdcells.lib")
"""The library of Debian's qflow-tech-osu018, which the tests and the scoreboard use."""


def read_liberty(path: Path) -> str:
    """The text of a Liberty file, which may be gzipped."""
    try:
        content = path.read_bytes()
        content = gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from error
    if not re.search(rb"\blibrary\s*\(", content):
        raise InputError(f"{path} is not a Liberty file: it has no library group")
    return content.decode(errors="replace")


def reference_library() -> str:
    """The text of `OSU_180NM`, once it and OpenSTA are known to be installed."""
    if not OSU_180NM.is_file() or not shutil.which("sta"):
        raise ToolError("OpenSTA or its library is missing; run: sudo apt-get install opensta qflow-tech-osu018")
    return read_liberty(OSU_180NM)


class Estimate:
    """A module mapped to static CMOS gates and, given the texts of Liberty files, to their cells."""

    def __init__(
        self, top: Top, *libraries: str, activity: Callable[[yosys.Output], liberty.Activity] | None = None
    ) -> None:
        """`activity` simulates the library's netlist, for a power figure."""
        self.top = top
        self.tool = f"Yosys {yosys.version()}"
        self._mapped = mapped = liberty.Mapped(top, libraries) if libraries else None
        self._in_library = {"area_um2": mapped.area} if mapped else {}
        if mapped and mapped.has_timing and not shutil.which("sta"):
            warnings.warn("there is no clock or power without OpenSTA; install the package opensta", stacklevel=2)
        elif mapped and mapped.has_timing and mapped.period_ns:
            self.tool += f", OpenSTA {liberty.version()}"
            self._in_library["fmax_mhz"] = round(1000 / mapped.period_ns, 1)
            if activity:
                power = mapped.power_mw(activity(mapped.output))
                self._in_library |= {"power_mw": round(power, 3), "uw_per_mhz": round(power * mapped.period_ns, 2)}
        self.output = yosys.run("asic", top, _GENERIC)

    def memories(self) -> list[dict[str, Any]]:
        """The RAMs that a memory compiler has to supply."""
        cells = json.loads(self.output.text("memories.json"))["modules"].get(self.top.module, {}).get("cells", {})
        return [memories.describe(name, cell) for name, cell in cells.items()]

    def figures(self) -> dict[str, float]:
        """The totals."""
        cells = self.output.cells()
        if unknown := [kind for kind in cells if not kind.startswith("$_") and kind != MEMORY]:
            raise ToolError(f"the netlist has cells whose area is not known: {', '.join(unknown)}")
        # Yosys appends a plus sign for the memories, which it does not count.
        transistors = int(self.output.statistics()["estimated_num_transistors"].rstrip("+"))
        return {
            "gate_equivalents": round(transistors / _TRANSISTORS_IN_NAND2),
            "ff": cells.get("$_DFF_P_", 0),
            "ram_bits": sum(memory["words"] * memory["width"] for memory in self.memories()),
            **self._in_library,
        }

    def details(self) -> dict[str, Any]:
        """What `synth --json` gives beside the figures."""
        units = self._mapped.units() if self._mapped else {}
        shares = [{"instance": name, "area_um2": area} for name, area in units.items()]
        return {"memories": self.memories(), **({"modules": shares} if shares else {})}

    def describe(self) -> str:
        """The report for people."""
        figures = self.figures()
        lines = ["{gate_equivalents} gate equivalents, {ff} FFs included, and {ram_bits} bits of RAM".format(**figures)]
        if "area_um2" in figures:
            lines.append(f"{figures['area_um2']} µm² of library cells, without the RAMs and before layout")
        if "fmax_mhz" in figures:
            lines.append(
                f"{figures['fmax_mhz']} MHz from register to register, without RAM paths, clock tree or layout"
            )
        if "power_mw" in figures:
            lines.append("{power_mw} mW at that clock, or {uw_per_mhz} µW/MHz, over the bench".format(**figures))
        if self._mapped:
            lines += ["", f"{'µm²':>12}  instance (logic counts with the register that it feeds)"]
            lines += [f"{area:12.1f}  {name or '(top)'}" for name, area in self._mapped.units().items()]
        if listed := self.memories():
            lines += ["", *memories.table(listed)]
        return "\n".join(lines)
