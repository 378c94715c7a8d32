# SPDX-License-Identifier: Apache-2.0
import hashlib
from collections import defaultdict

import numpy as np
import pytest
from schemes.mq.cases import SMALL_UOV, check_mean, check_message_lengths, full, opened, sign_on_both

from pqgates.errors import OperationFailed
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.gf_solver.model import invert
from pqgates.schemes.uov.designs import design
from pqgates.schemes.uov.parameters import GF16, SECRET_SEED_BYTES, TRIES, Parameters
from pqgates.sim import Command, Status

# Eight groups, the last partly empty, get the deep pipeline. The key fills more than one of its banks.
DEEP_UOV = design("uov-deep", Parameters(GF16, 80, 22), lanes=3)


@pytest.mark.parametrize("stalls", [0, 0.4])
def test_every_message_length_up_to_two_blocks(stalls):
    check_message_lengths(opened(SMALL_UOV, stalls=stalls), [*range(280), 5000])


@pytest.mark.parametrize("lanes", [full(1), full(10)])
def test_other_lane_counts_give_the_same_bytes(lanes):
    check_message_lengths(opened(SMALL_UOV, parameters={"LANES": lanes}, stalls=0.2), range(60))


def test_the_deep_pipeline_gives_the_same_bytes():
    check_message_lengths(opened(DEEP_UOV, stalls=0.2), range(20))


def test_the_smallest_set_whose_sum_is_shorter_than_the_pipeline():
    check_message_lengths(opened(design("uov-least", Parameters(GF16, 8, 4), lanes=4)), range(40))


def vinegars(scheme, sk, salted):
    p, field = scheme.model.parameters, scheme.model.field
    for counter in range(256):
        shake = hashlib.shake_256(salted + sk[:SECRET_SEED_BYTES] + bytes([counter]))
        yield field.unpack(shake.digest(field.size(p.v)))


def split_at_s(scheme, sk):
    p, field = scheme.model.parameters, scheme.model.field
    start = len(sk) - field.size(p.v * p.m * p.m)
    return sk[:start], field.unpack(sk[start:]).reshape(p.v, p.m, p.m)


def test_the_mean_is_that_of_many_signatures():
    check_mean(opened(SMALL_UOV))


@pytest.mark.parametrize(("core", "runs"), [(SMALL_UOV, 300), (DEEP_UOV, 60)], ids=["shallow", "deep"])
def test_cycles_depend_only_on_the_attempts(core, runs):
    scheme, cycles = opened(core), defaultdict(set)
    field = scheme.model.field
    for index in range(runs):
        if index % 4 == 0:
            _, sk = scheme.model.keygen(ShakeStream(b"key %d" % index))
        message, (_, s) = b"%033d" % index, split_at_s(scheme, sk)
        reply = sign_on_both(scheme, sk, message, message)
        systems = (field.combine(vinegar, s) for vinegar in vinegars(scheme, sk, message + reply.random[0]))
        cycles[next(at for at, system in enumerate(systems) if invert(field, system) is not None)].add(reply.cycles)
    assert {0, 1} <= set(cycles)
    assert all(len(counts) == 1 for counts in cycles.values()), cycles


def test_a_degenerate_key_fails_after_255_attempts():
    scheme = opened(SMALL_UOV, random=ShakeStream(b"degenerate"))
    _, good = scheme.keygen()
    start, s = split_at_s(scheme, good)
    sk = start + scheme.model.field.pack(0 * s)
    for signer in (scheme, opened(SMALL_UOV, backend="model")):
        with signer.trusting_keys(), pytest.raises(OperationFailed, match="degenerate"):
            signer.sign(sk, b"")
    reply = scheme.command(Command.SIGN, pdi=[b""])
    assert (reply.status, reply.pdo, len(reply.random)) == (Status.FAILED, [], 1)

    # Attempts all take equally long, so the time of a failure counts them.
    times = sorted({sign_on_both(scheme, good, b"", b"%d" % seed).cycles for seed in range(60)})
    attempt = times[1] - times[0]
    assert 0 < times[0] + (TRIES - 1) * attempt - reply.cycles < attempt / 2


@pytest.mark.parametrize("core", [SMALL_UOV, DEEP_UOV], ids=["shallow", "deep"])
@pytest.mark.parametrize("element", [0, 15])
def test_extreme_keys_whose_pivots_come_in_shuffled_order(core, element):
    """With S a multiple of one permutation matrix, the pivots come in that permutation's order."""
    scheme, rng = opened(core), np.random.default_rng(element)
    p, field = scheme.model.parameters, scheme.model.field
    for seed in range(20):
        s = rng.integers(16, size=(p.v, 1, 1), dtype=np.uint8) * rng.permutation(np.eye(p.m, dtype=np.uint8))
        rest = bytes([17 * element]) * (p.sk_bytes() - field.size(s.size))
        sign_on_both(scheme, rest + field.pack(s), b"extreme", b"%d" % seed)
