# SPDX-License-Identifier: Apache-2.0
"""pqg_mask_source and its Trivium, against the cipher stepped one bit at a time."""

import random

import pytest
from conformance.wiping import differences

from pqgates.hdl import Top
from pqgates.sim import Simulation, Status

GENERATORS, WARM_CYCLES = 2, 18


class Trivium:
    def __init__(self):
        self.s = [0] * 286 + [1] * 3  # the specification's s1 to s288

    def word(self, seed=0):
        word, s = 0, self.s
        for step in range(64):
            a, b, c = s[66] ^ s[93], s[162] ^ s[177], s[243] ^ s[288]
            word |= (a ^ b ^ c) << step
            a, b, c = a ^ s[91] & s[92] ^ s[171], b ^ s[175] & s[176] ^ s[264], c ^ s[286] & s[287] ^ s[69]
            s[1:] = [c ^ seed >> step & 1, *s[1:93], a, *s[94:177], b, *s[178:288]]
        return word


def test_the_model_gives_the_stream_of_the_zero_key():
    cipher = Trivium()
    assert [cipher.word() for _ in range(WARM_CYCLES + 1)][-1].to_bytes(8, "little").hex() == "fbe0bf265859051b"


@pytest.fixture
def sim():
    sim = Simulation(Top("pqg_mask_source", {"GENERATORS": GENERATORS}))
    sim.reset()
    sim["seed"].noise(True)
    return sim


def seed(sim, words, draw, bad_at=None):
    sim.pulse("start_i")
    for at, word in enumerate(words):
        sim.advance(draw.randrange(3))
        assert sim.peek("seed_ready_o")
        assert not sim.peek("seeded_o")
        sim["seed"].send(beat=word << 6 | (at == bad_at))
        sim.transfer("seed", 1)
        if at == bad_at:
            break
    assert sim.wait("finish_o", WARM_CYCLES) == (WARM_CYCLES if bad_at is None else 0)
    return Status(sim.peek("result_o"))


def follow(ciphers, words):
    for at, word in enumerate([*words, *[0] * WARM_CYCLES]):
        for number, cipher in enumerate(ciphers):
            cipher.word(word if at // 3 == number else 0)


def test_each_bit_is_the_ciphers_and_is_shown_once(sim):
    draw, ciphers = random.Random(0), [Trivium() for _ in range(GENERATORS)]
    for _ in range(2):  # a second seed adds to the first
        words = [draw.getrandbits(64) for _ in range(3 * GENERATORS)]
        assert seed(sim, words, draw) is Status.DONE
        follow(ciphers, words)
        for run in [*(draw.random() < 0.7 for _ in range(40)), False]:
            sim.poke("run_i", run)
            sim.advance(1)
            assert sim.peek("fresh_o") == (sum(one.word() << 64 * at for at, one in enumerate(ciphers)) if run else 0)


def test_generators_with_the_same_words_differ(sim):
    assert seed(sim, [1, 2, 3] * GENERATORS, random.Random(0)) is Status.DONE
    sim.pulse("run_i")
    assert 16 < (sim.peek("fresh_o") % 2**64 ^ sim.peek("fresh_o") >> 64).bit_count() < 48


@pytest.mark.parametrize(
    ("words", "bad_at", "status"),
    [
        ([0, 0, 0, 4, 5, 6], None, Status.BAD_KEY),
        ([1, 2, 3, 0, 0, 0], None, Status.BAD_KEY),
        ([0, 0, 0, 4, 5, 6], 5, Status.BAD_LENGTH),
        ([1, 2, 3, 4, 5, 6], 0, Status.BAD_LENGTH),
        ([1, 0, 0, 0, 0, 6], None, Status.DONE),
        ([0, 2, 0, 0, 5, 0], None, Status.DONE),
    ],
)
def test_a_seeding_that_fails_leaves_no_masks(sim, words, bad_at, status):
    draw = random.Random(0)
    assert seed(sim, [7] * 6, draw) is Status.DONE
    assert seed(sim, words, draw, bad_at) is status
    sim.pulse("run_i")
    assert bool(sim.peek("seeded_o")) == bool(sim.peek("fresh_o")) == (status is Status.DONE)
    assert seed(sim, [7] * 6, draw) is Status.DONE


def test_a_cycle_of_clear_wipes_the_seed(sim):
    draw, states = random.Random(0), []
    for _ in range(2):
        seed(sim, [draw.getrandbits(64) for _ in range(6)], draw)
        sim.poke("run_i", 1)
        sim.advance(draw.randrange(9))
        sim.pulse("clear_i")
        sim.poke("seed_beat_i", 0)
        states.append(sim.state())
    assert differences(*states) == []
    assert not sim.peek("seeded_o")
