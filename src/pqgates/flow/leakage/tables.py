# SPDX-License-Identifier: Apache-2.0
"""Step 3: fixed against random secrets on a unit, with a G-test for each probe in each cycle."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pqgates import progress
from pqgates.flow import yosys
from pqgates.flow.leakage.circuit import ZERO, Register
from pqgates.flow.leakage.marks import Marks
from pqgates.flow.leakage.probes import Probe, Probes
from pqgates.flow.leakage.report import Curve, Finding, Report, Step
from pqgates.flow.leakage.simulator import BATCH, Counts, Simulator, Store, Words, call, words
from pqgates.flow.leakage.stimulus import FIRST_CYCLE, Stimulus

TRACES = 100_000
_SMALLEST_CELL = 40
"""Cells with fewer traces are pooled."""
_TRACES_A_CELL = 64
"""A table is no wider than leaves so many for each cell, since pooling them all would hide any leak."""
_WIDEST_TABLE = 12
_MOST_SOURCES = (1 << 16) - 1
FEWEST_TRACES = _TRACES_A_CELL << 6
_FALSE_ALARM = 1e-5
_GROUP_BYTES = 8 << 20
_COUNT_BYTES = 256 << 20


def _special() -> Any:
    """SciPy's special functions, which come with an extra."""
    yosys.package_version("scipy", "synth")
    from scipy import special

    return special


def _as_t(p: NDArray[np.float64] | float) -> NDArray[np.float64]:
    """The normal deviate that is as unlikely, up to about 37."""
    return np.asarray(np.abs(_special().ndtri(np.maximum(p, 1e-300) / 2)))


_Row = tuple[int, int]
"""Two signals, whose XOR is one bit of a view. Signal 0 is always zero."""


def _images(view: Sequence[_Row], table: Sequence[_Row]) -> list[int] | None:
    """If a view follows from a table's cells: the bits of the view that each bit of the table flips."""
    images = dict.fromkeys(table, 0)
    for bit, row in enumerate(view):
        for term in [row] if row in images else [(signal, 0) for signal in row]:
            if term not in images:
                return None
            images[term] |= 1 << bit
    return list(images.values())


