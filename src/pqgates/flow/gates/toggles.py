# SPDX-License-Identifier: Apache-2.0
"""How often each net of an ASIC netlist changes, while it runs its design's checked bench."""

import dataclasses
import json
import warnings
from pathlib import Path

import numpy as np

from pqgates import cache
from pqgates.design import Design
from pqgates.errors import BrokenSchemeWarning
from pqgates.flow import cycles, yosys
from pqgates.flow.liberty import Activity
from pqgates.options import Options, Values
from pqgates.schemes.device import open_device

SAMPLES = 20_000
"""About how many cycles are looked at. They are spread over a longer run at random, so that no schedule aliases."""

_COUNTERS = """
  int unsigned probe_changes[{count}] /* verilator public */, probe_highs[{count}] /* verilator public */;
  int unsigned probe_samples /* verilator public */ = 0;
  logic [{count}-1:0] probe_before, probe_now;
  logic [31:0] probe_dice = 1;
  logic probe_armed = 0;
  initial for (int i = 0; i < {count}; i++) {{probe_changes[i], probe_highs[i]}} = 0;
  always @(posedge clk_i) begin
    probe_dice = probe_dice * 1664525 + 1013904223;
    if (probe_armed || probe_dice[31:12] % {stride} == 0) begin
{copies}
    end
    if (probe_armed) begin
      probe_samples++;
      for (int i = 0; i < {count}; i++) begin
        probe_changes[i] += 32'(probe_now[i] != probe_before[i]);
        probe_highs[i] += 32'(probe_now[i]);
      end
    end
    probe_before = probe_now;
    probe_armed = probe_dice[31:12] % {stride} == 0;
  end
"""


def _nets(module: yosys.Module) -> dict[int, str]:
    """A Verilog name for each net but the clock."""
    names = {}
    for name, net in module["netnames"].items():
        for index, bit in enumerate(net["bits"], net.get("offset", 0)):
            if isinstance(bit, int) and bit not in module["ports"]["clk_i"]["bits"] and not net.get("upto"):
                names[bit] = f"\\{name} " + (f"[{index}]" if len(net["bits"]) > 1 else "")
    return names


def _probed(netlist: str, nets: list[str], values: Values, stride: int) -> str:
    """The module with counters, and with the parameters that synthesis has fixed, only to be set again."""
    words = (nets[start : start + 32] for start in range(0, len(nets), 32))
    copies = (f"probe_now[{32 * at}+:{len(word)}] = {{{', '.join(word[::-1])}}};" for at, word in enumerate(words))
    counters = _COUNTERS.format(count=len(nets), stride=stride, copies="\n".join(copies))
    parameters = "".join(f"  parameter {name} = {value};\n" for name, value in values.items())
    return f"{netlist.rpartition('endmodule')[0]}{parameters}{counters}endmodule\n"


def measure(design: Design, values: Values, output: yosys.Output) -> Activity:
    """The activity of the netlist that `liberty.Mapped` made of this setting."""
    stride = max(sum(cycles.cached(design, values).values()) // SAMPLES, 1)
    nets = _nets(output.module("cells.json"))

    def write(folder: Path) -> None:
        text = _probed(output.text("simulated.v"), list(nets.values()), design.top(values).parameters, stride)
        (folder / "netlist.sv").write_text(text, encoding="utf-8")

    inputs = [output.folder.name, str(stride), Path(__file__).read_text(encoding="utf-8")]

    def run(folder: Path) -> None:
        path = cache.entry("netlist", design.module, inputs, write) / "netlist.sv"
        gates = dataclasses.replace(design, files=(path,), fast_form={})
        with open_device(gates, Options(parameters=values)) as device:
            with warnings.catch_warnings(action="ignore", category=BrokenSchemeWarning):
                device.bench()
            state = {name.rpartition(".")[2]: value for name, value in device.simulation.state().items()}
        changes, highs, samples = (
            np.frombuffer(state[f"probe_{name}"], "<u4") for name in ("changes", "highs", "samples")
        )
        (folder / "activity.json").write_text(json.dumps([(changes / samples).tolist(), (highs / samples).tolist()]))

    with open_device(design, Options(parameters=values)) as device:
        folder = cache.entry("toggles", design.name, [*inputs, *cycles.inputs(device)], run)
    return dict(zip(nets, zip(*json.loads((folder / "activity.json").read_text()), strict=True), strict=True))
