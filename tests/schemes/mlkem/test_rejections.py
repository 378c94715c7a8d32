# SPDX-License-Identifier: Apache-2.0
"""A case for each `reject_` rule of the RTL."""

import hashlib

import pytest

from pqgates.formats.bits import pack
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.mlkem import ring
from pqgates.schemes.mlkem.parameters import Q
from pqgates.sim import Command, Status


@pytest.fixture(params=["all_sets", "masked"])
def checked(request):
    """Each of the two top modules."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def keys(checked):
    return checked.model.keygen(ShakeStream(b"rejections"))


def load(kem, command, key):
    return kem.core.execute(command, **{"pdi" if command is Command.LOAD_PK else "sdi": [key]}).status


def with_coefficient(vector, index, value):
    coefficients = ring.decode(vector, 12).ravel()
    coefficients[index % len(coefficients)] = value
    return pack(coefficients, 12)


def flipped(data, bit):
    return (int.from_bytes(data, "little") ^ 1 << bit).to_bytes(len(data), "little")


@pytest.mark.parametrize("index", [*range(16), 255, 256, -1])
def test_coefficient_of_a_public_key(checked, keys, index):
    vector, rho = keys[0][:-32], keys[0][-32:]
    for value in (Q - 1, Q, Q + 127, 3584, 4095):
        status = load(checked, Command.LOAD_PK, with_coefficient(vector, index, value) + rho)
        assert status is (Status.DONE if value < Q else Status.BAD_KEY), value
    assert checked.core.execute(Command.ENCAPS).status is Status.NO_KEY


@pytest.mark.parametrize("index", [0, 511, 512, 1023, 1024, -1])
def test_coefficient_of_a_secret_key_whose_hash_is_right(checked, keys, index):
    secret, pk, _, z = checked.model.split(keys[1])
    for value in (Q - 1, Q):
        vectors = with_coefficient(secret + pk[:-32], index, value)
        inner = vectors[len(secret) :] + pk[-32:]
        status = load(checked, Command.LOAD_SK, vectors + pk[-32:] + hashlib.sha3_256(inner).digest() + z)
        assert status is (Status.DONE if value < Q else Status.BAD_KEY), value


def test_hash_of_a_secret_key_in_every_bit(checked, keys):
    start = 8 * (len(keys[1]) - 64)
    for bit in range(-1, 256):  # and the last bit of the matrix's seed
        assert load(checked, Command.LOAD_SK, flipped(keys[1], start + bit)) is Status.BAD_KEY, bit
    assert load(checked, Command.LOAD_SK, flipped(keys[1], start + 256)) is Status.DONE


def test_ciphertext_that_encapsulation_would_not_make(checked, keys):
    ciphertext, secret = checked.model.encaps(keys[0], ShakeStream(b"message"))
    assert checked.decaps(keys[1], ciphertext) == secret
    for bit in range(
        0, 64 * checked.model.set.du, checked.model.set.du
    ):  # the lowest of a field of u, at each place in a word
        damaged = flipped(ciphertext, bit)
        assert checked.decaps(keys[1], damaged) == hashlib.shake_256(keys[1][-32:] + damaged).digest(32), bit


@pytest.mark.parametrize("change", [-8, -1, 1, 8])
def test_length_of_each_packet(checked, keys, change):
    def resized(packet):
        return (packet + bytes(8))[: len(packet) + change]

    core, (pk, sk) = checked.core, keys
    for command, key in {Command.LOAD_PK: pk, Command.LOAD_SK: sk, Command.LOAD_SEED: bytes(64)}.items():
        assert load(checked, command, resized(key)) is Status.BAD_LENGTH, command.name
    assert load(checked, Command.LOAD_PK, resized(b"\xff" * len(pk))) is Status.BAD_LENGTH  # not BAD_KEY

    ciphertext, secret = checked.model.encaps(pk, ShakeStream(b"message"))
    assert load(checked, Command.LOAD_SK, sk) is load(checked, Command.LOAD_PK, pk) is Status.DONE
    for reply in (
        core.execute(Command.DECAPS, pdi=[resized(ciphertext)]),
        core.execute(Command.ENCAPS, random=lambda count: bytes(count + change)),
    ):
        assert (reply.status, reply.pdo, reply.sdo) == (Status.BAD_LENGTH, [], [])
    assert core.execute(Command.DECAPS, pdi=[ciphertext]).sdo == [secret]


def test_no_key(checked):
    assert checked.core.execute(Command.ENCAPS).status is Status.NO_KEY
    assert checked.core.execute(Command.DECAPS, pdi=[bytes(checked.sizes.ciphertext)]).status is Status.NO_KEY


def test_no_masks(masked):
    masked.core.reset()
    assert load(masked, Command.LOAD_SEED, bytes(64)) is Status.NO_MASKS