class _Tables:
    """The contingency tables of all probes. A view that follows from a wider one's table has none of its own."""

    def __init__(self, probes: Sequence[Probe], registers: Mapping[int, Register], traces: int) -> None:
        held = [probe.held for probe in probes if probe.held]
        sources = sorted({ZERO, *held, *(registers[q].enable for q in held), *(n for p in probes for n in p.sources)})
        self.watch = [*sources, *[ZERO] * (2 * len(held))]
        signal = {net: index for index, net in enumerate(sources)}
        gated = {q: (len(sources) + 2 * index, len(sources) + 2 * index + 1) for index, q in enumerate(held)}
        self._gates = np.array([[signal[q], signal[registers[q].enable], *gated[q]] for q in held], np.uint32)
        widest = min(_WIDEST_TABLE, (traces // _TRACES_A_CELL).bit_length() - 1)
        self.subjects: list[tuple[Probe, str]] = []
        views: list[list[_Row]] = []
        for probe in probes:
            toggles = [(signal[net], len(self.watch) + signal[net]) for net in probe.sources]
            toggles += [gated[probe.held]] if probe.held else []
            own = {"values": [(now, 0) for now, _ in toggles], "toggles": toggles}
            if 2 * len(toggles) <= widest:
                own["values in two cycles"] = [(each, 0) for row in toggles for each in row]
            elif probe.held and probe.fed:  # what these few add up to is lost in the number of ones of many
                rows = [gated[probe.held][1], *(signal[net] for net in probe.fed[: widest - 1])]
                own["values beside what it held a cycle before"] = [(each, 0) for each in rows]
            self.subjects += [(probe, name) for name in own]
            views += own.values()
        self._lay_out(views, widest)

    def _lay_out(self, views: Sequence[Sequence[_Row]], widest: int) -> None:
        """Write the code for `tabulate` and `judge` in tables.cpp."""
        self.cells = self._table_count = 0
        tables, judged = list[int](), dict[int, list[int]]()
        holders: dict[int, list[tuple[int, Sequence[_Row]]]] = defaultdict(list)
        for number, view in sorted(enumerate(views), key=lambda each: -len(each[1])):
            counts_ones = len(view) > widest
            size = len(view) + 1 if counts_ones else 1 << len(view)
            for start, table in reversed(holders[view[0][0]]) if view and not counts_ones else ():
                if images := _images(view, table):
                    judged[number] = [start, 1 << len(table), size, len(images), *images]
                    break
            else:
                images = [1 << bit for bit in range((size - 1).bit_length())]
                judged[number] = [self.cells, size, size, len(images), *images]
                tables += [self.cells, counts_ones, len(view), *itertools.chain(*view)]
                for first, _ in () if counts_ones else view:
                    holders[first].append((self.cells, view))
                self.cells += size
                self._table_count += 1
        self._tables = np.array(tables, np.uint32)
        self._views = np.array([word for number in range(len(views)) for word in judged[number]], np.uint32)

    def add(self, before: Words, now: Words, counts: Counts) -> None:
        """Count some batches, given the watched nets in two cycles."""
        program = self._tables, self._table_count, self._gates, len(self._gates)
        call("tabulate", *program, now, before, len(self.watch), now.shape[1], counts)

    def test(self, counts: Counts, traces: int) -> NDArray[np.float64]:
        """The p-value of each subject."""
        results = np.empty((len(self.subjects), 2))
        call("judge", self._views, len(results), counts, _SMALLEST_CELL, results)
        g, cells = results.T
        williams = 1 + (cells + 1) / (2 * traces)
        return np.where(cells > 1, _special().chdtrc(np.maximum(cells - 1, 1), np.maximum(g, 0) / williams), 1.0)


def _counted(
    simulator: Simulator, stimulus: Stimulus, tables: _Tables, batches: int, update: progress.Update
) -> Iterator[Counts]:
    """The cells of each cycle. Each group of batches runs a stretch of cycles before the next group does."""
    per_batch = 32 * (simulator.state_size + 2 * simulator.watches + len(simulator.rows))
    most = _GROUP_BYTES // per_batch | 1  # odd, so that the nets' rows fall into different sets of the cache
    sizes = [min(most, batches - start) for start in range(0, batches, most)]
    longest = min(max(_COUNT_BYTES // (8 * tables.cells), 1), stimulus.cycles)
    counts, done = np.empty((longest, tables.cells, 2), np.uint32), 0
    with Store() as states, Store() as earlier:
        for start in range(0, stimulus.cycles, longest):
            end = min(start + longest, stimulus.cycles)
            counts.fill(0)
            for group, size in enumerate(sizes):
                state, before = (states[group], earlier[group]) if start else (simulator.power_up(size), words(0))
                for cycle in range(start or FIRST_CYCLE, end):
                    now = simulator.run(state, stimulus.tape(simulator.rows, cycle, group, size), by_net=True)
                    if cycle >= 0:
                        tables.add(before, now, counts[cycle - start])
                    before = now
                if end < stimulus.cycles:
                    states[group], earlier[group] = state, before
                update(done := done + BATCH * size * (end - start))
            yield from counts[: end - start]


def check(report: Report, marks: Marks, probes: Probes, stimulus: Stimulus, traces: int) -> None:
    """Run the step on a whole number of batches."""
    circuit = marks.circuit
    if max(len(probe.sources) for probe in probes.all) >= _MOST_SOURCES:
        raise circuit.refusal(f"one of its nets sees {_MOST_SOURCES:,} registers or more")
    tables = _Tables(probes.all, circuit.registers, traces)
    threshold = float(_as_t(_FALSE_ALARM / (len(tables.subjects) * stimulus.cycles)))
    found: list[Finding] = []
    curve, leaking = list[float](), np.zeros(len(tables.subjects), np.bool_)
    simulator = Simulator(circuit, tables.watch, marks.revealed)
    with progress.job(f"Testing {circuit.top.module}, in traces and cycles", traces * stimulus.cycles) as update:
        for cycle, counts in enumerate(_counted(simulator, stimulus, tables, traces // BATCH, update)):
            t = _as_t(tables.test(counts, traces))
            curve.append(float(t.max()))
            for index in sorted(np.flatnonzero((t > threshold) & ~leaking), key=lambda index: -t[index]):
                probe, view = tables.subjects[index]
                cause = f"it sees {probes.seen(probe)}, whose {view} depend on the secret"
                found.append((probe.place, {"cycle": cycle, "cause": cause, "t": float(t[index]), "traces": traces}))
            leaking |= t > threshold
    report.add(marks, Step.UNITS, found)
    report.curves.append(Curve(circuit.top.module, curve, threshold, traces))
    figures = f"the largest t is {max(curve):.1f}, and the limit {threshold:.1f}"
    report.ran(Step.UNITS, f"{len(probes.all):,} probes, {stimulus.cycles:,} cycles, {traces:,} traces; {figures}.")
