# SPDX-License-Identifier: Apache-2.0
"""The file of `--trace`."""

import os
import re
import threading
from pathlib import Path
from typing import Self

from pqgates.cli import output
from pqgates.errors import InputError
from pqgates.formats.files import OutputFile, commit_together
from pqgates.sim import Trace

DEFAULT_CYCLES = 100_000
"""A waveform takes kilobytes a cycle, and one signature can take millions of cycles."""


def parse_window(text: str) -> tuple[int, int | None]:
    """`START:STOP`, of which either may be left out."""
    found = re.fullmatch(r"([0-9]{0,18}):([0-9]{0,18})", re.sub(r"[,_\s]", "", text))
    start, stop = (int(found[1] or 0), int(found[2]) if found[2] else None) if found else (0, 0)
    if stop is not None and stop <= start:
        raise InputError(f"--trace-window takes START:STOP with START below STOP, such as 1000:3000, not {text!r}")
    return start, stop


class Waveform:
    """Carries a simulation's waveform to `file` through a pipe, because Verilator aborts when its own write fails."""

    def __init__(self, file: OutputFile, window: str | None) -> None:
        self._file, self._window_was_given = file, window is not None
        self._window = (0, DEFAULT_CYCLES) if window is None else parse_window(window)
        self._error: InputError | None = None

    def __enter__(self) -> Self:
        reader, writer = os.pipe()
        self._writer = os.fdopen(writer, "wb")
        self.trace = Trace(Path(f"/dev/fd/{writer}"), *self._window)
        self._copier = threading.Thread(target=self._copy, args=[reader], daemon=True)
        self._copier.start()
        return self

    def _copy(self, reader: int) -> None:
        with os.fdopen(reader, "rb") as pipe:
            while data := pipe.read(1 << 20):
                if self._error is None:  # after an error it still drains, so that the simulation can end
                    try:
                        self._file.write(data)
                    except InputError as error:
                        self._error = error

    def finish(self, cycles: int, others: list[OutputFile]) -> None:
        """Put the file in its place with the others, once the simulation has been closed after so many cycles."""
        if cycles == 0:
            self._abandon()
            commit_together(others)
            output.warn("nothing ran on the RTL, so there is no waveform")
            return
        self._writer.close()
        self._copier.join()
        if self._error:
            raise self._error
        commit_together([*others, self._file])
        output.warn(f"the waveform {self._file.path} holds every secret that this run used")
        if self.trace.start >= cycles:
            output.warn(f"the waveform is empty: the run ended after {cycles:,} cycles")
        elif cycles > DEFAULT_CYCLES and not self._window_was_given:
            shown = f"the first {DEFAULT_CYCLES:,} of {cycles:,} cycles"
            output.warn(f"the waveform shows {shown}; --trace-window START:STOP picks others")

    def _abandon(self) -> None:
        self._error = InputError("the waveform was abandoned")
        self._writer.close()
        self._copier.join(timeout=2)  # a simulation that was interrupted as it opened still holds the pipe
        self._file.discard()

    def __exit__(self, *exception: object) -> None:
        self._abandon()
