# SPDX-License-Identifier: Apache-2.0
import random
from pathlib import Path

import pytest

from pqgates.hdl import Top
from pqgates.sim import Simulation


@pytest.mark.parametrize("stalls", [0, 0.5])
def test_a_packet_in_shares_is_stored_and_sent_back(stalls):
    bench = Top("pqg_shares_bench", {}, (Path(__file__).with_name("pqg_shares_bench.sv"),))
    sim, draw = Simulation(bench, stalls=stalls), random.Random(0)
    sim.reset()
    sim.watch_idle_data()
    for _ in range(50):
        words = draw.choice([3, 4])
        sim.poke("last_index_i", words - 1)
        packet = list(draw.randbytes(2 * words))
        if draw.random() < 0.3:
            sim["in"].send(data=packet[::-1])
            sim.advance(draw.randrange(20))
            sim.reset()
        sim["in"].send(data=packet)
        cycles = sim.transfer("out", 200, beats=len(packet))
        assert sim["out"].receive()["data"] == packet
        assert stalls or cycles == 2 * len(packet) + 2
    assert sim["out"].idle_data_cycles == 0
