# SPDX-License-Identifier: Apache-2.0
import random

import pytest

from pqgates.errors import SimulationError
from pqgates.hdl import Top
from pqgates.sim import Simulation


def started(stalls=0):
    sim = Simulation(Top("pqg_joiner", {}), stalls=stalls)
    sim.reset()
    return sim


@pytest.mark.parametrize("stalls", [0, 0.5])
def test_pieces_of_any_length_become_words_that_end_with_the_suffix(stalls):
    sim, draw = started(stalls), random.Random(1)
    for pieces in [*range(4)] * 30 + [40]:
        lengths = [draw.randint(0, 8) for _ in range(pieces)]
        words = [draw.randbytes(8) for _ in lengths]  # with rubbish beyond their lengths
        text = b"".join(word[:length] for word, length in zip(words, lengths, strict=True)) + b"\x1f"
        count = -(-len(text) // 8)
        data = [int.from_bytes(word, "little") for word in words]
        sim["in"].send(data=[*data, 0x1F], bytes=[*lengths, draw.randint(0, 8)], last=[0] * pieces + [1])
        cycles = sim.transfer("out", 1000, count)
        out = sim["out"].receive()
        assert b"".join(word.to_bytes(8, "little") for word in out["data"]) == text.ljust(8 * count, b"\0")
        assert out["last"] == [0] * (count - 1) + [1]
        assert stalls or cycles == pieces + 2


def test_a_clear_drops_the_bytes_that_wait():
    sim = started()
    sim["in"].send(data=[0xABCDEF], bytes=[3], last=[0])
    sim.advance(4)
    sim.reset()
    sim["in"].send(data=[0x1F], bytes=[1], last=[1])
    sim.transfer("out", 10, 1)
    assert sim["out"].receive()["data"] == [0x1F]


def test_a_suffix_that_overflows_its_word_is_caught():
    sim = started()
    sim["in"].send(data=[0, 0x1F00], bytes=[7, 2], last=[0, 1])
    with pytest.raises(SimulationError, match="suffix_fits"):
        sim.advance(4)
