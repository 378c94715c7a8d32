# SPDX-License-Identifier: Apache-2.0
"""The parts of the bus wrapper, which are measured without a core."""

from pqgates.flow import metrics
from pqgates.flow.scoreboard.markdown import number, table
from pqgates.flow.scoreboard.results import Key, Results
from pqgates.hdl import Top

_ALL_STREAMS = {"PUBLIC_STREAMS": 1, "SECRET_STREAMS": 1, "RANDOM_STREAMS": 1}

PARTS = {
    "Registers": Top("pqg_bus_registers"),
    "Registers, `FIFO_WORDS=2`": Top("pqg_bus_registers", {"FIFO_WORDS": 2}),
    "Registers, `PUBLIC_STREAMS=1`": Top("pqg_bus_registers", {"PUBLIC_STREAMS": 1}),
    "Registers, with all streams brought out": Top("pqg_bus_registers", _ALL_STREAMS),
    "Adapter for AXI4-Lite": Top("pqg_axil_adapter"),
    "Adapter for Wishbone": Top("pqg_wishbone_adapter"),
    "Adapter for APB": Top("pqg_apb_adapter"),
}


def section(results: Results) -> list[str]:
    """For the results page."""
    shown = ("lut", "ff", "bram36", "slices")
    lines = [
        [name, *(number(record.figures[metric], record.stale) for metric in shown)]
        for name, top in PARTS.items()
        if (record := results.get(Key.of(top.module, top.parameters, "xc7")))
    ]
    return [
        "## Bus wrappers\n",
        "A [wrapper](guides/integration.md#the-bus-wrapper) is the registers and one adapter. Each part was\n"
        "synthesised alone, without a core.\n",
        table(["Part", *map(metrics.label, shown)], lines),
    ] * bool(lines)
