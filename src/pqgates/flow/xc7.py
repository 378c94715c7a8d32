# SPDX-License-Identifier: Apache-2.0
"""Area and logic delay on Xilinx 7-series."""

import functools
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pqgates.errors import ToolError
from pqgates.flow import yosys
from pqgates.flow.netlist import Netlist, Owner, Step, merge_copies, path_lines, source_line
from pqgates.hdl import Top, hardware_text

_LUT_SITES = {
    **dict.fromkeys(["INV", "LUT1", "LUT2", "LUT3", "LUT4", "LUT5", "LUT6", "SRL16E", "SRLC16E", "SRLC32E"], 1),
    **dict.fromkeys(["RAM32X1S", "RAM64X1S"], 1),
    **dict.fromkeys(["RAM32X1D", "RAM64X1D", "RAM128X1S"], 2),
    **dict.fromkeys(["RAM32M", "RAM64M", "RAM128X1D", "RAM256X1S"], 4),
}
_FLIP_FLOPS = ("FDRE", "FDSE", "FDCE", "FDPE", "FDRE_1", "FDSE_1", "FDCE_1", "FDPE_1", "LDCE", "LDPE")
_OTHER_CELLS = ("CARRY4", "MUXF7", "MUXF8", "DSP48E1", "RAMB18E1", "RAMB36E1")
_STAND_INS = Path(__file__).with_name("xc7_timing.v")
_STEP = re.compile(r"^ *(\d+) (\S+) \((\w+)\.(\w+)(?:->(\w+))?\)$", re.MULTILINE)


def area(cells: Mapping[str, int]) -> dict[str, float]:
    """The resources that these cells take. `lut` includes `lutram`, which includes shift registers."""
    if unknown := set(cells) - {*_LUT_SITES, *_FLIP_FLOPS, *_OTHER_CELLS}:
        raise ToolError(f"the netlist has cells whose area is not known: {', '.join(sorted(unknown))}")
    count = Counter(cells)
    return {
        "lut": sum(count[kind] * sites for kind, sites in _LUT_SITES.items()),
        "lutram": sum(count[kind] * sites for kind, sites in _LUT_SITES.items() if kind.startswith(("RAM", "SRL"))),
        "ff": sum(count[kind] for kind in _FLIP_FLOPS),
        "carry4": count["CARRY4"],
        "dsp": count["DSP48E1"],
        "bram36": count["RAMB36E1"] + count["RAMB18E1"] / 2,
    }


@dataclass(frozen=True)
class Share:
    """The part of the area that belongs to one instance, without its children, or to one register."""

    name: str
    module: str
    area: dict[str, float]


