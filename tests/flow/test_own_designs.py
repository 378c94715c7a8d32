# SPDX-License-Identifier: Apache-2.0
"""The user's own files and declarations, in our flow."""

import csv
import json
import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import pqgates
from pqgates import hdl
from pqgates.flow.sweep.comparison import Comparison

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "own_design"


@pytest.fixture(autouse=True)
def _own_catalogue(monkeypatch):
    monkeypatch.setenv("PQGATES_DESIGNS", "")


@pytest.fixture
def files(tmp_path):
    """Odd names, two files of one name, a macro file, an include, a byte-order mark, Latin-1 and Verilog's words."""
    texts = {
        "a b/top; 1.v": b'`timescale 1ns/1ps\r\n`include "inc/w.vh"\r\n// caf\xe9\r\n'
        b"module Counter #(parameter width = `W) (input clk, input bit, output [width-1:0] q);\r\n"
        b"  part #(width) u (clk, bit, q);\r\nendmodule\r\n",
        "a b/inc/w.vh": b"`define W 4",
        "a b/x.sv": b"\xef\xbb\xbfmodule part #(int N = 1) (input logic clk, en, output logic [N-1:0] q);\n"
        b"  always_ff @(posedge clk) if (en) q <= q + N'(steps::Step * `SCALE);\nendmodule\n",
        "c/x.sv": b"package steps; localparam int Step = 1; endpackage\n",
        "c/macros": b"`define SCALE 1\n",
    }
    for name, text in texts.items():
        (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / name).write_bytes(text)
    return [tmp_path / name for name in texts if "inc/" not in name]


def test_any_files_are_measured(command, files):
    status, report = command("synth", "--file", *files, "--top", "Counter", "-P", "width=6")
    assert (status, report["ff"], report["parameters"]) == (0, 6, {"width": 6}) and report["logic_ns"] > 0
    assert pqgates.synth_files(files, "Counter", target="ice40").figures()["ff"] == 4
    (files[0].parent / "inc" / "w.vh").write_text("`define W 3")
    assert pqgates.synth_files(files, "Counter", target="ice40").figures()["ff"] == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--top", "counter"], "no module counter; they have Counter, part, steps"),
        (["--top", "Counter", "-P", "N=1"], "parameter N; it has width"),
        (["absent.v", "--top", "Counter"], "cannot read absent.v"),
        ([], "--top MODULE"),
    ],
)
def test_a_mistake_is_named(command, files, arguments, cause):
    status, report = command("synth", "--file", *files, *arguments)
    assert status == 2 and cause in report["error"]


def test_an_unregistered_dsp_has_an_area_and_no_delay(tmp_path):
    (path := tmp_path / "m.v").write_text("module m (input [15:0] a, b, output [31:0] p); assign p = a * b; endmodule")
    report = pqgates.synth_files(path, "m", dsp=True)
    assert report.figures()["dsp"] == 1 and "logic_ns" not in report.figures()
    assert "No logic delay" in report.describe()


def test_the_example_sweeps_its_multiplier_beside_ours(tmp_path):
    assert not runpy.run_path(str(EXAMPLE / "run.py"))["main"](tmp_path)
    with (tmp_path / "sweep.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["design"] for row in rows] == ["schoolbook-512", *["lamp-falcon-512"] * 2, *["ntt-512"] * 2]
    assert int(rows[0]["cycles_multiply"]) > 512 * 512 and int(rows[0]["dsp"]) == 1
    assert json.loads((tmp_path / "sweep.json").read_text())["axes"] == {"cycles": "multiply", "area": "lut"}
    assert (tmp_path / "sweep.png").read_bytes().startswith(b"\x89PNG")
    pqgates.export("schoolbook-512", tmp_path / "export", bench=False)
    assert any(
        "module pqg_schoolbook_512_schoolbook" in path.read_text() for path in (tmp_path / "export").rglob("*.sv")
    )


def test_each_design_gets_the_values_that_it_has(tmp_path):
    designs = [pqgates.find(name) for name in ("lamp-falcon-512", "ntt-512", "spm-128")]
    jobs = [sweep.jobs for sweep in Comparison(designs, {"LANES": [2, 64]}, tmp_path).sweeps]
    assert [[job.parameters.get("LANES") for job in each] for each in jobs] == [[2, 64], [2], [None]]
    with pytest.raises(pqgates.InputError, match="LANES=3 is legal for none"):
        Comparison(designs, {"LANES": [2, 3]}, tmp_path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("", "must have DESIGNS"),
        ("DESIGNS = [replace(find('spm-128'))]", "two designs are named spm-128"),
        ("DESIGNS = [replace(find('spm-128'), name='../x')]", "may hold only"),
    ],
)
def test_a_bad_declaration_is_named(command, tmp_path, monkeypatch, text, cause):
    (path := tmp_path / "mine.py").write_text(f"from dataclasses import replace\nfrom pqgates import find\n{text}")
    monkeypatch.setenv("PQGATES_DESIGNS", str(path))
    status, report = command("bench", "spm-128")
    assert status == 2 and cause in report["error"]


def test_an_installed_package_adds_its_designs(tmp_path):
    (tmp_path / "my_cores.py").write_text(
        "from dataclasses import replace\nfrom pqgates import find\nDESIGNS = [replace(find('spm-128'), name='mine-2')]"
    )
    (record := tmp_path / "my_cores-1.0.dist-info").mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: my-cores\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text("[pqgates.designs]\nmine = my_cores\n")
    arguments = [Path(sys.executable).with_name("pqgates"), "bench", "mine-2", "--json"]
    done = subprocess.run(arguments, env=os.environ | {"PYTHONPATH": str(tmp_path)}, capture_output=True, text=True)
    assert done.returncode == 0 and json.loads(done.stdout)["cycles"]["multiply"] > 0, done.stderr


def test_any_module_is_measured_from_the_command_line(command):
    status, report = command("synth", "pqg_apb_adapter")
    assert (status, report["design"]) == (0, "pqg_apb_adapter") and report["lut"] > 0


def test_the_conformance_suite_takes_a_core_of_the_users(tmp_path):
    ours = pqgates.find("rblwe-256")
    source = next(hdl.root().rglob(f"{ours.module}.sv")).read_text()
    (tmp_path / "my core.sv").write_text(source.replace(f"module {ours.module} ", "module my_core "))
    (tmp_path / "mine.py").write_text(
        "from dataclasses import replace\nfrom pqgates import find\n"
        f"DESIGNS = [replace(find('rblwe-256'), name='mine-1', module='my_core', files=[r'{tmp_path}/my core.sv'])]"
    )
    arguments = [sys.executable, "-m", "pytest", "-q", "tests/conformance", "-k", "mine-1 and (held or timing)"]
    environment = os.environ | {"PQGATES_DESIGNS": str(tmp_path / "mine.py")}
    done = subprocess.run(arguments, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0 and "5 passed" in done.stdout, done.stdout


def test_a_module_of_the_library_is_sized_by_its_name(command):
    status, report = command("synth", "pqg_skid", "-P", "width=5")
    assert (status, report["design"], report["parameters"]) == (0, "pqg_skid", {"WIDTH": 5})
    assert 5 <= report["ff"] <= 12
    assert pqgates.synth_files([], "pqg_skid", {"WIDTH": 5}).figures().items() <= report.items()
    assert "it has WIDTH" in command("synth", "pqg_skid", "-P", "DEPTH=5")[1]["error"]
    assert command("synth", "pqg_absent")[0] == 2
