"""The committed scoreboard against today's RTL. `./run scoreboard --changed` is the remedy for a failure here."""

import pytest

import pqgates
from pqgates.flow import cycles
from pqgates.flow.scoreboard import plan, results
from pqgates.flow.scoreboard.board import CHECKOUT, Board

RECORDED = results.load(CHECKOUT / "docs" / "results.json")
COUNTED = [key for key in RECORDED if key.kind == "cycles"]
QUICK = ("spm-128", "lac-128", "lamp-rblwe-256", "lamp-falcon-512", "rblwe-256", "falcon-512", "qdecoder-15013")


@pytest.mark.parametrize("name", QUICK)
def test_recorded_cycles_equal_a_new_simulation(name):
    design = pqgates.find(name)
    assert cycles.measure(design, {}) == RECORDED[results.Key.of(name, design.resolve(), "cycles")].figures


@pytest.mark.full
@pytest.mark.parametrize("key", COUNTED, ids=str)
def test_all_recorded_cycles_equal_the_rtl(key):
    assert cycles.cached(pqgates.find(key.design), dict(key.parameters)) == RECORDED[key].figures


def test_no_figure_of_other_rtl_passes_for_current():
    board = Board()
    claimed = [task for task in board.tasks if task.key in RECORDED and not RECORDED[task.key].stale]
    claimed = [task for task in claimed if task.design != plan.SOC]  # its ROM changes with the C compiler
    assert claimed
    assert [str(task.key) for task in board.changed(claimed)] == []


def test_the_pages_follow_from_the_results_file():
    assert Board().outdated() == []
