# SPDX-License-Identifier: Apache-2.0
from pathlib import Path

import pytest

from pqgates.hdl import Top
from pqgates.sim import Simulation


@pytest.mark.parametrize("width", [5, *(pytest.param(width, marks=pytest.mark.full) for width in (3, 7))])
def test_every_form_on_every_input(width):
    sim = Simulation(Top("pqg_gf_axpy_bench", {"W": width}, (Path(__file__).with_name("pqg_gf_axpy_bench.sv"),)))
    sim.reset()
    sim.wait("done_o", 5 * 8**width)
    assert sim.peek("right_o") == 8**width
