# SPDX-License-Identifier: Apache-2.0
"""Step 2: every register and RAM belongs to one share or to neither, and only a marked module sees both."""

from collections.abc import Iterable, Iterator

from pqgates.flow.leakage.circuit import ONE, Memory, Nets
from pqgates.flow.leakage.marks import Instance, Mark, Marks
from pqgates.flow.leakage.report import Finding

BOTH = 3
"""A net's colour has bit i set if share i reaches it."""


class Domains:
    """The colour of every net.

    Colours start at the top's inputs and at marked registers. The outputs of a gadget or a port have the colour of
    their share whatever lies behind them, and what a Reveal gives has none.
    """

    def __init__(self, marks: Marks) -> None:
        self._marks, self._circuit = marks, marks.circuit
        self.seeds: dict[int, int] = {}
        self.fixed = dict.fromkeys(marks.revealed, 0)
        self.exits: dict[int, int] = {}
        """The colour that each register behind such an output has outside its module."""
        self._mixed: set[int] = set()
        exits: list[tuple[Instance, Nets, int]] = []
        for mark in marks.with_role("shares"):
            for index in (0, 1):
                if self._is_exit(mark):
                    exits.append((mark.instance, mark.share(index), 1 << index))
                for net in filter(lambda net: self._is_start(mark, net), mark.share(index)):
                    self.seeds[net] = self.seeds.get(net, 0) | 1 << index
        marked = {mark.name for mark in marks.all}
        for port in (instance for instance in marks.instances.values() if instance.kind == "port" and instance.path):
            names = [name for name in marks.source.outputs(port.path) if name not in marked]
            exits += [(port, wire.nets, 0) for wire in map(self._circuit.wires.get, names) if wire]
        for _, nets, colour in exits:
            self.fixed |= {net: self.fixed.get(net, 0) | colour for net in nets if net > ONE}
        self.colours = self._circuit.spread(self.seeds, self.fixed)
        self._colour_exits(exits)
        self._find_first_mixtures()

    def _is_exit(self, mark: Mark) -> bool:
        return mark.direction == "out" and mark.instance.kind in ("gadget", "port") and bool(mark.instance.path)

    def _is_start(self, mark: Mark, net: int) -> bool:
        if mark.direction == "in":
            return not mark.instance.path
        return net in self._circuit.registers and any(map(mark.instance.holds, self._circuit.variables(net)))

    def _colour_exits(self, exits: Iterable[tuple[Instance, Nets, int]]) -> None:
        """Synthesis may take an output's last gate into the next register, so its sources get its colour too."""
        for instance, nets, colour in exits:
            for net in self._circuit.cone(nets, self._marks.revealed):
                if self.colours[net] and net in self._circuit.registers and instance in self._marks.around(net):
                    self.exits[net] = self.exits.get(net, 0) | colour
        self.fixed = self.exits | self.fixed

    def _find_first_mixtures(self) -> None:
        """A register that mixes the shares passes no colour on, so that the fault is listed and not its effects."""
        self.colours = self._circuit.spread(self.seeds, self.fixed)
        suspects = [q for q in self._circuit.registers if self._seen(q) == BOTH and not self.is_trusted(q)]
        self._mixed = set(suspects)
        if suspects:
            everything = self.colours
            self.colours = self._circuit.spread(self.seeds, self.fixed | dict.fromkeys(suspects, 0))
            if first := {q for q in suspects if self._seen(q) == BOTH}:
                self._mixed = first
            else:
                self.colours = everything

    def _roots(self, q: int) -> Nets:
        register = self._circuit.registers[q]
        return () if register.next in self._marks.revealed else (*register.seen, register.enable, register.next)

    def _colour(self, nets: Iterable[int]) -> int:
        colour = 0
        for net in nets:
            colour |= self.colours[net]
        return colour

    def _seen(self, q: int) -> int:
        return self._colour(self._roots(q)) | self.seeds.get(q, 0)

    def is_trusted(self, net: int) -> bool:
        """Whether a register, or a RAM's output, lies in a module that may see both shares."""
        return any(instance.kind != "reveal" for instance in self._marks.around(net))

    def behind(self, nets: Nets) -> int:
        """The shares that reach what a Reveal gives."""
        registers = self._circuit.registers
        sources = self._circuit.cone(nets)
        return self._colour(root for net in sources for root in (registers[net].seen if net in registers else (net,)))

    def _witnesses(self, roots: Nets) -> str:
        """A source of each share behind these nets."""
        sources = list(self._circuit.cone(roots, self._marks.revealed))
        named = []
        for colour in (1, 2, BOTH):
            if (net := next((net for net in sources if self.colours[net] == colour), None)) is not None:
                named.append(f"{self._circuit.name(net)} ({'both' if colour == BOTH else f'share {colour - 1}'})")
        return " and ".join(named)

    def findings(self, public_outputs: Iterable[str] = ()) -> Iterator[Finding]:
        """Each place that breaks a rule."""
        circuit, marks = self._circuit, self._marks
        for q in sorted(self._mixed):
            yield q, {"cause": f"both shares reach it outside a gadget, from {self._witnesses(self._roots(q))}"}
        for q, register in circuit.registers.items():
            if self.colours[register.enable] and not self.is_trusted(q):
                yield q, {"cause": f"its enable depends on {self._witnesses((register.enable,))}"}
        for memory in circuit.memories:
            yield from self._memory_findings(memory)
        trusted = [instance for instance in marks.instances.values() if instance.kind in ("gadget", "port")]
        for mark in marks.with_role("shares"):
            inside = any(instance.holds(mark.instance.path) for instance in trusted)
            own = mark.direction != "in" and mark.instance.kind in ("gadget", "port")
            for index in () if inside or own else (0, 1):
                if wrong := tuple(net for net in mark.share(index) if self.colours[net] & 2 >> index):
                    yield mark.name, {"cause": f"its share {index} depends on {self._witnesses(wrong[:1])}"}
        for mark in marks.with_role("opened"):
            if self._colour(mark.nets):
                yield mark.name, {"cause": f"it depends on {self._witnesses(mark.nets)}"}
        for name, nets in circuit.outputs.items() if marks.top.kind not in ("gadget", "port") else ():
            limit = 1 if name in public_outputs else BOTH
            if wrong := tuple(net for net in nets if self.colours[net] >= limit):
                yield name, {"cause": f"this output depends on {self._witnesses(wrong[:1])}"}

    def _memory_findings(self, memory: Memory) -> Iterator[Finding]:
        if not memory.writes:  # a table is logic
            return
        controls = tuple(net for port in (*memory.reads, *memory.writes) for net in (*port.address, *port.enables))
        if self._colour(controls):
            yield memory.name, {"cause": f"its address or enable depends on {self._witnesses(controls)}"}
