# SPDX-License-Identifier: Apache-2.0
import json

import numpy as np
import pytest
from schemes.ledacrypt.leda_cases import Case

import pqgates
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.circulant import ring
from pqgates.schemes.ledacrypt import constant_weight
from pqgates.schemes.qdecoder import decoder
from pqgates.schemes.qdecoder.parameters import SETS

pytestmark = pytest.mark.filterwarnings("ignore::pqgates.BrokenSchemeWarning")

SMALLEST = SETS[15013]


def pkc_with_keys():
    scheme = pqgates.open("ledapkc-15013", backend="model", random=ShakeStream(b"pkc"))
    return scheme, *scheme.keygen()


@pytest.mark.parametrize("p", SETS)
def test_thresholds_equal_the_reference_search(vectors, p):
    table = json.loads((vectors / "ledacrypt/thresholds.json").read_text())["sets"][str(p)]["effective"]
    expected = np.zeros(p + 1, dtype=int)
    for start, threshold in table:
        expected[start:] = threshold
    assert [SETS[p].threshold(weight) for weight in range(p + 1)] == expected.tolist()


def test_dense_products_are_exact_at_the_largest_coefficients():
    ones = np.ones(99053, dtype=np.uint8)
    assert ring.product(ones, ones).all()


def test_inverse():
    a = ring.from_support([0, 5, 77, 4000, 15012], 15013)
    assert np.flatnonzero(ring.sparse_product(np.flatnonzero(a), ring.inverse(a))).tolist() == [0]


def test_packing_starts_with_the_highest_word():
    assert ring.pack(ring.from_support([0, 9, 66], 67)) == bytes([4, 0, 0, 0, 0, 0, 0, 0, 1, 2, 0, 0, 0, 0, 0, 0])


def test_constant_weight_map_is_undone_by_its_inverse():
    random = np.random.default_rng(1)
    for bits in [[0] * SMALLEST.carried_bits, *random.integers(0, 2, (20, SMALLEST.carried_bits)).tolist()]:
        positions = constant_weight.to_positions(SMALLEST, bits)
        assert len(set(positions)) == SMALLEST.t
        assert constant_weight.to_bits(SMALLEST, positions) == bits


def test_constant_weight_map_refuses_what_is_undefined():
    assert constant_weight.to_positions(SMALLEST, [1] * SMALLEST.carried_bits) is None
    assert constant_weight.to_bits(SMALLEST, range(15000, 15000 + SMALLEST.t)) is None


@pytest.mark.parametrize("length", [0, 1, SMALLEST.padded_bytes - 2, SMALLEST.padded_bytes - 1])
@pytest.mark.parametrize("byte", [b"\0", b"\x80", b"\xff"])
def test_messages_that_look_like_padding_come_back(length, byte):
    scheme, pk, sk = pkc_with_keys()
    assert scheme.decrypt(sk, scheme.encrypt(pk, byte * length)) == byte * length


def test_a_long_message_is_refused():
    scheme, pk, _ = pkc_with_keys()
    with pytest.raises(pqgates.InputError, match="at most 2001 bytes, not 2002"):
        scheme.encrypt(pk, bytes(2002))


def test_a_syndrome_of_all_ones_flips_every_bit():
    case = Case(15013)
    first = next(decoder.iterate(case.set, case.code, np.ones((1, 15013), dtype=np.uint8)))
    assert first.flips.all()
