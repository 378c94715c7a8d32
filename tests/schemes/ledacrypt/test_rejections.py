# SPDX-License-Identifier: Apache-2.0
"""One case for each `reject_` rule of pqg_ledacrypt, which no other rule catches."""

import pytest
from schemes.ledacrypt.leda_cases import Case

import pqgates
from pqgates.schemes.circulant import ring
from pqgates.schemes.ledacrypt.host import key_packet
from pqgates.sim import Command, Status

CASE = Case(15013)
KEY, ERROR = key_packet(CASE.code), CASE.error()
NO_ERROR_VECTOR = (Status.FAILED, [bytes(2 * 1880)])


@pytest.fixture
def core():
    core = pqgates.open("ledakem-15013").core
    assert core.execute(Command.LOAD_SK, sdi=[KEY]).status is Status.DONE
    return core


def decode(core, packet):
    reply = core.execute(Command.DECODE, pdi=[packet])
    return reply.status, reply.sdo


def test_no_key(core):
    core.zeroize()
    assert decode(core, ring.pack(ERROR)) == (Status.NO_KEY, [])


@pytest.mark.parametrize("packet", [b"", KEY[:-8], KEY[:-4], KEY[:-1], KEY + bytes(1), 2 * KEY], ids=len)
def test_key_length(core, packet):
    assert core.execute(Command.LOAD_SK, sdi=[packet]).status is Status.BAD_LENGTH
    assert decode(core, ring.pack(ERROR)) == (Status.NO_KEY, [])


@pytest.mark.parametrize("index", [0, 17, 35])
@pytest.mark.parametrize(
    ("position", "status"), [(15012, Status.DONE), *((bad, Status.BAD_KEY) for bad in (15013, 1 << 14, 1 << 31))]
)
def test_position(core, index, position, status):
    packet = KEY[: 4 * index] + position.to_bytes(4, "little") + KEY[4 * index + 4 :]
    assert core.execute(Command.LOAD_SK, sdi=[packet]).status is status


@pytest.mark.parametrize("length", [0, 1872, 1879, 1881, 1888, 3752, 3759, 3761, 3 * 1880, 8 * (512 + 235)])
def test_ciphertext_length(core, length):
    assert decode(core, (2 * ring.pack(ERROR))[:length]) == (Status.BAD_LENGTH, [])
    assert decode(core, ring.pack(ERROR)) == (Status.DONE, [ring.pack(ERROR)])


def test_residue(core):
    assert decode(core, ring.pack(CASE.ciphertext(ERROR, [63]))) == (Status.DONE, [ring.pack(ERROR)])
    assert decode(core, ring.pack(CASE.ciphertext(ERROR, [64]))) == NO_ERROR_VECTOR


@pytest.mark.parametrize("extra", [-1, 1])
def test_weight(core, extra):
    assert decode(core, ring.pack(CASE.error(extra))) == NO_ERROR_VECTOR
