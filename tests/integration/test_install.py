# SPDX-License-Identifier: Apache-2.0
"""pqgates as users install it: in a new environment, without extras, and with its source tree gone."""

import json
import os
import shutil
import subprocess
import sys
import venv

import pytest
from integration import host

from pqgates import tools


def install(source, folder):
    """Install from a copy of the checkout, and return the command."""
    clone = folder / "clone"
    leave_out = shutil.ignore_patterns(".git", ".venv", "__pycache__", ".*_cache", ".hypothesis", "dist")
    shutil.copytree(host.CHECKOUT, clone, ignore=leave_out)
    if source == "wheel":
        tools.run([sys.executable, "-m", "build", "--outdir", folder, clone])  # by way of the source archive
        [requirement] = folder.glob("*.whl")
    else:
        author = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
        for step in (["init"], ["add", "."], [*author, "commit", "-m", "Copy"]):
            tools.run(["git", *step], cwd=clone)
        requirement = f"git+{clone.as_uri()}"
    venv.create(folder / "env")
    pip = [sys.executable, "-m", "pip", "--python", folder / "env" / "bin" / "python"]
    tools.run([*pip, "install", "--no-compile", requirement])
    shutil.rmtree(clone)
    return folder / "env" / "bin" / "pqgates"


@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.full)])
def test_an_installed_copy_simulates_and_exports(tmp_path, source):
    command = install(source, tmp_path)
    environment = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "PQGATES_RTL")}

    def pqgates(line, status=0):
        done = subprocess.run([command, *line.split()], cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done

    assert json.loads(pqgates("kat less-1b --count 1 --json").stdout)["backend"] == "rtl"
    files = json.loads(pqgates("export falcon-512 -o falcon --json").stdout)["files"]
    assert {"LICENSE", "driver/pqg.c", "driver/api.h", "sim/vectors.txt"} <= set(files)
    tools.run(["make", "lint"], cwd=tmp_path / "falcon")
    assert "pip install '.[synth]'" in pqgates("synth spm-128 --target xc7", status=3).stderr
