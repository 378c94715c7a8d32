# SPDX-License-Identifier: Apache-2.0
import pytest
from schemes.slhdsa.slhdsa_cases import MESSAGE, TOY, both_functions, flipped, toy, toy_case

import pqgates
from pqgates.sim import Command, Status

NODE = TOY.fixed["NODE_BYTES"]

pytestmark = both_functions


@pytest.fixture(params=["rtl", "model"])
def scheme(request, function):
    with pqgates.open(toy(function), backend=request.param) as scheme:
        yield scheme


def test_a_change_to_any_node_leads_to_another_root(scheme, function):
    pk, _, signature = toy_case(function=function)
    assert scheme.verify(pk, signature, MESSAGE)
    for number, start in enumerate(range(0, len(signature), NODE)):
        assert not scheme.verify(pk, flipped(signature, start + number % NODE), MESSAGE), f"node {number}"


@pytest.mark.parametrize("extra", [-NODE, -8, -1, 1, 8, NODE, 8192])
def test_a_signature_of_another_length_is_rejected(scheme, function, extra):
    pk, _, signature = toy_case(function=function)
    assert not scheme.verify(pk, (signature + bytes(8192))[: len(signature) + extra], MESSAGE)


@pytest.mark.parametrize("byte", [0, 2 * NODE, 3 * NODE, 4 * NODE - 1])
def test_a_signer_checks_its_own_root(scheme, function, byte):
    _, sk, signature = toy_case(function=function)
    with scheme.trusting_keys(), pytest.raises(pqgates.BadKey):
        scheme.sign(flipped(sk, byte), MESSAGE)
    assert scheme.sign(sk, MESSAGE, deterministic=True) == signature


def test_every_byte_of_the_root_is_compared(function):
    """The root is also hashed into the digest, so only a signer can end on a root that differs in one byte."""
    _, sk, _ = toy_case(function=function)
    core = pqgates.open(toy(function)).core
    for byte in range(3 * NODE, 4 * NODE):
        assert core.execute(Command.LOAD_SK, sdi=[flipped(sk, byte)]).status is Status.DONE
        assert core.execute(Command.SIGN, pdi=[b"", MESSAGE] * 2).status is Status.BAD_KEY, f"byte {byte}"
