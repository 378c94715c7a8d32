"""Messages of every length around the hash's blocks give the model's bytes."""

import random

import pytest

from pqgates.formats.randomness import ShakeStream
from pqgates.sim import Command

LENGTHS = range(2 * 168 + 8 + 1)
"""Up to two blocks and a word of SHAKE128, which has the longest block."""

pytestmark = pytest.mark.filterwarnings("ignore::pqgates.schemes.scheme.BrokenSchemeWarning")


def test_every_message_length_starting_with_an_empty_one(subject):
    if Command.VERIFY not in subject.known:
        pytest.skip("this core takes no message, or too slowly")
    model, rtl = subject.device(backend="model", random=ShakeStream(b"key")), subject.device()
    pk, sk = model.keygen()
    cost = subject.known[Command.SIGN].reply.cycles + subject.known[Command.VERIFY].reply.cycles
    signed = []
    for length in [0, *subject.sample(LENGTHS[1:], lambda length: cost, least=0)]:
        message = random.Random(length).randbytes(length)
        with model.drawing_from(ShakeStream(message)), rtl.drawing_from(ShakeStream(message)):
            signed.append((model.sign(sk, message), message))
            assert rtl.sign(sk, message) == signed[-1][0], f"{length} bytes"
    rtl = subject.device()
    for signature, message in signed:
        assert rtl.verify(pk, signature, message), f"{len(message)} bytes"
