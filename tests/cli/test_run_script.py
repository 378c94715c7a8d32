# SPDX-License-Identifier: Apache-2.0
"""`./run` in a copy of the checkout, where every program that could install anything is a mock that keeps a log."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).parents[2]


class Machine:
    def __init__(self, folder):
        self.checkout, self.bin, self.log = folder / "a checkout", folder / "bin", folder / "log"
        venv = self.checkout / ".venv"
        for directory in (venv / "bin", self.bin):
            directory.mkdir(parents=True)
        for name in ("run", "pyproject.toml"):
            shutil.copy(ROOT / name, self.checkout)
        os.utime(self.checkout / "pyproject.toml", (0, 0))
        for extra in ("base", "test"):
            (venv / f"installed-{extra}").write_text(f"{self.checkout}\n")
        for name in ("bash", "env", "grep", "tail", "flock", "readlink", "true"):
            (self.bin / name).symlink_to(shutil.which(name))
        for name in (
            "verilator",
            "g++",
            "make",
            "iverilog",
            "riscv64-unknown-elf-gcc",
            "git",
            "python3-config",
            "sta",
            "apt-get",
        ):
            self.mock(self.bin / name)
        self.mock(self.bin / "sudo", '[ "$1" = -n ] || "$@"')
        self.mock(venv / "bin/pqgates", 'printf "%s|" "$PWD" "$@"; exit 7')
        self.mock(venv / "bin/python", 'case "$*" in *--no-index*) exit 1;; *pyproject.toml*) echo some-package;; esac')
        self.log.touch()

    def mock(self, path, then=""):
        path.write_text(f'#!/bin/sh\necho "{path.name} $*" >>"{self.log}"\n{then}\n')
        path.chmod(0o755)

    def run(self, *arguments, script=None, **environment):
        command = [script or self.checkout / "run", *arguments]
        environment = {"PATH": str(self.bin), **environment}
        return subprocess.run(command, cwd=self.bin, env=environment, capture_output=True, text=True)


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path.resolve())


def test_arguments_folder_and_status_pass_through_and_nothing_else_runs(machine):
    (machine.bin / "link").symlink_to(machine.checkout / "run")
    done = machine.run("sign", "a file", "", "*", script="./link")
    assert (done.returncode, done.stdout, done.stderr) == (7, f"{machine.bin}|sign|a file||*|", "")
    assert len(machine.log.read_text().splitlines()) == 1


def test_only_missing_tools_are_installed_and_it_says_so(machine):
    (machine.bin / "verilator").unlink()
    done = machine.run("demo")
    assert (done.returncode, done.stderr) == (7, "Installing with apt-get: verilator\n")
    assert "install --no-install-recommends verilator\n" in machine.log.read_text()


@pytest.mark.parametrize("obstacle", ["forbidden", "no apt", "apt fails"])
def test_where_it_cannot_install_it_prints_the_one_command(machine, obstacle):
    for name in ["verilator", "make", *(["apt-get"] if obstacle == "no apt" else [])]:
        (machine.bin / name).unlink()
    if obstacle == "apt fails":
        machine.mock(machine.bin / "apt-get", "echo chatter; echo 'E: no network'; exit 100")
    done = machine.run("demo", PQGATES_NO_INSTALL="1" if obstacle == "forbidden" else "")
    assert (done.returncode, done.stdout) == (3, "")
    assert done.stderr.endswith("run: sudo apt-get update && sudo apt-get install verilator make\n")
    assert ("E: no network" in done.stderr) == ("apt-get" in machine.log.read_text()) == (obstacle == "apt fails")


@pytest.mark.parametrize(
    "line", ["list", "doctor", "sign --help", "kat lac-128 --backend model", "acvp p --backend model"]
)
def test_a_command_that_simulates_nothing_needs_no_simulator(machine, line):
    (machine.bin / "verilator").unlink()
    assert machine.run(*line.split(), PQGATES_NO_INSTALL="1").returncode == 7


@pytest.mark.parametrize("command", ["sweep", "compare", "leakage", "faults"])
def test_a_command_that_simulates_and_synthesises_gets_both_tools(machine, command):
    (machine.bin / "verilator").unlink()
    assert machine.run(command, "spm-128").stderr == (
        "Installing with apt-get: verilator\nInstalling Python packages for: synth\n"
    )


def test_an_extra_is_installed_when_first_needed_and_only_then(machine):
    assert machine.run("synth", "spm-128").stderr == "Installing Python packages for: synth\n"
    assert "--disable-pip-version-check some-package\n" in machine.log.read_text()
    assert machine.run("synth", "spm-128").stderr == ""
    assert "synth,pnr" in machine.run("synth", "spm-128", "--target", "ecp5").stderr


@pytest.mark.parametrize("minor", [10, 11, 14, 15])
def test_it_takes_the_pythons_that_the_package_admits_and_looks_past_the_others(machine, minor):
    shutil.rmtree(machine.checkout / ".venv")
    for name, version in (("python3", minor), ("python3.12", 12)):
        pretend = f"import sys, sysconfig; sysconfig.get_config_vars(); sys.version_info = (3, {version}, 0)"
        pretend += "; exec(sys.argv[1])"
        machine.mock(
            machine.bin / name, f'case $1 in -I) exec "{sys.executable}" -c "{pretend}" "$3";; -m) exit 1;; esac'
        )
    assert "cannot make" in machine.run("list").stderr
    admitted = SpecifierSet(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"])
    assert f"{'python3' if f'3.{minor}' in admitted else 'python3.12'} -m venv" in machine.log.read_text()


def test_the_whole_suite_uses_every_core(machine):
    for arguments in (["--full"], ["tests/cli"]):
        assert machine.run("test", *arguments).returncode == 0
    whole, selection = machine.log.read_text().splitlines()
    assert "-n auto" in whole and whole.endswith("--full")
    assert selection == "python -m pytest tests/cli"
