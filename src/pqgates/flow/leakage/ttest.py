# SPDX-License-Identifier: Apache-2.0
"""Step 4: a t-test on each flip-flop's value and toggle in each cycle of a core, fixed against random secrets.

Every batch runs a stretch of cycles before any goes on, since the counts of a whole operation would not fit in memory.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from pqgates import progress
from pqgates.flow.leakage.host import HANDSHAKES, Host, Schedule, Script
from pqgates.flow.leakage.marks import Marks
from pqgates.flow.leakage.report import Curve, Finding, Report, Step
from pqgates.flow.leakage.simulator import BATCH, ONES, Store, Words, call
from pqgates.formats.randomness import Random
from pqgates.masking import Experiment
from pqgates.sim.commands import command_name

TRACES = 2048
LIMIT = 7.0
"""A core takes about 10^8 tests, and chance puts one in 4 * 10^11 above this."""
_COUNT_BYTES = 96 << 20
_LONGEST_STRETCH = 1024


class TTest:
    """One experiment. Each batch starts in the state `start`, and keeps to the `schedules` of the fixed secret."""

    def __init__(self, marks: Marks, host: Host, script: Script, schedules: Sequence[Schedule], traces: int) -> None:
        self._marks, self._host, self._script, self._schedules, self._traces = marks, host, script, schedules, traces
        self._registers = host.simulator.registers
        self._stretch = min(max(_COUNT_BYTES // (16 * len(self._registers)), 1), _LONGEST_STRETCH)
        # Made once, since fresh memory costs more than the simulation that fills it.
        self._counts = np.empty((self._stretch, len(self._registers), 2, 2), np.uint32)
        self._t = np.empty(self._counts.shape[:3], np.float32)
        self._strays: dict[str, int] = {}

    def _scores(
        self, number: int, states: Store, data: Store, update: progress.Update
    ) -> Iterator[NDArray[np.float32]]:
        """For each stretch of a command, t by cycle, register and value or toggle."""
        schedule, tested = self._schedules[number], self._script.commands[number].tested
        done = self._traces * sum(len(earlier.offered) for earlier in self._schedules[:number])
        for start in range(0, len(schedule.offered), self._stretch):
            stretch = slice(start, start + self._stretch)
            offered, expected = schedule.offered[stretch], schedule.handshakes[stretch]
            t, counts = self._t[: len(offered)], self._counts[: len(offered)]
            counts.fill(0)
            for batch in range(self._traces // BATCH):
                state = states[batch]
                seen = self._host.simulator.run(
                    state, self._host.tape(self._script, data[batch], offered), counts if tested else None
                )
                states[batch] = state
                strays = (seen[0, :, : len(HANDSHAKES)] != expected[..., None] * ONES).any(axis=2)
                for port in np.flatnonzero(strays.any(axis=0)):
                    self._strays.setdefault(HANDSHAKES[port], start + int(strays[:, port].argmax()))
                update(done := done + BATCH * len(offered))
            call("score", counts, t.size, float(self._traces), t)
            yield t

    def _findings(self, scores: Iterator[NDArray[np.float32]], curve: list[float]) -> Iterator[Finding]:
        """Each register in the first cycle in which it leaks, the earliest first."""
        leaking, start = np.zeros(len(self._registers), np.bool_), 0
        for t in scores:
            curve += (peaks := t.reshape(len(t), -1).max(axis=1)).tolist()
            for cycle in np.flatnonzero(peaks > LIMIT).tolist():
                larger = np.maximum(t[cycle, :, 0], t[cycle, :, 1])
                new = np.flatnonzero((larger > LIMIT) & ~leaking)
                leaking[new] = True
                for index in sorted(new, key=lambda index: -larger[index]):
                    register = self._registers[index]
                    what = "value depends" if t[cycle, index, 0] > LIMIT else "toggles depend"
                    cause = f"{'what is written to it depends' if register.memory else f'its {what}'} on the secret"
                    figures = {"t": round(float(larger[index]), 2), "traces": self._traces}
                    yield register.q, {"cycle": start + cycle, "cause": cause, **figures}
            start += len(t)

    def run(
        self,
        report: Report,
        name: str,
        experiment: Experiment,
        fixed: bytes,
        random: Random,
        start: Words,
        *,
        timed: bool,
    ) -> None:
        """Add the leaks and the curve to the report. With `timed`, a handshake that strays is a leak too."""
        curve, commands = list[float](), dict[int, str]()
        total = self._traces * sum(len(schedule.offered) for schedule in self._schedules)
        with Store() as states, Store() as data, progress.job(f"Testing {name}, in traces and cycles", total) as update:
            for batch in range(self._traces // BATCH):
                secrets = [fixed] * (BATCH // 2) + [experiment.secret(random) for _ in range(BATCH // 2)]
                if all(secret == fixed for secret in secrets):
                    raise self._marks.circuit.refusal(f"the random secrets of {name} are all the fixed one")
                data[batch] = self._script.data([experiment.commands(secret, random) for secret in secrets])
                states[batch] = start.copy()
            for number, exchange in enumerate(self._script.commands):
                commands[len(curve)] = during = command_name(exchange.command)
                found = list(self._findings(self._scores(number, states, data, update), curve))
                cause = "its timing depends on a secret or a mask"
                found += [(port, {"cycle": cycle, "cause": cause}) for port, cycle in self._strays.items() if timed]
                self._strays.clear()
                report.add(self._marks, Step.CORE, found, during)
        report.curves.append(Curve(name, curve, LIMIT, self._traces, commands))
        size = f"{len(self._registers):,} bits, {len(curve):,} cycles, {self._traces:,} traces"
        report.ran(Step.CORE, f"{name}: {size}; the largest t is {max(curve):.1f}, and the limit {LIMIT:.1f}.")
