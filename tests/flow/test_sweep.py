# SPDX-License-Identifier: Apache-2.0
import csv
import dataclasses
import json
import os
import signal
import socket

import distributed
import pytest

import pqgates
from pqgates.errors import InputError, ToolError
from pqgates.flow import metrics, plot
from pqgates.flow.sweep import runners
from pqgates.flow.sweep.point import Job, Point, Worker
from pqgates.flow.sweep.study import Sweep
from pqgates.flow.target import Target

SPM = pqgates.find("spm-128")
TWO_POINTS = ["sweep", "spm-128", "-P", "POSITIONS=2,16"]


def rows(folder):
    with (folder / "sweep.csv").open(newline="") as file:
        return list(csv.DictReader(file))


class Pretender:
    """A runner that makes up its points, for the tests of the bookkeeping around it."""

    def __init__(self, stop_after=None, change=lambda point: point):
        self.ran, self.stop_after, self.change = [], stop_after, change

    def __call__(self, jobs):
        for job in jobs:
            if len(self.ran) == self.stop_after:
                raise KeyboardInterrupt
            positions = job.parameters["POSITIONS"]
            self.ran.append(positions)
            yield self.change(
                Point(job.parameters, job.fingerprint(), {"multiply": 64 // positions}, {"lut": positions})
            )


def sweep(folder, runner, design=SPM, **options):
    study = Sweep(design, {"POSITIONS": [2, 4, 8]}, folder, **options)
    study.run(runner)
    return study


def test_pareto_front():
    assert metrics.pareto([(3, 1), (1, 5), (2, 5), (2, 2), (3, 2), (1, 5), (4, 1)]) == [(1, 5), (2, 2), (3, 1)]


def test_points_equal_bench_and_synth(command, tmp_path):
    status, report = command(*TWO_POINTS, "-o", tmp_path)
    assert (status, report["reused"], report["complete"]) == (0, 0, True)
    assert json.loads((tmp_path / "sweep.json").read_text())["points"] == report["points"]
    assert (tmp_path / "sweep.png").read_bytes().startswith(b"\x89PNG")
    for point, row, positions in zip(report["points"], rows(tmp_path), (2, 16), strict=True):
        setting = ["spm-128", "-P", f"POSITIONS={positions}"]
        assert point["cycles"] == command("bench", *setting)[1]["cycles"]
        assert point["area"].items() <= command("synth", *setting)[1].items()
        assert (int(row["cycles_multiply"]), int(row["lut"])) == (point["cycles"]["multiply"], point["area"]["lut"])
    assert command(*TWO_POINTS, "-o", tmp_path) == (0, {**report, "reused": 2})


def test_a_point_that_fails_costs_no_other(command, tmp_path, edit_spm):
    edit_spm("if (POSITIONS == 2) begin : gen_planted pqg_absent u_absent (); end")
    status, report = command(*TWO_POINTS, "--target", "asic", "-o", tmp_path)
    failed, good = report["points"]
    assert status == 3 and failed["error"] and not failed["cycles"] and not failed["pareto"]
    assert good["error"] is None and good["area"]["gate_equivalents"] > 0 and good["pareto"]
    assert [bool(row["error"]) for row in rows(tmp_path)] == [True, False]


def test_a_worker_that_is_killed_is_a_failed_point():
    worker = Worker(Job("spm-128", SPM.resolve(), Target.XC7))
    os.kill(worker._process.pid, signal.SIGKILL)
    assert "signal 9" in worker.result().error


def test_an_interrupted_sweep_resumes(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        sweep(tmp_path, Pretender(stop_after=2))
    assert not json.loads((tmp_path / "sweep.json").read_text())["complete"]
    assert len(rows(tmp_path)) == 2
    assert sweep(tmp_path, second := Pretender()).reused == 2
    assert second.ran == [8] and len(rows(tmp_path)) == 3


def test_points_of_other_rtl_are_not_reused(tmp_path, edit_spm):
    sweep(tmp_path, Pretender())
    edit_spm("logic spare;")
    assert sweep(tmp_path, Pretender()).reused == 0


def test_a_failed_point_is_tried_again_and_its_error_stays_text(tmp_path):
    def fail_one(point):
        return point.fail(ToolError("=1+1")) if point.parameters["POSITIONS"] == 4 else point

    sweep(tmp_path, Pretender(change=fail_one))
    assert [row["error"] for row in rows(tmp_path)] == ["", "'=1+1", ""]
    sweep(tmp_path, second := Pretender())
    assert second.ran == [4]


def test_a_worker_with_other_rtl_is_not_believed(tmp_path):
    study = sweep(tmp_path, Pretender(change=lambda point: dataclasses.replace(point, fingerprint="other")))
    assert all("other RTL" in point.error and not point.area for point in study.points)


def test_a_combination_that_the_design_rejects_is_a_failed_point(tmp_path):
    def check(values):
        if values["POSITIONS"] == 4:
            raise InputError("not with these")

    study = sweep(tmp_path, Pretender(), dataclasses.replace(SPM, check=check, published=()))
    assert [point.error for point in study.points] == [None, "not with these", None]


def test_an_unknown_count_is_refused_and_the_points_are_kept(tmp_path):
    with pytest.raises(InputError, match="no count named sign; it has multiply"):
        sweep(tmp_path, Pretender(), cycles="sign")
    assert sweep(tmp_path, Pretender()).reused == 3


def test_the_plot_uses_a_count_that_every_point_has(tmp_path):
    def lose_multiply(point):
        counts = {"load": 5} if point.parameters["POSITIONS"] == 4 else {"load": 9, "multiply": 99}
        return dataclasses.replace(point, cycles=counts)

    assert sweep(tmp_path, Pretender(change=lose_multiply)).cycles == "load"
    assert [row["cycles_multiply"] for row in rows(tmp_path)] == ["99", "", "99"]


def test_an_illegal_value_is_refused_before_any_work(command, tmp_path):
    status, report = command("sweep", "spm-128", "-P", "POSITIONS=2,3", "-o", tmp_path / "new")
    assert status == 2 and "use 2, 4, 8, 16" in report["error"] and not (tmp_path / "new").exists()


@pytest.mark.parametrize("designs", [["spm-128"], ["spm-128", "spm-256"]])
@pytest.mark.parametrize("name", ["sweep.json", "sweep.csv", "sweep.png"])
def test_a_foreign_file_is_not_replaced(command, tmp_path, name, designs):
    (tmp_path / name).write_text("my notes")
    status, report = command("sweep", *designs, "-P", "POSITIONS=2", "-o", tmp_path)
    assert status == 2 and f"{name} is not the file of a sweep" in report["error"]
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my notes"]


@pytest.mark.parametrize("other", [{"design": pqgates.find("spm-256")}, {"target": Target.ECP5}])
def test_another_sweeps_folder_is_replaced_only_with_force(tmp_path, other):
    sweep(tmp_path, Pretender())
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    failing = Pretender(change=lambda point: point.fail(ToolError("no area")))
    with pytest.raises(InputError, match="add --force"):
        sweep(tmp_path, failing, **other)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert sweep(tmp_path, failing, force=True, **other).reused == 0
    assert [row["error"] for row in rows(tmp_path)] == ["no area"] * 3 and not (tmp_path / "sweep.png").exists()


def test_dask_workers_give_the_same_points(command, tmp_path):
    local = command(*TWO_POINTS, "-o", tmp_path / "local")[1]
    loopback = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None, "local_directory": str(tmp_path)}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster:
        status, report = command(*TWO_POINTS, "-o", tmp_path / "dask", "--scheduler", cluster.scheduler_address)
        assert cluster.scheduler.n_tasks == 2
    assert (status, report["points"]) == (0, local["points"])


def test_a_scheduler_that_does_not_answer(command, tmp_path, monkeypatch):
    monkeypatch.setattr(runners, "_CONNECT_SECONDS", 0.5)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        status, report = command(*TWO_POINTS, "-o", tmp_path, "--scheduler", address)
    assert (status, report["error"]) == (3, f"no Dask scheduler answers at {address}")


@pytest.mark.parametrize("address", ["nonsense://127.0.0.1:1", "127.0.0.1", "tcp://127.0.0.1:x", ""])
def test_a_malformed_address_is_bad_input(command, tmp_path, address):
    status, report = command(*TWO_POINTS, "-o", tmp_path, "--scheduler", address)
    assert status == 2 and "not a scheduler's address" in report["error"]


def test_a_plot_of_several_designs_has_their_published_points():
    design = pqgates.find("spm-128")
    axes = plot.figure(4, 4).subplots()
    plot.side_by_side(axes, [(design, [({}, {"multiply": 1000, "lut": 100})])], "multiply", "lut", "")
    (line,) = [line for line in axes.lines if line.get_label() == "spm-128, published"]
    assert list(line.get_xdata()) == [paper.figures["multiply"] for paper in design.published]
