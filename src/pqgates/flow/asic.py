"""ASIC area without the RAMs: gate equivalents, and square micrometres in a cell library that the user supplies."""

import gzip
import json
import re
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pqgates.errors import InputError, ToolError
from pqgates.flow import yosys
from pqgates.hdl import Top

_TRANSISTORS_IN_NAND2 = 4
_MEMORY = "$mem_v2"
# Yosys's `synth`, except that only ROMs become logic.
_TO_GATES = [
    "synth -flatten -run :fine",
    "opt -fast -full",
    "memory_map -rom-only",
    "opt -full",
    "techmap",
    "opt -fast",
]
_GENERIC = [
    *_TO_GATES,
    "dfflegalize -cell $_DFF_P_ 01",  # enables and resets count as the gates that they take
    "abc -g cmos",
    "opt_clean",
    "tee -q -o stat.json stat -json -tech cmos",
    f"json -o memories.json t:{_MEMORY}",
]
_IN_LIBRARY = [
    "dfflibmap {libraries}",
    "abc {libraries}",
    "opt_clean",
    "tee -q -o stat.json stat -json {libraries}",
]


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


class Estimate:
    """A module mapped to static CMOS gates and, given the texts of Liberty files, to their cells."""

    def __init__(self, top: Top, *libraries: str) -> None:
        self.top = top
        self.tool = f"Yosys {yosys.version()}"
        self._library_area = {"area_um2": self._area_in(libraries)} if libraries else {}
        self.output = yosys.run("asic", top, _GENERIC)

    def _area_in(self, libraries: Sequence[str]) -> float:
        files = {f"cells{index}.lib": text.encode() for index, text in enumerate(libraries)}
        options = " ".join(f"-liberty {name}" for name in files)
        script = [*_TO_GATES, *(step.format(libraries=options) for step in _IN_LIBRARY)]
        output = yosys.run("asic", self.top, script, files)
        if unmapped := [kind for kind in output.cells() if kind.startswith("$") and kind != _MEMORY]:
            raise ToolError(f"the Liberty file has no cell for {', '.join(unmapped)}")
        if not output.statistics().get("area"):
            raise InputError("the Liberty file gives no area for its cells")
        return round(float(output.statistics()["area"]), 1)

    def memories(self) -> list[dict[str, Any]]:
        """The RAMs that a memory compiler has to supply."""
        cells = json.loads(self.output.text("memories.json"))["modules"].get(self.top.module, {}).get("cells", {})
        fields = {"words": "SIZE", "width": "WIDTH", "read_ports": "RD_PORTS"}
        return [
            {"name": name, **{key: int(cell["parameters"][field], 2) for key, field in fields.items()}}
            for name, cell in cells.items()
        ]

    def figures(self) -> dict[str, float]:
        """The totals."""
        cells = self.output.cells()
        if unknown := [kind for kind in cells if not kind.startswith("$_") and kind != _MEMORY]:
            raise ToolError(f"the netlist has cells whose area is not known: {', '.join(unknown)}")
        # Yosys appends a plus sign for the memories, which it does not count.
        transistors = int(self.output.statistics()["estimated_num_transistors"].rstrip("+"))
        return {
            "gate_equivalents": round(transistors / _TRANSISTORS_IN_NAND2),
            "ff": cells.get("$_DFF_P_", 0),
            "ram_bits": sum(memory["words"] * memory["width"] for memory in self.memories()),
            **self._library_area,
        }

    def details(self) -> dict[str, Any]:
        """What `synth --json` gives beside the figures."""
        return {"memories": self.memories()}

    def describe(self) -> str:
        """The report for people."""
        figures = self.figures()
        lines = ["{gate_equivalents} gate equivalents, {ff} FFs included, and {ram_bits} bits of RAM".format(**figures)]
        if "area_um2" in figures:
            lines.append(f"{figures['area_um2']} µm² of library cells, without the RAMs and before layout")
        if memories := self.memories():
            row = "{words:>7} {width:>6} {read_ports:>6}  {name}"
            lines += ["", row.format(words="words", width="width", read_ports="reads", name="RAM")]
            lines += [row.format(**memory) for memory in memories]
        return "\n".join(lines)


if __name__ == "__main__":
    from pqgates.flow import single

    single.main(lambda top, dsp: Estimate(top).describe())
