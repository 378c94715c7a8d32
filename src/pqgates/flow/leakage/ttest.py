# SPDX-License-Identifier: Apache-2.0
"""Step 4: a t-test on each flip-flop's value and toggle in each cycle of a core, fixed against random secrets.

Every batch runs a stretch of cycles before any goes on, since the counts of a whole operation would not fit in memory.
"""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from pqgates import progress
from pqgates.flow.leakage.host import HANDSHAKES, Host, Schedule, Script
from pqgates.flow.leakage.marks import Marks
from pqgates.flow.leakage.report import Curve, Finding, Report, Step
from pqgates.flow.leakage.simulator import BATCH, ONES, Counts, Store, Words, call
from pqgates.flow.leakage.unroller import Diverges, Unroller
from pqgates.formats.randomness import Random
from pqgates.masking import Experiment
from pqgates.sim.commands import command_name

TRACES = 2048
LIMIT = 7.0
"""A core takes about 10^8 tests, and chance puts one in 4 * 10^11 above this."""
_COUNT_BYTES = 192 << 20
_LONGEST_STRETCH = 1024
_WORTH_UNROLLING = 4 * BATCH


_Scores = tuple[NDArray[np.float32], NDArray[np.bool_]]
"""For some cycles: t by register and value or toggle, and which handshakes stray from the schedule in any trace."""


def _t(counts: Counts, traces: int) -> NDArray[np.float32]:
    t = np.empty(counts.shape[:-1], np.float32)
    call("score", counts, t.size, float(traces), t)
    return t


