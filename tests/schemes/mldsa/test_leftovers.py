# SPDX-License-Identifier: Apache-2.0
"""What the conformance suite's random signatures do not reach: late discards, giving up, and a key that must last."""

import pytest
from conformance.wiping import differences, fingerprint
from schemes.mldsa.mldsa_cases import MESSAGE, keys, one_round, rounds, seed, sign_on_both, with_large_t0

import pqgates
from pqgates.formats.randomness import FixedRandom
from pqgates.formats.signed import frame
from pqgates.sim import Command, Status


def sign(core, random):
    """With the key that is loaded."""
    return core.core.execute(Command.SIGN, pdi=[b"\0\0", MESSAGE], random=random)


def states_after(core, sk, randoms, status):
    states = []
    with core.trusting_keys():
        core.check_sk(sk)
    for random in randoms:
        with core.simulation.excursion():
            assert sign(core, random).status is status
            states.append(fingerprint(core.core))
    return states


def test_rounds_with_too_many_hints_leave_no_more_than_one_good_round():
    name, sk = "ml-dsa-44", with_large_t0(3000)
    counts = {number: list(rounds(name, sk, number)) for number in range(12)}
    late = next(number for number, attempts in counts.items() if any([*a.failures] == ["hints"] for a in attempts))
    other = min(counts.keys() - {late}, key=lambda number: len(counts[number]))
    with pqgates.open(name) as core:
        assert differences(*states_after(core, sk, [FixedRandom(seed(n)) for n in (late, other)], Status.DONE)) == []


@pytest.mark.full
def test_giving_up_leaves_nothing_of_the_last_round():
    name, sk = "ml-dsa-44", with_large_t0(4095)
    numbers = [number for number in range(4) if list(rounds(name, sk, number))[-1].failures][:2]
    with pqgates.open(name) as core:
        assert differences(*states_after(core, sk, [FixedRandom(seed(n)) for n in numbers], Status.FAILED)) == []


def test_the_key_outlasts_the_erasure_after_good_and_failed_signatures(signer):
    sk, number = keys(signer.design.name)[1], one_round(signer.design.name)
    signature = sign_on_both(signer, sk, number)
    assert sign(signer, FixedRandom(seed(number))).pdo == [signature]
    assert (
        signer.core.execute(Command.SIGN_MU, pdi=[bytes(63)], random=FixedRandom(seed(0))).status is Status.BAD_LENGTH
    )
    assert sign(signer, FixedRandom(seed(1))).pdo == [signer.model.sign(sk, frame(MESSAGE), FixedRandom(seed(1)))]
