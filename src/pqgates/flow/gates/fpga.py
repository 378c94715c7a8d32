# SPDX-License-Identifier: Apache-2.0
"""A design whose RTL is replaced by the FPGA netlist that its figures were counted on."""

import dataclasses
from collections.abc import Iterator
from pathlib import Path

from pqgates import cache, hdl
from pqgates.design import Design
from pqgates.errors import InputError
from pqgates.flow import ecp5, ice40, xc7, yosys
from pqgates.flow.gates.cells import Instance, vector, wire
from pqgates.flow.gates.hard_blocks import MODELS
from pqgates.flow.target import Target
from pqgates.hdl import Top
from pqgates.options import Values

_HERE = Path(__file__).parent
_LIBRARIES = {Target.XC7: "xilinx", Target.ECP5: "ecp5", Target.ICE40: "ice40"}
_PREAMBLE = "/* verilator timing_off */\n`define NO_ICE40_DEFAULT_ASSIGNMENTS\n`timescale 1ps / 1ps\n"


def _header(top: Top, ports: dict[str, yosys.Module]) -> str:
    """The start of a module like `top`. Synthesis has fixed the parameters, which stay only to be set again."""
    values = ", ".join(f"parameter {name} = {value}" for name, value in top.parameters.items())
    declared = ", ".join(f"{port['direction']} wire [{len(port['bits']) - 1}:0] {name}" for name, port in ports.items())
    return f"module {top.module} #({values}) ({declared});"


def _lines(top: Top, module: yosys.Module) -> Iterator[str]:
    cells = [cell for cell in module.get("cells", {}).values() if cell["type"] != "$scopeinfo"]
    groups = [port["bits"] for port in module["ports"].values()]
    groups += [bits for cell in cells for bits in cell["connections"].values()]
    yield _header(top, module["ports"])
    yield from (
        f"wire {wire(bit)};" for bit in sorted({bit for bits in groups for bit in bits if isinstance(bit, int)})
    )
    for name, port in module["ports"].items():
        sides = (vector(port["bits"]), name)
        yield "assign {} = {};".format(*(sides if port["direction"] == "input" else sides[::-1]))
    for number, cell in enumerate(cells):
        yield MODELS.get(cell["type"], Instance.verilog)(Instance(f"cell{number}", cell))
    yield "endmodule"


def netlist(top: Top, target: Target, *, dsp: bool) -> Path:
    """One Verilog file with the synthesised module and the models of its cells."""
    if target not in _LIBRARIES:
        raise InputError(f"a netlist is simulated for {', '.join(_LIBRARIES)}, not for {target}")
    if target == Target.XC7:
        output, name = xc7.Synthesis(top, dsp=dsp).output, "mapped.json"
    else:
        output, name = (ecp5.mapped if target == Target.ECP5 else ice40.mapped)(top, dsp=dsp), "net.json"

    def make(folder: Path) -> None:
        models = [yosys.share() / _LIBRARIES[target] / "cells_sim.v", _HERE / "block_ram.sv"]
        text = "\n".join([_PREAMBLE, *map(hdl.text_of, models), *_lines(top, output.module(name)), ""])
        (folder / "netlist.sv").write_text(text, encoding="utf-8")

    code = [path.read_bytes() for path in sorted(_HERE.glob("*.*")) if path.is_file()]
    return cache.entry("netlist", top.module, [output.folder.name, *code], make) / "netlist.sv"


def synthesised(design: Design, values: Values, target: Target) -> Design:
    """The design at one setting, to be opened with these `values` and no others."""
    top = design.top(values)
    path = netlist(top, target, dsp=yosys.wants_dsp(top, design.uses_dsp))
    return dataclasses.replace(design, files=(path,), fast_form={})