class _Batches:
    """Runs every gate for each batch, as any circuit allows."""

    def __init__(self, host: Host, script: Script, data: Store, traces: int, states: Store) -> None:
        self._host, self._script, self._data, self._traces, self._states = host, script, data, traces, states
        self._registers = len(host.simulator.registers)
        self._longest = min(max(_COUNT_BYTES // (16 * self._registers), 1), _LONGEST_STRETCH)
        self._begin(host.reset())

    def _begin(self, start: Words) -> None:
        # Made once, since fresh memory costs more than the simulation that fills it.
        self._counts = np.empty((self._longest, self._registers, 2, 2), np.uint32)
        for batch in range(self._traces // BATCH):
            self._states[batch] = start.copy()

    def scores(self, schedule: Schedule, start: int, tested: bool) -> _Scores:
        """Run a stretch of a command, from the cycle `start`."""
        stretch = slice(start, start + self._longest)
        offered, expected = schedule.offered[stretch], schedule.handshakes[stretch]
        counts, strays = self._counts[: len(offered)], np.zeros_like(expected)
        counts.fill(0)
        for batch in range(self._traces // BATCH):
            state, tape = self._states[batch], self._host.tape(self._script, self._data[batch], offered)
            seen = self._host.simulator.run(state, tape, counts if tested else None)
            self._states[batch] = state
            strays |= (seen[0, :, : len(HANDSHAKES)] != expected[..., None] * ONES).any(axis=2)
        return _t(counts, self._traces), strays


class _UnrolledBatches(_Batches):
    """Gives the same scores several times faster, or raises Diverges."""

    def _begin(self, start: Words) -> None:
        def inputs() -> Iterator[Words]:
            every = np.arange(len(self._script.framing))
            return (self._script.beats(self._data[batch], every) for batch in range(self._traces // BATCH))

        self._unroller = Unroller(self._host.simulator, start, inputs, self._states)
        self._chosen = np.empty((self._longest, self._registers, 2), np.uint32)

    def scores(self, schedule: Schedule, start: int, tested: bool) -> _Scores:
        tape = self._host.symbolic_tape(self._unroller.inputs, schedule.offered[start : start + self._longest])
        ends = start + len(tape) == len(schedule.offered)
        watched, counts = self._unroller.run(tape, self._chosen if tested else None, ends=ends)
        first, counters = np.moveaxis(watched[:, : len(HANDSHAKES)], 2, 0)
        ones = np.where(counters, counts[counters].sum(axis=2), first * self._traces)
        chosen = self._chosen[: len(watched)]
        t = _t(counts, self._traces)[chosen] if tested else np.zeros(chosen.shape, np.float32)
        return t, ones != schedule.handshakes[start : start + len(watched)] * self._traces


class TTest:
    """One experiment. Each batch starts from a reset, and keeps to the `schedules` of the fixed secret."""

    def __init__(self, marks: Marks, host: Host, script: Script, schedules: Sequence[Schedule], traces: int) -> None:
        self._marks, self._host, self._script, self._schedules, self._traces = marks, host, script, schedules, traces
        self._registers = host.simulator.registers

    def _findings(self, t: NDArray[np.float32], peaks: NDArray[np.float32], met: set[int]) -> Iterator[Finding]:
        """Each register not yet `met`, in the first cycle in which it leaks, the earliest first."""
        for cycle in np.flatnonzero(peaks > LIMIT).tolist():
            larger = np.maximum(t[cycle, :, 0], t[cycle, :, 1])
            new = sorted(set(np.flatnonzero(larger > LIMIT).tolist()) - met)
            met.update(new)
            for index in sorted(new, key=lambda index: -larger[index]):
                register = self._registers[index]
                what = "value depends" if t[cycle, index, 0] > LIMIT else "toggles depend"
                cause = f"{'what is written to it depends' if register.memory else f'its {what}'} on the secret"
                figures = {"t": round(float(larger[index]), 2), "traces": self._traces}
                yield register.q, {"cycle": cycle, "cause": cause, **figures}

    def _command(
        self, batches: _Batches, number: int, curve: list[float], update: progress.Update, timed: bool
    ) -> list[Finding]:
        """Run one command, and extend the curve."""
        schedule, start = self._schedules[number], 0
        found, met, strayed = list[Finding](), set[int](), dict[str, int]()
        while start < len(schedule.offered):
            t, strays = batches.scores(schedule, start, self._script.commands[number].tested)
            curve += (peaks := t.reshape(len(t), -1).max(axis=1)).tolist()
            found += [(q, {**each, "cycle": start + each["cycle"]}) for q, each in self._findings(t, peaks, met)]
            for port in np.flatnonzero(strays.any(axis=0)) if timed else ():
                strayed.setdefault(HANDSHAKES[port], start + int(strays[:, port].argmax()))
            start += len(t)
            update(self._traces * len(curve))
        cause = "its timing depends on a secret or a mask"
        return [*found, *((port, {"cycle": cycle, "cause": cause}) for port, cycle in strayed.items())]

    def run(self, report: Report, name: str, experiment: Experiment, fixed: bytes, random: Random, timed: bool) -> None:
        """Add the leaks and the curve to the report. With `timed`, a handshake that strays is a leak too."""
        lengths = [len(schedule.offered) for schedule in self._schedules]
        job = progress.job(f"Testing {name}, in traces and cycles", self._traces * sum(lengths))
        with Store() as data, job as update:
            for batch in range(self._traces // BATCH):
                secrets = [fixed] * (BATCH // 2) + [experiment.secret(random) for _ in range(BATCH // 2)]
                if all(secret == fixed for secret in secrets):
                    raise self._marks.circuit.refusal(f"the random secrets of {name} are all the fixed one")
                data[batch] = self._script.data([experiment.commands(secret, random) for secret in secrets])
            unrolls = timed and self._traces >= _WORTH_UNROLLING
            for kind in (_UnrolledBatches, _Batches) if unrolls else (_Batches,):
                with Store() as states, suppress(Diverges):
                    batches, curve = kind(self._host, self._script, data, self._traces, states), list[float]()
                    found = [self._command(batches, number, curve, update, timed) for number in range(len(lengths))]
                    break
        names = [command_name(exchange.command) for exchange in self._script.commands]
        for during, own in zip(names, found, strict=True):
            report.add(self._marks, Step.CORE, own, during)
        commands = dict(zip(itertools.accumulate(lengths, initial=0), names, strict=False))
        report.curves.append(Curve(name, curve, LIMIT, self._traces, commands))
        size = f"{len(self._registers):,} bits, {len(curve):,} cycles, {self._traces:,} traces"
        report.ran(Step.CORE, f"{name}: {size}; the largest t is {max(curve):.1f}, and the limit {LIMIT:.1f}.")
