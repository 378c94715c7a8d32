# SPDX-License-Identifier: Apache-2.0
"""Step 1: the exact distribution of each probe over two cycles.

A gadget must be PINI (Cassiers and Standaert, 2020): each probe depends on the inputs of one share only, and output
share i on share i only. Such gadgets may be joined in any way. Another unit need only hide its secrets when its
inputs are shared independently, as the domain-oriented AND does.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import Any

from pqgates import progress
from pqgates.flow.leakage.circuit import ONE, Nets
from pqgates.flow.leakage.formulas import Formulas, Kind, TooWide, Variable
from pqgates.flow.leakage.marks import Mark, Marks
from pqgates.flow.leakage.probes import Probe, Probes
from pqgates.flow.leakage.report import Finding, Report, Step
from pqgates.flow.leakage.stimulus import FIRST_CYCLE, Stimulus

_SHARES = (Kind.SHARE0, Kind.SHARE1)


class _Inputs(Enum):
    """What the shares on the inputs are."""

    ANY = auto()
    DRAWN = auto()
    """A mask, and the secret less the mask, both new in each cycle. The secret takes the place of share 1."""
    HELD = auto()
    """The same, drawn once."""


class _Unrolled:
    """The formula of each net, cycle by cycle."""

    def __init__(self, marks: Marks, stimulus: Stimulus, inputs: _Inputs) -> None:
        self._circuit, self._stimulus, self._inputs = marks.circuit, stimulus, inputs
        self.formulas = Formulas()
        # A pipeline is alike in all cycles once it is full, so one cycle can stand for every public input.
        self.is_steady = not stimulus.has_loop and not stimulus.drive

    def _word(self, modulus: int, width: int, *terms: tuple[int, Kind, Any]) -> list[int]:
        """The bits of a sum of inputs, each with its sign, its kind and a name."""
        formulas = self.formulas
        if modulus != 1 << width or (len(terms) > 1 and width > 1):
            variables = [(sign, Variable(kind, modulus, name)) for sign, kind, name in terms]
            return [formulas.bit(position, *variables) for position in range(width)]
        bits = [0] * width
        for position in range(width):
            for _, kind, name in terms:
                bits[position] = formulas.xor(bits[position], formulas.bit(0, (1, Variable(kind, 2, (name, position)))))
        return bits

    def _sharing(self, mark: Mark, cycle: int) -> Iterator[tuple[int, int]]:
        held = self._inputs is _Inputs.HELD and not mark.uniform
        for index, share in enumerate(_SHARES):
            for number, nets in enumerate(mark.words(mark.share(index))):
                name = (mark.name, number, 0 if held else cycle)
                terms = [(1, share, name)] if self._inputs is _Inputs.ANY or index else []
                if self._inputs is not _Inputs.ANY or mark.uniform:
                    terms.append((-1 if index else 1, Kind.RANDOM, name))
                yield from zip(nets, self._word(mark.modulus, mark.word, *terms), strict=True)

    def _given(self, cycle: int) -> dict[int, int]:
        stimulus = self._stimulus
        values = stimulus.public_bits(cycle)
        for name, nets in stimulus.public.items() if self.is_steady and cycle >= 0 else ():
            if stimulus.is_free(name):
                values |= zip(nets, self._word(1 << len(nets), len(nets), (1, Kind.PUBLIC, (name, cycle))), strict=True)
        for mark in stimulus.fresh:
            for nets in mark.words(mark.nets):
                values |= zip(nets, self._word(mark.modulus, mark.word, (1, Kind.RANDOM, (nets, cycle))), strict=True)
        for mark in stimulus.shares if cycle >= 0 else ():
            values |= self._sharing(mark, cycle)
        return values

    def cycles(self) -> Iterator[tuple[int, Sequence[int], Sequence[int]]]:
        """Each cycle to check, with the literal of each net in the cycle before, and in it."""
        circuit, formulas, stimulus = self._circuit, self.formulas, self._stimulus
        end = stimulus.latency + 2 if self.is_steady else stimulus.cycles
        state, before = {q: register.initial for q, register in circuit.registers.items()}, list[int]()
        for cycle in range(FIRST_CYCLE, end):
            now = [0, 1, *[0] * circuit.size]
            for net, literal in (state | self._given(cycle)).items():
                now[net] = literal
            for net in circuit.order:
                a, b, c, d = circuit.gates[net]
                if a == d:
                    now[net] = formulas.choose(now[c], now[a], now[b])
                else:
                    now[net] = formulas.xor(formulas.both(formulas.xor(now[a], now[b]), now[c]), now[d])
            if cycle >= (end - 1 if self.is_steady else 0):
                yield cycle, before, now
            state, before = {q: now[register.next] for q, register in circuit.registers.items()}, now


def _largest(probes: Sequence[Probe]) -> list[Probe]:
    """Without those that see a part of what another sees."""
    holders: dict[int, list[frozenset[int]]] = {}
    kept = set()
    for probe in sorted(probes, key=lambda probe: -len(probe.sources)):
        sources = frozenset(probe.sources)
        if probe.held or not any(sources <= other for other in holders.get(min(sources, default=0), ())):
            kept.add(probe)
            for net in sources:
                holders.setdefault(net, []).append(sources)
    return [probe for probe in probes if probe in kept]


def _failures(marks: Marks, probes: Probes, stimulus: Stimulus, inputs: _Inputs) -> list[Finding]:
    """Those of the first cycle that has any. Raises TooWide if there is none, and some probe was not decided."""
    unrolled, largest = _Unrolled(marks, stimulus, inputs), _largest(probes.all)
    either = _SHARES if inputs is _Inputs.ANY else _SHARES[:1]
    for cycle, before, now in unrolled.cycles():
        checks: list[tuple[int | str, Nets, Sequence[Kind], Probe | None]] = []
        for probe in largest:
            enable = marks.circuit.registers[probe.held].enable if probe.held else ONE
            held = [probe.held] if probe.held and (before[enable], now[enable]) != (1, 1) else []
            checks.append((probe.place, (*probe.sources, *held), either, probe))
        for share in _SHARES if inputs is _Inputs.ANY and (outputs := marks.ports("shares", "out")) else ():
            sources = probes.behind(tuple(net for mark in outputs for net in mark.share(share)))
            checks.append((outputs[0].name, sources, [share], None))
        found: list[Finding] = []
        undecided = False
        for place, nets, allowed, seen in checks:
            try:
                shares = unrolled.formulas.shares_behind([each[net] for each in (before, now) for net in nets], allowed)
            except TooWide:
                undecided = True
                continue
            if len(shares) == 2 or not shares <= set(allowed):
                what = "both shares" if inputs is _Inputs.ANY else "the secret"
                cause = f"output share {allowed[0]} depends on the other share"
                cause = f"it sees {probes.seen(seen)}, which together depend on {what}" if seen else cause
                found.append((place, {"cycle": cycle, "cause": cause}))
        if found:
            return found
        if undecided:
            raise TooWide
    return []


def check(report: Report, marks: Marks, probes: Probes, stimulus: Stimulus) -> str:
    """Run the step, or return why it cannot."""
    if marks.circuit.memories or marks.revealed:
        return "it has a RAM or a Reveal"
    if marks.top.kind == "gadget" and not marks.ports("shares", "out"):
        raise marks.circuit.refusal("a gadget's outputs must be marked as shares")
    extent = f"in the first {stimulus.cycles} cycles" if stimulus.has_loop or stimulus.drive else "in any cycle"
    outcome = "each depends on one share only"
    try:
        with progress.job(f"Enumerating {marks.circuit.top.module}"):
            found = _failures(marks, probes, stimulus, _Inputs.ANY)
            if found and marks.top.kind != "gadget":
                outcome = "none depends on a secret, but the unit is not PINI and so needs independent sharings"
                found = _failures(marks, probes, stimulus, _Inputs.DRAWN)
                found = found or _failures(marks, probes, stimulus, _Inputs.HELD)
    except TooWide:
        return "a probe has too many cases; try narrower words"
    report.add(marks, Step.GADGETS, found)
    report.ran(Step.GADGETS, f"{len(probes.all):,} probes, exactly{'' if found else f'; {extent}, {outcome}'}.")
    return ""
