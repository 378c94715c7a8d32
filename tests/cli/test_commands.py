# SPDX-License-Identifier: Apache-2.0
import dataclasses
import os
import pty
import signal
import subprocess
import sys
import warnings
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pqgates
from pqgates.cli import listing, options
from pqgates.schemes.device import Device

PQGATES = [sys.executable, "-m", "pqgates"]


def lines_by_name(outcome):
    return {line.split()[0]: line for line in reversed(outcome.out.splitlines()) if line}


def test_list_folds_each_family_into_a_line(cli):
    outcome = cli("list")
    lines = lines_by_name(outcome)
    assert {design.family for design in pqgates.designs()} <= lines.keys()
    assert outcome.out.count("ledakem") == 1 and "broken" in lines["ledakem"]
    assert "512 1024" in lines["falcon"] and "not yet FN-DSA" in lines["falcon"]
    assert outcome.out.index("falcon") < outcome.out.index("uov") < outcome.out.index("ledakem")
    assert {name for name in lines_by_name(cli("list lac")) if "-" in name} == {"lac-128", "lac-192", "lac-256"}


def test_list_gives_every_design_when_asked_with_the_best_standing_first(cli):
    lines = lines_by_name(cli("list --all"))
    assert all(design.security.value in lines[design.name] for design in pqgates.designs())
    listed = cli("list --json").json["designs"]
    assert sorted(entry["design"] for entry in listed) == sorted(design.name for design in pqgates.designs())
    standings = [entry["security"] for entry in listed if entry["kind"] == "core"]
    assert standings == sorted(standings, key=["standard", "selected", "candidate", "research", "broken"].index)


def test_list_shows_a_designs_sizes_and_legal_values(cli):
    shown = cli("list lac-128").out
    assert "1,056" in shown and "2, 4, 8, 16" in shown and "on the host: " in shown


def test_bench_reports_what_the_library_measures(cli):
    with pqgates.open("spm-128") as kernel:
        cycles = kernel.bench().cycles
    report = cli("bench spm-128 --json").json
    assert (report["design"], report["cycles"], report["parameters"]) == ("spm-128", cycles, kernel.parameters)
    *_, ours, theirs = (line.split() for line in cli("bench spm-128").out.splitlines() if line.startswith("multiply"))
    assert ours[1] == f"{cycles['multiply']:,}"
    assert theirs[2:] == ["4,256", "27.1", f"{4256 / cycles['multiply']:.2f}×"]


@pytest.mark.parametrize(("flag", "fast"), [("", True), ("--measured-form", False)])
def test_options_reach_the_simulation(cli, monkeypatch, flag, fast):
    seen = []

    def record(device):
        seen.append(dataclasses.asdict(device.options))
        raise pqgates.ToolError("far enough")

    monkeypatch.setattr(Device, "simulation", property(record))
    cli(f"bench spm-128 -P positions=4 {flag}").error(3)
    assert (seen[0]["fast_form"], seen[0]["parameters"]["POSITIONS"]) == (fast, 4)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("bench LAC_128", "did you mean lac-128?"),
        ("bench 'two\nlines'", "no design named"),
        ("bnech lac-128", "bench"),
        ("bench", "Missing argument"),
        ("bench lac-128 --backend fpga", "--backend"),
        ("bench lac-128 --backend model", "no model backend"),
        ("bench lac-128 -P POSITIONS=3", "use 2, 4, 8, 16"),
        ("bench lac-128 -P WIDTH=3", "it has POSITIONS, COEFFS"),
        ("bench lac-128 -P POSITIONS", "NAME=VALUE"),
        ("bench lac-128 -P POSITIONS=2,4", "sweep"),
        ("bench lac-128 -P POSITIONS=2 -P POSITIONS=4", "twice"),
        ("bench lac-128 --trace-window 1:2", "needs --trace"),
        ("bench lac-128 --trace w.vcd --trace-window 5:5", "START below STOP"),
        ("bench lac-128 --trace absent/w.vcd", "cannot write absent/w.vcd"),
        ("demo absent", "cannot read the message"),
        ("demo /dev/zero", "regular file"),
    ],
)
def test_bad_usage_is_one_line_and_one_json_object(cli, folder, line, message):
    assert not cli(line).out
    outcome = cli(f"{line} --json")
    assert message in outcome.error(2)
    assert message in outcome.json["error"] and outcome.json["exit_status"] == 2
    assert not folder()


