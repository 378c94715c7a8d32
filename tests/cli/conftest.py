# SPDX-License-Identifier: Apache-2.0
import json
import os
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

import pytest

from pqgates.cli import main


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    def error(self, status):
        """The one line of a run that must have ended in `status`. A broken scheme's warning may come before it."""
        assert self.status == status, self.err
        [line] = re.sub(r"\Awarning: \S+ is broken.*\n", "", self.err).splitlines()
        assert line.startswith("error: ")
        return line


@pytest.fixture
def cli(tmp_path, monkeypatch, capfd):
    """Runs a command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PQGATES_DEBUG", raising=False)

    def run(line, stdin=os.devnull):
        kept = os.dup(0)
        try:
            with Path(stdin).open("rb") as file:
                os.dup2(file.fileno(), 0)
            status = main(shlex.split(line))
        finally:
            os.dup2(kept, 0)
            os.close(kept)
        return Outcome(status, *capfd.readouterr())

    return run


@pytest.fixture
def folder(tmp_path):
    """Gives the contents of the folder in which `cli` runs, hidden files included."""
    return lambda: {path.name: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}
