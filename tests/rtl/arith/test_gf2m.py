# SPDX-License-Identifier: Apache-2.0
from pathlib import Path

import numpy as np
import pytest

from pqgates.flow.gates import fpga
from pqgates.flow.target import Target
from pqgates.hdl import Top
from pqgates.schemes.gf_solver.field import Encoding, Field
from pqgates.sim import Simulation

FIELDS = [Field(bits, encoding) for bits in (4, 8) for encoding in Encoding]


@pytest.mark.parametrize(
    ("bits", "encoding", "a", "b", "product"),
    [
        (4, Encoding.TOWER, 0x8, 0x8, 0xD),
        (4, Encoding.TOWER, 0x7, 0xB, 0x1),
        (8, Encoding.TOWER, 0x10, 0x10, 0x18),
        (8, Encoding.TOWER, 0x57, 0x83, 0x3A),
        (4, Encoding.AES, 0x7, 0xB, 0x4),
        (8, Encoding.AES, 0x57, 0x83, 0xC1),
        (4, Encoding.PAPER, 0x8, 0x2, 0x3),
        (8, Encoding.PAPER, 0x80, 0x2, 0x4D),
    ],
)
def test_known_products(bits, encoding, a, b, product):
    assert Field(bits, encoding).products[a, b] == product


@pytest.mark.parametrize("field", FIELDS, ids=str)
def test_matmul_equals_the_table(field):
    rng = np.random.default_rng(1)
    left, right = (rng.integers(1 << field.bits, size=shape, dtype=np.uint8) for shape in ((3, 5, 7), (7, 4)))
    assert np.array_equal(field.matmul(left, right), np.bitwise_xor.reduce(field.products[left[..., None], right], 2))


@pytest.mark.parametrize("for_lut4", [False, True])
def test_multipliers_and_inverses_exhaustively(for_lut4):
    top = Top("pqg_gf_fields_bench", extra_files=(Path(__file__).with_name("pqg_gf_fields_bench.sv"),))
    if for_lut4:
        top = Top(top.module, {}, (fpga.netlist(top, Target.ECP5, dsp=False),), foreign=True)
    sim = Simulation(top)
    a, b = np.divmod(np.arange(1 << 16), 256)
    sim["in"].send(a=a, b=b)
    sim.transfer("out", 1 << 17, 1 << 16)
    beats = {name: np.array(column) for name, column in sim["out"].receive().items()}
    for index, field in enumerate(FIELDS):
        x, y = a % (1 << field.bits), b % (1 << field.bits)
        assert np.array_equal(beats["products"] >> 8 * index & 255, field.products[x, y]), field
        assert np.array_equal(field.products[x, beats["inverses"] >> 8 * index & 255], x != 0), field