@given(st.dictionaries(st.text("AZ_", min_size=1), st.lists(st.integers(0, 10**9), min_size=1)))
def test_assignments_are_read_back(lists):
    assert options.parse_value_lists([f"{name}={','.join(map(str, lists[name]))}" for name in lists]) == lists


@given(st.text() | st.text("A=,-1 ²"))
def test_any_assignment_gives_numbers_or_an_input_error(text):
    with suppress(pqgates.InputError):
        assert all(type(value) is int for value in options.parse_values([text]).values())


def test_a_warning_is_given_once_a_run(cli, monkeypatch):
    def warn_twice():
        warnings.warn("it is broken", pqgates.BrokenSchemeWarning, 1)
        warnings.warn("it is broken", pqgates.BrokenSchemeWarning, 1)
        return []

    monkeypatch.setattr(listing, "designs", warn_twice)
    assert cli("list").err == "warning: it is broken\n"


def test_an_unforeseen_exception_shows_neither_a_traceback_nor_its_text(cli, monkeypatch):
    monkeypatch.setattr(listing, "designs", lambda: int("5ec2e7"))
    assert "5ec2e7" not in cli("list").error(3)
    monkeypatch.setenv("PQGATES_DEBUG", "1")
    assert "Traceback" in cli("list").err


def test_doctor_finds_this_machine_ready(cli):
    report = cli("doctor --json").json
    assert report["ok"] and {"verilator", "g++", "simulation"} <= {c["name"] for c in report["checks"] if c["ok"]}


@pytest.mark.parametrize("line", ["doctor", "keygen lac-128 --pk pk --sk sk"])
def test_a_missing_tool_exits_with_3_and_is_never_replaced_by_the_model(tmp_path, line):
    done = subprocess.run([*PQGATES, *line.split()], cwd=tmp_path, env={"PATH": ""}, capture_output=True, text=True)
    assert done.returncode == 3
    [error] = done.stderr.splitlines()
    assert "apt-get install verilator" in error
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_no_file(tmp_path, number):
    os.mkfifo(tmp_path / "requests")
    command = [*PQGATES, "kat", "lac-128", "requests", "-o", "out.rsp", "--backend", "model"]

    def listen():  # a shell makes its background jobs ignore Ctrl-C
        signal.signal(number, signal.SIG_DFL)

    with (
        subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, preexec_fn=listen) as process,
        (tmp_path / "requests").open("wb"),  # returns once the command is reading
    ):
        assert len(list(tmp_path.iterdir())) == 2
        process.send_signal(number)
        assert (process.wait(60), process.stderr.read()) == (128 + number, b"")
    assert [path.name for path in tmp_path.iterdir()] == ["requests"]


def test_progress_shows_on_a_terminal_and_stays_out_of_the_result():
    ours, theirs = pty.openpty()
    command = [*PQGATES, "kat", "lac-128", "--count", "2", "--backend", "model", "--json"]
    environment = {**os.environ, "TERM": "xterm", "TTY_COMPATIBLE": "1", "TTY_INTERACTIVE": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs, env=environment) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # how a terminal ends
            while more := os.read(ours, 4096):
                shown += more
        result = process.stdout.read()
    os.close(ours)
    assert b"Known answers of lac-128" in shown
    assert result.startswith(b"{") and result.count(b"\n") == 1


def test_the_demo_signs_a_file_and_rejects_an_altered_copy(cli):
    Path("letter.txt").write_text("Signed in hardware.\n")
    outcome = cli("demo letter.txt")
    assert (outcome.status, outcome.err) == (0, "")
    assert "Signed letter.txt, 20 bytes" in outcome.out and "accepted" in outcome.out and "rejected" in outcome.out
    ours, published = (line for line in outcome.out.splitlines() if line.startswith("load_sk+sign"))
    assert "5,204,600" in published and "5,204,600" not in ours
