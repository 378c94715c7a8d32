# SPDX-License-Identifier: Apache-2.0
import json
import shutil
from pathlib import Path

import pytest

from pqgates import hdl
from pqgates.cli.app import run
from pqgates.hdl import Top


@pytest.fixture(scope="session")
def sample():
    """Makes the Top of a module with one of each resource."""
    return lambda **values: Top("pqg_flow_sample", values, (Path(__file__).with_name("pqg_flow_sample.sv"),))


@pytest.fixture
def scratch_module(tmp_path):
    """Makes a Top from a module's ports and body."""

    def make(ports, body):
        path = tmp_path / "pqg_scratch.sv"
        path.write_text(f"module pqg_scratch ({ports});\n{body}\nendmodule\n")
        return Top("pqg_scratch", extra_files=(path,))

    return make


@pytest.fixture
def edit_spm(tmp_path, monkeypatch):
    """Adds a line to pqg_spm, in a copy of the RTL that takes the real one's place."""
    original = hdl.root()

    def edit(line):
        copy = shutil.copytree(original, tmp_path / "rtl", dirs_exist_ok=True)
        path = next(copy.rglob("pqg_spm.sv"))
        path.write_text(path.read_text().replace("endmodule", f"{line}\nendmodule"))
        monkeypatch.setenv("PQGATES_RTL", str(copy))

    return edit


@pytest.fixture
def command(capsys):
    """Runs a command with --json, and returns its exit status and its object."""

    def call(*arguments):
        capsys.readouterr()
        status = run([*map(str, arguments), "--json"])
        return status, json.loads(capsys.readouterr().out)

    return call
