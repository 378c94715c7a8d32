# SPDX-License-Identifier: Apache-2.0
"""The register map, read from its SystemRDL source. Only register_files and the tests need it, and its compiler."""

from collections.abc import Sequence
from dataclasses import dataclass

from systemrdl.compiler import RDLCompiler
from systemrdl.node import RegNode

from pqgates import hdl

ADDRESS_BITS = 12


@dataclass(frozen=True)
class Field:
    """Some bits of a register."""

    name: str
    low: int
    bits: int
    meaning: str

    @property
    def mask(self) -> int:
        """Its bits, in place."""
        return ((1 << self.bits) - 1) << self.low


@dataclass(frozen=True)
class Register:
    """A 32-bit register. One that is a single number has no fields."""

    name: str
    offset: int
    access: str
    meaning: str
    fields: Sequence[Field]


def _register(node: RegNode) -> Register:
    fields = [
        Field(field.inst_name, field.low, field.width, field.get_property("desc") or "")
        for field in node.fields()
        if field.width < 32
    ]
    access = "R" * node.has_sw_readable + "W" * node.has_sw_writable
    return Register(node.inst_name, node.address_offset, access, node.get_property("desc") or "", fields)


def _constant(path: str) -> int:
    field = MAP.find_by_path(path)
    assert field is not None
    return int(field.get_property("reset"))


_compiler = RDLCompiler()
_compiler.compile_file(str(hdl.root() / "bus" / "pqg_registers.rdl"))
MAP = _compiler.elaborate().top
REGISTERS = tuple(map(_register, MAP.registers()))
MAGIC, MAJOR, MINOR = map(_constant, ("ID.VALUE", "VERSION.MAJOR", "VERSION.MINOR"))


def markdown_table() -> str:
    """The map as a table."""
    lines = ["| Offset | Register | Access | Meaning |", "|---|---|---|---|"]
    for entry in REGISTERS:
        parts = [entry.meaning]
        for field in entry.fields:
            bits = f"{field.low + field.bits - 1}:{field.low}" if field.bits > 1 else field.low
            parts.append(f"[{bits}] `{field.name}`: {field.meaning}")
        lines.append(f"| `0x{entry.offset:02X}` | `{entry.name}` | {entry.access} | {'<br>'.join(parts)} |")
    return "\n".join([*lines, ""])
