# SPDX-License-Identifier: Apache-2.0
import hashlib
import random

import pytest

from pqgates.hdl import Top
from pqgates.sim import Simulation


def digest_of(sim, data):
    """The digest, and the cycles from the first word to it."""
    words = [data[at : at + 8] for at in range(0, max(len(data), 1), 8)]
    sim.reset()
    sim["in"].send(
        data=[int.from_bytes(word, "little") for word in words],
        bytes=list(map(len, words)),
        last=[word == len(words) for word in range(1, len(words) + 1)],
    )
    cycles = sim.wait("digest_valid_o", 1000 + 100 * len(words))
    return sim.peek("digest_o").to_bytes(32, "little"), cycles


@pytest.mark.parametrize("stalls", [0, 0.5])
def test_every_length_up_to_three_blocks_and_a_long_one(stalls):
    sim = Simulation(Top("pqg_sha256"), stalls=stalls)
    for length in [*range(201), 70_001]:
        data = random.Random(length).randbytes(length)
        assert digest_of(sim, data)[0] == hashlib.sha256(data).digest(), length


@pytest.mark.parametrize(("length", "blocks"), [(0, 1), (55, 1), (56, 2), (119, 2), (640, 11)])
def test_a_block_takes_65_cycles(length, blocks):
    assert digest_of(Simulation(Top("pqg_sha256")), bytes(length))[1] == 65 * blocks + 2


def test_the_digest_holds_and_further_words_wait():
    sim = Simulation(Top("pqg_sha256"))
    digest, _ = digest_of(sim, b"abc")
    sim["in"].send(data=1, bytes=8)
    sim.advance(200)
    assert (sim.peek("digest_valid_o"), sim["in"].queued) == (1, 1)
    assert sim.peek("digest_o").to_bytes(32, "little") == digest
