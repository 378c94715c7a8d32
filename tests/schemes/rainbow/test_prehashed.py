# SPDX-License-Identifier: Apache-2.0
from collections import defaultdict

import pytest
from schemes.mq.cases import SMALL_RAINBOW, opened, quiet

from pqgates.cli.sides import sides
from pqgates.errors import InputError
from pqgates.flow.export.driver import constants, nist_calls
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.rainbow.parameters import SALT_BYTES
from pqgates.sim import Command, Status

pytestmark = quiet

PREHASHED = {"PREHASHED": 1}
DOUBLED = {**PREHASHED, "LANES": 2 * SMALL_RAINBOW.fixed["OIL"]}
either_engine = pytest.mark.parametrize("setting", [PREHASHED, DOUBLED], ids=["shared", "twin"])


@pytest.mark.parametrize("stalls", [0, 0.4])
@either_engine
def test_the_host_gives_the_models_bytes_through_both_kinds_of_retry(setting, stalls):
    scheme, seen = opened(SMALL_RAINBOW, parameters=setting, stalls=stalls), set()
    pk, sk = scheme.model.keygen(ShakeStream(b"key"))
    signed = []
    for index in range(80):
        message, source, sizes = b"%d" % index, ShakeStream(b"%d" % index), []
        expected = scheme.model.sign(sk, message, lambda count, to=sizes, draw=source: to.append(count) or draw(count))
        with scheme.drawing_from(ShakeStream(message)):
            assert scheme.sign(sk, message) == expected
        seen.add((len(sizes) - sizes.count(SALT_BYTES), sizes.count(SALT_BYTES)))
        signed.append((expected, message))
    assert {(1, 1), (2, 1), (1, 2)} <= seen
    for signature, message in signed:
        assert scheme.verify(pk, signature, message)
        assert not scheme.verify(pk, signature, message + b"\0")


@either_engine
def test_an_attempt_takes_a_fixed_time_and_fails_at_either_singular_layer(setting):
    scheme, cycles = opened(SMALL_RAINBOW, parameters=setting), defaultdict(set)
    model, source = scheme.model, ShakeStream(b"attempts")
    for index in range(120):
        if index % 8 == 0:
            _, sk = model.keygen(source)
            scheme.load_key(Command.LOAD_SK, sk)
        vinegar, digest, salt = source(5), source(32), source(SALT_BYTES)
        target, expected = model.field.pack(model.target(digest, salt)), model.attempt(sk, vinegar, digest, salt)
        reply = scheme.command(Command.SIGN, pdi=[target], random=lambda _, drawn=vinegar: drawn)
        assert (reply.status, reply.pdo) == (
            (Status.DONE, [expected[:-SALT_BYTES]]) if expected else (Status.FAILED, [])
        )
        cycles[model.is_regular(sk, vinegar), reply.status].add(reply.cycles)
    assert [len(counts) for counts in cycles.values()] == [1, 1, 1], cycles


@either_engine
def test_a_target_of_the_wrong_length_is_not_signed(setting):
    scheme = opened(SMALL_RAINBOW, parameters=setting, random=ShakeStream(b"lengths"))
    pk, sk = scheme.keygen()
    scheme.load_key(Command.LOAD_SK, sk)
    for length in (0, 5, 7, 8, 100):
        reply = scheme.core.execute(Command.SIGN, pdi=[bytes(length)], random=bytes)
        assert (reply.status, reply.pdo) == (Status.BAD_LENGTH, [])
    assert scheme.verify(pk, scheme.sign(sk, b""), b"")


def test_the_hosts_share_is_declared():
    assert any(nist_calls(SMALL_RAINBOW).values())
    assert not any(nist_calls(SMALL_RAINBOW, PREHASHED).values())
    assert constants(SMALL_RAINBOW, SMALL_RAINBOW.resolve(PREHASHED))["SIGNATURE_BYTES"] == "11"
    assert sides(SMALL_RAINBOW.at(PREHASHED), "verify")["on_host"] == "SHA-256"


def test_lanes_beyond_the_oil_need_the_hash_on_the_host():
    with pytest.raises(InputError, match="needs PREHASHED=1"):
        SMALL_RAINBOW.resolve({"LANES": DOUBLED["LANES"]})
