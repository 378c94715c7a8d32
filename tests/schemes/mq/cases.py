# SPDX-License-Identifier: Apache-2.0
"""Small parameter sets, and the checks that the Rainbow and UOV cores share."""

import hashlib
import json
import random

import pytest

import pqgates
from pqgates.formats.randomness import NistDrbg, ShakeStream
from pqgates.options import Options
from pqgates.schemes.rainbow import designs as rainbow_designs
from pqgates.schemes.rainbow import parameters as rainbow
from pqgates.schemes.scheme import BENCH_MESSAGE
from pqgates.schemes.uov import designs as uov_designs
from pqgates.schemes.uov import parameters as uov
from pqgates.sim import Command, Status

# Over GF(16) one system in fifteen is singular, so retries come up by themselves. No size is a multiple of another.
SMALL_RAINBOW = rainbow_designs.design("rainbow-small", rainbow.Parameters(rainbow.GF16, 10, 6))
SMALL_UOV = uov_designs.design("uov-small", uov.Parameters(uov.GF16, 34, 10), lanes=3)

quiet = pytest.mark.filterwarnings("ignore::pqgates.schemes.scheme.BrokenSchemeWarning")


def full(*values, **options):
    return pytest.param(*values, marks=pytest.mark.full, **options)


def opened(design, **options):
    if isinstance(design, str):
        return pqgates.open(design, **options)
    return design.device(design, Options(**options))


def sign_on_both(scheme, sk, message, seed):
    """Sign on the RTL, and compare with the model, draw for draw. Returns the reply."""
    source, sizes = ShakeStream(seed), []
    expected = scheme.model.sign(sk, message, lambda count: sizes.append(count) or source(count))
    scheme.load_key(Command.LOAD_SK, scheme.sk_packet(sk))
    with scheme.drawing_from(ShakeStream(seed)):
        reply = scheme.command(Command.SIGN, pdi=[message])
    assert (reply.status, reply.pdo, list(map(len, reply.random))) == (Status.DONE, [expected], sizes)
    return reply


def check_message_lengths(scheme, lengths):
    pk, sk = scheme.model.keygen(ShakeStream(b"lengths"))
    messages = [random.Random(length).randbytes(length) for length in lengths]
    signatures = [sign_on_both(scheme, sk, message, message).pdo[0] for message in messages]
    for message, signature in zip(messages, signatures, strict=True):
        assert scheme.verify(pk, signature, message), len(message)
        assert not scheme.verify(pk, signature, message + b"\0"), len(message)


def check_mean(scheme):
    cycles = scheme.bench().cycles
    _, sk = scheme.model.keygen(ShakeStream(b"mean"))
    counts = [sign_on_both(scheme, sk, BENCH_MESSAGE, b"%d" % index).cycles for index in range(300)]
    assert cycles["sign"] == min(counts) < cycles["sign_mean"]
    assert cycles["sign_mean"] == pytest.approx(sum(counts) / len(counts), rel=0.04)


def check_cases(scheme, path, name):
    """Replay a JSON file's cases, in which key generation and signing share NIST's generator."""
    cases = json.loads(path.read_text())[name]
    assert cases
    for case in cases:
        message = bytes.fromhex(case["msg"])
        with scheme.drawing_from(NistDrbg(bytes.fromhex(case["seed"]))):
            pk, sk = scheme.keygen()
            signature = scheme.sign(sk, message)
        assert {"pk": hashlib.sha256(pk).hexdigest(), "sk": hashlib.sha256(sk).hexdigest()} == case["sha256"]
        assert (message + signature).hex() == case["sm"]
        assert scheme.verify(pk, signature, message)


def flipped(data, bit):
    return (int.from_bytes(data, "little") ^ 1 << bit).to_bytes(len(data), "little")


class Rejections:
    """A case for each rejection rule of a multivariate core. A subclass names the design."""

    design = None
    MESSAGE = b"the only message"

    @pytest.fixture
    def signed(self):
        scheme = opened(self.design)
        pk, sk = scheme.model.keygen(ShakeStream(b"rejections"))
        signature = scheme.model.sign(sk, self.MESSAGE, ShakeStream(b"salt"))
        assert scheme.verify(pk, signature, self.MESSAGE)
        return scheme, pk, sk, signature

    def test_signature_length(self, signed):
        scheme, pk, _, signature = signed
        assert len(signature) % 8, "the extra byte has to share the last word, where nothing but its count shows"
        for wrong in (signature + b"\0", signature + bytes(8), signature[:-1], b""):
            assert not scheme.verify(pk, wrong, self.MESSAGE)
            assert not scheme.model.verify(pk, wrong, self.MESSAGE)

    def test_mismatch_after_any_bit_of_the_signature_flips(self, signed):
        scheme, pk, _, signature = signed
        for bit in range(8 * len(signature)):
            assert not scheme.verify(pk, flipped(signature, bit), self.MESSAGE), bit
            assert not scheme.model.verify(pk, flipped(signature, bit), self.MESSAGE), bit

    def test_mismatch_in_any_one_polynomial(self, signed):
        """The key starts with the coefficients of a monomial in the first variable alone, one for each polynomial."""
        scheme, pk, _, signature = signed
        field = scheme.model.field
        assert field.unpack(signature)[0]
        for bit in range(field.bits * scheme.model.parameters.m):
            assert not scheme.verify(flipped(pk, bit), signature, self.MESSAGE), bit

    def test_key_length(self, signed):
        scheme, pk, sk, signature = signed
        core = scheme.core
        for extra in (1, 8, -1):
            assert core.execute(Command.LOAD_PK, pdi=[(pk + bytes(8))[: len(pk) + extra]]).status is Status.BAD_LENGTH
            assert core.execute(Command.VERIFY, pdi=[signature, self.MESSAGE]).status is Status.NO_KEY
            assert core.execute(Command.LOAD_SK, sdi=[(sk + bytes(8))[: len(sk) + extra]]).status is Status.BAD_LENGTH
            assert core.execute(Command.SIGN, pdi=[self.MESSAGE]).status is Status.NO_KEY
