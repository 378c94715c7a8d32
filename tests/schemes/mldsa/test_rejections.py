# SPDX-License-Identifier: Apache-2.0
"""Each rule at its bound, alone: a core without it would sign or accept. The names are those of the RTL's rules."""

import numpy as np
import pytest
from schemes.mldsa.mldsa_cases import (
    MESSAGE,
    aimed_t0,
    forged,
    hints_at,
    keys,
    one_round,
    replaced,
    rounds,
    seed,
    sign_on_both,
    some_z,
    with_large_t0,
    with_t0,
)

import pqgates
from pqgates.formats.bits import pack, unpack
from pqgates.formats.randomness import FixedRandom
from pqgates.formats.signed import frame
from pqgates.schemes.mldsa.parameters import MOST_ROUNDS, N
from pqgates.sim import Command, Status

# Randomness, found by search with the first key, whose first round has its extreme value exactly at the bound and
# breaks no other rule, or stays one short of it and is kept.
AT_BOUNDS = {
    "ml-dsa-44": {"z": [438, 298, 260, 2439], "low": [395, 2693, 496, 171], "hints": [253, 40]},
    "ml-dsa-65": {"z": [2666, 5260, 2331, 3262], "low": [845, 1812, 1122, 1427], "hints": [2498, 3113]},
    "ml-dsa-87": {"z": [2685, 3277, 715, 2827], "low": [480, 279, 143, 2321], "hints": [975, 2778]},
}


def extreme(attempt, rule):
    if rule == "hints":
        return int(attempt.hints.sum())
    values = getattr(attempt, rule).ravel()
    return int(values[np.abs(values).argmax()])


def check_at_bound(signer, rule, bound, signs):
    name = signer.design.name
    sk = keys(name)[1]
    wanted = [sign * size for size in (bound, bound - 1) for sign in signs]
    for number, value in zip(AT_BOUNDS[name][rule], wanted, strict=True):
        first = next(rounds(name, sk, number))
        assert (extreme(first, rule), list(first.failures)) == (value, [rule] if abs(value) == bound else [])
        sign_on_both(signer, sk, number)


def test_r1_response_bound(signer):
    check_at_bound(signer, "z", signer.dsa.gamma1 - signer.dsa.beta, (1, -1))


def test_r2_low_bound(signer):
    check_at_bound(signer, "low", signer.dsa.gamma2 - signer.dsa.beta, (1, -1))


def test_r4_hint_total(signer):
    check_at_bound(signer, "hints", signer.dsa.omega + 1, (1,))


@pytest.mark.parametrize("parameters", [{}, {"ALL_SETS": 1, "LANES": 4}], ids=["own", "all-sets"])
@pytest.mark.parametrize("total", [95232, -95232, 95231, -95231])
def test_r3_ct0_bound(total, parameters):
    name, number = "ml-dsa-44", one_round("ml-dsa-44")
    commitment = next(rounds(name, keys(name)[1], number)).commitment
    sk = with_t0(name, aimed_t0(name, commitment, 3, total))
    assert list(next(rounds(name, sk, number)).failures) == (["ct0"] if abs(total) == 95232 else [])
    sign_on_both(pqgates.open(name, parameters=parameters), sk, number)


def test_the_mask_counter_passes_255():
    sk, number = with_large_t0(3400), 5
    assert len(list(rounds("ml-dsa-44", sk, number))) > 64
    sign_on_both(pqgates.open("ml-dsa-44"), sk, number)


@pytest.mark.full
def test_signing_gives_up_after_821_rounds_and_sends_nothing():
    name, sk, number = "ml-dsa-44", with_large_t0(4095), 0
    attempts = list(rounds(name, sk, number))
    assert len(attempts) == MOST_ROUNDS
    assert attempts[-1].failures
    with pqgates.open(name) as core, core.trusting_keys():
        core.check_sk(sk)
        reply = core.core.execute(Command.SIGN, pdi=[b"\0\0", MESSAGE], random=FixedRandom(seed(number)))
        assert (reply.status, core.simulation["pdo"].moved) == (Status.FAILED, 0)
        sign_on_both(core, keys(name)[1], 0)


def verdicts(verifier, pk, signature):
    """The core's verdict, once it is known to be the model's."""
    verdict = verifier.verify(pk, signature, MESSAGE)
    assert verdict == verifier.model.verify(pk, signature, frame(MESSAGE))
    return verdict


def test_v1_signature_length(verifier):
    pk, signature = forged(verifier.design.name)
    for length in (0, 8, len(signature) - 1, len(signature) + 1, len(signature) + 8, 3 * len(signature)):
        assert not verdicts(verifier, pk, signature.ljust(length, b"\0")[:length])
    assert verdicts(verifier, pk, signature)


