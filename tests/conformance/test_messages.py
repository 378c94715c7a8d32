# SPDX-License-Identifier: Apache-2.0
"""Messages of every length around the hash's blocks give the model's bytes."""

import functools
import random

import pytest

from pqgates.formats.randomness import ShakeStream
from pqgates.sim import Command

LENGTHS = range(2 * 168 + 8 + 1)
"""Up to two blocks and a word of SHAKE128, which has the longest block."""

SLOWEST_MODEL = 2000
"""The fewest cycles that a case counts as, since the model signs each."""

pytestmark = pytest.mark.filterwarnings("ignore::pqgates.schemes.scheme.BrokenSchemeWarning")


def messages(subject, command, config):
    """As many lengths as the core can afford, an empty message first. Under --full, a module's cheapest gets more."""
    exchange = subject.known.get(command)
    if not exchange or not exchange.reply:
        pytest.skip(f"this core has no {command.name}, or takes too long for it")
    budget = subject.budget * (20 if subject.first and config.getoption("--full") else 1)
    lengths = subject.sample(LENGTHS[1:], max(exchange.reply.cycles, SLOWEST_MODEL), budget)
    return [random.Random(length).randbytes(length) for length in [0, *lengths]]


def form(subject, message):
    """Options that let the prefix end at every place in a beat, and be empty or the longest."""
    choice = random.Random(len(message)).randrange(12)
    if not subject.design.signing or not message:
        return {}
    return {"internal": True} if choice < 2 else {"context": bytes(range(255 if choice == 2 else choice - 2))}


@functools.cache
def model_with_keys(subject):
    model = subject.device(backend="model", random=ShakeStream(b"key"))
    return model, *model.keygen()


@functools.cache
def signed_by_model(subject, message):
    """The arguments of `verify`."""
    if signed := subject.design.conformance.signed:
        return signed(message)
    model, pk, sk = model_with_keys(subject)
    with model.drawing_from(ShakeStream(message)):
        return pk, model.sign(sk, message, **form(subject, message)), message


def test_signing_every_length_an_empty_message_first(subject, pytestconfig):
    with subject.device() as rtl:
        for message in messages(subject, Command.SIGN, pytestconfig):
            with rtl.drawing_from(ShakeStream(message)):
                signature = rtl.sign(model_with_keys(subject)[2], message, **form(subject, message))
            assert signature == signed_by_model(subject, message)[1], f"{len(message)} bytes"


def test_verifying_every_length_an_empty_message_first(subject, pytestconfig):
    with subject.device() as rtl:
        for message in messages(subject, Command.VERIFY, pytestconfig):
            pk, signature, _ = signed_by_model(subject, message)
            assert rtl.verify(pk, signature, message, **form(subject, message)), f"{len(message)} bytes"
            if len(message) % 8 in (0, 7):
                assert not rtl.verify(pk, signature, message + b"\0", **form(subject, message)), (
                    f"{len(message)} bytes and a zero"
                )
