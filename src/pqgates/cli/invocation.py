# SPDX-License-Identifier: Apache-2.0
"""What the commands that run a design share: their options, the opened design, and their output files."""

import functools
import inspect
import os
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Concatenate, Self, cast

import typer

import pqgates
from pqgates.cli import output, standard_streams
from pqgates.cli.claims import Claims
from pqgates.cli.options import AsJson, Assignments, BackendOption, Force, MeasuredForm, parse_values
from pqgates.cli.waveform import DEFAULT_CYCLES, Waveform
from pqgates.design import Design
from pqgates.errors import InputError, OperationFailed, SimulationError
from pqgates.formats import streams
from pqgates.formats.files import OutputFile, commit_together
from pqgates.formats.randomness import Random
from pqgates.formats.source import refuse_contents
from pqgates.schemes.device import Device
from pqgates.sim import Trace


@dataclass
class Invocation:
    """One command's run. The fields are command-line options; see `with_invocation`."""

    parameters: Assignments = None
    backend: BackendOption = "rtl"
    measured_form: MeasuredForm = False
    trace: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a VCD waveform, gzipped if FILE ends in .gz.")
    ] = None
    trace_window: Annotated[
        str | None,
        typer.Option(
            metavar="START:STOP",
            help=f"The waveform's cycles, from reset; `0:` is all. The default is 0:{DEFAULT_CYCLES}.",
        ),
    ] = None
    force: Force = False
    as_json: AsJson = False

    def __enter__(self) -> Self:
        self._stack = ExitStack()
        self._claims = Claims()
        self._outputs: list[OutputFile] = []
        self._waveform: Waveform | None = None
        self._device: Device | None = None
        self._stdout_is_taken = False
        return self

    def __exit__(self, error_type: Any, error: BaseException | None, trace: Any) -> None:
        try:
            if isinstance(error, SimulationError | OperationFailed | output.Failed):
                self._commit([])  # this is when the waveform is wanted most
        finally:
            self._stack.__exit__(error_type, error, trace)

    def choose(self, name: str) -> Design:
        """Say which design the command is about, before anything else."""
        self.design = pqgates.find(name)
        return self.design

    def reads(self, path: Path, role: str) -> Path:
        """Note an input, so that no output replaces it."""
        refuse_contents(path, role)
        self._claims.read(path, role)
        return path

    def creates(self, path: Path, role: str, *, secret: bool = False, is_text: bool = False) -> OutputFile:
        """An output, which appears at `finish` and replaces a file only with `--force`. Text named `.gz` is gzipped."""
        file = OutputFile(path, secret=secret, replace=self.force, gzipped=is_text and path.suffix == ".gz")
        self._claims.write(path, role)
        takes_stdout = standard_streams.carries(streams.STDOUT, path)
        if takes_stdout and self.as_json:
            raise InputError(f"standard output cannot take both the {role} and JSON")
        self._outputs.append(self._stack.enter_context(file))
        self._stdout_is_taken |= takes_stdout
        if standard_streams.carries(streams.STDERR, path) and not os.isatty(streams.STDERR):
            self._stack.enter_context(standard_streams.silenced_stderr())
        return file

    def say(self, line: str) -> None:
        """Print a line of the report, on standard error if an output has taken standard output."""
        (output.note if self._stdout_is_taken else output.say)(line)

    def open(self, random: Random | bytes = os.urandom) -> Any:
        """The design, opened as the options ask."""
        values = self.design.resolve(parse_values(self.parameters))
        self._device = self._stack.enter_context(
            pqgates.open(
                self.design,
                backend=self.backend,
                parameters=values,
                random=random,
                trace=self._start_waveform(),
                fast_form=not self.measured_form,
            )
        )
        return self._device

    def finish(self) -> None:
        """Put every output in its place, or none. Commands report their success only after this."""
        self._commit(self._outputs)

    def _start_waveform(self) -> Trace | None:
        if self.trace is None:
            if self.trace_window is not None:
                raise InputError("--trace-window needs --trace FILE")
            return None
        if self.backend != "rtl":
            raise InputError("--trace needs the rtl backend")
        Trace(Path(self.trace.name.removesuffix(".gz")))  # refuses the name of another format
        file = self.creates(self.trace, "waveform", secret=True, is_text=True)
        self._waveform = self._stack.enter_context(Waveform(file, self.trace_window))
        return self._waveform.trace

    def _commit(self, files: list[OutputFile]) -> None:
        """Put these files in place, together with the waveform."""
        waveform, self._waveform = self._waveform, None
        if waveform is None or self._device is None:
            commit_together(files)
            return
        cycles = self._device.simulated_cycles
        self._device.close()
        waveform.finish(cycles, files)


def with_invocation(command: Callable[Concatenate[Invocation, ...], None]) -> Callable[..., None]:
    """Give a command the options of `Invocation`, which it receives as its first argument."""
    shared = inspect.signature(Invocation).parameters
    own = list(inspect.signature(command).parameters.values())[1:]

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        with Invocation(**{name: arguments.pop(name) for name in shared}) as invocation:
            command(invocation, **arguments)

    merged = [*own, *shared.values()]
    cast(Any, wrapper).__signature__ = inspect.Signature(merged)
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in merged}
    return wrapper
