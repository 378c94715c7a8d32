# SPDX-License-Identifier: Apache-2.0
from collections import defaultdict

import pytest
from schemes.mq.cases import (
    SMALL_RAINBOW,
    check_mean,
    check_message_lengths,
    full,
    opened,
    quiet,
    sign_on_both,
)

from pqgates.errors import OperationFailed
from pqgates.formats.randomness import FixedRandom, ShakeStream
from pqgates.schemes.rainbow.designs import design
from pqgates.schemes.rainbow.parameters import DRAW_LIMIT, GF256, SALT_BYTES, Parameters
from pqgates.sim import Command, Status

pytestmark = quiet

EXTENDED = design("rainbow-extended", Parameters(GF256, 5, 17))  # its target needs the second hash


@pytest.mark.parametrize("stalls", [0, 0.4])
def test_every_message_length_up_to_two_blocks(stalls):
    check_message_lengths(opened(SMALL_RAINBOW, stalls=stalls), [*range(130), 5000])


@pytest.mark.parametrize(
    ("subject", "lanes"),
    [pytest.param(SMALL_RAINBOW, 4, id="4"), full(SMALL_RAINBOW, 1, id="1"), full(EXTENDED, 5, id="5")],
)
def test_fewer_lanes_give_the_same_bytes(subject, lanes):
    check_message_lengths(opened(subject, parameters={"LANES": lanes}, stalls=0.2), range(60))


def test_cycles_depend_only_on_the_draws():
    scheme, cycles = opened(SMALL_RAINBOW), defaultdict(set)
    for index in range(400):
        if index % 4 == 0:
            _, sk = scheme.model.keygen(ShakeStream(b"key %d" % index))
        reply = sign_on_both(scheme, sk, b"%033d" % index, b"%d" % index)
        salts = sum(len(drawn) == SALT_BYTES for drawn in reply.random)
        cycles[len(reply.random) - salts, salts].add(reply.cycles)
    assert {(1, 1), (2, 1), (1, 2)} <= set(cycles)
    assert all(len(counts) == 1 for counts in cycles.values()), cycles


def test_a_salt_of_the_wrong_length_is_refused_and_leaves_the_engine_ready():
    scheme = opened(SMALL_RAINBOW)
    _, sk = scheme.model.keygen(ShakeStream(b"key"))
    scheme.load_key(Command.LOAD_SK, sk)
    vinegar, _ = scheme.model.draw_vinegar(sk, ShakeStream(b"vinegar"))
    for length in (0, 8, 15, 17, 40):
        reply = scheme.core.execute(
            Command.SIGN,
            pdi=[b""],
            random=lambda count, length=length: bytes(length) if count == SALT_BYTES else vinegar,
        )
        assert (reply.status, reply.pdo) == (Status.BAD_LENGTH, [])
        sign_on_both(scheme, sk, b"", b"afterwards")


def test_the_mean_is_that_of_many_signatures():
    check_mean(opened(SMALL_RAINBOW))


def with_zeros(scheme, sk, arrays):
    """The key, with these arrays of its central map zeroed."""
    p, field = scheme.model.parameters, scheme.model.field
    start = len(sk) - 1 - p.central_bytes
    central = field.arrays(sk[start:], p.central_shapes)
    return sk[:start] + field.pack(*(array * (index not in arrays) for index, array in enumerate(central))) + sk[-1:]


@pytest.mark.parametrize("arrays", [(0, 1), (3, 4)], ids=["first layer", "second layer"])
def test_a_degenerate_key_fails_after_256_draws(arrays):
    scheme = opened(SMALL_RAINBOW, random=ShakeStream(b"draws"))
    _, good = scheme.keygen()
    sk = with_zeros(scheme, good, arrays)
    for signer in (scheme, opened(SMALL_RAINBOW, backend="model")):
        with pytest.raises(OperationFailed, match="degenerate"):
            signer.sign(sk, b"")
    reply = scheme.command(Command.SIGN, pdi=[b""])
    assert (reply.status, reply.pdo, len(reply.random)) == (Status.FAILED, [], DRAW_LIMIT)
    sign_on_both(scheme, good, b"", b"afterwards")


@pytest.mark.parametrize("backend", ["model", "rtl"])
def test_the_255th_draw_is_the_last_that_counts(backend):
    scheme = opened(SMALL_RAINBOW, backend=backend, random=ShakeStream(b"limit"))
    sk = with_zeros(scheme, scheme.keygen().sk, [0])  # zero vinegar now makes the first layer singular
    singular, lucky = bytes(5), ShakeStream(b"lucky")(5 + SALT_BYTES)
    with scheme.drawing_from(FixedRandom(singular * 253 + lucky)):
        assert scheme.sign(sk, b"") == scheme.model.sign(sk, b"", FixedRandom(lucky))
    with scheme.drawing_from(FixedRandom(singular * 254 + lucky)), pytest.raises(OperationFailed):
        scheme.sign(sk, b"")


@pytest.mark.parametrize("backend", ["model", "rtl"])
def test_a_keys_last_byte_is_ignored_as_in_the_official_software(backend):
    scheme = opened(SMALL_RAINBOW, backend=backend, random=ShakeStream(b"last byte"))
    pk, sk = scheme.keygen()
    assert scheme.verify(pk[:-1] + b"\xff", scheme.sign(sk[:-1] + b"\xff", b"m"), b"m")
