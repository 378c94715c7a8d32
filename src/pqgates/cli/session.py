"""What the commands that run a design share: their options, the opened design, and their output files."""

import functools
import inspect
import os
import re
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Concatenate, Self, cast

import typer

import pqgates
from pqgates.cli import output
from pqgates.cli.options import AsJson, Assignments, parse_values
from pqgates.design import Design
from pqgates.errors import InputError, OperationFailed, SimulationError
from pqgates.formats.files import OutputFile
from pqgates.formats.randomness import Random
from pqgates.schemes.device import Backend, Device
from pqgates.sim import Trace

DEFAULT_TRACE_CYCLES = 100_000
"""A waveform takes kilobytes a cycle, and one signature can take millions of cycles."""

_PANEL = "Simulation"


@dataclass
class Session:
    """One command's run. The fields are command-line options; see `with_session`."""

    parameters: Assignments = None
    backend: Annotated[
        Backend, typer.Option(help="Simulate the RTL, or run the NumPy model.", rich_help_panel=_PANEL)
    ] = "rtl"
    measured_form: Annotated[
        bool,
        typer.Option(
            "--measured-form",
            help="Simulate the very units that are synthesised, not their faster equals.",
            rich_help_panel=_PANEL,
        ),
    ] = False
    trace: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a VCD waveform.", rich_help_panel=_PANEL)
    ] = None
    trace_window: Annotated[
        str | None,
        typer.Option(
            metavar="START:STOP",
            help=f"The waveform's cycles, from reset; `0:` is all. The default is 0:{DEFAULT_TRACE_CYCLES}.",
            rich_help_panel=_PANEL,
        ),
    ] = None
    as_json: AsJson = False

    def __enter__(self) -> Self:
        self._stack = ExitStack()
        self._roles: list[tuple[Path, str, bool]] = []
        self._outputs: list[OutputFile] = []
        self._waveform: OutputFile | None = None
        self._device: Device | None = None
        self._stdout_is_taken = False
        return self

    def __exit__(self, error_type: Any, error: BaseException | None, trace: Any) -> None:
        try:
            if isinstance(error, SimulationError | OperationFailed | output.Failed):
                self._finish_waveform()  # this is when it is wanted most
        finally:
            self._stack.__exit__(error_type, error, trace)

    def reads(self, path: Path, role: str) -> Path:
        """Note an input, so that no output replaces it."""
        self._claim(path, role, written=False)
        return path

    def creates(self, path: Path, role: str, *, secret: bool = False, replace: bool = True) -> OutputFile:
        """An output, which appears at `finish`."""
        file = OutputFile(path, secret=secret, replace=replace)
        if not file.is_stdout:
            self._claim(path, role, written=True)
        elif self.as_json or self._stdout_is_taken:
            raise InputError(f"standard output cannot take both the {role} and {'JSON' if self.as_json else 'another'}")
        self._stdout_is_taken |= file.is_stdout
        self._outputs.append(self._stack.enter_context(file))
        return file

    def say(self, line: str) -> None:
        """Print a line of the report, on standard error if an output has taken standard output."""
        (output.note if self._stdout_is_taken else output.say)(line)

    def _claim(self, path: Path, role: str, *, written: bool) -> None:
        if path.exists() and not path.is_file():
            return
        for other, other_role, other_written in self._roles:
            if (written or other_written) and os.path.realpath(path) == os.path.realpath(other):
                raise InputError(f"{path} is both the {other_role} and the {role}; give each a file of its own")
        self._roles.append((path, role, written))

    def open(self, design: Design, random: Random | bytes = os.urandom) -> Any:
        """The design, opened as the options ask."""
        values = design.resolve(parse_values(self.parameters))
        self._device = self._stack.enter_context(
            pqgates.open(
                design.name,
                backend=self.backend,
                parameters=values,
                random=random,
                trace=self._start_waveform(),
                fast_form=not self.measured_form,
            )
        )
        return self._device

    def finish(self) -> None:
        """Put every output in its place. Commands report their success only after this."""
        self._finish_waveform()
        for file in self._outputs:
            file.commit()

    def _start_waveform(self) -> Trace | None:
        if self.trace is None:
            if self.trace_window is not None:
                raise InputError("--trace-window needs --trace FILE")
            return None
        if self.backend != "rtl":
            raise InputError("--trace needs the rtl backend")
        if OutputFile(self.trace).is_stdout:
            raise InputError("--trace needs a file, not standard output")
        start, stop = _parse_window(self.trace_window or f"0:{DEFAULT_TRACE_CYCLES}")
        self._waveform = self.creates(self.trace, "waveform", secret=True)
        output.warn(f"the waveform {self.trace} holds every secret that this run uses")
        return Trace(self._waveform.draft, start, stop)

    def _finish_waveform(self) -> None:
        if self._waveform is None or self._device is None:
            return
        waveform, self._waveform = self._waveform, None
        cycles = self._device.simulated_cycles
        self._device.close()
        if cycles == 0:
            self._outputs.remove(waveform)
            waveform.discard()
            output.warn("nothing ran on the RTL, so there is no waveform")
            return
        waveform.commit()
        if self.trace_window is None and cycles > DEFAULT_TRACE_CYCLES:
            shown = f"the first {DEFAULT_TRACE_CYCLES:,} of {cycles:,} cycles"
            output.warn(f"the waveform shows {shown}; --trace-window START:STOP picks others")
        elif _parse_window(self.trace_window or ":")[0] >= cycles:
            output.warn(f"the waveform is empty: the run ended after {cycles:,} cycles")


def _parse_window(text: str) -> tuple[int, int | None]:
    found = re.fullmatch(r"([0-9]{0,18}):([0-9]{0,18})", re.sub(r"[,_\s]", "", text))
    start, stop = (int(found[1] or 0), int(found[2]) if found[2] else None) if found else (0, 0)
    if stop is not None and stop <= start:
        raise InputError(f"--trace-window takes START:STOP with START below STOP, such as 1000:3000, not {text!r}")
    return start, stop


def with_session(command: Callable[Concatenate[Session, ...], None]) -> Callable[..., None]:
    """Give a command the options of `Session`, which it receives as its first argument."""
    shared = inspect.signature(Session).parameters
    own = list(inspect.signature(command).parameters.values())[1:]

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        with Session(**{name: arguments.pop(name) for name in shared}) as session:
            command(session, **arguments)

    merged = [*own, *shared.values()]
    cast(Any, wrapper).__signature__ = inspect.Signature(merged)
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in merged}
    return wrapper
