# SPDX-License-Identifier: Apache-2.0
"""One case for each rule by which the RTL refuses a signature or a public key."""

import numpy as np
import pytest
from less_toy import TOY_SET, open_toy

from pqgates.errors import BadKey
from pqgates.formats import bits
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.less.model import LessModel

MODEL, K, MESSAGE = LessModel(TOY_SET), TOY_SET.k, b"message"
PK, SK = MODEL.keygen(ShakeStream(b"key"))
SIGNATURE = MODEL.sign(SK, MESSAGE, ShakeStream(b"sign"))
PARTS = MODEL.split(SIGNATURE)


@pytest.fixture(scope="module")
def core():
    return open_toy()


def flipped(data, bit):
    altered = bytearray(data)
    altered[bit // 8] ^= 1 << bit % 8
    return bytes(altered)


def refused(core, signature):
    """Both sides reject it, and the core still accepts the true one. Returns whether it stopped before the hash."""
    assert not MODEL.verify(PK, signature, MESSAGE)
    assert not core.verify(PK, signature, MESSAGE)
    cycles = core.cycles["verify"]
    assert core.verify(PK, SIGNATURE, MESSAGE)
    return cycles < core.cycles["verify"] - 300


def with_first_response(edit):
    fields = bits.bytes_to_bits(PARTS.responses[0])
    columns, factors = bits.from_bits(fields[: 6 * K], 6), bits.from_bits(fields[6 * K : 13 * K], 7)
    edit(columns, factors)
    return bytes(PARTS._replace(responses=[MODEL.pack_response(columns, factors), *PARTS.responses[1:]]))


# A signature that breaks one of these three would also fail the digest, unless it was forged with care.
# That the rule itself fired shows in the early verdict.
@pytest.mark.parametrize("column", [TOY_SET.n, 63])
def test_column_range(core, column):
    assert refused(core, with_first_response(lambda columns, _: np.put(columns, K - 1, column)))


@pytest.mark.parametrize("other", [0, K - 2])
def test_column_repeat(core, other):
    assert refused(core, with_first_response(lambda columns, _: np.put(columns, K - 1, columns[other])))


@pytest.mark.parametrize("factor", [0, 127])
@pytest.mark.parametrize("index", [0, K - 1])
def test_factor(core, index, factor):
    assert refused(core, with_first_response(lambda _, factors: np.put(factors, index, factor)))


@pytest.mark.parametrize("response", range(TOY_SET.weight))
@pytest.mark.parametrize("bit", [13 * K, 8 * TOY_SET.response_bytes - 1])
def test_response_padding(core, response, bit):
    responses = [flipped(data, bit) if index == response else data for index, data in enumerate(PARTS.responses)]
    refused(core, bytes(PARTS._replace(responses=responses)))


@pytest.mark.parametrize("bit", [0, -1])
def test_spare_slot(core, bit):
    used = len(MODEL.path_nodes(MODEL.challenge(PARTS.digest)))
    spare = flipped(b"".join(PARTS.path[used:]), bit)
    assert refused(core, bytes(PARTS._replace(path=[*PARTS.path[:used], spare])))


def test_digest(core):
    assert not core.verify(PK, SIGNATURE, b"another message")
    assert not refused(core, flipped(SIGNATURE, 0))


def test_any_altered_byte_but_those_of_a_seed_that_serves_no_round(core):
    def first_round(node):
        return first_round(2 * node + 1) if node < TOY_SET.leaves - 1 else node + 1 - TOY_SET.leaves

    nodes = MODEL.path_nodes(MODEL.challenge(PARTS.digest))
    idle_slots = [slot for slot, node in enumerate(nodes) if first_round(node) >= TOY_SET.rounds]
    for byte in range(len(SIGNATURE)):
        accepted = core.verify(PK, flipped(SIGNATURE, 8 * byte + byte % 8), MESSAGE)
        assert accepted == (byte // 16 - 2 in idle_slots), byte


@pytest.mark.parametrize("signature", [b"", SIGNATURE[:-1], SIGNATURE[:-8], SIGNATURE + b"\0", SIGNATURE * 2], ids=len)
def test_length(core, signature):
    assert refused(core, signature)


def bad_key(core, matrix, edit):
    start = 16 + matrix * TOY_SET.matrix_bytes
    pk = PK[:start] + edit(PK[start : start + TOY_SET.matrix_bytes]) + PK[start + TOY_SET.matrix_bytes :]
    for side in (MODEL, core):
        with pytest.raises(BadKey):
            side.verify(pk, SIGNATURE, MESSAGE)
    assert core.verify(PK, SIGNATURE, MESSAGE)


each_matrix = pytest.mark.parametrize("matrix", range(TOY_SET.matrices - 1))


@each_matrix
@pytest.mark.parametrize("flag", [0, TOY_SET.n - 1])
def test_pivot_count(core, matrix, flag):
    bad_key(core, matrix, lambda data: flipped(data, flag))


@each_matrix
@pytest.mark.parametrize("index", [0, 7, K - 1, K, K * K - 1])
def test_entry(core, matrix, index):
    def edit(data):
        code = MODEL.unpack_code(data)
        np.put(code.rest, index, 127)
        return MODEL.pack_code(code)

    bad_key(core, matrix, edit)


@each_matrix
@pytest.mark.parametrize("bit", [TOY_SET.n, 8 * TOY_SET.flag_bytes - 1])
def test_flag_padding(core, matrix, bit):
    bad_key(core, matrix, lambda data: flipped(data, bit))


@each_matrix
@pytest.mark.parametrize("bit", [8 * TOY_SET.flag_bytes + 7 * K * K, -1])
def test_entry_padding(core, matrix, bit):
    bad_key(core, matrix, lambda data: flipped(data, bit))
