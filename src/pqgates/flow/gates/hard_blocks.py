# SPDX-License-Identifier: Apache-2.0
"""The block RAMs and multipliers that Yosys's libraries only declare, in the modes that Yosys uses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from pqgates.errors import ToolError
from pqgates.flow.gates.cells import Bit, Instance, literal, vector, wire

_Item = TypeVar("_Item")
_WIDEST = 72


@dataclass(frozen=True, kw_only=True)
class _Port:
    """One side of block_ram.sv."""

    clock: Bit
    enable: Bit
    reset: Bit
    address: Sequence[Bit]
    write: Sequence[Bit]
    data_in: Sequence[Bit]
    data_out: Sequence[Bit]
    read_width: int
    write_width: int
    holds: bool
    shows_new: bool
    shares_old: bool = False
    first: int = 0
    reset_to: int = 0


def _ram(name: str, contents: int, ports: Sequence[_Port], *, free_reset: bool) -> str:
    def values(field: str, width: int) -> str:
        return literal([int(getattr(port, field)) for port in ports], width)

    def pins(field: str, width: int) -> str:
        return vector(bit for port in ports for bit in [*getattr(port, field), *["0"] * width][:width])

    clock = next((port.clock for port in ports if isinstance(port.clock, int)), "0")
    widths = {"read_width": 32, "write_width": 32, "holds": 1, "shows_new": 1, "shares_old": 1}
    widths |= {"first": _WIDEST, "reset_to": _WIDEST}
    parameters = ", ".join(f".{field.upper()}({values(field, width)})" for field, width in widths.items())
    outputs = [
        f"assign {wire(bit)} = {name}_data[{_WIDEST * side + index}];"
        for side, port in enumerate(ports)
        for index, bit in enumerate(port.data_out[: port.read_width])
        if isinstance(bit, int)
    ]
    instance = (
        f"block_ram #(.CONTENTS({literal([contents], 36864)}), .FREE_RESET({int(free_reset)}), {parameters}) {name} ("
        f".clk_i({wire(clock)}), .enable_i({vector(port.enable for port in ports)}), "
        f".reset_i({vector(port.reset for port in ports)}), .address_i({pins('address', 15)}), "
        f".write_i({pins('write', 8)}), .data_i({pins('data_in', _WIDEST)}), .data_o({name}_data));"
    )
    return "\n".join([f"wire [{2 * _WIDEST - 1}:0] {name}_data;", instance, *outputs])


def _with_parity(data: Sequence[_Item], parity: Sequence[_Item]) -> list[_Item]:
    return [item for index, extra in enumerate(parity) for item in [*data[8 * index : 8 * index + 8], extra]]


def _bits(value: int, count: int) -> list[int]:
    return [value >> index & 1 for index in range(count)]


def _number(bits: Sequence[int]) -> int:
    return int("0" + "".join(map(str, reversed(bits))), 2)


def _refuse(cell: Instance, **supported: str) -> None:
    for parameter, value in supported.items():
        if (found := cell.text(parameter, value)).lstrip("0") != value.lstrip("0"):
            raise ToolError(f"there is no model of {cell.cell['type']} with {parameter} = {found}")


def _xilinx_ram(cell: Instance) -> str:
    _refuse(cell, DOA_REG="0", DOB_REG="0", RAM_EXTENSION_A="NONE", RAM_EXTENSION_B="NONE")
    size = 4 if cell.cell["type"] == "RAMB36E1" else 2  # bytes on one side's pins
    joined = cell.text("RAM_MODE") == "SDP"  # then a port may use the pins of both sides

    def sides(side: str, width: int) -> str:
        return "AB" if joined and width > 9 * size else side

    def data(way: str, side: str, width: int) -> list[Bit]:
        return [
            bit
            for each in sides(side, width)
            for bit in _with_parity(
                cell.pins(f"D{way}{each}D{way}", 8 * size), cell.pins(f"D{way}P{each}D{way}P", size)
            )
        ]

    def value(parameter: str, side: str, width: int) -> int:
        count = min(width, 9 * size) // 9
        halves = [_bits(cell.number(f"{parameter}_{each}"), 36) for each in sides(side, width)]
        return _number(
            [bit for bits in halves for bit in _with_parity(bits, bits[8 * count : 9 * count]) or bits[:width]]
        )

    def port(side: str, clock: str, enable: str, reset: str, address: str, write: str) -> _Port:
        reads, writes = cell.number(f"READ_WIDTH_{side}"), cell.number(f"WRITE_WIDTH_{side}")
        mode = cell.text(f"WRITE_MODE_{side}", "WRITE_FIRST")
        return _Port(
            clock=cell.pins(clock)[0],
            enable=cell.pins(enable)[0],
            reset=cell.pins(reset)[0],
            address=cell.pins(address, 15 if size == 4 else 14),
            write=cell.pins(write, max(writes // 9, 1)),
            data_in=data("I", side, writes),
            data_out=data("O", side, reads),
            read_width=reads,
            write_width=writes,
            holds=mode == "NO_CHANGE",
            shows_new=mode == "WRITE_FIRST",
            shares_old=mode == "READ_FIRST",
            first=value("INIT", side, reads),
            reset_to=value("SRVAL", side, reads),
        )

    def plane(prefix: str, rows: int) -> list[int]:
        return [bit for row in range(rows) for bit in _bits(cell.number(f"{prefix}_{row:02X}"), 256)]

    ports = [
        port("A", "CLKARDCLK", "ENARDEN", "RSTRAMARSTRAM", "ADDRARDADDR", "WEA"),
        port("B", "CLKBWRCLK", "ENBWREN", "RSTRAMB", "ADDRBWRADDR", "WEBWE"),
    ]
    return _ram(
        cell.name, _number(_with_parity(plane("INIT", 32 * size), plane("INITP", 4 * size))), ports, free_reset=False
    )


def _lattice_ram(cell: Instance) -> str:
    _refuse(cell, REGMODE_A="NOREG", REGMODE_B="NOREG", CLKAMUX="CLKA", CLKBMUX="CLKB")
    if any(isinstance(cell.pins(reset)[0], int) for reset in ("RSTA", "RSTB")):
        _refuse(cell, RESETMODE="SYNC")
    one_way = cell.number("DATA_WIDTH_A") == 36  # then A only writes and B only reads

    def port(side: str) -> _Port:
        width, mode = cell.number(f"DATA_WIDTH_{side}"), cell.text(f"WRITEMODE_{side}", "NORMAL")
        sides, address, write = "AB" if width == 36 else side, cell.pins(f"AD{side}", 14), cell.pins(f"WE{side}")[0]
        # A wide port takes its byte enables on the address pins that it does not need.
        enables = [f"({wire(write)} & {wire(bit)})" for bit in address[: width // 9]] if width > 9 else [write]
        return _Port(
            clock=cell.pins(f"CLK{side}")[0],
            enable=cell.pins(f"CE{side}")[0],
            reset=cell.pins(f"RST{side}")[0],
            address=address,
            write=enables,
            data_in=[bit for each in sides for bit in cell.pins(f"DI{each}", 18)],
            data_out=[bit for each in sides for bit in cell.pins(f"DO{each}", 18)],
            read_width=0 if one_way and side == "A" else width,
            write_width=0 if one_way and side == "B" else width,
            holds=mode == "NORMAL",
            shows_new=mode == "WRITETHROUGH",
        )

    rows = (_bits(cell.number(f"INITVAL_{row:02X}"), 320) for row in range(64))
    contents = [bit for row in rows for index, bit in enumerate(row) if index % 20 < 18]
    return _ram(cell.name, _number(contents), [port("A"), port("B")], free_reset=True)


def _lattice_multiplier(cell: Instance) -> str:
    _refuse(cell, **{f"REG_{stage}_CLK": "NONE" for stage in ("INPUTA", "INPUTB", "PIPELINE", "OUTPUT")})

    def operand(port: str) -> str:
        bits = cell.pins(port, 18)
        return f"{{{{18{{{wire(cell.pins(f'SIGNED{port}')[0])} & {wire(bits[-1])}}}}}, {vector(bits)}}}"

    outputs = enumerate(cell.pins("P", 36))
    lines = [f"assign {wire(bit)} = {cell.name}[{index}];" for index, bit in outputs if isinstance(bit, int)]
    return "\n".join([f"wire [35:0] {cell.name} = {operand('A')} * {operand('B')};", *lines])


MODELS: dict[str, Callable[[Instance], str]] = {
    "RAMB18E1": _xilinx_ram,
    "RAMB36E1": _xilinx_ram,
    "DP16KD": _lattice_ram,
    "MULT18X18D": _lattice_multiplier,
}
