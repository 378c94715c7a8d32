# SPDX-License-Identifier: Apache-2.0
import random
from pathlib import Path

import pytest

from pqgates.hdl import Top
from pqgates.sim import Simulation


@pytest.mark.parametrize("width", [3, 5, pytest.param(7, marks=pytest.mark.full)])
def test_lanes_multiplier_and_inverse_exhaustively(width):
    sim = Simulation(Top("pqg_mersenne_bench", {"W": width}, (Path(__file__).with_name("pqg_mersenne_bench.sv"),)))
    sim.reset()
    sim.wait("done_o", 9 * 8**width)
    assert (sim.peek("checked_o"), sim.peek("wrong_o")) == (8**width, 0)


@pytest.mark.parametrize("fast", [0, 1])
def test_both_forms_of_select_on_every_index(fast):
    sim = Simulation(Top("pqg_select", {"COUNT": 126, "FAST_SIM": fast}))
    sim.reset()
    items = random.Random(0).getrandbits(7 * 126)
    sim.poke("items_i", items)
    for index in range(128):
        sim.poke("index_i", index)
        sim.pulse("valid_i")
        sim.advance(1)
        assert sim.peek("item_o") == items >> 7 * index & 127
