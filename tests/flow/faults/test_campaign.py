# SPDX-License-Identifier: Apache-2.0
"""The campaign finds critical runs exactly where the countermeasures are missing."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from flow.toy_masked import CAMPAIGN, KEY, RESULT, TOY, commands

from pqgates import InputError, SimulationError, masking
from pqgates.flow.faults import plan, run_campaigns, shortcuts
from pqgates.flow.faults.bench import Bench, Victim
from pqgates.flow.faults.shortcuts import Shortcuts
from pqgates.formats.randomness import ShakeStream
from pqgates.sim import Simulation, Status


def toy_with(**changes):
    return replace(TOY, faults=lambda values: {"decaps": replace(CAMPAIGN, **changes)})


def test_no_run_is_critical_with_the_countermeasures():
    outcome = run_campaigns(TOY, {}, runs=1000)
    assert outcome.runs == 1000 >= outcome.runs_for_all and outcome.critical == 0
    assert min(outcome.correct, outcome.detected, outcome.hung, outcome.wrong) > 0
    assert run_campaigns(TOY, {}, runs=1000) == outcome != run_campaigns(TOY, {}, runs=1000, seed=1)


@pytest.mark.parametrize(("without", "counts_lines"), [([], False), (["all"], False), (["all"], True)])
def test_a_run_that_is_ended_early_has_the_class_of_its_whole_length(without, counts_lines, tmp_path, monkeypatch):
    if counts_lines:  # such a build stores other variables
        monkeypatch.setenv("PQGATES_COVERAGE", str(tmp_path))
    finish, cut_short = Shortcuts.finish, Counter()

    def both_ways(self, victim, patience, class_of):
        with victim.simulation.excursion():
            whole, length = class_of(victim.finish(patience)), victim.cycle
        assert finish(self, victim, patience, class_of) == whole
        cut_short[whole] += victim.cycle < length
        return whole

    monkeypatch.setattr(Shortcuts, "finish", both_ways)
    monkeypatch.setattr(shortcuts, "_NEAREST", 2)
    outcome = run_campaigns(toy_with(patience=1000), {}, runs="all", without=without)
    assert outcome.covers_all and cut_short["hung"] == outcome.hung > 0
    assert cut_short["correct"] and cut_short["wrong"]


def test_some_are_without_them():
    outcome = run_campaigns(TOY, {}, runs=300, without=["all"])
    assert outcome.without == ["agreement", "second_verdict"] and outcome.detected == 0
    assert outcome.critical > 0 and {run.register for run in outcome.critical_runs} == {"allowed_q"}
    assert run_campaigns(TOY, {}, runs=300, without=["agreement"]).critical == 0


def test_a_result_that_leaves_before_the_fault_is_reported_is_still_critical():
    outcome = run_campaigns(TOY, {}, runs=300, without=["second_verdict"])
    assert outcome.critical > 0 and outcome.detected > 0


def test_a_run_shows_its_outputs_and_its_reveals():
    bench, every = Bench(TOY.top(), CAMPAIGN.decisive), commands(KEY, ShakeStream(b""))
    assert not [register for register in bench.registers if "words" in register.path.split(".")]
    with Simulation(bench.top) as simulation:
        load = Victim(bench, simulation, every[:2], [], 100).finish(100)
        decaps = Victim(bench, simulation, every, [], 100).finish(100)
    assert [value for _, value in load.reveals["u_label"]] == [KEY[0]] and decaps.reveals == {"u_label": []}
    assert decaps.status == Status.DONE and masking.joined(decaps.sdo) == RESULT


def test_patience_never_ends_a_run_in_the_middle_of_its_result():
    bench, every = Bench(TOY.top(), CAMPAIGN.decisive), commands(KEY, ShakeStream(b""))
    with Simulation(bench.top) as simulation:
        whole = Victim(bench, simulation, every, [], 100).finish(100)
        runs = [Victim(bench, simulation, every, [], 100).finish(patience) for patience in range(1, whole.cycles)]
    assert {(run.status, run.sdo) for run in runs} == {(None, b""), (Status.DONE, whole.sdo)}


@pytest.mark.parametrize(
    ("design", "options", "error", "message"),
    [
        (toy_with(control=["missing_q"]), {}, InputError, "no register missing_q"),
        (toy_with(critical=lambda run: True), {}, SimulationError, "even without a fault"),
        (toy_with(commands=[replace(CAMPAIGN.commands[2], pdi=[])]), {}, SimulationError, "even without a fault"),
        (replace(TOY, faults=lambda values: {}), {}, InputError, "declares no"),
        (TOY, {"without": ["luck"]}, InputError, "agreement, second_verdict"),
        (TOY, {"operations": ["sign"]}, InputError, "decaps"),
        (TOY, {"runs": 0}, InputError, "from 1"),
    ],
)
def test_a_campaign_that_would_show_nothing_is_refused(design, options, error, message):
    with pytest.raises(error, match=message):
        run_campaigns(design, {}, **options)


def test_each_verdict_and_control_bit_gets_its_cycles_with_the_decisive_ones():
    verdicts, control, others = [(0, 0)], [(1, bit) for bit in range(7)], [(2, 0)]
    runs = plan.runs_for_all(8, 5000)
    flips = plan.flips(verdicts, control, others, 5000, [17, 4000], runs, random.Random(0))
    assert len(flips) == runs and flips == sorted(flips)
    for bit in verdicts + control:
        cycles = {flip.cycle for flip in flips if flip[1:] == bit}
        assert len(cycles) == 100 and {17, 4000} <= cycles
    few = plan.flips(verdicts, control, others, 5000, [17, 4000], 20, random.Random(0))
    assert Counter(flip.register for flip in few) == {0: 8, 1: 8, 2: 4}
