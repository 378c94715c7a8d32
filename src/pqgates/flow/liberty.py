# SPDX-License-Identifier: Apache-2.0
"""A module in a cell library's gates: its area by unit, its clock from OpenSTA, and its power."""

import functools
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from pqgates import cache, tools
from pqgates.errors import InputError, ToolError
from pqgates.flow import yosys
from pqgates.flow.netlist import Netlist
from pqgates.hdl import Top

Activity = Mapping[int, tuple[float, float]]
"""For each net of `cells.json`, its changes in a cycle and the share of the time that it is high."""

MEMORY = "$mem_v2"
# Yosys's `synth`, except that only ROMs become logic.
TO_GATES = ["synth -flatten -run :fine", "opt -fast -full", "memory_map -rom-only", "opt -full", "techmap", "opt -fast"]

_BUFFERED = "strash; &get -n; &dch; &nf; &put; topo; buffer -p -N 10; upsize; dnsize; stime -p"
_SPECIAL = ("lpflow", "probe", "dly")  # power gating, test and delay cells
_UNSUITABLE = " ".join(f"-dont_use *{word}*" for word in _SPECIAL)
_CLOCK = re.compile(r"cl(oc)?k(?!_?en)", re.IGNORECASE)
_TRIAL_NS = 1000


def smallest_buffer(libraries: Sequence[str]) -> str:
    """The name of the smallest cell that only copies its input."""
    areas = {}
    for cell in re.split(r"\bcell\s*\(", "\n".join(libraries))[1:]:
        name = re.match(r'[\s"]*(\w+)', cell)
        pins = re.findall(r'\bpin\s*\([\s"]*(\w+)', cell)
        copied = re.search(r'\bfunction\s*:[\s"(]*(\w+)[\s")]*;', cell)
        area = re.search(r'\barea\s*:[\s"]*([\d.]+)', cell)
        if name and copied and len(pins) == 2 and copied[1] in pins and not any(word in name[1] for word in _SPECIAL):
            areas[name[1]] = float(area[1]) if area else 0.0
    if not areas:
        raise InputError("the Liberty files have timing but no buffer; add the file that has one")
    return min(areas, key=areas.__getitem__)


