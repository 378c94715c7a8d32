# SPDX-License-Identifier: Apache-2.0
"""The macros for the ECP5 change how a core maps, and neither its results nor its cycles."""

import dataclasses

import pytest

import pqgates
from pqgates.flow import ecp5

SLOW = ["ml-dsa-44", "slh-dsa-shake-128f", "lms-shake256", "falcon-512", "uov-ip"]


@pytest.mark.parametrize("name", ["ml-kem-512", *(pytest.param(name, marks=pytest.mark.full) for name in SLOW)])
def test_a_bench_passes_in_the_same_cycles(tmp_path, name):
    (macros := tmp_path / "macros.sv").write_text("".join(f"`define {macro}\n" for macro in ecp5.MACROS))
    design = dataclasses.replace(pqgates.find(name), files=(str(macros),))
    assert design.top().sources()[0] == macros
    with pqgates.open(design) as mapped, pqgates.open(name) as plain:
        assert mapped.bench().cycles == plain.bench().cycles
