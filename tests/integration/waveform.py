# SPDX-License-Identifier: Apache-2.0
"""The guide's waveform. Run this file to rewrite its source, then `wavedrom --input command.json > command.svg`."""

import json
import tempfile
from pathlib import Path

import pqgates
from pqgates.flow.export import export
from pqgates.flow.export.registers import REGISTERS
from pqgates.hdl import Top
from pqgates.sim import Command, Simulation

SOURCE = Path(__file__).parents[2] / "docs" / "figures" / "command.json"
OFFSET = {register.name: register.offset for register in REGISTERS}
BITS = ("s_wb_stb", "s_wb_we", "s_wb_ack", "s_axis_pdi_tvalid", "s_axis_pdi_tready", "s_axis_pdi_tlast", "irq_o")
ORDER = ("s_wb_stb", "s_wb_we", "s_wb_adr", "s_wb_dat_w", "s_wb_dat_r", "s_wb_ack", None, "s_axis_pdi_tdata", *BITS[3:])


def _lane(name, values):
    changes = [(value, index == 0 or value != values[index - 1]) for index, value in enumerate(values)]
    symbols = [str(value) if name in BITS else "=" if value else "x" for value, _ in changes]
    lane = {
        "name": name,
        "wave": "".join(symbol if new else "." for symbol, (_, new) in zip(symbols, changes, strict=True)),
    }
    return lane if name in BITS else lane | {"data": [value for value, new in changes if new and value]}


def simulated(folder):
    """A whole command, as WaveDrom's source."""
    parameters = {"VERIFY_ONLY": 1, "PUBLIC_STREAMS": 1, "FIFO_WORDS": 2}
    done = export(pqgates.find("slh-dsa-shake-128f"), folder, parameters, bench=False, bus="wishbone")
    sim, cycles, beats = Simulation(Top(done.bus_top, {}, tuple(done.sources(bus=True)))), [], []

    def tick(**labels):
        for name, value in {"tvalid": bool(beats), "tlast": len(beats) == 1, "tkeep": 0xFF}.items():
            sim.poke(f"s_axis_pdi_{name}", value)
        cycles.append({name: sim.peek(name) for name in BITS} | labels | {"s_axis_pdi_tdata": "".join(beats[:1])})
        if beats and sim.peek("s_axis_pdi_tready"):
            beats.pop(0)
        sim.advance(1)

    def access(register, word=None):
        levels = {"cyc": 1, "stb": 1, "we": word is not None, "adr": OFFSET[register], "dat_w": word or 0, "sel": 15}
        for name, value in levels.items():
            sim.poke(f"s_wb_{name}", value)
        labels = {"s_wb_adr": register, "s_wb_dat_w": getattr(word, "name", "")}
        tick(**labels)
        tick(**labels, s_wb_dat_r=f"{sim.peek('s_wb_dat_r'):X}" if word is None else "")
        for name in levels:
            sim.poke(f"s_wb_{name}", 0)

    sim.reset()
    sim.advance(20_000)
    access("IRQ_ENABLE", 1)
    cycles.clear()
    tick()
    access("COMMAND", Command.LOAD_PK)
    beats += ["0-7", "8-15", "16-23", "24-31"]
    while not sim.peek("irq_o"):
        assert len(cycles) < 100
        tick()
    tick()
    access("STATUS")
    tick()
    lanes = [_lane(name, [cycle.get(name, "") for cycle in cycles]) if name else {} for name in ORDER]
    return {"signal": [{"name": "clk_i", "wave": "p".ljust(len(cycles), ".")}, *lanes]}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        SOURCE.write_text(json.dumps(simulated(Path(scratch)), indent=1) + "\n")
