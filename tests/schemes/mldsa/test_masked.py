# SPDX-License-Identifier: Apache-2.0
"""The masked core: the plain core's bytes, in a time that follows from what it reveals, and no faulty signature."""

import json

import numpy as np
import pytest
from schemes.mldsa import test_core, test_known_answers, test_rejections
from schemes.mldsa.mldsa_cases import MESSAGE, build, keys, one_round, rounds, seed, sign_on_both, with_large_t0
from schemes.mldsa.test_timing import dropped_bytes
from schemes.reveal_log import calls_of, reveal_log

import pqgates
from pqgates.flow.faults.bench import Bench, Victim
from pqgates.formats.randomness import FixedRandom, ShakeStream
from pqgates.masking import Exchange, Run, joined, shared
from pqgates.options import Options
from pqgates.schemes import find
from pqgates.schemes.mldsa import evidence
from pqgates.schemes.mldsa.campaigns import campaigns
from pqgates.schemes.mldsa.model import MlDsaModel
from pqgates.schemes.mldsa.parameters import SETS, N, Q
from pqgates.sim import Command, Simulation, Status

MASKED = {"MASKED": 1}
BUILDS = [build("ml-dsa-65", MASKED), build("ml-dsa-44", MASKED, full=True), build("ml-dsa-87", MASKED, full=True)]


@pytest.fixture(params=BUILDS)
def masked(request):
    with pqgates.open(request.param[0], parameters=MASKED) as core:
        yield core


@pytest.mark.parametrize(
    "check",
    [
        test_known_answers.test_the_first_entry_on_the_rtl,
        test_core.test_a_matrix_that_drops_two_candidates_in_a_row,
        test_rejections.test_r1_response_bound,
        test_rejections.test_r2_low_bound,
        test_rejections.test_r4_hint_total,
        test_rejections.test_v5_z_bound,
        test_rejections.test_v3_hint_order,
    ],
    ids=lambda check: check.__name__.removeprefix("test_"),
)
def test_it_does_as_the_plain_core_does(masked, check):
    check(masked)


def test_a_secret_that_needs_a_third_block_while_the_matrix_is_sampled():
    with pqgates.open("ml-dsa-65", parameters=MASKED, stalls=0.3) as core:
        test_core.check_key(core, test_core.THIRD_BLOCK)


def test_a_seed_in_shares_makes_the_same_key_and_comes_back_refreshed(masked):
    pk, sk = keys(masked.design.name)
    signature = sign_on_both(masked, sk, 0)
    given = shared(seed(0), ShakeStream(b"shares"))
    made = masked.core.execute(Command.KEYGEN_SHARED, random=FixedRandom(given))
    assert (made.status, made.pdo, joined(made.sdo[0])) == (Status.DONE, [pk], seed(0))
    assert made.sdo != [given]
    assert masked.core.execute(Command.LOAD_SEED_SHARED, sdi=made.sdo).status is Status.DONE
    assert masked.core.execute(Command.SIGN, pdi=[b"\0\0", MESSAGE], random=FixedRandom(seed(0))).pdo == [signature]


def test_the_cycles_of_a_signature_follow_from_what_is_revealed(masked):
    """A constant each for the signature, a discarded round, and a polynomial that passed in one."""
    name, counts, unexplained = masked.design.name, [], []
    for number in [*range(14), one_round(name)]:
        sign_on_both(masked, keys(name)[1], number)
        attempts = list(rounds(name, keys(name)[1], number))
        discarded = [evidence.verdicts(masked.dsa, attempt) for attempt in attempts[:-1]]
        counts.append((1, len(discarded), sum(map(sum, discarded)), sum(map(all, discarded))))
        unexplained.append(masked.cycles["sign"] - sum(dropped_bytes(masked.dsa, each.commitment) for each in attempts))
    assert len(set(counts)) >= 7
    assert (counts @ np.linalg.lstsq(counts, unexplained)[0].round()).tolist() == unexplained


@pytest.mark.full
def test_a_made_up_t0_signs_as_on_the_plain_core():
    with pqgates.open("ml-dsa-44", parameters=MASKED) as core:
        for number in range(4):
            sign_on_both(core, with_large_t0(3000), number)


@pytest.mark.parametrize("other", [{"LANES": 4}, {"SLICES": 16}, {"HASHES": 2}, {"ALL_SETS": 1}, {"VERIFY_ONLY": 1}])
def test_a_setting_that_is_not_masked_is_refused(other):
    with pytest.raises(pqgates.InputError, match=f"drop {next(iter(other))}"):
        pqgates.open("ml-dsa-44", parameters={**MASKED, **other})


@pytest.mark.full
def test_the_edge_cases(masked, vectors):
    for case in json.loads((vectors / "ml-dsa/edge-cases.json").read_text())[masked.design.name]:
        with masked.trusting_keys():
            test_known_answers.check_edge_case(masked, case)


@pytest.mark.full
@pytest.mark.parametrize("folder", test_known_answers.ACVP_TESTS)
def test_acvp(folder, vectors):
    test_known_answers.test_acvp(folder, Options(parameters=MASKED), vectors)


