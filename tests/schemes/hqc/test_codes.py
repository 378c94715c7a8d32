# SPDX-License-Identifier: Apache-2.0
"""The encoder and both decoders as units. End to end, a broken Reed-Solomon decoder would pass nearly every test."""

import random
from dataclasses import replace

import pytest
from schemes.hqc.hqc_cases import LEVELS, edge_cases, full, received, wiped, words

from pqgates.schemes.hqc import code
from pqgates.schemes.hqc.model import HqcModel
from pqgates.schemes.hqc.parameters import SETS

TRANSFORMS = [(1, 2), (5, 2), full(1, 4), full(3, 4)]


def rs_decoded(unit, hqc, symbols):
    unit["in"].send(data=list(symbols))
    return received(unit, hqc.message_bytes // 8)


def rm_decoded(unit, hqc, blocks):
    unit["in"].send(data=words(blocks))
    return received(unit, len(blocks) // (16 * hqc.copies), size=1)


def error_patterns(hqc, draw):
    """Sets of up to δ wrong places: every single one, runs at both ends, and random ones of every size."""
    yield from ([place] for place in range(hqc.symbols))
    yield from (range(hqc.correctable), range(hqc.symbols - hqc.correctable, hqc.symbols))
    for count in [*range(hqc.correctable + 1), *[hqc.correctable] * 10] * 8:
        yield draw.sample(range(hqc.symbols), count)


def test_the_constants_are_the_specifications():
    starts = {level: bytes(code.generator(hqc)[:4]).hex() for level, hqc in SETS.items()}
    assert starts == {1: "4a51e072", 3: "38b4911e", 5: "23cb2334"}
    assert code.rm_encode(SETS[1], b"\x01\x04\x08") == b"\x55" * 48 + b"\x0f" * 48 + b"\x00\xff" * 24


@pytest.mark.parametrize("level", LEVELS)
def test_the_encoder(level):
    hqc, draw = SETS[level], random.Random(level)
    unit = wiped("pqg_hqc_encoder", stalls=0.3, LEVEL=level)
    size = hqc.message_bytes
    for message in [b"\xff" * size, bytes(size), *(draw.randbytes(size) for _ in range(20))]:
        unit["in"].send(data=words(message))
        assert received(unit, hqc.code_bits // 64) == code.rm_encode(hqc, code.rs_encode(hqc, message))


@pytest.mark.parametrize("level", [1, 3, 5])
def test_reed_solomon_corrects_up_to_delta_bytes_in_a_fixed_time(level):
    hqc, draw = SETS[level], random.Random(level)
    unit = wiped("pqg_hqc_rs_decoder", LEVEL=level)
    cycles = set()
    for places in error_patterns(hqc, draw):
        message = draw.randbytes(hqc.message_bytes)
        symbols = bytearray(code.rs_encode(hqc, message))
        same = draw.choice([0, draw.randrange(1, 256)])
        for place in places:
            symbols[place] ^= same or draw.randrange(1, 256)
        start = unit.cycle
        assert rs_decoded(unit, hqc, symbols) == message == code.rs_decode(hqc, bytes(symbols)), list(places)
        cycles.add(unit.cycle - start)

        start = unit.cycle
        rs_decoded(unit, hqc, draw.randbytes(hqc.symbols))  # beyond repair, and no harm to the next
        cycles.add(unit.cycle - start)
    assert len(cycles) == 1


@pytest.mark.parametrize("level", [1, 3, 5])
def test_reed_solomon_passes_over_zero_discrepancies(level):
    """A multiple of the generator's first z factors has z + 1 wrong bytes, and z syndromes that are zero."""
    hqc, draw = SETS[level], random.Random(level)
    unit = wiped("pqg_hqc_rs_decoder", stalls=0.5, LEVEL=level)
    for zeros in range(2, hqc.correctable, 2):
        errors = code.generator(replace(hqc, correctable=zeros // 2))
        message = draw.randbytes(hqc.message_bytes)
        symbols = bytearray(code.rs_encode(hqc, message))
        for place, error in enumerate(errors, hqc.symbols - len(errors) - draw.randrange(8)):
            symbols[place] ^= error
        assert rs_decoded(unit, hqc, symbols) == message == code.rs_decode(hqc, bytes(symbols))


@pytest.mark.parametrize(("level", "points"), TRANSFORMS)
@pytest.mark.parametrize("stalls", [0, 0.9])
def test_reed_muller_finds_the_nearest_codeword(level, points, stalls):
    hqc, draw = SETS[level], random.Random(level)
    unit = wiped("pqg_hqc_rm_decoder", stalls=stalls, LEVEL=level, POINTS=points)
    clean = code.rm_encode(hqc, bytes(range(256)))
    assert rm_decoded(unit, hqc, clean) == bytes(range(256))

    noisy = bytes(byte ^ (draw.getrandbits(8) & (draw.getrandbits(8) | draw.getrandbits(8))) for byte in clean)
    for blocks in (noisy, draw.randbytes(len(clean)), noisy[: 16 * hqc.copies]):
        assert rm_decoded(unit, hqc, blocks) == code.rm_decode(hqc, blocks)


@pytest.mark.parametrize(("level", "points"), TRANSFORMS)
def test_reed_muller_takes_the_lowest_of_a_tie(level, points):
    """The majority of three codewords is equally near to them and to the complement of their sum."""
    hqc, draw = SETS[level], random.Random(level)
    unit = wiped("pqg_hqc_rm_decoder", LEVEL=level, POINTS=points)
    cycles = set()
    for span in [4, 8, 128] * 40:
        base = draw.randrange(0, 128, span)
        a, b, c = (base + place + 128 * draw.getrandbits(1) for place in draw.sample(range(span), 3))
        x, y, z = (int.from_bytes(code.rm_encode(hqc, bytes([symbol]))) for symbol in (a, b, c))
        block = (x & y | x & z | y & z).to_bytes(16 * hqc.copies)
        lowest = bytes([min(a, b, c, a ^ b ^ c ^ 128, key=lambda symbol: symbol % 128)])
        unit.advance(128)
        start = unit.cycle
        assert rm_decoded(unit, hqc, block) == lowest == code.rm_decode(hqc, block)
        cycles.add(unit.cycle - start)
    assert len(cycles) == 1


@pytest.mark.parametrize("level", LEVELS)
def test_both_decoders_on_the_edge_cases(level, vectors):
    hqc, model = SETS[level], HqcModel(SETS[level])
    inner, outer = wiped("pqg_hqc_rm_decoder", LEVEL=level, POINTS=2), wiped("pqg_hqc_rs_decoder", LEVEL=level)
    cases = [case for case in edge_cases(vectors, level, "decaps") if "symbols" in case]
    assert any(case["errors"] == hqc.correctable for case in cases)
    for case in cases:
        blocks = model.noisy_codeword(model.expand(bytes.fromhex(case["key_random"])), bytes.fromhex(case["ct"]))
        symbols = bytes.fromhex(case["symbols"])
        assert rm_decoded(inner, hqc, blocks) == symbols == code.rm_decode(hqc, blocks), case["name"]
        if "m" in case:
            assert rs_decoded(outer, hqc, symbols).hex() == case["m"] == code.rs_decode(hqc, symbols).hex(), case[
                "name"
            ]
