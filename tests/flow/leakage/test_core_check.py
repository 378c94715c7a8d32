# SPDX-License-Identifier: Apache-2.0
"""The five steps on a core, and what they refuse to judge."""

from dataclasses import replace
from unittest import mock

import pytest
from flow.toy_masked import EXPERIMENT, MASKING, TOY, Flaw, commands

from pqgates import InputError
from pqgates.flow.leakage import Step, check_core, mapped, simulator, ttest
from pqgates.masking import Revealed, Unit


def toy_with(**changes):
    changed = replace(MASKING, experiments={"decaps": replace(EXPERIMENT, **changes)})
    return replace(TOY, masking=lambda values: changed)


def test_a_sound_core_passes_all_five_steps():
    report = check_core(TOY, {}, unit_traces=4096)
    assert report.steps == list(Step) and not report.leaks, report.describe()
    assert any("the xc7 netlist" in note for note in report.notes)
    assert report.traces == 2048 and 2 < report.max_t < ttest.LIMIT
    assert list(report.curves[0].commands.values()) == ["SEED_MASKS", "LOAD_SEED_SHARED", "DECAPS_SHARED"]


def test_short_stretches_and_states_on_disk_change_nothing(monkeypatch):
    whole = check_core(TOY, {"FLAW": Flaw.NO_MASKS}, steps=[4])
    monkeypatch.setattr(ttest, "_LONGEST_STRETCH", 5)
    monkeypatch.setattr(simulator, "_KEPT_IN_MEMORY", 50_000)
    assert whole.leaks and check_core(TOY, {"FLAW": Flaw.NO_MASKS}, steps=[4]) == whole


@pytest.mark.parametrize("flaw", [Flaw.NONE, Flaw.NO_MASKS, Flaw.MULTIPLEXER, Flaw.OPENS_EARLY, Flaw.SECRET_ADDRESS])
def test_unrolling_changes_no_t(flaw, monkeypatch):
    odd = 5 * simulator.BATCH
    with mock.patch.object(ttest._Batches, "scores", autospec=True, side_effect=ttest._Batches.scores) as every_gate:
        unrolled = check_core(TOY, {"FLAW": flaw}, steps=[4], traces=odd)
    assert every_gate.called == (flaw is Flaw.SECRET_ADDRESS)
    monkeypatch.setattr(ttest, "_WORTH_UNROLLING", 2 * odd)
    assert check_core(TOY, {"FLAW": flaw}, steps=[4], traces=odd) == unrolled


def test_a_key_that_comes_unshared_leaks_unless_its_command_is_not_tested():
    def unshared(key, random, **options):
        seed, load, decaps = commands(key, random)
        return [seed, replace(load, sdi=[key + bytes(len(key))], **options), decaps]

    assert check_core(toy_with(commands=unshared), {}, steps=[4]).leaks[0].during == "LOAD_SEED_SHARED"
    untested = toy_with(commands=lambda key, random: unshared(key, random, tested=False))
    assert {leak.during for leak in check_core(untested, {}, steps=[4]).leaks} == {"DECAPS_SHARED"}


@pytest.mark.parametrize(
    ("reveals", "cause"),
    [
        (lambda key: {}, "not public"),
        (lambda key: {"u_label": Revealed([key[0] ^ 1])}, "not public"),
        (lambda key: {"u_*": Revealed([key[0], key[0]])}, "never gives 1 of the 2"),
        (lambda key: {"u_label": Revealed([], spare=[key[0]])}, None),
    ],
)
def test_the_log_must_be_the_models_list(reveals, cause):
    leaks = check_core(toy_with(reveals=reveals), {}, steps=[5]).leaks
    assert [cause in leak.cause for leak in leaks] == ([True] if cause else [])


@pytest.mark.parametrize(
    ("design", "message"),
    [
        (toy_with(reveals=lambda key: {"u_other": Revealed([])}), "no Reveal u_other"),
        (toy_with(secret=lambda random: bytes(24)), "all the fixed one"),
        (toy_with(commands=lambda key, random: commands(key, random, key[0])), "same in every trace"),
        (toy_with(commands=lambda key, random: commands(key, bytes)), "SEED_MASKS ended in BAD_KEY"),
        (toy_with(commands=lambda key, random: [replace(commands(key, random)[2], pdi=[])]), "no status"),
        (toy_with(commands=lambda key, random: [replace(commands(key, random)[0], tested=False)]), "tests no"),
        (replace(TOY, masking=lambda values: replace(MASKING, units=[Unit("pqg_masked_and")])), "pqg_masked_refresh"),
    ],
)
def test_a_core_that_cannot_be_judged_is_an_error(design, message):
    with pytest.raises(InputError, match=message):
        check_core(design, {}, steps=[3 if "refresh" in message else 4, 5])


@pytest.mark.parametrize("netlist", ["asic", "verilog", "xc7", pytest.param("ecp5", marks=pytest.mark.full)])
def test_a_sound_core_passes_in_other_netlists(netlist):
    report = check_core(TOY, {}, steps=[2], netlists=[netlist])
    assert not report.leaks and any(f"the {netlist} netlist" in note for note in report.notes), report.describe()


@pytest.mark.parametrize(
    ("flaw", "causes"), [(Flaw.MULTIPLEXER, ["both shares", "another share"]), (Flaw.SECRET_ADDRESS, ["an address"])]
)
@pytest.mark.parametrize(
    "netlist", ["asic", *(pytest.param(name, marks=pytest.mark.full) for name in ("verilog", "xc7", "ecp5"))]
)
def test_a_flaw_that_only_synthesis_brings_is_caught(netlist, flaw, causes, monkeypatch):
    synthesised, exported = mapped.synthesised, mapped.exported
    monkeypatch.setattr(
        mapped, "synthesised", lambda top, name, dsp: synthesised(TOY.top({"FLAW": flaw}), name, dsp=dsp)
    )
    monkeypatch.setattr(mapped, "exported", lambda design, values: exported(design, {"FLAW": flaw}))
    leaks = check_core(TOY, {}, steps=[2], netlists=[netlist]).leaks
    assert {leak.during for leak in leaks} == {f"the {netlist} netlist"}
    assert all(any(cause in leak.cause for leak in leaks) for cause in causes)
