# SPDX-License-Identifier: Apache-2.0
"""Area on Lattice iCE40."""

from collections import Counter
from typing import Any

from pqgates.flow import parts, yosys
from pqgates.hdl import Top


def mapped(top: Top, *, dsp: bool = False) -> yosys.Output:
    """The synthesis, whose netlist is `net.json`."""
    script = [
        "setattr -unset ram_style -unset ramstyle m:*",
        f"synth_ice40{' -dsp' if dsp else ''} -json net.json",
        "tee -q -o stat.json stat -json",
    ]
    return yosys.run("ice40", top, script, ram_as_flip_flops=True)  # the family has no LUT RAM


class Synthesis:
    """A module mapped to iCE40 cells. It is not routed, because these parts have too few pins for a bare core."""

    def __init__(self, top: Top, *, dsp: bool = False) -> None:
        self.top = top
        self.tool = f"Yosys {yosys.version()}"
        self.output = mapped(top, dsp=dsp)

    def _logic_cells(self) -> int:
        """A cell holds a LUT, a carry on two of its inputs, and a flip-flop if nothing else reads the LUT."""
        module = self.output.module("net.json")
        cells = list(module.get("cells", {}).values())
        groups = [port["bits"] for port in module["ports"].values()]
        groups += [bits for cell in cells for bits in cell["connections"].values()]
        ends = Counter(bit for bits in groups for bit in bits)

        def pins(prefix: str, *ports: str) -> Counter[tuple[Any, ...]]:
            chosen = (cell["connections"] for cell in cells if cell["type"].startswith(prefix))
            return Counter(tuple(connections[port][0] for port in ports) for connections in chosen)

        private = Counter({(bit,): 1 for (bit,) in pins("SB_LUT4", "O") if ends[bit] == 2})
        lone_carries = pins("SB_CARRY", "I0", "I1") - pins("SB_LUT4", "I1", "I2")
        return pins("SB_LUT4", "O").total() + (pins("SB_DFF", "D") - private).total() + lone_carries.total()

    def figures(self) -> dict[str, float]:
        """The totals. `logic_cells` is an estimate of the packing."""

        def count(prefix: str) -> int:
            return sum(number for kind, number in self.output.cells().items() if kind.startswith(prefix))

        kinds = {"lut4": "SB_LUT4", "ff": "SB_DFF", "dsp": "SB_MAC16", "bram4": "SB_RAM40"}
        return {"logic_cells": self._logic_cells(), **{name: count(prefix) for name, prefix in kinds.items()}}

    def details(self) -> dict[str, Any]:
        """What `synth --json` gives beside the figures."""
        return {"cells": self.output.cells(), "fits": parts.fitting("ice40", self.figures())}

    def describe(self) -> str:
        """The report for people."""
        figures = self.figures()
        used = "about {logic_cells} logic cells: {lut4} LUT4s, {ff} FFs, {dsp} DSPs, {bram4} block RAMs"
        return f"{used.format(**figures)}\nFits: {', '.join(parts.fitting('ice40', figures)) or 'no iCE40'}"
