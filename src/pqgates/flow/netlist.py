# SPDX-License-Identifier: Apache-2.0
"""Finds the RTL's names again in a flattened netlist."""

import itertools
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pqgates.flow.yosys import Module

Cell = dict[str, Any]

_GENERATE_BLOCK = re.compile(r"gen_|genblk")
_INSIDE_RAM = re.compile(r"\.gen_(sram|regfile)\.u_\1(?=\.)")  # pqg_ram only chooses between these
_LAST_PART = re.compile(r"(\[[-\d:]+\]|\.\w+|_\d+)$")  # of a register: an index, a field or Yosys's serial number


@dataclass(frozen=True)
class Owner:
    """A register, memory or output port of the RTL."""

    name: str
    """With its instance path."""
    module: str

    @property
    def instance(self) -> str:
        """The path of its instance, with the copies of a generate loop merged; empty for the top module."""
        path = _INSIDE_RAM.sub("", merge_copies(self.name)).split(".")[:-1]
        while path and _GENERATE_BLOCK.match(path[-1]):
            path.pop()
        return ".".join(path)


@dataclass(frozen=True)
class Step:
    """A cell on the critical path."""

    ns: float
    """The delay up to and including it."""
    cell: str
    name: str
    """The register or memory that it is, or else its source line, where that is known."""


def path_lines(path: list[Step]) -> list[str]:
    """A path for people, with each run of like cells, such as a carry chain, on one line."""
    lines = []
    for (cell, name), run in itertools.groupby(path, lambda step: (step.cell, step.name)):
        steps = list(run)
        cells = cell if len(steps) == 1 else f"{len(steps)} x {cell}"
        lines.append(f"  {steps[-1].ns:5.2f}  {cells:20} {name}".rstrip())
    return lines


def merge_copies(name: str) -> str:
    """`gen_lane[3].sum_q` becomes `gen_lane[*].sum_q`."""
    return re.sub(r"\[-?\d+\]", "[*]", name)


def source_line(cell: Cell) -> str:
    """The file and line that a cell came from, if Yosys kept them."""
    places = cell["attributes"].get("src", "").split("|")
    # Our sources are read from the working folder; a path is one of Yosys's own cell libraries.
    return next((found[0] for place in places if (found := re.match(r"[\w.]+\.s?v:\d+", place))), "")


def _bits(cell: Cell, direction: str) -> Iterator[int]:
    for port, bits in cell["connections"].items():
        if cell["port_directions"][port] == direction:
            yield from (bit for bit in bits if isinstance(bit, int))


class Netlist:
    """A mapped netlist, beside the same design before synthesis."""

    def __init__(self, top: str, mapped: Module, elaborated: Module) -> None:
        self.top = top
        self.cells: dict[str, Cell] = mapped.get("cells", {})
        self._ports = mapped["ports"]
        self._memories = {
            cell["parameters"]["MEMID"].strip().lstrip("\\"): source_line(cell).partition(".")[0]
            for cell in elaborated.get("cells", {}).values()
            if "MEMID" in cell["parameters"]
        }
        # Synthesis keeps any one of a net's names, often a port's in some other module.
        declared = self._declared_registers(elaborated)
        self._registers: dict[int, Owner] = {}
        for name, wire in mapped["netnames"].items():
            before = elaborated["netnames"].get(name, {}).get("bits", [])
            for bit, old in zip(wire["bits"], before, strict=False):
                if old in declared:
                    self._registers.setdefault(bit, declared[old])

    def _declared_registers(self, elaborated: Module) -> dict[int, Owner]:
        registers: dict[int, Owner] = {}
        copies: dict[int, list[int]] = {}
        for name, cell in elaborated.get("cells", {}).items():
            if "dff" in cell["type"]:
                path = name.removeprefix("$driver$")
                while path not in elaborated["netnames"] and (part := _LAST_PART.search(path)):
                    path = path[: part.start()]
                owner = Owner(path, source_line(cell).partition(".")[0] or self.top)
                registers.update(dict.fromkeys(cell["connections"]["Q"], owner))
            elif cell["type"] == "$buf":
                for source, copy in zip(cell["connections"]["A"], cell["connections"]["Y"], strict=False):
                    copies.setdefault(source, []).append(copy)
        pending = list(registers)
        while pending:
            bit = pending.pop()
            for copy in copies.pop(bit, []):
                registers[copy] = registers[bit]
                pending.append(copy)
        return registers

    def holder(self, name: str) -> Owner | None:
        """The register or memory that this cell implements, if it holds state and kept a name."""
        memory = re.sub(r"(\.\d+\.\d+).*$", "", name)
        if memory in self._memories:
            return Owner(memory, self._memories[memory])
        return next((self._registers[bit] for bit in _bits(self.cells[name], "output") if bit in self._registers), None)

    def label(self, name: str) -> str:
        """What to call this cell on a path."""
        if name not in self.cells:
            return ""
        holder = self.holder(name)
        return holder.name if holder else source_line(self.cells[name])

    def owners(self) -> dict[str, Owner]:
        """For every cell, what it implements or else the nearest register, memory or output that it feeds."""
        driver = {bit: name for name, cell in self.cells.items() for bit in _bits(cell, "output")}
        owners = {name: owner for name in self.cells if (owner := self.holder(name))}
        pending = deque(owners)

        def claim(bits: Iterator[int], owner: Owner) -> None:
            for bit in bits:
                if bit in driver and driver[bit] not in owners:
                    owners[driver[bit]] = owner
                    pending.append(driver[bit])

        def spread() -> None:
            while pending:
                name = pending.popleft()
                claim(_bits(self.cells[name], "input"), owners[name])

        spread()
        for name, port in self._ports.items():
            claim(iter(port["bits"]), Owner(name, self.top))
        spread()
        return {name: owners.get(name, Owner("", self.top)) for name in self.cells}