def test_v2_hint_count(verifier):
    name, dsa = verifier.design.name, verifier.dsa
    pk, signature = forged(name, hints=hints_at(name, {0: [3, 9]}))
    assert verdicts(verifier, pk, signature)
    assert not verdicts(verifier, pk, replaced(signature, 1 - dsa.rows, [1]))

    # With a last count of omega + 1, a lax reader would take the first count, 10, as one more position.
    places = {0: range(10), dsa.rows - 2: range(dsa.omega - 10)}
    pk, signature = forged(name, hints=hints_at(name, places))
    assert verdicts(verifier, pk, signature)
    pk, over = forged(name, hints=hints_at(name, {**places, dsa.rows - 1: [10]}))
    over = over[: dsa.hints_at] + signature[dsa.hints_at : -1]
    for count in (dsa.omega + 1, 128 + dsa.omega, 255):
        assert not verdicts(verifier, pk, over + bytes([count]))


def test_v3_hint_order(verifier):
    name, dsa = verifier.design.name, verifier.dsa
    pk, signature = forged(name, hints=hints_at(name, {0: [200], 1: [0, 7]}))
    assert verdicts(verifier, pk, signature)
    assert not verdicts(verifier, pk, replaced(signature, dsa.hints_at, [200, 7, 0]))
    longer = replaced(signature, 1 - dsa.rows, [4] * (dsa.rows - 1))
    for places in ([200, 0, 0, 7], [200, 0, 7, 7]):
        assert not verdicts(verifier, pk, replaced(longer, dsa.hints_at, places))


def test_v4_hint_padding(verifier):
    name, dsa = verifier.design.name, verifier.dsa
    pk, signature = forged(name, hints=hints_at(name, {0: [0, 255], dsa.rows - 1: [0, 255]}))
    assert verdicts(verifier, pk, signature)
    for place, byte in ((4, 1), (dsa.omega - 1, 128)):
        assert not verdicts(verifier, pk, replaced(signature, dsa.hints_at + place, [byte]))


def test_v5_z_bound(verifier):
    name, dsa = verifier.design.name, verifier.dsa
    bound = dsa.gamma1 - dsa.beta
    for place, value in enumerate([bound, -bound, bound - 1, 1 - bound, dsa.gamma1, 1 - dsa.gamma1]):
        z = some_z(name)
        z.flat[-(place % 2)] = value
        assert verdicts(verifier, *forged(name, z=z)) == (abs(value) < bound)


def test_v6_commitment(verifier):
    """Under t1 = 0 the challenge does not matter, so only the comparison itself can notice a changed word."""
    pk, signature = forged(verifier.design.name)
    for byte in range(0, verifier.dsa.commitment_bytes, 7):
        assert not verdicts(verifier, pk, replaced(signature, byte, [signature[byte] ^ 1 << byte % 8]))
    last = verifier.dsa.commitment_bytes - 1
    assert not verdicts(verifier, pk, replaced(signature, last, [signature[last] ^ 128]))


def test_a_key_beyond_the_s_range_is_refused(signer):
    dsa, sk = signer.dsa, keys(signer.design.name)[1]
    for place in (0, N * dsa.columns - 1, N * dsa.columns, -1):
        for field in (2 * dsa.eta, 2 * dsa.eta + 1, 2**dsa.s_bits - 1):
            fields = unpack(sk[128:], dsa.s_bits, N * (dsa.rows + dsa.columns))
            fields[place] = field
            changed = replaced(sk, 128, pack(fields, dsa.s_bits))
            for scheme in (signer, signer.on_model()):
                if field > 2 * dsa.eta:
                    with scheme.trusting_keys(), pytest.raises(pqgates.BadKey):
                        scheme.check_sk(changed)
                else:
                    with scheme.trusting_keys():
                        scheme.check_sk(changed)
    assert signer.core.execute(Command.SIGN_MU, pdi=[bytes(64)]).status is Status.NO_KEY


def test_an_operand_of_another_length_is_refused():
    pk, sk = keys("ml-dsa-44")
    core = pqgates.open("ml-dsa-44").core
    assert core.execute(Command.LOAD_PK, pdi=[pk[:-1]]).status is Status.BAD_LENGTH
    assert core.execute(Command.LOAD_SK, sdi=[sk + b"\0"]).status is Status.BAD_LENGTH
    assert core.execute(Command.LOAD_SEED, sdi=[bytes(31)]).status is Status.BAD_LENGTH
    assert core.execute(Command.LOAD_SK, sdi=[sk]).status is Status.DONE
    assert core.execute(Command.SIGN_MU, pdi=[bytes(63)]).status is Status.BAD_LENGTH
