"""Messages of every length around the hash's blocks give the model's bytes."""

import functools
import random

import pytest
from conformance.particulars import SIGNED_MESSAGES

from pqgates.formats.randomness import ShakeStream
from pqgates.sim import Command

LENGTHS = range(2 * 168 + 8 + 1)
"""Up to two blocks and a word of SHAKE128, which has the longest block."""

pytestmark = pytest.mark.filterwarnings("ignore::pqgates.schemes.scheme.BrokenSchemeWarning")


def messages(subject, command, config):
    """As many lengths as the core can afford, an empty message first. Under --full, a module's cheapest gets all."""
    exchange = subject.known.get(command)
    if not exchange or not exchange.reply:
        pytest.skip(f"this core has no {command.name}, or takes too long for it")
    every = subject.first and config.getoption("--full")
    lengths = LENGTHS[1:] if every else subject.sample(LENGTHS[1:], exchange.reply.cycles)
    return [random.Random(length).randbytes(length) for length in [0, *lengths]]


@functools.cache
def model_with_keys(subject):
    model = subject.device(backend="model", random=ShakeStream(b"key"))
    return model, *model.keygen()


@functools.cache
def signed_by_model(subject, message):
    """The arguments of `verify`."""
    if "sign" not in subject.design.operations:
        return SIGNED_MESSAGES[subject.design.module](subject.design, message)
    model, pk, sk = model_with_keys(subject)
    with model.drawing_from(ShakeStream(message)):
        return pk, model.sign(sk, message), message


def test_signing_every_length_an_empty_message_first(subject, pytestconfig):
    with subject.device() as rtl:
        for message in messages(subject, Command.SIGN, pytestconfig):
            with rtl.drawing_from(ShakeStream(message)):
                signature = rtl.sign(model_with_keys(subject)[2], message)
            assert signature == signed_by_model(subject, message)[1], f"{len(message)} bytes"


def test_verifying_every_length_an_empty_message_first(subject, pytestconfig):
    with subject.device() as rtl:
        for message in messages(subject, Command.VERIFY, pytestconfig):
            pk, signature, _ = signed_by_model(subject, message)
            assert rtl.verify(pk, signature, message), f"{len(message)} bytes"
            if len(message) % 8 in (0, 7):
                assert not rtl.verify(pk, signature, message + b"\0"), f"{len(message)} bytes and a zero"
