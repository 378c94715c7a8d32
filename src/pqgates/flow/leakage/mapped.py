# SPDX-License-Identifier: Apache-2.0
"""Step 2 again, on a netlist in which a tool may have merged registers, or moved them into RAMs and DSP blocks.

Only the netlist's structure is read: each output of a cell depends on all its inputs.
A gadget's register is trusted only where it is still a flip-flop of that name.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pqgates import cache
from pqgates.design import Design
from pqgates.errors import InputError
from pqgates.flow import ecp5, xc7, yosys
from pqgates.flow.export.folder import assemble
from pqgates.flow.leakage.circuit import ONE, Nets
from pqgates.flow.leakage.domains import BOTH, Domains
from pqgates.flow.leakage.marks import Marks
from pqgates.flow.leakage.report import Finding, Report, Step
from pqgates.flow.liberty import TO_GATES
from pqgates.hdl import Top
from pqgates.options import Values

TARGETS = ("xc7", "ecp5", "asic")
NETLISTS = (*TARGETS, "verilog")
_GENERIC = "generic"
"""The gates before any mapping, which step 2 always colours. Naming only this one asks for no other."""

_TO_CMOS = ("dfflegalize -cell $_DFF_P_ 01", "abc -g cmos", "opt_clean")
_LOGIC = re.compile(
    r"LUT\d|INV|MUXF[78]|CARRY4|CCU2C|PFUMX|L6MUX21|MULT18X18D|\$buf|\$_(BUF|NOT|N?AND|N?OR|XN?OR|N?MUX|AOI\d|OAI\d)_"
)
_FLIP_FLOP = re.compile(r"FD[RSCP]E|TRELLIS_FF|\$_S?DFF\w+")
_PIPELINE = re.compile(r"SRLC?\d+E|DSP48E1")
_RAM = re.compile(r"RAM\w+|TRELLIS_DPR16X4|DP16KD|PDPW16KD|\$mem_v2")
_ENABLE = re.compile(r"E|CE\w*")
_DATA = re.compile(r"D|DI\w*|WR_DATA")
_PIECE = re.compile(r"(.+?)_(?:\d+_)?\d+_")
"""What the Verilog-2005 form calls a part of a register."""


@dataclass(frozen=True)
class _Store:
    """A cell that holds state."""

    name: str
    kind: str
    inputs: Nets
    controls: Nets
    outputs: Nets


def choose_netlists(given: Iterable[str], possible: Sequence[str] = NETLISTS) -> list[str]:
    """The names of the mapped ones, checked."""
    names = [given] if isinstance(given, str) else list(dict.fromkeys(given))
    if unknown := [name for name in names if name not in (*possible, _GENERIC)]:
        raise InputError(f"a netlist is one of {', '.join(possible)} or {_GENERIC}, not {unknown[0]!r}")
    return [name for name in names if name != _GENERIC]


def _in_gates(top: Top, mapping: Sequence[str] = ()) -> yosys.Module:
    script = [*TO_GATES, *mapping, "setattr -unset src -unset hdlname", f"json -o net.json {top.module}"]
    return yosys.run("leakage", top, script, ram_as_flip_flops=True).module("net.json")


def synthesised(top: Top, target: str, *, dsp: bool) -> yosys.Module:
    """The netlist for one of the `TARGETS`."""
    if target == "xc7":
        return xc7.Synthesis(top, dsp=dsp).output.module("mapped.json")
    return ecp5.mapped(top, dsp=dsp).module("net.json") if target == "ecp5" else _in_gates(top, _TO_CMOS)


def exported(design: Design, values: Values) -> yosys.Module:
    """The files of `export --verilog`, synthesised again."""
    done, files = assemble(design, Path(), values, name=None, bench=False, bus=None, verilog=True)
    text = "".join(files[path] for path in files["files.f"].split())

    def make(folder: Path) -> None:
        (folder / "all.v").write_text(text, encoding="utf-8")

    module = _in_gates(Top(done.top, {}, (cache.entry("leakage", done.top, [text], make) / "all.v",), foreign=True))
    wires = module["netnames"].items()
    return module | {"netnames": {re.sub(r"^u_core\.|[\\ ]", "", name): wire for name, wire in wires}}


def of_core(design: Design, values: Values, name: str) -> yosys.Module:
    """One of the `NETLISTS`. For an FPGA it is the very one that `synth` measures."""
    top = design.top(values)
    if name in TARGETS:
        return synthesised(top, name, dsp=yosys.wants_dsp(top, design.uses_dsp))
    return exported(design, values)


class Mapped:
    """A netlist, coloured from the registers that it shares with the circuit."""

    def __init__(self, marks: Marks, domains: Domains, module: yosys.Module) -> None:
        self._marks, self._domains, self._module = marks, domains, module
        values = [net for mark in marks.with_role("revealed") for net in mark.nets if net > ONE]
        self._shown = {q for q in marks.circuit.cone([*values, *marks.revealed]) if marks.around(q)}
        """The registers of the Reveals."""
        self.stores: list[_Store] = []
        self._readers: dict[int, list[Nets]] = defaultdict(list)
        for name, cell in module.get("cells", {}).items():
            if cell["type"] != "$scopeinfo":
                self._add(name, cell["type"], cell)
        starts = {net for store in self.stores if _FLIP_FLOP.fullmatch(store.kind) for net in store.outputs}
        starts |= {net for port in module["ports"].values() if port["direction"] == "input" for net in port["bits"]}
        self._twins: dict[int, set[int]] = defaultdict(set)
        """For each flip-flop and input, those of the circuit that have one of its names."""
        for net, twin in self._namesakes():
            if net in starts and (twin in marks.circuit.registers or twin in domains.seeds):
                self._twins[net].add(twin)

    def _add(self, name: str, kind: str, cell: Mapping[str, Mapping[str, Iterable[int | str]]]) -> None:
        if not any(form.fullmatch(kind) for form in (_LOGIC, _FLIP_FLOP, _PIPELINE, _RAM)):
            raise self._marks.circuit.refusal(f"its netlist has a cell of the unknown type {kind}")
        pins = {pin: tuple(bit for bit in bits if isinstance(bit, int)) for pin, bits in cell["connections"].items()}
        given = {pin: nets for pin, nets in pins.items() if cell["port_directions"][pin] == "input"}
        inputs = tuple(net for nets in given.values() for net in nets)
        outputs = tuple(net for pin, nets in pins.items() if pin not in given for net in nets)
        for net in set(inputs):
            self._readers[net].append(outputs)
        is_table = _RAM.fullmatch(kind) and not any(nets for pin, nets in given.items() if _DATA.fullmatch(pin))
        if not _LOGIC.fullmatch(kind):
            steering = [
                pin for pin in given if (not _DATA.fullmatch(pin) if _RAM.fullmatch(kind) else _ENABLE.fullmatch(pin))
            ]
            controls = () if is_table else tuple(net for pin in steering for net in given[pin])
            self.stores.append(_Store(name, kind, inputs, controls, outputs))

    def _namesakes(self) -> Iterator[tuple[int, int]]:
        wires = self._marks.circuit.wires
        for name, wire in self._module["netnames"].items():
            if name in wires and len(wires[name].nets) == len(wire["bits"]):
                yield from zip(wire["bits"], wires[name].nets, strict=True)
            elif (piece := _PIECE.fullmatch(name)) and (whole := wires.get(piece[1])):
                lowest = int(name.split("_")[-2]) - whole.offset
                yield from zip(wire["bits"], whole.nets[lowest:], strict=False)

    def _spread(self, seeds: Mapping[int, int], fixed: Mapping[int, int]) -> Mapping[int, int]:
        colours = defaultdict(int, {**seeds, **fixed})
        pending = list(colours)
        while pending:
            colour = colours[source := pending.pop()]
            for net in (net for outputs in self._readers.get(source, ()) for net in outputs):
                if colour & ~colours[net] and net not in fixed:
                    colours[net] |= colour
                    pending.append(net)
        return colours

    def _place(self, store: _Store) -> int | str:
        twins = [twin for net in store.outputs for twin in self._twins.get(net, ())]
        return min(twins) if twins else store.name

    def _outside(self, q: int) -> int:
        """The colour that a register of the circuit shows to the rest."""
        return 0 if q in self._shown else self._domains.colours[q]

    def _is_boundary(self, q: int) -> bool:
        return q in self._shown or self._domains.is_trusted(q)

    def _widened(self, stores: Iterable[_Store], seeds: Mapping[int, int]) -> Iterator[Finding]:
        """The gadgets' registers that see a share here which they do not see in the circuit."""
        circuit = self._marks.circuit
        single = {q: self._outside(q) % BOTH for q in circuit.registers if self._is_boundary(q)}
        before = circuit.spread(self._domains.seeds, single)
        fixed = {net: _union(single.get(q, 0) for q in qs) for net, qs in self._twins.items() if qs & single.keys()}
        now = self._spread(seeds, fixed)
        for store in stores:
            twins = self._twins[store.outputs[0]] & circuit.registers.keys()
            allowed = _union(before[circuit.registers[q].next] for q in twins)
            if _union(now[net] for net in store.inputs) & ~allowed:
                yield min(twins), {"cause": "synthesis has brought another share to this register of a gadget"}

    def findings(self) -> Iterator[Finding]:
        """Each cell that breaks a rule."""
        domains = self._domains
        seeds = {net: _union(domains.seeds.get(q, 0) for q in twins) for net, twins in self._twins.items()}
        if not any(seeds.values()):
            raise self._marks.circuit.refusal("its netlist has kept the name of no share")
        fixed, trusted = dict[int, int](), set[int]()
        for net, twins in self._twins.items():
            if {1, 2} <= set(map(self._outside, twins)):
                yield min(twins), {"cause": "it is merged with a register of the other share"}
            if any(map(self._is_boundary, twins)):
                fixed[net] = _union(map(self._outside, twins))
            if any(map(domains.is_trusted, twins)):
                trusted.add(net)
        yield from self._widened((store for store in self.stores if not trusted.isdisjoint(store.outputs)), seeds)
        judged = [store for store in self.stores if trusted.isdisjoint(store.outputs)]

        def mixes(store: _Store, colours: Mapping[int, int]) -> bool:
            own = (seeds.get(net, 0) for net in store.outputs)
            return _union([*own, *(colours[net] for net in store.inputs)]) == BOTH

        colours = self._spread(seeds, fixed)
        if suspects := [store for store in judged if mixes(store, colours)]:  # list the faults, and not their effects
            colours = self._spread(seeds, fixed | {net: 0 for store in suspects for net in store.outputs})
            for store in [store for store in suspects if mixes(store, colours)] or suspects:
                yield self._place(store), {"cause": f"both shares reach this {store.kind} outside a gadget"}
        for store in judged:
            if any(colours[net] for net in store.controls):
                yield self._place(store), {"cause": f"a share reaches an address or enable of this {store.kind}"}


def _union(colours: Iterable[int]) -> int:
    union = 0
    for colour in colours:
        union |= colour
    return union


def check(report: Report, marks: Marks, domains: Domains, name: str, module: yosys.Module) -> int:
    """Run the step on one of the `NETLISTS`, and return the number of its cells that hold state."""
    netlist = Mapped(marks, domains, module)
    report.add(marks, Step.DOMAINS, netlist.findings(), f"the {name} netlist")
    report.ran(Step.DOMAINS, f"{len(netlist.stores):,} flip-flops, RAMs and DSP blocks of the {name} netlist.")
    return len(netlist.stores)
