# SPDX-License-Identifier: Apache-2.0
"""A module as Yosys optimises it: gates, flip-flops on one clock, and RAMs. Anything else is refused."""

import functools
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from pqgates import hdl
from pqgates.errors import InputError
from pqgates.flow import yosys
from pqgates.hdl import Top

ZERO, ONE = 0, 1
"""The constant nets. Yosys numbers the others from 2."""

Nets = tuple[int, ...]
Gate = tuple[int, int, int, int]
"""(a, b, c, d) stands for ((a ^ b) & c) ^ d, which covers every gate and the multiplexer."""

_ADDERS = Path(__file__).with_name("adders.v")
_SCRIPT = (
    "chformal -remove",
    "delete t:$print t:$scopeinfo",
    # Only now is each flip-flop still joined to the variable that declares it, and to no other.
    "setattr -set register 1 t:$*dff* %co:+[Q] w:* %i",
    "setattr -set keep 1 a:masking w:* %i",
    "opt_expr",
    "opt_clean",
    "opt -nodffe -nosdff",
    "async2sync t:$adff* t:$aldff* t:$dffsr*",
    "opt",
    "wreduce",
    "alumacc",
    "memory_collect",
    "memory_map -rom-only t:$mem_v2 r:SIZE<=64 %i",
    "opt_expr -mux_bool -fine",
    "opt -fast",
    "techmap -map adders.v -map +/techmap.v",
    "opt_expr -mux_bool -mux_undef -undriven",
    "opt -fast",
    "setattr -unset src -unset hdlname",
)
_FLIP_FLOP = re.compile(r"\$_(?:DFF|SDFF(?P<gated>C)?)E?_(?P<edge>[NP])(?:(?P<reset>[NP])(?P<to>[01]))?(?P<on>[NP])?_")
_GATES = {"$_BUF_": "A010", "$_NOT_": "A110", "$_AND_": "A0B0", "$_OR_": "ABBA"}
_GATES |= {"$_XOR_": "AB10", "$_XNOR_": "AB11", "$_MUX_": "ABSA"}


class Wire(NamedTuple):
    """A variable or port of the RTL."""

    nets: Nets
    attributes: Mapping[str, str]
    offset: int


class _Cell(NamedTuple):
    kind: str
    pins: Mapping[str, Nets]
    parameters: Mapping[str, str]


@dataclass(frozen=True)
class Register:
    """A flip-flop, or a stand-in that shows what a write does to one bit of a RAM."""

    q: int
    next: int
    seen: Nets
    """Its data and reset inputs."""
    enable: int = ONE
    initial: int = 0
    memory: str = ""
    reset: int = ZERO
    """The net that sets it to `reset_to`, whatever its enable is."""
    reset_to: int = ZERO


@dataclass(frozen=True, eq=False)
class Port:
    """A RAM's port. A read is combinational; a write has an enable for each bit."""

    memory: "Memory"
    address: Nets
    data: Nets
    enables: Nets = ()


@dataclass(eq=False)
class Memory:
    """A RAM or a large ROM."""

    name: str
    width: int
    size: int
    offset: int
    initial: str
    """Its bits, the last first."""
    reads: list[Port] = field(default_factory=list)
    writes: list[Port] = field(default_factory=list)


def _nets(bits: Iterable[int | str]) -> Nets:
    return tuple(bit if isinstance(bit, int) else int(bit == "1") for bit in bits)


def _compact(entry: dict[str, Any]) -> Any:
    """Shrinks the JSON's cells and wires as they are read, since a core has hundreds of thousands."""
    if not isinstance(entry.get("hide_name"), int):
        return entry
    if "connections" in entry:
        pins = {pin: _nets(bits) for pin, bits in entry["connections"].items()}
        return _Cell(entry["type"], pins, entry["parameters"])
    return Wire(_nets(entry["bits"]), entry["attributes"], entry.get("offset", 0))


