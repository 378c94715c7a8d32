# SPDX-License-Identifier: Apache-2.0
"""Finding and running the external programs."""

import functools
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from pqgates.errors import ToolError


def require(program: str) -> str:
    """The path of `program`, whose Debian package has the same name, but for OpenSTA's."""
    path = shutil.which(program)
    if path is None:
        package = "opensta" if program == "sta" else program
        raise ToolError(f"{program} is not installed; on Debian or Ubuntu run: sudo apt-get install {package}")
    return path


def run(command: Sequence[str | Path], cwd: Path | None = None) -> str:
    """Run a program and return what it printed. A failure becomes one line; the rest is the error's note."""
    program = str(command[0])
    done = subprocess.run(
        [require(program), *command[1:]],
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        check=False,
    )
    if done.returncode != 0:
        lines = done.stdout.strip().splitlines() or [f"exit status {done.returncode}"]
        # A module's own $error explains the warnings that come before it.
        causes = [line for line in lines if "%Error-USER" in line]
        causes += [line for line in lines if "error" in line.lower() or "%Warning" in line]
        cause = causes[0] if causes else lines[-1]
        error = ToolError(f"{Path(program).name} failed: {cause.strip()}")
        error.add_note("\n".join(lines[:80]))
        raise error
    return done.stdout


@functools.cache
def version(program: str) -> str:
    """The first line of `program --version`."""
    return run([program, "--version"]).partition("\n")[0]
