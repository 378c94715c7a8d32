# SPDX-License-Identifier: Apache-2.0
from pathlib import Path

import pytest

from pqgates.hdl import Top
from pqgates.sim import Simulation

BUTTERFLY, LUT_MULTIPLIER, REDUCER, SQUARER = range(4)
Q = 12289
STRIDES = [61, pytest.param(1, marks=pytest.mark.full)]


def sweep(unit, cases, stride=1, forward=0):
    bench = Top("pqg_int_bench", {"UNIT": unit}, (Path(__file__).with_name("pqg_int_bench.sv"),))
    with Simulation(bench) as sim:
        sim.poke("stride_i", stride)
        sim.poke("forward_i", forward)
        sim.reset()
        sim.advance(cases // stride + 16)
        assert sim.peek("checked_o") >= cases // stride
        assert sim.peek("wrong_o") == 0


@pytest.mark.parametrize("stride", STRIDES)
@pytest.mark.parametrize("forward", [0, 1])
def test_butterfly_exhaustively_over_factor_and_twiddle(forward, stride):
    sweep(BUTTERFLY, Q * Q, stride, forward)


@pytest.mark.parametrize("stride", STRIDES)
def test_lut_multiplier_exhaustively(stride):
    sweep(LUT_MULTIPLIER, 2**28, stride)


def test_reducer_exhaustively_over_its_high_and_its_low_bits():
    sweep(REDUCER, 2**25)


def test_squarer_exhaustively():
    sweep(SQUARER, 2**13)