class Circuit:
    """The netlist. A net that nothing drives is zero."""

    def __init__(self, top: Top) -> None:
        self.top = top
        script = [*_SCRIPT, f"json -o gates.json {top.module}"]
        output = yosys.run("leakage", top, script, {_ADDERS.name: hdl.text_of(_ADDERS).encode()})
        module = json.loads(output.text("gates.json"), object_hook=_compact)["modules"][top.module]
        wires: dict[str, Wire] = module["netnames"]
        self.wires = {name: wire for name, wire in wires.items() if not name.startswith("$")}
        self.size = 1 + max((net for wire in wires.values() for net in wire.nets), default=ONE)
        self.inputs: dict[str, Nets] = {}
        self.outputs: dict[str, Nets] = {}
        for name, port in module["ports"].items():
            if port["direction"] == "inout":
                raise self.refusal(f"the port {name} goes both ways")
            (self.inputs if port["direction"] == "input" else self.outputs)[name] = _nets(port["bits"])
        self.gates: dict[int, Gate] = {}
        self.registers: dict[int, Register] = {}
        self.memories: list[Memory] = []
        self.reads: dict[int, Port] = {}
        """The read port of each net that one drives."""
        self._shared_gate = functools.cache(self.gate)
        self._clocks: set[tuple[int, bool]] = set()
        self._driven = {ZERO, ONE, *(net for nets in self.inputs.values() for net in nets)}
        self._set_at_first = {
            net
            for wire in wires.values()
            for net, bit in zip(wire.nets, wire.attributes.get("init", "")[::-1], strict=False)
            if bit == "1"
        }
        for cell in module.get("cells", {}).values():
            self._add(cell)
        self._drop_clock()
        self.order = self._sorted()
        """Every net that a gate or a read port drives, each after its inputs."""

    def refusal(self, cause: str) -> InputError:
        """The error for a netlist that cannot be judged."""
        return InputError(f"{self.top.module} cannot be judged: {cause}")

    def gate(self, a: int, b: int, c: int, d: int) -> int:
        """Add a gate, and return its net."""
        self.gates[net := self._new_net()] = (a, b, c, d)
        return net

    def _new_net(self) -> int:
        self.size += 1
        self._driven.add(self.size - 1)
        return self.size - 1

    def _drive(self, net: int) -> int:
        if net in self._driven:
            raise self.refusal(f"{self.name(net)} has several drivers")
        self._driven.add(net)
        return net

    def _add(self, cell: _Cell) -> None:
        if form := _GATES.get(cell.kind):
            a, b, c, d = (cell.pins[pin][0] if pin.isalpha() else int(pin) for pin in form)
            self.gates[self._drive(cell.pins["Y"][0])] = (a, b, c, d)
        elif (found := _FLIP_FLOP.fullmatch(cell.kind)) and (cell.kind[2] == "S" or not found["reset"]):
            self._add_flip_flop({pin: nets[0] for pin, nets in cell.pins.items()}, found)
        elif cell.kind == "$mem_v2":
            self._add_memory(cell)
        elif "LATCH" in cell.kind or cell.kind.startswith("$_SR_"):
            raise self.refusal(f"{self.name(cell.pins['Q'][0])} is a latch")
        else:
            raise self.refusal(f"it has a cell of the unknown type {cell.kind}")

    def _add_flip_flop(self, pins: Mapping[str, int], form: re.Match[str]) -> None:
        q, value, enable = self._drive(pins["Q"]), pins["D"], pins.get("E", ONE)
        self._clocks.add((pins["C"], form["edge"] == "P"))
        if form["on"] == "N":
            enable = self._shared_gate(enable, ONE, ONE, ZERO)
        reset, to = pins.get("R", ZERO), int(form["to"] or ZERO)
        if form["reset"] == "N":
            reset = self._shared_gate(reset, ONE, ONE, ZERO)
        if form["gated"]:
            reset = self._shared_gate(reset, ZERO, enable, ZERO)
        if form["on"]:
            value = self.gate(q, value, enable, q)
        if form["reset"]:
            value = self.gate(value, to, reset, value)
        seen, initial = (pins["D"], pins.get("R", ZERO)), int(q in self._set_at_first)
        self.registers[q] = Register(q, value, seen, enable, initial, reset=reset, reset_to=to)

    def _add_memory(self, cell: _Cell) -> None:
        text, pins = cell.parameters, cell.pins
        width, size, offset, address_bits = (int(text[name], 2) for name in ("WIDTH", "SIZE", "OFFSET", "ABITS"))
        memory = Memory(text["MEMID"].strip().lstrip("\\"), width, size, offset, text["INIT"])
        self.memories.append(memory)
        writes = int(text["WR_PORTS"], 2)
        if "1" in text["RD_CLK_ENABLE"] or text["WR_CLK_ENABLE"].count("1") != writes:
            raise self.refusal(f"the memory {memory.name} has a port that is neither a plain read nor a clocked write")

        def part(pin: str, index: int, bits: int) -> Nets:
            return pins[pin][index * bits : (index + 1) * bits]

        def read(address: Nets, data: Nets) -> None:
            memory.reads.append(port := Port(memory, address, data))
            self.reads |= dict.fromkeys(data, port)

        for index in range(int(text["RD_PORTS"], 2)):
            read(part("RD_ADDR", index, address_bits), tuple(map(self._drive, part("RD_DATA", index, width))))
        before: dict[Nets, Nets] = {}
        for index in range(writes):
            self._clocks.add((pins["WR_CLK"][index], text["WR_CLK_POLARITY"][-1 - index] == "1"))
            address = part("WR_ADDR", index, address_bits)
            port = Port(memory, address, part("WR_DATA", index, width), part("WR_EN", index, width))
            memory.writes.append(port)
            if address not in before:
                before[address] = tuple(self._new_net() for _ in range(width))
                read(address, before[address])
            for old, new, enable in zip(before[address], port.data, port.enables, strict=True):
                for other in (ZERO, old) if enable != ZERO else ():  # the bit written, and whether the cell flips
                    value, q = self.gate(new, other, enable, ZERO), self._new_net()
                    self.registers[q] = Register(q, value, (value,), memory=memory.name)

    def _drop_clock(self) -> None:
        """Cycles stand for the clock, so nothing else may read it."""
        if len(self._clocks) > 1:
            edges = sorted(f"{'posedge' if rises else 'negedge'} {self.name(net)}" for net, rises in self._clocks)
            raise self.refusal(f"it has several clocks: {', '.join(edges)}")
        for clock, _ in self._clocks:
            port = next((name for name, nets in self.inputs.items() if nets == (clock,)), None)
            if port is None:
                raise self.refusal(f"its clock {self.name(clock)} is not an input of its own")
            read = [*self.gates.values(), *((each.next, *each.seen) for each in self.registers.values())]
            if any(clock in nets for nets in read):
                raise self.refusal(f"its logic reads the clock {port}")
            del self.inputs[port]

    def behind(self, net: int) -> Sequence[int]:
        """The nets that reach this one through a single gate or read port."""
        return self.gates.get(net) or (self.reads[net].address if net in self.reads else ())

    def _sorted(self) -> list[int]:
        order: list[int] = []
        done: dict[int, bool] = {}
        stack = [*self.gates, *self.reads]
        while stack:
            net = stack.pop()
            if net < 0:
                done[~net] = True
                order.append(~net)
            elif net not in done and (net in self.gates or net in self.reads):
                done[net] = False
                stack += [~net, *self.behind(net)]
            elif done.get(net) is False:
                loop = [~entry for entry in stack[stack.index(~net) :] if entry < 0]
                raise self.refusal(f"it has a combinational loop through {self.name(max(loop, key=self._is_named))}")
        return order

    @functools.cached_property
    def aliases(self) -> Mapping[int, list[tuple[str, int]]]:
        """The variables that each net is a bit of, with its position. Those that declare a register come first."""
        found = defaultdict(list)
        for name, wire in sorted(self.wires.items(), key=lambda item: "register" not in item[1].attributes):
            for position, net in enumerate(wire.nets):
                found[net].append((name, position))
        return dict(found)

    def _is_named(self, net: int) -> bool:
        return net in self.aliases

    def variables(self, net: int) -> list[str]:
        """The variables that declare a net: several for registers that Yosys merged, and none for an inner net."""
        if net in self.registers and self.registers[net].memory:
            return [self.registers[net].memory]
        if net in self.reads:
            return [self.reads[net].memory.name]
        names = [name for name, _ in self.aliases.get(net, ())]
        declared = [name for name in names if "register" in self.wires[name].attributes]
        return declared or [name for name in names if name in self.inputs] or names[:1]

    def name(self, net: int) -> str:
        """A net for people, such as `u_and.v_q[2]`."""
        variable = next(iter(self.variables(net)), "an unnamed net")
        wire = self.wires.get(variable)
        return f"{variable}[{wire.offset + wire.nets.index(net)}]" if wire and len(wire.nets) > 1 else variable

    def cone(self, roots: Iterable[int], stops: frozenset[int] = frozenset()) -> Iterator[int]:
        """The registers, inputs and RAM outputs that reach `roots` through logic, and not through `stops`."""
        stack, met = list(roots), {ZERO, ONE}
        while stack:
            if (net := stack.pop()) not in met and net not in stops:
                met.add(net)
                stack += self.behind(net)
                if net not in self.gates:
                    yield net

    @functools.cached_property
    def fanout(self) -> Mapping[int, list[int]]:
        """The nets that each net reaches in one step: through a gate, a register, or a RAM's data or read address."""
        found = defaultdict(list)
        for net in self.order:
            for source in self.behind(net):
                found[source].append(net)
        for register in self.registers.values():
            found[register.next].append(register.q)
        for memory in self.memories:
            stored = [net for port in memory.reads for net in port.data]
            for source in {net for port in memory.writes for net in (*port.data, *port.enables, *port.address)}:
                found[source] += stored
        return dict(found)

    def spread(self, seeds: Mapping[int, int], fixed: Mapping[int, int]) -> list[int]:
        """For each net, the OR of the `seeds` that ever reach it. A net in `fixed` has just the value given there."""
        values = [0] * self.size
        for net, value in {**seeds, **fixed}.items():
            values[net] = value
        values[ZERO] = values[ONE] = 0
        pending, fanout = [*seeds, *fixed], self.fanout
        while pending:
            value = values[source := pending.pop()]
            for net in fanout.get(source, ()):
                if value & ~values[net] and net not in fixed:
                    values[net] |= value
                    pending.append(net)
        return values
