# SPDX-License-Identifier: Apache-2.0
"""The whole core against the model, on a toy set that makes rare events and many settings affordable."""

import dataclasses
import itertools

import pytest
from less_toy import TOY_SET, open_toy

from pqgates.errors import Unsupported
from pqgates.formats.randomness import ShakeStream
from pqgates.options import Options
from pqgates.schemes.less.designs import declare
from pqgates.schemes.less.model import LessModel
from pqgates.sim import Command, Status

MODEL = LessModel(TOY_SET)
full = pytest.mark.full


def agrees(core, key_seed, sign_seed, message):
    pk, sk = core.model.keygen(ShakeStream(key_seed))
    signature = core.model.sign(sk, message, ShakeStream(sign_seed))
    with core.drawing_from(ShakeStream(key_seed)):
        assert core.keygen() == (pk, sk)
    with core.drawing_from(ShakeStream(sign_seed)):
        assert core.sign(sk, message) == signature
    assert core.verify(pk, signature, message)
    assert not core.verify(pk, signature, message + b"!")


@pytest.mark.parametrize("stalls", [0, 0.6])
def test_many_keys_and_messages(stalls):
    core = open_toy(stalls=stalls)
    for index in range(25):
        agrees(core, b"key %d" % index, b"sign %d" % index, ShakeStream(b"message")(11 * index))


@pytest.mark.parametrize("lanes", [TOY_SET.k // 2, 2 * TOY_SET.n, pytest.param(TOY_SET.k, marks=full)])
def test_every_number_of_lanes_gives_the_same_bytes(lanes):
    core = open_toy(parameters={"LANES": lanes}, stalls=0.3)
    for index in range(12):
        agrees(core, b"key %d" % index, b"sign %d" % index, ShakeStream(b"message")(23 * index))
    sign_singular_round(core, b"335", singular=7, last_pivot=TOY_SET.k + 1)


def test_a_key_with_singular_leading_columns():
    def is_singular(seed):
        pk, _ = MODEL.keygen(ShakeStream(seed))
        return MODEL.unpack_code(pk[16 : 16 + TOY_SET.matrix_bytes]).pivots[-1] >= TOY_SET.k

    seed = next(filter(is_singular, (b"%d" % index for index in itertools.count())))
    for sign_seed in (b"a", b"b", b"c"):
        agrees(open_toy(), seed, sign_seed, b"message")


def sign_singular_round(core, sign_seed, singular, last_pivot):
    """Sign so that this round, whose pivots are known to be unusual, is challenged once and unchallenged once."""
    _, sk = MODEL.keygen(ShakeStream(b"key"))
    random = ShakeStream(sign_seed)
    leaf = MODEL.grow_tree({0: random(16)}, random(32))[TOY_SET.leaves - 1 + singular]
    assert MODEL.base_code(sk[16:]).under(MODEL.monomial(leaf)).pivots[-1] == last_pivot

    def challenges(message):
        return singular in MODEL.challenge(MODEL.sign(sk, message, ShakeStream(sign_seed))[-32:])

    for wanted in (True, False):
        agrees(core, b"key", sign_seed, next(m for m in map(bytes, itertools.count()) if challenges(m) == wanted))


def test_singular_rounds():
    sign_singular_round(open_toy(), b"7", singular=1, last_pivot=TOY_SET.k)
    sign_singular_round(open_toy(), b"335", singular=7, last_pivot=TOY_SET.k + 1)


def test_rounds_that_outgrow_the_pivot_window_and_the_padding_on_half_the_lanes():
    core = open_toy({"WINDOW": 1, "EXCHANGES": 5}, parameters={"LANES": TOY_SET.k})
    sign_singular_round(core, b"7", singular=1, last_pivot=TOY_SET.k)
    sign_singular_round(core, b"335", singular=7, last_pivot=TOY_SET.k + 1)


OTHER_FORMS = [{"USE_DSP": 1}, {"LANES": TOY_SET.k // 2}, {"LANES": TOY_SET.k, "USE_DSP": 1}]


@pytest.mark.parametrize("setting", [{}, *(pytest.param(setting, marks=full) for setting in OTHER_FORMS)], ids=str)
def test_the_synthesised_form_gives_the_same_bytes_in_the_same_cycles(setting):
    fast = open_toy(parameters={"LANES": setting.get("LANES", TOY_SET.n)})
    assert open_toy(parameters=setting, fast_form=False).bench() == fast.bench()


def test_a_verify_only_build_has_no_signer():
    core = open_toy(parameters={"VERIFY_ONLY": 1})
    assert core.bench().cycles["verify"] == open_toy().bench().cycles["verify"]
    for command in (Command.KEYGEN, Command.LOAD_SK, Command.SIGN):
        assert core.core.execute(command).status is Status.UNKNOWN_COMMAND
    with pytest.raises(Unsupported, match="VERIFY_ONLY"):
        core.keygen()


@full
@pytest.mark.parametrize("changes", [{"seed_bytes": 24, "n": 48, "matrices": 8}, {"seed_bytes": 32, "n": 68}], ids=str)
def test_the_seeds_and_hashes_of_higher_levels(changes):
    design = declare(dataclasses.replace(TOY_SET, exchanges=20, **changes))
    core = design.device(design, Options(stalls=0.3))
    for index in range(10):
        agrees(core, b"key %d" % index, b"sign %d" % index, bytes(30 * index))


@pytest.mark.parametrize("lanes", [TOY_SET.k // 2, TOY_SET.n, 2 * TOY_SET.n])
def test_signing_time_depends_on_the_key_only_through_its_sampling(lanes):
    """With the same G0, randomness and message, two secret seeds differ by their own rejection sampling alone."""
    core, k = open_toy(parameters={"LANES": lanes}), TOY_SET.k
    until_message, message = set(), b"longer than the one beat that the shell takes at once"
    for index in range(20):
        with core.drawing_from(ShakeStream(b"fixed")):
            core.sign(ShakeStream(b"%d" % index)(16) + bytes(16), message)
        until_message.add(core.simulation["pdi"].last_cycle - core.simulation["cmd"].last_cycle)
    assert len(until_message) == 1
    assert until_message.pop() > TOY_SET.rounds * TOY_SET.exchanges * k * k // lanes
