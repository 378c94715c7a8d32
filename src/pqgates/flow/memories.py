# SPDX-License-Identifier: Apache-2.0
"""What a memory compiler has to know of each RAM in a Yosys netlist."""

from collections.abc import Mapping, Sequence
from typing import Any

_COLUMNS = "{kind:<13} {words:>7} {width:>6} {ports:>7} {read_latency:>7} {mask:>9}  {name}"
_KINDS = {"sram": "SRAM", "register_file": "register file"}


def _pieces(bits: Sequence[int | str], count: int) -> list[tuple[int | str, ...]]:
    """The bits of a connection, port by port."""
    size = len(bits) // max(count, 1)
    return [tuple(bits[size * port : size * (port + 1)]) for port in range(count)]


def describe(name: str, cell: Mapping[str, Any]) -> dict[str, Any]:
    """One `$mem_v2` cell. A read and a write that share their address count as one port that does both."""
    number = {key: int(cell["parameters"][key], 2) for key in ("SIZE", "WIDTH", "RD_PORTS", "WR_PORTS")}
    wires = cell["connections"]
    # Yosys also moves a register that merely stands next to a register file into it, so ours go by their module.
    is_sram = ".u_regfile." not in f".{name}" and "0" not in cell["parameters"]["RD_CLK_ENABLE"]
    reads, writes = _pieces(wires["RD_ADDR"], number["RD_PORTS"]), set(_pieces(wires["WR_ADDR"], number["WR_PORTS"]))
    shared = len(writes.intersection(reads))
    enables = zip(*_pieces(wires["WR_EN"], number["WR_PORTS"]), strict=True)
    counts = {"RW": shared, "R": len(reads) - shared, "W": len(writes) - shared}
    return {
        "name": name,
        "kind": "sram" if is_sram else "register_file",
        "words": number["SIZE"],
        "width": number["WIDTH"],
        "read_ports": len(reads),
        "write_ports": len(writes),
        "ports": "".join(f"{count}{kind}" for kind, count in counts.items() if count),
        "read_latency": int(is_sram),
        "write_masks": len(set(enables)),
    }


def table(memories: Sequence[Mapping[str, Any]]) -> list[str]:
    """The lines of a list for people, SRAMs first."""
    heading = {"kind": "kind", "words": "words", "width": "width", "ports": "ports", "read_latency": "latency"}
    lines = [_COLUMNS.format(**heading, mask="masks", name="memory")]
    for memory in sorted(memories, key=lambda memory: memory["kind"] != "sram"):
        mask = memory["write_masks"] if memory["write_masks"] > 1 else "none"
        lines.append(_COLUMNS.format(**{**memory, "kind": _KINDS[memory["kind"]], "mask": mask}))
    return lines
