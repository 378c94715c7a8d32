# SPDX-License-Identifier: Apache-2.0
"""Step 5: the Reveals give what the model makes public and nothing else, and no stored share stays as it was.

It runs on one batch in which nothing is forced. Trace t has secret t modulo their number, and masks of its own.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from pqgates.flow.leakage.circuit import ONE, ZERO, Nets
from pqgates.flow.leakage.domains import BOTH, Domains
from pqgates.flow.leakage.marks import Marks
from pqgates.flow.leakage.report import Finding
from pqgates.flow.leakage.simulator import BATCH, Simulator, Words, looks_random, sliced, unsliced
from pqgates.masking import Revealed, matches

_Opening = tuple[int, str, int]
"""A value, with its command and its cycle."""


class Reveals:
    """The Reveals of a core, by their paths."""

    def __init__(self, marks: Marks, domains: Domains) -> None:
        self._marks = marks
        self._values: dict[str, Nets] = {}
        for mark in marks.with_role("revealed"):
            self._values[mark.instance.path] = self._values.get(mark.instance.path, ()) + mark.nets
        opened = {mark.instance.path: mark.nets[0] for mark in marks.with_role("opened")}
        self.watch = [net for path, nets in self._values.items() for net in (opened.get(path, ZERO), *nets)]
        self.joining = {path for path, nets in self._values.items() if domains.behind(nets) == BOTH}
        """Those that both shares reach."""
        self.begin(1)

    def begin(self, secrets: int) -> None:
        """Start an empty log."""
        self._logs: list[dict[str, list[_Opening]]] = [{path: [] for path in self._values} for _ in range(secrets)]
        self._masked: dict[str, _Opening] = {}

    def forced(self, patterns: Sequence[str]) -> frozenset[int]:
        """The nets that step 4 must make equal in all traces. What any other Reveal gives is tested there."""
        registers = self._marks.circuit.registers
        paths = [path for path in self._values if path in self.joining or matches(path, patterns)]
        nets = (net for path in paths for net in self._values[path] if net > ONE)
        return frozenset(registers[net].next if net in registers else net for net in nets)

    def observe(self, command: str, start: int, watched: Words) -> None:
        """Take the watched nets of some cycles. A value that is not zero counts even if its Reveal seems shut."""
        row, leaders = 0, np.arange(BATCH) % len(self._logs)
        for path, nets in self._values.items():
            own, row = watched[:, row : row + 1 + len(nets)], row + 1 + len(nets)
            cycles = np.flatnonzero(own.any(axis=(1, 2)))
            bits = unsliced(own[cycles])
            for place in np.flatnonzero((bits != bits.take(leaders, axis=2)).any(axis=(1, 2)))[:1]:
                self._masked.setdefault(path, (0, command, start + int(cycles[place])))
            for trace, log in enumerate(self._logs):
                shown = bits[..., trace].any(axis=1)
                values = np.packbits(bits[shown, 1:, trace], axis=1, bitorder="little")
                for cycle, value in zip(cycles[shown].tolist(), values, strict=True):
                    log[path].append((int.from_bytes(value.tobytes(), "little"), command, start + cycle))

    @property
    def count(self) -> int:
        """The values in the log."""
        return sum(len(openings) for log in self._logs for openings in log.values())

    def findings(self, expected: Sequence[Mapping[str, Revealed]]) -> Iterator[tuple[str, Finding]]:
        """Where the log differs from each secret's list, with the command."""
        for path, (_, command, cycle) in self._masked.items():
            yield command, (path, {"cycle": cycle, "cause": "what it gives, or when, depends on the masks"})
        for log, lists in zip(self._logs, expected, strict=True):
            groups = [([path for path in log if matches(path, [key])], key, each) for key, each in lists.items()]
            listed = {path for paths, _, _ in groups for path in paths}
            groups += [([path], path, Revealed(())) for path in sorted(self.joining - listed)]
            for paths, pattern, revealed in groups:
                if not paths:
                    raise self._marks.circuit.refusal(f"it has no Reveal {pattern}; it has {', '.join(log) or 'none'}")
                due, spare = Counter(map(int, revealed.words)), set(map(int, revealed.spare))
                for path, (value, command, cycle) in ((each, opening) for each in paths for opening in log[each]):
                    if due[value] > 0:
                        due[value] -= 1
                    elif value not in spare:
                        yield command, (path, {"cycle": cycle, "cause": "it gives a value that is not public"})
                        break
                else:
                    if missing := due.total():
                        cause = f"it never gives {missing:,} of the {len(revealed.words):,} values on the model's list"
                        yield "", (paths[0], {"cause": cause})


def unrefreshed(
    simulator: Simulator, domains: Domains, states: tuple[Words, Words], secrets: int, unused: Sequence[str]
) -> Iterator[Finding]:
    """The registers and RAMs in which a command has left a masked bit as it was, in every trace."""
    before, after = (state[0] for state in states)
    alike = sliced(np.arange(BATCH) % secrets == 0)
    masked = looks_random(before) & (before & alike).any(axis=1) & (~before & alike).any(axis=1)
    same = masked & (before == after).all(axis=1)
    circuit, cause = simulator.circuit, {"cause": "it holds a share that is not refreshed"}
    for register in map(simulator.registers.__getitem__, np.flatnonzero(same[: len(simulator.registers)])):
        if domains.colours[register.q] and not any(matches(name, unused) for name in circuit.variables(register.q)):
            yield register.q, cause
    for memory, start in simulator.starts.items():
        coloured = any(domains.colours[net] for port in memory.writes for net in port.data)
        if coloured and same[start : start + memory.size * memory.width].any() and not matches(memory.name, unused):
            yield memory.name, cause