@pytest.mark.full
def test_every_vector_reveals_only_what_is_public(vectors, monkeypatch):
    seeds, signed = (calls_of(monkeypatch, MlDsaModel, method) for method in ("keygen", "sign_mu"))
    for folder in test_known_answers.ACVP_TESTS:
        test_known_answers.test_acvp(folder, Options(backend="model"), vectors)
    for name in SETS:
        test_known_answers.test_the_edge_cases(pqgates.open(name, backend="model"), vectors)
    monkeypatch.undo()
    assert len(seeds) > 75 and len(signed) > 120
    for name, dsa in SETS.items():
        with reveal_log(name) as check:
            for drawn in {drawn for model, drawn in seeds if model.dsa == dsa}:
                keygen = Exchange(Command.KEYGEN_SHARED, rdi=[shared(drawn, ShakeStream(drawn))])
                check([keygen], evidence.public_values(dsa, drawn))
            for model, sk, mu, drawn in (call for call in signed if call[0].dsa == dsa):
                load, sign = Exchange(Command.LOAD_SK, sdi=[sk]), Exchange(Command.SIGN_MU, pdi=[mu], rdi=[drawn])
                check([load, sign], evidence.signature_values(dsa, list(model.rounds(sk, mu, drawn))))


@pytest.mark.full
def test_no_step_of_the_checker_finds_a_leak():
    report = pqgates.leakage("ml-dsa-65", MASKED, steps=[2, 4, 5])
    assert not report.leaks, report.describe()


def test_the_campaign_counts_any_wrong_byte_and_any_reveal_off_the_list():
    dsa = SETS["ml-dsa-44"]
    model, critical = MlDsaModel(dsa), campaigns(dsa)["sign"].critical
    sk = model.keygen(FixedRandom(evidence.SEED))[1]
    right, other = (model.sign_mu(sk, evidence.MU, FixedRandom(rnd)) for rnd in (evidence.drawn(dsa), seed(1)))
    discarded, kept = model.rounds(sk, evidence.MU, evidence.drawn(dsa))
    passes = [(N * number, 1) for number in range(1, 9)]

    def run(status=Status.FAULT, pdo=b"", second=passes, z=kept.z, w1=()):
        logs = {name: [] for name in (*evidence.OF_A_KEY, evidence.RESULTS.format(1))}
        logs |= {evidence.VERDICT.format(0): passes, evidence.VERDICT.format(1): second, evidence.W1: w1}
        logs[evidence.RESULTS.format(0)] = list(enumerate((z[0] % Q).tolist(), 9 * N))
        joins = {name: sum(value != 0 for _, value in log) for name, log in logs.items()}
        return Run(status=status, cycles=0, pdo=pdo, sdo=b"", reveals=logs, joins=joins)

    harmless = [run(), run(pdo=right[:800]), run(Status.DONE, right), run(Status.DONE, other), run(w1=[(-1, 3)])]
    assert not any(map(critical, harmless))
    assert critical(run(Status.DONE, right[:800]))
    assert critical(run(pdo=right[:800] + bytes(8)))
    assert critical(run(Status.DONE, right[:-1] + bytes([right[-1] ^ 1])))
    assert critical(run(second=[*passes[:-1], (8 * N, 0)]))
    assert critical(run(z=discarded.z))
    assert critical(run(w1=[(2 * N - 1, 3)]))


@pytest.mark.full
@pytest.mark.parametrize(
    ("defence", "pattern", "moment"),
    [
        ("witness", "u_shell.u_pdi.data_q", "mu"),
        ("second_verdict", "*.gen_copy[0].u_bound.u_gather.earlier_q", "verdict"),
        ("witness", "u_bus.u_mover.bus_o", "sending"),
        ("witness", "u_store.read_at_q", "sending"),
    ],
)
def test_an_aimed_flip_is_critical_only_without_its_defence(defence, pattern, moment):
    """In two cycles, since a verdict goes round a loop of two."""
    design = find("ml-dsa-65")
    campaign = campaigns(SETS[design.name])["sign"]
    bench = Bench(design.top(design.resolve(MASKED)), campaign.decisive)
    [register] = bench.matching([pattern])
    for without in ([], [defence]):
        with Simulation(bench.top) as simulation:
            victim = Victim(bench, simulation, campaign.commands, without, campaign.patience)
            with simulation.excursion():
                intact = victim.finish(campaign.patience)
            refused = next(cycle for cycle, passed in intact.reveals[evidence.VERDICT.format(0)] if not passed)
            first, runs = {"mu": 2, "verdict": refused - 8, "sending": intact.cycles - 200}[moment], []
            for cycle in (first, first + 1):
                victim.advance_to(cycle)
                with simulation.excursion():
                    victim.flip(bench.registers.index(register), 0)
                    runs.append(victim.finish(campaign.patience))
        assert any(map(campaign.critical, runs)) == bool(without)
        assert without or Status.FAULT in {run.status for run in runs}


@pytest.mark.full
def test_no_flipped_bit_is_critical_unless_the_defences_are_removed():
    defended = pqgates.faults("ml-dsa-65", MASKED, runs=300)
    assert defended.critical == 0
    assert defended.detected > 0
    assert pqgates.faults("ml-dsa-65", MASKED, runs=300, without=["all"]).critical > 0