class Synthesis:
    """A module mapped to 7-series cells, checked for all that would make its figures misleading."""

    def __init__(self, top: Top, *, dsp: bool = False) -> None:
        self.top = top
        self.tool = f"Yosys {yosys.version()}"
        # The last stage of synth_xilinx would strip the timing arcs that sta needs.
        script = [
            f"synth_xilinx -family xc7 -flatten -noiopad -noclkbuf{'' if dsp else ' -nodsp'} -run :check",
            "tee -q -o stat.json stat -json",
            f"json -o mapped.json {top.module}",
            "techmap -map timing.v t:RAM*X1S",
            "tee -q -o sta.txt sta",
        ]
        self.output = yosys.run("xc7", top, script, {"timing.v": hardware_text(_STAND_INS.read_text()).encode()})
        self.cells = self.output.cells()
        self._timing = self.output.text("sta.txt")
        self.untimed = self._why_untimed()
        """Why a user's design has no `logic_ns`. One of ours must have it."""
        if self.untimed and not top.foreign:
            raise ToolError(f"{top.module}: {self.untimed}")

    @functools.cached_property
    def netlist(self) -> Netlist:
        """The cells, with the RTL's names."""
        return Netlist(self.top.module, self.output.module("mapped.json"), self.output.module("elaborated.json"))

    def _why_untimed(self) -> str:
        if any(kind.startswith("LD") for kind in self.cells):
            return "it has latches"
        if found := re.search(r"'(\S+)' (has no timing arcs|not recognised|is not a black)", self._timing):
            return f"the logic delay would be too small, because {found[1]} has no timing arcs"
        for name, cell in self.netlist.cells.items() if self.cells.get("DSP48E1") else ():
            if cell["type"] == "DSP48E1":
                registers = {"multiplier (MREG)": "MREG", "output (PREG)": "PREG"}
                if missing := [text for text, key in registers.items() if "1" not in cell["parameters"].get(key, "1")]:
                    return (
                        f"the DSP of {source_line(cell) or name} has no {' or '.join(missing)} "
                        "register, so the logic delay would miss the path through it"
                    )
        return ""

    def figures(self) -> dict[str, float]:
        """The totals. `slices` is an estimate, to set beside papers that count them."""
        totals = area(self.cells)
        latest = re.search(r"Latest arrival time in '\S+' is (\d+)", self._timing)
        slices = round(totals["lut"] / 4 + totals["ff"] / 8)
        delay = {} if self.untimed else {"logic_ns": int(latest[1]) / 1000 if latest else 0.0}
        return {**totals, "slices": slices, **delay}

    def critical_path(self) -> list[Step]:
        """The slowest path, from its start."""
        if self.untimed:
            return []
        steps = []
        for arrival, name, kind, pin, out in reversed(_STEP.findall(self._timing)):
            label = self.netlist.label(name.removeprefix("\\"))
            steps.append(Step(int(arrival) / 1000, kind if out else f"{kind}.{pin}", label))
        start = re.search(r"^ *0 +\\?(\S+).*\(<primary input>\)", self._timing, re.MULTILINE)
        if start and start[1] != "clk_i":
            steps.insert(0, Step(0.0, "input", start[1]))
        if "(<primary output>)" in self._timing:
            steps.append(Step(self.figures()["logic_ns"], "output", ""))
        return steps

    def modules(self) -> list[Share]:
        """The area by instance. Logic counts where the nearest register that it feeds is declared."""
        return sorted(self._shares(lambda owner: owner.instance), key=lambda share: share.name)

    def registers(self) -> list[Share]:
        """The area by register and memory, each with the logic that feeds it, largest first."""
        return sorted(self._shares(lambda owner: merge_copies(owner.name)), key=lambda share: -share.area["lut"])

    def _shares(self, group: Callable[[Owner], str]) -> list[Share]:
        by_owner: dict[Owner, Counter[str]] = defaultdict(Counter)
        for name, owner in self.netlist.owners().items():
            if (kind := self.netlist.cells[name]["type"]) != "$scopeinfo":
                by_owner[owner][kind] += 1
        cells: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for owner, counts in by_owner.items():
            cells[group(owner), owner.module] += counts
        return [Share(name, module, area(counts)) for (name, module), counts in cells.items()]

    def details(self) -> dict[str, Any]:
        """What `synth --json` gives beside the figures."""
        return {
            "cells": self.cells,
            "critical_path": [vars(step) for step in self.critical_path()],
            "modules": [{"instance": share.name, "module": share.module, **share.area} for share in self.modules()],
        }

    def describe(self, registers: int = 0) -> str:
        """The report for people, with this many of the largest registers."""
        figures = self.figures()
        lines = [
            "{lut} LUTs ({lutram} as memory), {ff} FFs, {carry4} CARRY4, {dsp} DSPs, {bram36:g} BRAM36, "
            "about {slices} slices".format(**figures),
            "",
            f"No logic delay: {self.untimed}."
            if self.untimed
            else f"Logic delay {figures['logic_ns']:.2f} ns, without routing:",
        ]
        lines += path_lines(self.critical_path())
        lines += _table("instance (logic counts with the register that it feeds)", self.modules())
        if registers:
            lines += _table("register or memory", self.registers()[:registers])
        return "\n".join(lines)


def _table(title: str, shares: list[Share]) -> list[str]:
    row = "{lut:>7} {lutram:>7} {ff:>7} {dsp:>4} {bram36:>7}  "
    header = row.format(lut="LUT", lutram="LUT RAM", ff="FF", dsp="DSP", bram36="BRAM36") + title
    return ["", header, *(f"{row.format(**share.area)}{share.name or '(top)'}: {share.module}" for share in shares)]
