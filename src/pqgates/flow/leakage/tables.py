# SPDX-License-Identifier: Apache-2.0
"""Step 3: fixed against random secrets on a unit, with a G-test for each probe in each cycle."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pqgates import progress
from pqgates.flow import yosys
from pqgates.flow.leakage.circuit import Register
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
_GROUP_BYTES = 32 << 20


def _special() -> Any:
    """SciPy's special functions, which come with an extra."""
    yosys.package_version("scipy", "synth")
    from scipy import special

    return special


def _as_t(p: NDArray[np.float64] | float) -> NDArray[np.float64]:
    """The normal deviate that is as unlikely, up to about 37."""
    return np.asarray(np.abs(_special().ndtri(np.maximum(p, 1e-300) / 2)))


class _Tables:
    """The contingency tables of all probes in one cycle."""

    def __init__(self, probes: Sequence[Probe], registers: Mapping[int, Register], traces: int) -> None:
        self.sources = sorted({net for probe in probes for net in (*probe.sources, probe.held) if net})
        held = [probe.held for probe in probes if probe.held]
        self.watch = [*self.sources, *(registers[q].enable for q in held)]
        rows = {net: row for row, net in enumerate(self.sources)}
        self._held = [rows[q] for q in held]
        gated = {q: len(rows) + index for index, q in enumerate(held)}
        widest, size = min(_WIDEST_TABLE, (traces // _TRACES_A_CELL).bit_length() - 1), len(self.watch)
        self.subjects: list[tuple[Probe, str]] = []
        code, starts = list[int](), [0]
        for probe in probes:
            now = [*map(rows.__getitem__, probe.sources), *([gated[probe.held]] if probe.held else [])]
            views = [("values", now), ("toggles", [2 * size + row for row in now])]
            if 2 * len(now) <= widest:
                views.append(("values in two cycles", [*now, *(size + row for row in now)]))
            for view, chosen in views:
                counts_ones = len(chosen) > widest
                self.subjects.append((probe, view))
                code += [starts[-1], counts_ones, len(chosen), *chosen]
                starts.append(starts[-1] + (len(chosen) + 1 if counts_ones else 1 << len(chosen)))
        self._code, self._starts = np.array(code, np.uint32), np.array(starts[:-1])
        self._room = words(3 * size)
        self._counts: Counts = np.zeros((starts[-1], 2), np.uint32)

    def add(self, before: Words, now: Words) -> None:
        """Count some batches, given the watched nets in two cycles."""
        if self._held:
            count = len(self.sources)
            shows = ~(before[:, count:] & now[:, count:])
            before, now = (
                np.ascontiguousarray(np.concatenate([each[:, :count], each[:, self._held] & shows], axis=1))
                for each in (before, now)
            )
        call(
            "tabulate",
            self._code,
            len(self.subjects),
            now,
            before,
            len(self.watch),
            len(now),
            self._room,
            self._counts,
        )

    def test(self, traces: int) -> NDArray[np.float64]:
        """The p-value of each table, which is then emptied."""
        counts = self._counts.astype(np.float64)
        self._counts[:] = 0
        pooled = np.add.reduceat(counts * (counts.sum(axis=1, keepdims=True) < _SMALLEST_CELL), self._starts)

        def terms(cells: NDArray[np.float64]) -> NDArray[np.float64]:
            """Each cell's part of G, and whether it counts. The two classes are equally large."""
            totals = cells.sum(axis=1)
            counted = totals >= _SMALLEST_CELL
            return np.stack(
                [2 * _special().rel_entr(cells, totals[:, None] / 2).sum(axis=1) * counted, counted], axis=1
            )

        g, cells = (np.add.reduceat(terms(counts), self._starts) + terms(pooled)).T
        williams = 1 + (cells + 1) / (2 * traces)
        return np.where(cells > 1, _special().chdtrc(np.maximum(cells - 1, 1), np.maximum(g, 0) / williams), 1.0)


def _runs(simulator: Simulator, stimulus: Stimulus, batches: int) -> Iterator[tuple[int, Words, Words]]:
    """Each cycle for each group of batches, with the watched nets a cycle before and in it."""
    per_batch = 32 * (simulator.state_size + 4 * len(simulator.registers) + 64 * len(simulator.rows))
    most = max(_GROUP_BYTES // per_batch, 1)
    sizes = [min(most, batches - start) for start in range(0, batches, most)]
    with Store() as states, Store() as earlier:
        for cycle in range(FIRST_CYCLE, stimulus.cycles):
            for group, size in enumerate(sizes):
                state = simulator.power_up(size) if cycle == FIRST_CYCLE else states[group]
                now = simulator.run(state, stimulus.tape(simulator.rows, cycle, group, size))[:, 0]
                if cycle >= 0:
                    yield cycle, earlier[group], now
                states[group], earlier[group] = state, now


def check(report: Report, marks: Marks, probes: Probes, stimulus: Stimulus, traces: int) -> None:
    """Run the step on a whole number of batches."""
    circuit = marks.circuit
    if max(len(probe.sources) for probe in probes.all) >= _MOST_SOURCES:
        raise circuit.refusal(f"one of its nets sees {_MOST_SOURCES:,} registers or more")
    tables = _Tables(probes.all, circuit.registers, traces)
    threshold = float(_as_t(_FALSE_ALARM / (len(tables.subjects) * stimulus.cycles)))
    found: list[Finding] = []
    curve, done = list[float](), 0
    leaking = np.zeros(len(tables.subjects), np.bool_)
    with progress.job(f"Testing {circuit.top.module}, in traces and cycles", traces * stimulus.cycles) as update:
        for cycle, before, now in _runs(Simulator(circuit, tables.watch, marks.revealed), stimulus, traces // BATCH):
            tables.add(before, now)
            update(done := done + len(now) * BATCH)
            if done % traces == 0:
                t = _as_t(tables.test(traces))
                curve.append(float(t.max()))
                for index in sorted(np.flatnonzero((t > threshold) & ~leaking), key=lambda index: -t[index]):
                    probe, view = tables.subjects[index]
                    cause = f"it sees {probes.seen(probe)}, whose {view} depend on the secret"
                    found.append(
                        (probe.place, {"cycle": cycle, "cause": cause, "t": float(t[index]), "traces": traces})
                    )
                leaking |= t > threshold
    report.add(marks, Step.UNITS, found)
    report.curves.append(Curve(circuit.top.module, curve, threshold, traces))
    figures = f"the largest t is {max(curve):.1f}, and the limit {threshold:.1f}"
    report.ran(Step.UNITS, f"{len(probes.all):,} probes, {stimulus.cycles:,} cycles, {traces:,} traces; {figures}.")
