# SPDX-License-Identifier: Apache-2.0
"""The arithmetic units against plain formulas. The long run visits every input; the short one a sample."""

import random
from pathlib import Path

import numpy as np
import pytest

from pqgates.flow import ecp5
from pqgates.flow.gates import fpga
from pqgates.flow.target import Target
from pqgates.hdl import Top
from pqgates.schemes.mldsa.parameters import SETS, Q
from pqgates.schemes.mldsa.ring import corrected, decompose, split
from pqgates.sim import Simulation

RESCALE, DECOMPOSE, RESPONSE, BUTTERFLY, SECRETS = range(5)
STRIDES = [127, pytest.param(1, marks=pytest.mark.full)]
ML_DSA_44, ML_DSA_65, ML_DSA_87 = 1, 2, 3


def sweep(unit, cases, stride=1, set_number=ML_DSA_44, variant=0):
    """How many notable cases there were, once none is wrong."""
    with Simulation(Top("pqg_mldsa_bench", {}, (Path(__file__).with_name("pqg_mldsa_bench.sv"),))) as sim:
        for name, value in {"unit_i": unit, "set_i": set_number, "variant_i": variant, "stride_i": stride}.items():
            sim.poke(name, value)
        sim.reset(2)
        sim.advance(cases // stride + 32)
        assert sim.peek("checked_o") >= cases // stride
        assert sim.peek("wrong_o") == 0
        return sim.peek("notable_o")


@pytest.mark.parametrize("stride", STRIDES)
@pytest.mark.parametrize("keep_sign", [0, 1])
def test_rescaling_of_every_coefficient(keep_sign, stride):
    sweep(RESCALE, 2**25, stride, variant=keep_sign)


@pytest.mark.parametrize("stride", STRIDES)
@pytest.mark.parametrize("hint", [0, 1])
@pytest.mark.parametrize("set_number", [ML_DSA_44, ML_DSA_65])
def test_rounding_and_correcting_of_all_q_values(set_number, hint, stride):
    sweep(DECOMPOSE, Q, stride, set_number, hint)


@pytest.mark.parametrize("stride", STRIDES)
@pytest.mark.parametrize("aim", range(7), ids=["γ2-1", "γ2", "γ2+1", "-γ2-1", "-γ2", "-γ2+1", "anywhere"])
@pytest.mark.parametrize("set_number", [ML_DSA_44, ML_DSA_65])
def test_the_rules_and_the_hint_for_all_q_values_of_w(set_number, aim, stride):
    at_minus_gamma2_with_w1_zero = sweep(RESPONSE, Q, stride, set_number, aim)
    assert at_minus_gamma2_with_w1_zero or aim != 4


@pytest.mark.parametrize("stride", STRIDES)
def test_the_rules_with_the_third_sets_beta(stride):
    sweep(RESPONSE, Q, stride, ML_DSA_87, 6)


@pytest.mark.parametrize("stride", STRIDES)
@pytest.mark.parametrize("mode", range(3), ids=["forward", "inverse", "product"])
def test_the_butterfly_keeps_its_bounds(mode, stride):
    sweep(BUTTERFLY, 2**23, stride, variant=mode)


def test_the_multiplier_for_narrow_dsp_blocks_is_exact():
    top = Top("pqg_mldsa_multiply")
    assert any(".low_q" in name for name in ecp5.mapped(top, dsp=True).module("net.json")["netnames"])
    draw = random.Random(0)

    def signed(bits):
        edge = 1 << bits - 1
        return draw.choice([-edge, -1, edge - 1, *(draw.randrange(-edge, edge) for _ in range(3))])

    with Simulation(Top(top.module, {}, (fpga.netlist(top, Target.ECP5, dsp=True),), foreign=True)) as sim:
        for _ in range(2000):
            a, b, addend = signed(25), signed(14), signed(26)
            for name, value, bits in (("a_i", a, 25), ("b_i", b, 14), ("addend_i", addend, 39)):
                sim.poke(name, value % 2**bits)
            sim.advance(2)
            assert sim.peek("sum_o") == (a * b + addend) % 2**39


@pytest.mark.parametrize("set_number", [ML_DSA_44, ML_DSA_65])
def test_the_values_of_kept_nibbles_do_not_time_the_sampler(set_number):
    assert sweep(SECRETS, 20_000, set_number=set_number) > 10_000


@pytest.mark.parametrize("gamma2", sorted({dsa.gamma2 for dsa in SETS.values()}))
def test_the_models_rounding_of_all_q_values_is_the_standards(gamma2):
    """FIPS 204 defines it by the residue nearest to zero, where the model divides."""
    r = np.arange(Q, dtype=np.int32)
    low = gamma2 - (gamma2 - r) % (2 * gamma2)
    wraps = r - low == Q - 1
    high = np.where(wraps, 0, (r - low) // (2 * gamma2))
    assert all(map(np.array_equal, decompose(r, gamma2), (high, low - wraps)))
    highs = (Q - 1) // (2 * gamma2)
    assert np.array_equal(corrected(r, np.int32(1), gamma2), np.where(low - wraps > 0, high + 1, high - 1) % highs)
    assert np.array_equal(split(r)[1], 4096 - (4096 - r) % 8192)
