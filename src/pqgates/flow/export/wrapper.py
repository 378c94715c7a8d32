# SPDX-License-Identifier: Apache-2.0
"""The top that puts a core on a bus: its parts, its parameters and its ports."""

import re
from dataclasses import dataclass, replace

from pqgates.design import Parameter
from pqgates.errors import InputError
from pqgates.flow.export.ports import elaborate
from pqgates.hdl import Top
from pqgates.options import Values
from pqgates.sim.build import Port

PARAMETERS = (
    Parameter("PUBLIC_STREAMS", 0, (0, 1), "pdi and pdo as AXI4-Stream, for DMA"),
    Parameter("SECRET_STREAMS", 0, (0, 1), "sdi and sdo, for a key store"),
    Parameter("RANDOM_STREAMS", 0, (0, 1), "rdi_req and rdi, for a random generator"),
    Parameter("FIFO_WORDS", 16, tuple(2**n for n in range(1, 11)), "words in each FIFO: a power of two from 2 to 1024"),
    Parameter("STREAM_BITS", 64, (8, 16, 32, 64), "the width of the AXI4-Stream data ports: 8, 16, 32 or 64"),
)
COMMAND_PORT = Parameter("COMMAND_PORT", 0, (0, 1), "the output command_o, which tells a key store what is running")
"""Chosen at export, since no parameter of a module can add a port."""
FOLLOWS = {"RANDOM_STREAMS": "SECRET_STREAMS"}
"""Parameters whose default is another one. Software that supplies KEYGEN's seed knows the key."""
STREAMS = {
    "s_axis_pdi": "PUBLIC_STREAMS",
    "m_axis_pdo": "PUBLIC_STREAMS",
    "s_axis_sdi": "SECRET_STREAMS",
    "m_axis_sdo": "SECRET_STREAMS",
    "s_axis_rdi": "RANDOM_STREAMS",
}
"""The ports that carry packets, with the parameter that brings each out."""

_WIDTH = "pqg_bus_width"
_INTERFACES = {"s_axi": "aximm", "s_apb": "apb", **dict.fromkeys([*STREAMS, "m_axis_rdi_req"], "axis")}


@dataclass(frozen=True)
class Bus:
    """One way to reach the registers."""

    title: str
    registers: str
    """The module that holds them."""
    adapter: str | None = None
    """The module that speaks the bus, unless that one does."""

    @property
    def modules(self) -> list[str]:
        """All that the top instantiates, apart from the core."""
        return [*filter(None, [self.adapter, self.registers]), _WIDTH]


BUSES = {
    "axi": Bus("AXI4-Lite", "pqg_axil_bridge"),
    "wishbone": Bus("Wishbone", "pqg_bus_registers", "pqg_wishbone_adapter"),
    "apb": Bus("APB", "pqg_bus_registers", "pqg_apb_adapter"),
}


def resolve(given: Values, *, holds_keys: bool = False) -> dict[str, int]:
    """The value of every parameter of the wrapper, after checking those among `given`.

    A design that `holds_keys` from software has its secret streams brought out, unless `given` says otherwise.
    """
    given = {"SECRET_STREAMS": int(holds_keys), **given}
    values = {parameter.name: given.get(parameter.name, parameter.default) for parameter in PARAMETERS}
    values |= {name: values[leader] for name, leader in FOLLOWS.items() if name not in given}
    parameters = [*PARAMETERS, *([COMMAND_PORT] if COMMAND_PORT.name in given else [])]
    for parameter in parameters:
        value = values.setdefault(parameter.name, given.get(parameter.name, parameter.default))
        if not isinstance(value, int) or value not in parameter.legal:
            raise InputError(f"{parameter.name}={value} is not legal for the wrapper; use {parameter.legal_text()}")
    return {name: int(value) for name, value in values.items()}


def _ports_of(module: str) -> list[Port]:
    return elaborate(Top(module).sources(), module)


def ports(bus: Bus, stream_bits: int = 64) -> tuple[list[Port], list[Port]]:
    """The top's own ports, and the ports of its registers that lead to the core."""
    inner = _ports_of(bus.registers)
    of_bus = [port for port in _ports_of(bus.adapter) if port.name.startswith("s_")] if bus.adapter else []
    outer = [port for port in inner if not port.name.startswith(("core_", "request_", "response_"))]
    first_stream = next(index for index, port in enumerate(outer) if "_axis_" in port.name)
    outer[first_stream:first_stream] = of_bus
    widths = {
        f"{stream}_t{name}": stream_bits // grain for stream in STREAMS for name, grain in (("data", 1), ("keep", 8))
    }
    return [replace(port, bits=widths.get(port.name, port.bits)) for port in outer], [
        port for port in inner if port.name.startswith("core_")
    ]


def _interface(port: Port) -> str | None:
    prefix = port.name.rpartition("_")[0]
    return prefix if prefix in _INTERFACES else None


def vivado_attributes(outer: list[Port]) -> dict[str, list[str]]:
    """For each port, the attributes by which Vivado's IP packager finds its interface (UG1118)."""
    clocked = ":".join(dict.fromkeys(filter(None, map(_interface, outer))))
    signals = {
        "clk_i": ("clock", "CLK", f"ASSOCIATED_BUSIF {clocked}, ASSOCIATED_RESET rst_ni"),
        "rst_ni": ("reset", "RST", "POLARITY ACTIVE_LOW"),
        "irq_o": ("interrupt", "INTERRUPT", "SENSITIVITY LEVEL_HIGH"),
    }
    found: dict[str, list[str]] = {}
    for port in outer:
        info = parameter = None
        if port.name in signals:
            kind, signal, parameter = signals[port.name]
            info = f"signal:{kind}:1.0 {port.name} {signal}"
        elif interface := _interface(port):
            signal = re.sub(r".*_", "", port.name).upper()
            info = f"interface:{_INTERFACES[interface]}:1.0 {interface} {signal}"
            parameter = "PROTOCOL AXI4LITE" if port.name == "s_axi_awaddr" else None
        values = {"X_INTERFACE_INFO": info and f"xilinx.com:{info}", "X_INTERFACE_PARAMETER": parameter}
        found[port.name] = [f'(* {name} = "{value}" *)' for name, value in values.items() if value]
    return found
