# SPDX-License-Identifier: Apache-2.0
"""What the HQC tests share."""

import functools
import gzip
import json

import pytest

from pqgates.hdl import Top
from pqgates.sim import Simulation

LIMIT = 1_000_000


def full(*values):
    return pytest.param(*values, marks=pytest.mark.full)


LEVELS = [1, full(3), full(5)]


@functools.cache
def _edge_cases(vectors):
    return json.loads(gzip.decompress((vectors / "hqc/edge-cases.json.gz").read_bytes()))


def edge_cases(vectors, level, kind):
    cases = [case for case in _edge_cases(vectors)[f"hqc-{level}"] if case["kind"] == kind]
    assert cases
    return cases


def words(data):
    return [int.from_bytes(data[at : at + 8], "little") for at in range(0, len(data), 8)]


def received(unit, count, size=8):
    """The bytes of the next `count` beats of the stream `out`."""
    unit.transfer("out", LIMIT, count)
    return b"".join(beat.to_bytes(size, "little") for beat in unit["out"].receive()["data"])


def wiped(module, stalls=0, **parameters):
    """A unit after a wipe such as the shell gives it."""
    unit = Simulation(Top(module, parameters), stalls=stalls)
    clears = [name for name in ("clear_i", "forget_i", "flush_i") if name in unit.ports]
    addresses = 1 << unit.ports["wipe_addr_i"].bits
    unit.call("sim_assertions", False)
    for name in clears:
        unit.poke(name, 1)
    for cycle in range(addresses + 64):
        unit.poke("wipe_addr_i", cycle % addresses)
        unit.advance(1)
        for stream in unit.streams.values():
            stream.flush()
    for name in clears:
        unit.poke(name, 0)
    unit.reset()
    return unit