class Mapped:
    """The netlist. A library without timing gives only an area."""

    def __init__(self, top: Top, libraries: Sequence[str]) -> None:
        self.top = top
        self._files = {f"cells{index}.lib": text.encode() for index, text in enumerate(libraries)}
        self.has_timing = any(re.search(r"\btiming\s*\(", text) for text in libraries)
        given = " ".join(f"-liberty {name}" for name in self._files)
        script = [
            *TO_GATES,
            f"dfflibmap {given} {_UNSUITABLE}",
            f"abc {given} {_UNSUITABLE}{' -script abc.script -constr abc.constr' if self.has_timing else ''}",
            *(f"read_liberty -lib -nooverwrite {name}" for name in self._files),
            "setundef -zero",
            "opt_clean",
            f"rename -enumerate -pattern gate% {top.module}/c:*",
            f"tee -q -o stat.json stat -json {given}",
            "write_json named.json",
            "splitnets",
            "opt_clean -purge",
            f"rename -enumerate -pattern net% {top.module}/w:*",
            f"json -o cells.json {top.module}",
            "design -save mapped",
            f"expose -evert t:{MEMORY}",
            "splitnets",
            "opt_clean -purge",
            "write_verilog -noattr -noexpr -nohex -nodec -simple-lhs timed.v",
            "design -load mapped",
            *(f"read_liberty -overwrite -ignore_miss_func {name}" for name in self._files if self.has_timing),
            f"hierarchy -top {top.module}",
            "flatten",
            "write_verilog -noattr simulated.v",
        ]
        extra = {"abc.script": _BUFFERED.replace("; ", "\n").encode() + b"\n"}
        if self.has_timing:
            # ABC sees a flip-flop's output as an input, and buffers its loads only if it knows what drives that.
            extra["abc.constr"] = f"set_driving_cell {smallest_buffer(libraries)}\nset_load 10\n".encode()
        self.output = yosys.run("asic", top, script, self._files | extra)
        if unmapped := [kind for kind in self.output.cells() if kind.startswith("$") and kind != MEMORY]:
            raise ToolError(f"the Liberty file has no cell for {', '.join(unmapped)}")
        if not self.output.statistics().get("area"):
            raise InputError("the Liberty file gives no area for its cells")
        self.area = round(float(self.output.statistics()["area"]), 1)

    def units(self) -> dict[str, float]:
        """The area by instance. Logic counts where the nearest register that it feeds is declared."""
        modules = self.output.modules("named.json")
        netlist = Netlist(self.top.module, modules[self.top.module], self.output.module("elaborated.json"))
        areas: dict[str, float] = defaultdict(float)
        for name, owner in netlist.owners().items():
            if cell := modules.get(netlist.cells[name]["type"]):
                areas[owner.instance] += float(cell["attributes"].get("area", 0))
        return {name: round(area, 1) for name, area in sorted(areas.items())}

    @functools.cached_property
    def period_ns(self) -> float | None:
        """The shortest period from a register to a register, if there is such a path."""
        report = self._analyse(_TRIAL_NS, ["report_checks -path_delay max -format end -digits 3"])
        slacks = re.findall(r"(-?\d+\.\d+) \((?:MET|VIOLATED)\)", report)
        return _TRIAL_NS - min(map(float, slacks)) if slacks else None

    def power_mw(self, activity: Activity) -> float:
        """At the shortest period, when the nets behave like this."""
        assert self.period_ns
        commands = [
            "sta::set_power_pin_activity [sta::find_pin {{{}/{}}}] {:.5f} {:.5f}".format(name, pin, *activity[bit])
            for name, cell in self.output.module("cells.json")["cells"].items()
            if not cell["type"].startswith("$")
            for pin, (bit, *_) in cell["connections"].items()
            if bit in activity
        ]
        report = self._analyse(self.period_ns, [*commands, "report_power -digits 6"])
        total = re.search(r"^Total(?: +\S+){3} +(\S+)", report, re.MULTILINE)
        if not total:
            raise ToolError("OpenSTA reported no power")
        return 1000 * float(total[1])

    def _analyse(self, period_ns: float, commands: Sequence[str]) -> str:
        ports = self.output.module("cells.json")["ports"]
        clocks = [name for name, port in ports.items() if port["direction"] == "input" and len(port["bits"]) == 1]
        clocks = [name for name in clocks if name.isidentifier() and _CLOCK.search(name)]
        if not clocks:
            return ""
        script = [
            *(f"read_liberty {name}" for name in self._files),
            "read_verilog timed.v",
            f"link_design {self.top.module}",
            "set_cmd_units -time ns",
            f"create_clock -name clk -period {period_ns:.3f} [get_ports {{{' '.join(clocks)}}}]",
            *commands,
        ]
        given = {**self._files, "timed.v": self.output.text("timed.v").encode(), "sta.tcl": "\n".join(script).encode()}

        def make(folder: Path) -> None:
            for name, content in given.items():
                (folder / name).write_bytes(content + b"\n")
            report = tools.run(["sta", "-no_init", "-no_splash", "-exit", "sta.tcl"], cwd=folder)
            if error := re.search(r"^Error.*", report, re.MULTILINE):  # it goes on, and exits with 0
                raise ToolError(f"OpenSTA failed: {error[0]}")
            for name in given:
                (folder / name).unlink()
            (folder / "report.txt").write_text(report, encoding="utf-8")

        folder = cache.entry("sta", self.top.module, [version(), *given.values()], make)
        return (folder / "report.txt").read_text(encoding="utf-8")


@functools.cache
def version() -> str:
    """The version of OpenSTA."""
    return tools.run(["sta", "-version"]).strip()
