# SPDX-License-Identifier: Apache-2.0
"""The cells of a JSON netlist as Verilog, with one wire for each bit."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pqgates.flow.netlist import Cell

Bit = int | str
"""The number of a net, a constant ("0", "1" or "x"), or an expression in brackets."""

_LUTS = {
    **{f"LUT{size}": ("INIT", [f"I{index}" for index in range(size)], "O") for size in range(1, 7)},
    "SB_LUT4": ("LUT_INIT", ["I0", "I1", "I2", "I3"], "O"),
}
_LATTICE_LUT = ("INIT", ["A", "B", "C", "D"], "Z")


def wire(bit: Bit) -> str:
    """A net's name, or a constant."""
    if isinstance(bit, int):
        return f"n{bit}"
    return bit if bit.startswith("(") else f"1'b{int(bit == '1')}"


def vector(bits: Iterable[Bit]) -> str:
    """A concatenation of bits, given from the lowest."""
    return "{" + ", ".join(reversed([*map(wire, bits)])) + "}"


def literal(values: Sequence[int], width: int) -> str:
    """Numbers of one width as one constant, the first lowest."""
    return f"{width * len(values)}'h{sum(value << width * index for index, value in enumerate(values)):x}"


@dataclass(frozen=True)
class Instance:
    """One cell."""

    name: str
    cell: Cell

    def pins(self, port: str, width: int = 1) -> list[Bit]:
        """The bits of a port, or of the ports `port0`, `port1` and so on. What is not connected is zero."""
        connections = self.cell["connections"]
        bits = connections.get(port) or [(connections.get(f"{port}{index}") or ["0"])[0] for index in range(width)]
        return [*bits, *["0"] * width][:width]

    def number(self, parameter: str) -> int:
        """A numeric parameter. Its undefined bits are zero."""
        return int(self.text(parameter, "0").replace("x", "0"), 2)

    def text(self, parameter: str, default: str = "") -> str:
        """A parameter that is a word."""
        return str(self.cell["parameters"].get(parameter, default)).strip()

    def verilog(self) -> str:
        """A LUT as its table, which compiles far faster than a module for each; any other cell as an instance."""
        connections = self.cell["connections"]
        if self.cell["type"] in _LUTS:
            table, inputs, output = _LATTICE_LUT if "Z" in connections else _LUTS[self.cell["type"]]
            index = vector(self.pins(port)[0] for port in inputs)
            return f"assign {wire(connections[output][0])} = 1'({literal([self.number(table)], 64)} >> {index});"
        values = ", ".join(f".{name}({_value(text)})" for name, text in self.cell["parameters"].items())
        ports = ", ".join(f".{port}({vector(bits)})" for port, bits in connections.items() if bits)
        return f"{self.cell['type']} #({values}) {self.name} ({ports});"


def _value(text: str) -> str:
    return f"{len(text)}'b{text.replace('x', '0')}" if re.fullmatch("[01x]+", text) else f'"{text.strip()}"'
