# SPDX-License-Identifier: Apache-2.0
"""The committed scoreboard against today's RTL. `./run scoreboard --changed` is the remedy for a failure here."""

import re

import pytest

import pqgates
from pqgates.flow import cycles
from pqgates.flow.scoreboard import matches, plan, results, rows
from pqgates.flow.scoreboard.board import CHECKOUT, Board

RECORDED = results.load(CHECKOUT / "docs" / "results.json")
# A record that is marked as stale claims nothing about today's RTL.
COUNTED = [key for key, record in RECORDED.items() if key.kind == "cycles" and not record.stale]
QUICK = ("spm-128", "lac-128", "lamp-rblwe-256", "lamp-falcon-512", "rblwe-256", "falcon-512", "qdecoder-15013")
DEFAULTS = [results.Key.of(name, pqgates.find(name).resolve(), "cycles") for name in QUICK]


@pytest.mark.parametrize("key", [key for key in DEFAULTS if key in COUNTED], ids=str)
def test_recorded_cycles_equal_a_new_simulation(key):
    assert cycles.measure(pqgates.find(key.design), {}) == RECORDED[key].figures


@pytest.mark.full
@pytest.mark.parametrize("key", COUNTED, ids=str)
def test_all_recorded_cycles_equal_the_rtl(key):
    assert cycles.cached(pqgates.find(key.design), dict(key.parameters)) == RECORDED[key].figures


def test_no_figure_of_other_rtl_passes_for_current():
    board = Board()
    claimed = [task for task in board.tasks if task.key in RECORDED and not RECORDED[task.key].stale]
    claimed = [task for task in claimed if task.design != plan.SOC]  # its ROM changes with the C compiler
    assert [str(task.key) for task in board.changed(claimed)] == []


def test_every_setting_of_the_readme_is_to_be_routed_unless_the_manual_says_why_not():
    found = filter(None, map(matches.of, rows.families(pqgates.designs(), RECORDED)))
    shown = [matches.headline(each).row for each in found]
    assert len(shown) > 10
    unrouted = {row.short_name for row in shown if plan.Kind.ECP5 not in plan.kinds(row.design, row.values)}
    guide = (CHECKOUT / "docs" / "guides" / "measuring.md").read_text()
    (reason,) = (paragraph for paragraph in guide.split("\n\n") if "fit but are not routed" in paragraph)
    assert unrouted == set(re.findall("`(.*?)`", reason))


def test_the_pages_follow_from_the_results_file():
    assert Board().outdated() == []
