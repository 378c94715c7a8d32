# SPDX-License-Identifier: Apache-2.0
"""The matrix's streams, read for longer than any known seed needs: past the planned blocks, and to their very end."""

import hashlib
import itertools

import pytest

from pqgates.hdl import Top
from pqgates.sim import Simulation

JOB_MATRIX, SET_44 = 3, 1
PLANNED_WORDS = 5 * 21


def words(data):
    return [int.from_bytes(data[at : at + 8], "little") for at in range(0, len(data), 8)]


@pytest.mark.parametrize("stalls", [0, 0.5])
@pytest.mark.parametrize("slices", [64, 16])
def test_each_entry_gets_its_own_stream_however_much_it_reads(slices, stalls):
    sim = Simulation(Top("pqg_mldsa_streams", {"SLICES": slices}), stalls=stalls)
    for name, value in {"set_i": SET_44, "job_i": JOB_MATRIX, "waits_i": 1}.items():
        sim.poke(name, value)
    sim.reset(20)
    lengths = itertools.cycle([96, PLANNED_WORDS, PLANNED_WORDS + 1, 1, 150, PLANNED_WORDS + 1, 84])
    for rho in (bytes(range(32)), bytes(range(32, 64))):
        sim["in"].send(data=words(rho + b"\0\0\x1f"), last=[0, 0, 0, 0, 1])
        for (row, column), length in zip(itertools.product(range(4), repeat=2), lengths, strict=False):
            sim.transfer("out", 5000, length)
            expected = hashlib.shake_128(rho + bytes([column, row])).digest(8 * length)
            assert sim["out"].receive()["data"] == words(expected)
            sim.advance(2)  # as a sampler's pipeline does
            assert sim.peek("is_last_o") == (row == column == 3)
            sim.pulse("next_i")
            sim["out"].flush()  # next_i withdraws the word that is offered
            sim["out"].receive()
