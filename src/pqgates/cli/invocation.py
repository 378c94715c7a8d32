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
from pqgates.cli import output
from pqgates.cli.options import AsJson, Assignments, Force, parse_values
from pqgates.cli.waveform import DEFAULT_CYCLES, Waveform
from pqgates.design import Design
from pqgates.errors import InputError, OperationFailed, SimulationError
from pqgates.formats.files import OutputFile
from pqgates.formats.randomness import Random
from pqgates.schemes.device import Backend, Device
from pqgates.sim import Trace


@dataclass
class Invocation:
    """One command's run. The fields are command-line options; see `with_invocation`."""

    parameters: Assignments = None
    backend: Annotated[Backend, typer.Option(help="Simulate the RTL, or run the NumPy model.")] = "rtl"
    measured_form: Annotated[
        bool,
        typer.Option(
            "--measured-form",
            help="Simulate the very units that are synthesised, not their faster equals.",
        ),
    ] = False
    trace: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a VCD waveform.")] = None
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
        self._roles: list[tuple[Path, str, bool]] = []
        self._outputs: list[OutputFile] = []
        self._waveform: Waveform | None = None
        self._device: Device | None = None
        self._stdout_is_taken = False
        return self

    def __exit__(self, error_type: Any, error: BaseException | None, trace: Any) -> None:
        try:
            if isinstance(error, SimulationError | OperationFailed | output.Failed):
                self._finish_waveform()  # this is when it is wanted most
        finally:
            self._stack.__exit__(error_type, error, trace)

    def choose(self, name: str) -> Design:
        """Say which design the command is about, before anything else."""
        self.design = pqgates.find(name)
        return self.design

    def reads(self, path: Path, role: str) -> Path:
        """Note an input, so that no output replaces it."""
        self._claim(path, role, written=False)
        return path

    def creates(
        self, path: Path, role: str, size: int | None = None, *, secret: bool = False, is_key: bool = False
    ) -> OutputFile:
        """An output, of `size` bytes if that is known, which appears at `finish`.

        Without `--force` a key replaces no file, and any other output none that looks like a key of this design.
        """
        file = OutputFile(path, secret=secret, replace=self.force or not is_key)
        if not file.is_stdout:
            self._claim(path, role, written=True)
            sizes = self.design.sizes
            key_sizes = {sizes.pk, sizes.sk} - {size} if sizes and not (self.force or is_key) else set()
            if path.is_file() and path.stat().st_size in key_sizes:
                raise InputError(f"{path} has the size of a key of {self.design.name}; add --force to replace it")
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

    def open(self, random: Random | bytes = os.urandom) -> Any:
        """The design, opened as the options ask."""
        values = self.design.resolve(parse_values(self.parameters))
        self._device = self._stack.enter_context(
            pqgates.open(
                self.design.name,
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
        file = self.creates(self.trace, "waveform", secret=True)
        self._waveform = self._stack.enter_context(Waveform(file, self.trace_window))
        return self._waveform.trace

    def _finish_waveform(self) -> None:
        if self._waveform is not None and self._device is not None:
            waveform, self._waveform = self._waveform, None
            cycles = self._device.simulated_cycles
            self._device.close()
            waveform.finish(cycles)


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
