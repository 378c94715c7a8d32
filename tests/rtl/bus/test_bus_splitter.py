# SPDX-License-Identifier: Apache-2.0
"""pqg_bus_splitter on packets of every length."""

import random

import pytest

from pqgates.hdl import Top
from pqgates.sim import Simulation


def beats_of(packet, size):
    pieces = [packet[at : at + size] for at in range(0, len(packet), size)]
    return {
        "data": [int.from_bytes(piece, "little") for piece in pieces],
        "keep": [(1 << len(piece)) - 1 for piece in pieces],
        "last": [0] * (len(pieces) - 1) + [1],
    }


@pytest.mark.parametrize("bits", [16, *(pytest.param(bits, marks=pytest.mark.full) for bits in (8, 32))])
def test_a_packet_leaves_in_narrow_beats(bits):
    draw = random.Random(1)
    with Simulation(Top("pqg_bus_splitter", {"OUT_BITS": bits}), stalls=0.3) as sim:
        sim.reset()
        for length in range(1, 26):
            packet = draw.randbytes(length)
            sim["in"].send(**beats_of(packet, 8))
            sim.advance(200)
            assert sim["out"].receive() == beats_of(packet, bits // 8)
