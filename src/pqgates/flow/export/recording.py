# SPDX-License-Identifier: Apache-2.0
"""Turns a design's `bench`, which checks its results against the model, into vectors for the exported testbench.

The vectors are a script of all that the bench did on the ports, cycle for cycle. templates/tb.v.jinja plays it.
"""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pqgates.design import Design
from pqgates.errors import BrokenSchemeWarning
from pqgates.flow.export.known_answers import Exchange, listen
from pqgates.formats.randomness import ShakeStream
from pqgates.hdl import Top
from pqgates.options import Options, Values
from pqgates.schemes.host.commands import CoreHost
from pqgates.sim.simulation import Column, Simulation, Stream


@dataclass(frozen=True)
class Recording:
    """A script, and the streams that it names."""

    lines: list[str]
    streams: list[Stream]
    cycles: int
    exchanges: list[Exchange] = field(default_factory=list)
    """On a core, the commands in order."""

    def depth(self, stream: str) -> int:
        """Enough room for a stream's queue, with some for beats that no line names."""
        return 16 + sum(line.split()[1:2] == [stream] for line in self.lines)


class _RecordedStream(Stream):
    _simulation: "_Recorder"

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.fields = dict(sorted(self.fields.items()))  # Verilator's own order is by size

    def send(self, **columns: Column) -> None:
        before = self.queued
        super().send(**columns)
        count = self.queued - before
        self._log("send", count, [columns.get(name, 0) for name in self.fields])

    def receive(self) -> dict[str, list[int]]:
        count = self.queued
        beats = super().receive()
        if self._simulation.resetting:
            self._simulation.lines.append(f"drop {self.name}")  # what came before the reset is arbitrary
        else:
            self._log("expect", count, beats.values())
        return beats

    def flush(self, *, drop: bool = True) -> None:
        if drop and self.is_source and self.queued:
            self._simulation.lines.append(f"drop {self.name}")
        super().flush(drop=drop)

    def _log(self, verb: str, count: int, columns: Iterable[Column]) -> None:
        texts = [
            [
                f"{int(value):0{-(-port.bits // 4)}x}"
                for value in ([column] * count if isinstance(column, int) else column)
            ]
            for port, column in zip(self.fields.values(), columns, strict=True)
        ]
        self._simulation.lines += (" ".join([verb, self.name, *(text[i] for text in texts)]) for i in range(count))


class _Recorder(Simulation):
    stream_class = _RecordedStream

    def __init__(self, top: Top, **options: Any) -> None:
        self.lines: list[str] = []
        self.resetting = False
        super().__init__(top, **options)
        self.lines.clear()  # the testbench, too, starts with every input at zero

    def poke(self, name: str, value: int) -> None:
        super().poke(name, value)
        self.lines.append(f"set {name} {int(value):x}")

    def peek(self, name: str) -> int:
        value = super().peek(name)
        self.lines.append(f"check {name} {value:x}")
        return value

    def advance(
        self, limit: int, moved: Mapping[str, int] | None = None, flag: str | None = None, level: int = 1
    ) -> bool:
        start = self.cycle
        reached = super().advance(limit, moved, flag, level)
        if cycles := self.cycle - start:
            if self.lines and self.lines[-1].startswith("run "):
                cycles += int(self.lines.pop().removeprefix("run "))
            self.lines.append(f"run {cycles}")
        if flag:
            self.peek(flag)
        return reached

    def reset(self, cycles: int = 1) -> None:
        self.resetting = True
        super().reset(cycles)
        self.resetting = False


def record(design: Design, values: Values) -> Recording:
    """Run the design's bench, and keep what crossed its ports."""
    with design.device(design, Options(parameters=values)) as device:
        device.simulation_class = _Recorder
        exchanges = []
        if isinstance(device, CoreHost):
            device.mask_random = ShakeStream(b"pqgates masks")  # so that an export can be repeated
            exchanges = listen(device.core)
        with warnings.catch_warnings(action="ignore", category=BrokenSchemeWarning):  # its keys are throwaways
            device.bench()
        recorder = device.simulation
        assert isinstance(recorder, _Recorder)
        for stream in recorder.streams.values():
            if not stream.is_source:
                stream.receive()
        return Recording([*recorder.lines, "end"], list(recorder.streams.values()), recorder.cycle, exchanges)
