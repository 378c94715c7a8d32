# SPDX-License-Identifier: Apache-2.0
"""The cores on every type, on several levels, on every length of message, and on what pyhsslms signs."""

import itertools
import random

import pyhsslms
import pytest

import pqgates
from pqgates.errors import BadKey, Unsupported
from pqgates.schemes import keys
from pqgates.schemes.lms.model import field
from pqgates.schemes.lms.parameters import DIGIT_BITS, HEIGHTS, NODE_BYTES, Types, longest_signature
from pqgates.schemes.lms.samples import sample

NAMES = ["lms-sha256", "lms-shake256"]
BUILDS = [
    *(pytest.param((name, {}), id=name) for name in NAMES),
    *(pytest.param(("lms-shake256", {"SLICES": n}), id=f"SLICES={n}", marks=pytest.mark.full) for n in (16, 8)),
]


@pytest.fixture(scope="module", params=BUILDS)
def core(request):
    name, parameters = request.param
    with pqgates.open(name, parameters=parameters) as core:
        yield core


def assert_valid(core, pk, signature, message):
    assert core.verify(pk, signature, message)
    assert core.on_model().verify(pk, signature, message)


@pytest.mark.parametrize("n", NODE_BYTES)
def test_every_type(core, n):
    for h, w in itertools.product(HEIGHTS, DIGIT_BITS):
        if w < 8 or h == 25:
            assert_valid(core, *sample(core.family, b"types", [(h, w)], n, b"%d %d" % (h, w)))


@pytest.mark.parametrize("levels", range(2, 9))
def test_levels_of_different_types(core, levels):
    draw = random.Random(levels)
    shapes = [(draw.choice(HEIGHTS), draw.choice(DIGIT_BITS[:3])) for _ in range(levels)]
    assert_valid(core, *sample(core.family, b"levels", shapes, NODE_BYTES[levels % 2]))


def test_the_longest_signature(core):
    signed = sample(core.family, b"", [(25, 1)] * 8, 32)
    assert len(signed.signature) == longest_signature(core.family) == 74_988
    assert_valid(core, *signed)


@pytest.mark.parametrize("n", NODE_BYTES)
def test_messages_that_end_around_a_block(core, n):
    first_full = -(22 + n) % core.family.block_bytes
    for length in (
        *range(9),
        *range(first_full + core.family.block_bytes - 11, first_full + core.family.block_bytes + 3),
        9001,
    ):
        assert_valid(core, *sample(core.family, random.Random(length).randbytes(length), n=n))


@pytest.mark.parametrize(("n", "w", "levels"), [(24, 4, 1), (32, 2, 2), (24, 1, 3)])
def test_what_pyhsslms_signs(core, n, w, levels):
    types = Types(core.family, n, 5, w)
    signer = pyhsslms.HssPrivateKey(levels=levels, lms_type=field(types.tree_type), lmots_type=field(types.chain_type))
    pk = signer.publicKey().serialize()
    for message in (b"", b"release 2" * 30):
        signature = signer.sign(message)
        assert core.verify(pk, signature, message), f"{pk.hex()} {signature.hex()}"
        assert not core.verify(pk, signature, message + b"\0")


def test_the_narrow_form():
    with pqgates.open("lms-shake256", parameters={"SLICES": 16}) as core:
        for n in NODE_BYTES:
            pk, signature, message = sample(core.family, bytes(range(n + 58)), [(5, 2), (10, 1)], n)
            assert core.verify(pk, signature, message)
            assert not core.verify(pk, signature, message[1:])


@pytest.mark.parametrize("n", NODE_BYTES)
def test_a_key_in_each_form(core, n):
    pk, signature, message = sample(core.family, b"forms", n=n)
    der = keys.write_public(core.design, pk, "der")
    assert der[2:].hex() == f"300d060b2a864886f70d010910031103{len(pk) + 1:02x}00{pk.hex()}"
    for form in (der, keys.write_public(core.design, pk, "pem"), pk.hex().encode()):
        assert_valid(core, form, signature, message)
    assert_valid(core, pk[4:], signature[4:], message)
    assert not core.verify(pk[4:], signature, message)
    assert not core.verify(pk, signature[4:], message)


def test_a_wrong_key_is_refused_with_its_cause(core):
    pk, signature, message = sample(core.family, b"")
    other = pqgates.open(*set(NAMES) - {core.design.name}, backend="model").family
    wrong = {
        "52 or 60 bytes, or 48 or 56 if it is bare": pk[:-1],
        "has 9 levels": field(9) + pk[4:],
        f"is for {other.name}": sample(other, b"").pk,
    }
    for cause, key in wrong.items():
        with pytest.raises(BadKey, match=cause):
            core.verify(key, signature, message)
    assert core.verify(pk, signature, message)


@pytest.mark.parametrize("backend", ["rtl", "model"])
def test_signing_and_making_keys_are_refused_with_the_reason(backend):
    core = pqgates.open("lms-sha256", backend=backend)
    for call in (core.keygen, lambda: core.sign(b"", b"")):
        with pytest.raises(Unsupported, match="uses a leaf twice"):
            call()
