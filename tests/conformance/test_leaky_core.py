# SPDX-License-Identifier: Apache-2.0
"""The suite's two searches for leaks find those of a core that is built to leak, and none in its sound twin."""

from pathlib import Path

import pytest
from conformance.exchanges import Exchange
from conformance.wiping import residue

from pqgates.hdl import Top
from pqgates.sim import Command, Core, Simulation

SOURCE = Path(__file__).parents[1] / "sim" / "pqg_checksum_core.sv"
ODD, EVEN = (
    Exchange(Command.SIGN, pdi=(bytes(40),), key=Exchange(Command.LOAD_SK, sdi=(bytes([value]) * 8,)))
    for value in (1, 2)
)


def opened(leaky):
    return Core(Simulation(Top("pqg_checksum_core", {"LEAKY": 1} if leaky else {}, (SOURCE,))), 100)


@pytest.mark.parametrize(("leaky", "names"), [(False, []), (True, ["pqg_checksum_core.sum_q"])])
def test_a_register_that_is_not_wiped_is_named(leaky, names):
    assert list(residue(opened(leaky), ODD, EVEN, range(12))) == names


@pytest.mark.parametrize("leaky", [False, True])
def test_one_cycle_that_depends_on_the_key_is_seen(leaky):
    core = opened(leaky)
    timings = set()
    for exchange in (ODD, EVEN):
        exchange.load_key(core)
        timings.add(exchange.timing(core))
    assert len(timings) == 1 + leaky
