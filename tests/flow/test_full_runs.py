# SPDX-License-Identifier: Apache-2.0
"""The scoreboard's records of leakage and faults, on a toy core and with small counts."""

import shutil
from dataclasses import replace

import pytest
from flow.toy_masked import CAMPAIGN, MASKING, TOY, Flaw

from pqgates import cache
from pqgates.flow import full_runs
from pqgates.flow.leakage import mapped
from pqgates.flow.scoreboard import masking, plan, results
from pqgates.flow.scoreboard.board import Board
from pqgates.flow.scoreboard.rows import Row

SMALL = replace(MASKING, units=[replace(unit, full_traces=4096) for unit in MASKING.units])


@pytest.fixture
def scoreboard(tmp_path, monkeypatch):
    """Runs the parts with these first words, and returns the outcome and the page's section."""
    entry = cache.entry
    monkeypatch.setattr(
        cache, "entry", lambda kind, *rest: entry(str(tmp_path / kind) if kind == "full" else kind, *rest)
    )
    monkeypatch.setattr(full_runs, "_TRACES", {"decaps": 2048})
    monkeypatch.setattr(mapped, "NETLISTS", ("xc7",))
    monkeypatch.setattr(plan, "gets_full_runs", lambda design, values: design.module == TOY.module)
    monkeypatch.setattr(Board, "_write", lambda self, recorded: None)
    (tmp_path / "docs").mkdir()

    def run(*wanted, flaw=Flaw.NONE, campaign=CAMPAIGN, percent=100, **options):
        design = replace(TOY, masking=lambda values: SMALL, faults=lambda values: {"decaps": campaign})
        values = {"FLAW": int(flaw)}
        monkeypatch.setattr(plan, "tasks", lambda root, percent: list(plan._full_runs(design, values, percent)))
        board = Board(tmp_path, percent=percent)
        outcome = board.update([task for task in board.tasks if task.part.split()[0] in wanted], **options)
        return outcome, "".join(masking.section([Row(design, values, "toy", {})], results.load(board.file)))

    return run


EVERY = ("units", "netlist", "traces", "flips", "undefended")


def test_each_part_is_recorded_with_its_counts_and_comes_back_from_the_cache(scoreboard, tmp_path):
    outcome, text = scoreboard(*EVERY)
    assert len(outcome.measured) == 5 and not outcome.failed and "not measured" not in text
    assert "2 exactly; 2 with 4,096 traces | no leak" in text and "| 2,048 traces of" in text
    assert "| 2,000 runs |" in text and " 0 critical |" in text and "%" not in text
    (tmp_path / "docs/results.json").unlink()
    assert scoreboard(*EVERY, cached_only=True) == (outcome, text)
    shutil.rmtree(tmp_path / "full")
    assert scoreboard(*EVERY, cached_only=True)[0].measured == []


def test_a_run_that_was_cut_down_says_so(scoreboard):
    text = scoreboard("traces", "flips", percent=25)[1]
    assert "512 traces (**25% of the full run**)" in text and "500 runs (**25% of the full run**)" in text
    assert "| not measured |" in text


def test_a_leak_is_recorded_as_a_failure(scoreboard):
    outcome, text = scoreboard("traces", flaw=Flaw.NO_MASKS)
    assert len(outcome.failed) == 1 and "**Failed:**" in text and "no leak" not in text


@pytest.mark.parametrize(
    ("part", "critical"), [("flips", lambda run: run.status is None), ("undefended", lambda run: False)]
)
def test_so_is_a_critical_run_and_a_campaign_that_cannot_find_one(scoreboard, part, critical):
    outcome, text = scoreboard(part, campaign=replace(CAMPAIGN, critical=critical), percent=25)
    assert len(outcome.failed) == 1 and "**Failed:**" in text


def test_the_masked_standards_get_every_part_of_the_full_runs():
    planned = {(task.design, task.part) for task in Board().select(kinds=[plan.Kind.MASKING])}
    for name, operation in (("ml-kem-768", "decaps"), ("ml-dsa-65", "sign")):
        parts = ["units", *(f"netlist {each}" for each in ("xc7", "ecp5", "asic", "verilog"))]
        parts += [f"{kind} {operation}" for kind in ("traces", "flips", "undefended")]
        assert {(name, part) for part in parts} <= planned
