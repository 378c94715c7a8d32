# SPDX-License-Identifier: Apache-2.0
"""The list of commands, and the one place where an error becomes a line and an exit status."""

import functools
import importlib.metadata
import itertools
import os
import re
import signal
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Annotated

import typer

from pqgates.cli import output, progress_bars, standard_streams
from pqgates.cli.acvp import acvp
from pqgates.cli.bench import bench
from pqgates.cli.command import Command
from pqgates.cli.compare import compare
from pqgates.cli.demo import demo
from pqgates.cli.doctor import doctor
from pqgates.cli.export import export
from pqgates.cli.faults import faults
from pqgates.cli.image import image
from pqgates.cli.kat import kat
from pqgates.cli.leakage import leakage
from pqgates.cli.listing import list_designs
from pqgates.cli.operations import decaps, decrypt, encaps, encrypt, keygen, sign, verify
from pqgates.cli.scoreboard import scoreboard
from pqgates.cli.sweep import sweep
from pqgates.cli.synth import synth
from pqgates.errors import InputError, PqgatesError, ToolError
from pqgates.formats.source import may_be_contents

_BASE64 = re.compile(r"[A-Za-z0-9+/]+=*")

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)


def _register(name: str, command: Callable[..., None]) -> None:
    # Without a short help, the list of commands cuts each summary to one line.
    app.command(name, cls=Command, short_help=(command.__doc__ or "").partition("\n")[0])(command)


_register("list", list_designs)
for _command in (
    *(demo, doctor),
    *(keygen, sign, verify, encaps, decaps, encrypt, decrypt),
    *(kat, acvp, bench, synth, sweep, compare, scoreboard, export),
    *(leakage, faults),
):
    _register(_command.__name__, _command)
app.add_typer(image, name="image")


def _show_version(wanted: bool) -> None:
    if wanted:
        output.say(f"pqgates {importlib.metadata.version('pqgates')}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Post-quantum cryptography hardware: simulate, check, measure and export SystemVerilog cores."""


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """Treat a request to terminate like Ctrl-C, so that unfinished files are removed."""
    wanted = [number for number in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(number) is signal.SIG_DFL]
    for number in wanted:
        signal.signal(number, lambda received, frame: sys.exit(128 + received))
    try:
        yield
    finally:
        for number in wanted:
            signal.signal(number, signal.SIG_DFL)


def _print_warnings() -> None:
    """Print each warning once, as one line. PYTHONWARNINGS neither hides ours nor turns them into errors."""
    warn_once = functools.cache(output.warn)
    warnings.simplefilter("always", UserWarning)
    warnings.showwarning = lambda message, *where, **more: warn_once(str(message))


def _explain(error: Exception) -> tuple[str, int]:
    if isinstance(error, PqgatesError):
        return str(error), error.exit_status
    if isinstance(error, typer.TyperException):
        context = getattr(error, "ctx", None)
        hint = f" See `{context.command_path} --help`." if context else ""
        return f"{error.format_message()}{hint}", InputError.exit_status
    if isinstance(error, OSError):
        where = f"{error.filename}: " if error.filename else ""
        return f"{where}{error.strerror or error}", InputError.exit_status
    # The text of an unforeseen exception could quote a secret.
    return f"internal error ({type(error).__name__}); PQGATES_DEBUG=1 shows where", ToolError.exit_status


def _without_key_text(message: str, arguments: Sequence[str]) -> str:
    """An unquoted `--sk $KEY` makes an argument of each line, of which the last may be short."""
    for before, word in itertools.pairwise(["", *arguments]):
        lines = [each for each in (before, word) if _BASE64.fullmatch(each)]
        if word in lines and any(map(may_be_contents, lines)):
            message = re.sub(rf"(?<![\w+/]){re.escape(word)}(?![\w+/=.])", "…", message)
    return message


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    arguments = list(sys.argv[1:] if arguments is None else arguments) or ["--help"]
    with standard_streams.guarded():
        return _run(arguments)


def _run(arguments: list[str]) -> int:
    try:
        with _unwinding_on_signals(), warnings.catch_warnings(), progress_bars.on_terminal():
            _print_warnings()
            status = typer.main.get_command(app).main(arguments, prog_name="pqgates", standalone_mode=False)
            return status if isinstance(status, int) else 0
    except standard_streams.ReaderGone as gone:
        return gone.exit_status
    except Exception as error:
        if os.environ.get("PQGATES_DEBUG"):
            traceback.print_exception(error)
        message, status = _explain(error)
        message = _without_key_text(message, arguments)
        output.note(f"error: {message}")
        if "--json" in arguments:
            fields = error.fields if isinstance(error, output.Failed) else {}
            with suppress(InputError, standard_streams.ReaderGone):  # standard output may be the very thing that failed
                output.emit_json({**fields, "error": message, "exit_status": status})
        return status
