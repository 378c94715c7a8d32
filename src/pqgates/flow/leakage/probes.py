# SPDX-License-Identifier: Apache-2.0
"""What an attacker sees on one net: through glitches, all the registers and inputs behind it."""

from collections.abc import Iterator
from dataclasses import dataclass

from pqgates.flow.leakage.circuit import ONE, Nets
from pqgates.flow.leakage.marks import Marks

SECRET, MASK = 1, 2


@dataclass(frozen=True)
class Probe:
    """The input of a register, or an output. No net before it shows more."""

    place: int | str
    """The register's net, or the output's name."""
    sources: Nets
    """Those that are public are left out."""
    held: int | None = None
    """The register itself, which shows too while its enable is low or changes."""
    fed: Nets = ()
    """The sources that `held` reaches in one cycle, and then those that share an input with these."""


class Probes:
    """The probes of a unit whose ports are marked."""

    def __init__(self, marks: Marks) -> None:
        self._marks, circuit = marks, marks.circuit
        seeds = {net: SECRET for mark in marks.ports("shares", "in") for net in mark.nets}
        seeds |= {net: MASK for mark in marks.ports("fresh", "in") for net in mark.nets}
        self.taint = circuit.spread(seeds, dict.fromkeys(marks.revealed, 0))
        """Whether shares and masks reach each net."""
        self.secret_registers = [q for q in circuit.registers if self.taint[q] & SECRET]
        self._cones: dict[int, frozenset[int]] = {}
        for net in circuit.order:
            if self.taint[net]:
                own = frozenset([net] if net in circuit.reads else [])
                self._cones[net] = own.union(*map(self._cone, circuit.behind(net)))
        distinct = {(probe.sources, probe.held): probe for probe in reversed(list(self._each()))}
        self.all = list(distinct.values())[::-1]

    def _cone(self, net: int) -> frozenset[int]:
        return self._cones.get(net) or frozenset([net] if self.taint[net] else [])

    def behind(self, roots: Nets) -> Nets:
        """The sources of these nets that are not public."""
        return tuple(sorted(frozenset[int]().union(*map(self._cone, roots))))

    def _each(self) -> Iterator[Probe]:
        circuit = self._marks.circuit
        seen = {
            q: self.behind((*circuit.registers[q].seen, circuit.registers[q].enable)) for q in self.secret_registers
        }
        for q, sources in seen.items():
            if circuit.registers[q].enable == ONE or q in sources:
                yield Probe(q, sources)
            else:
                fed = [source for source in sources if q in seen.get(source, ())]
                inputs = {net for source in fed for net in seen[source]}
                fed += [source for source in sources if source not in fed and inputs.intersection(seen.get(source, ()))]
                yield Probe(q, sources, q, tuple(fed))
        for name, nets in circuit.outputs.items():
            yield from (Probe(name, self.behind((net,))) for net in nets if self.taint[net] & SECRET)

    def seen(self, probe: Probe) -> str:
        """Its sources, for people."""
        circuit = self._marks.circuit
        names = [circuit.name(net) for net in probe.sources if self.taint[net] & SECRET]
        listed = ", ".join(names[:6]) + (f" and {len(names) - 6} more" if len(names) > 6 else "")
        return listed + (" beside its own value" if probe.held else "")
