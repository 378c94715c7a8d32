# SPDX-License-Identifier: Apache-2.0
"""Signing takes exactly the time that what FIPS 204 lets it reveal predicts, and reveals nothing else at its ports."""

import collections
import hashlib
import itertools
import math

import numpy as np
import pytest
from schemes.mldsa.mldsa_cases import (
    MESSAGE,
    aimed_t0,
    keys,
    mu_of,
    one_round,
    rounds,
    seed,
    sign_on_both,
    with_large_t0,
    with_t0,
)

import pqgates
from pqgates.formats.randomness import FixedRandom
from pqgates.schemes.mldsa.parameters import SETS, N
from pqgates.sim import Command


def dropped_bytes(dsa, commitment):
    """How many bytes the challenge's sampler passes over."""
    stream = iter(hashlib.shake_256(commitment).digest(136)[8:])
    return sum(next(count for count, byte in enumerate(stream) if byte <= index) for index in range(N - dsa.tau, N))


def first_failure(core, attempt):
    """When a round ends, in cycles after its first product with c begins to come out."""
    lanes = core.parameters["LANES"]
    width, row_cycles = (2, 163) if lanes == 8 else (1, 1280 // lanes)

    def cycle(rule, place):
        row = place // N + (core.dsa.rows if rule in ("ct0", "hints") else 0)
        return row * row_cycles + place % N // width + (rule == "hints")

    return min(cycle(rule, places[0]) for rule, places in attempt.failures.items())


def is_screened_out(core, attempt):
    """With a screen, a round that breaks the bound of z or of the low part takes the same time, whatever else."""
    has_screen = [core.parameters[name] for name in ("LANES", "SLICES", "HASHES")] == [8, 64, 1]
    return has_screen and not attempt.failures.keys().isdisjoint({"z", "low"})


@pytest.mark.parametrize("dsa", SETS.values(), ids=SETS)
def test_the_screen_lets_a_bad_round_through_less_than_once_in_2_to_the_60(dsa):
    """It takes more suspects than are tried, or than a list holds, and that all of those pass."""

    def overflows(room, coefficients, values):
        mean = coefficients * (4 * dsa.beta + 2) / values
        return sum(math.exp(-mean) * mean**count / math.factorial(count) for count in range(room + 1, 99)) / 2**room

    of_y, of_w = N * dsa.columns, N * dsa.rows
    lists = 2 * overflows(16, of_y / 2, 2 * dsa.gamma1) + 2 * overflows(16, of_w / 2, 2 * dsa.gamma2)
    assert lists + overflows(22, of_w + of_y * dsa.gamma2 / dsa.gamma1, 2 * dsa.gamma2) < 2**-60


def attempts_of(core, sk, number):
    mu = hashlib.shake_256(sk[64:128] + b"\0\0" + MESSAGE).digest(64)
    return core.model.rounds(sk, mu, seed(number))


def check_prediction(core, cases):
    """Fits a constant for a last round, and one for each way of discarding. Gives how often each way came."""
    kinds, unexplained = [], []
    for sk, number in cases:
        sign_on_both(core, sk, number)
        attempts = list(attempts_of(core, sk, number))
        late = [attempt for attempt in attempts[:-1] if not is_screened_out(core, attempt)]
        explained = sum(dropped_bytes(core.dsa, attempt.commitment) for attempt in [*late, attempts[-1]])
        explained += sum(first_failure(core, attempt) for attempt in late)
        kinds.append((1, len(late), len(attempts) - 1 - len(late)))
        unexplained.append(core.cycles["sign"] - explained)
    assert len(set(kinds)) >= 5
    assert (kinds @ np.linalg.lstsq(kinds, unexplained)[0].round()).tolist() == unexplained
    return kinds


def check_cost_of_each_place(core):
    """Takes the cost of failing at a place from one signature, and predicts the others that fail there."""
    cases = []
    for number in range(1000):
        sk = keys(core.design.name, number % 16)[1]
        *discarded, last = attempts = list(itertools.islice(attempts_of(core, sk, number), 3))
        if not last.failures and (discarded or number < 50):
            dropped = sum(dropped_bytes(core.dsa, attempt.commitment) for attempt in attempts)
            cases.append(([first_failure(core, attempt) for attempt in discarded], dropped, sk, number))
    alone = {places[0] for places, *_ in cases if len(places) == 1}
    cases = [case for case in cases if alone.issuperset(case[0])]
    uses = collections.Counter(place for places, *_ in cases for place in places)

    kept, costs, predicted = None, {}, collections.Counter()
    for places, dropped, sk, number in sorted(cases, key=lambda case: len(case[0])):
        if len(places) == 1 and uses[places[0]] == 1:
            continue
        sign_on_both(core, sk, number)
        cycles = core.cycles["sign"] - dropped
        if kept is None:
            kept = cycles
        elif len(places) == 1 and places[0] not in costs:
            costs[places[0]] = cycles - kept
        else:
            assert cycles == kept + sum(costs[place] for place in places), (number, places)
            predicted[len(places)] += 1
    assert predicted[0] >= 5
    assert predicted[1] + predicted[2] >= 5


def test_the_cycles_of_a_signature_follow_from_what_may_leak(signer):
    name = signer.design.name
    if signer.parameters["SLICES"] < 64:
        # The checks wait for a narrow hash to draw y again, so their time is not linear in the place.
        check_cost_of_each_place(signer)
    else:
        cases = [(keys(name, key)[1], number) for key in range(4) for number in range(6)]
        check_prediction(signer, [*cases, (keys(name)[1], one_round(name))])


def test_so_do_those_of_rounds_that_pass_the_screen_and_fail_later():
    with pqgates.open("ml-dsa-44") as core:
        kinds = check_prediction(core, [(with_large_t0(3000), number) for number in range(12)])
    assert np.linalg.matrix_rank(kinds) == 3


def observed(core, sk, number, ports):
    with core.trusting_keys():
        core.check_sk(sk)
    random = FixedRandom(seed(number))
    return core.simulation.history(
        ports, lambda: core.core.execute(Command.SIGN, pdi=[b"\0\0", MESSAGE], random=random)
    )


def test_other_secrets_with_the_same_rounds_move_no_handshake():
    """The challenges do not depend on s1, s2 and t0, so keys that differ only there can be compared cycle by cycle."""
    name, number = "ml-dsa-44", one_round("ml-dsa-44")
    sk = keys(name)[1]
    others = (sk[:128] + keys(name, key)[1][128:] for key in range(1, 100))
    alike = [other for other in others if not next(rounds(name, other, number)).failures][:6]
    with pqgates.open(name) as core:
        ports = [port for port, about in core.simulation.ports.items() if not about.is_input and port != "pdo_data_o"]
        assert len(alike) == 6
        assert len({observed(core, key, number, ports) for key in [sk, *alike]}) == 1


@pytest.mark.parametrize("late", [False, True], ids=["by-z-or-low", "by-the-last-rule"])
def test_no_port_shows_anything_of_a_discarded_round(late):
    """Until the round that is kept has passed its rules, the data ports look as they do on an idle core."""
    name = "ml-dsa-44"
    sk, number = keys(name)[1], one_round(name)
    if late:
        sk = with_t0(name, aimed_t0(name, next(rounds(name, sk, number)).commitment, 3, 95232))
    else:
        number = next(number for number in range(100) if next(rounds(name, sk, number)).failures)
    with pqgates.open(name) as core:
        sign_on_both(core, sk, number)
        sending = -(-core.dsa.signature_bytes // 8)
        quiet, simulation = core.cycles["sign"] - sending - 30, core.simulation
        ports = [port for port in simulation.ports if port.startswith(("pdo", "sdo")) and port.endswith("_o")]

        def until_the_last_round_ends():
            core.core.execute(
                Command.SIGN_MU,
                pdi=[mu_of(name, keys(name)[0])],
                random=FixedRandom(seed(number)),
                zeroize_after=quiet - 60,
            )

        start = simulation.cycle
        signing = simulation.history(ports, until_the_last_round_ends)
        length = simulation.cycle - start
        assert quiet > 4000
        assert signing == simulation.history(ports, lambda: simulation.advance(length))
        assert simulation["pdo"].moved == sending
