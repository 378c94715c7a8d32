# SPDX-License-Identifier: Apache-2.0
import hashlib
import random

import pytest

from pqgates.hdl import Top
from pqgates.sim import Simulation

SHAKE, SHA3 = 0x1F, 0x06
FUNCTIONS = {
    "shake128": ({"RATE": 21, "SUFFIX": SHAKE}, lambda data: hashlib.shake_128(data).digest(400)),
    "shake256": ({"RATE": 17, "SUFFIX": SHAKE, "SNAPSHOT": 1}, lambda data: hashlib.shake_256(data).digest(400)),
    "sha3-256": ({"RATE": 17, "SUFFIX": SHA3, "BUFFERED": 1}, lambda data: hashlib.sha3_256(data).digest()),
    "sha3-384": ({"RATE": 13, "SUFFIX": SHA3, "BUFFERED": 1}, lambda data: hashlib.sha3_384(data).digest()),
    "sha3-512": ({"RATE": 9, "SUFFIX": SHA3, "BUFFERED": 1}, lambda data: hashlib.sha3_512(data).digest()),
}


def absorb(sim, data, last=True):
    words = [data[at : at + 8] for at in range(0, len(data), 8)] or [b""]
    sim["in"].send(
        data=[int.from_bytes(word, "little") for word in words],
        bytes=[len(word) for word in words],
        last=[0] * (len(words) - 1) + [int(last)],
    )
    return sim.transfer("in", 100_000)


def squeeze(sim, count):
    sim.transfer("out", 10_000, count // 8)
    return b"".join(word.to_bytes(8, "little") for word in sim["out"].receive()["data"])


@pytest.mark.parametrize("stalls", [0, 0.4])
@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_length_up_to_two_blocks_and_a_word(name, stalls):
    parameters, reference = FUNCTIONS[name]
    sim = Simulation(Top("pqg_sponge", parameters), stalls=stalls)
    for length in range(16 * parameters["RATE"] + 9):
        data = random.Random(length).randbytes(length)
        sim.reset()
        absorb(sim, data)
        assert squeeze(sim, len(reference(data))) == reference(data), length


def test_the_round_for_four_input_luts_is_the_same_function(tmp_path):
    (macro := tmp_path / "lut4.sv").write_text("`define PQG_LUT4\n")
    parameters, reference = FUNCTIONS["shake128"]
    top = Top("pqg_sponge", parameters, (macro,), foreign=True)
    assert top.sources()[0] == macro
    sim, data = Simulation(top), random.Random(0).randbytes(500)
    sim.reset()
    absorb(sim, data)
    assert squeeze(sim, len(reference(data))) == reference(data)


def test_a_buffered_block_takes_24_cycles():
    sim = Simulation(Top("pqg_sponge", FUNCTIONS["sha3-256"][0]))
    sim.reset()
    absorb(sim, bytes(136 * 3), last=False)
    assert absorb(sim, bytes(136 * 10), last=False) == 240


@pytest.mark.parametrize("prefix_words", [1, 16, 17, 20])
def test_a_snapshot_serves_several_endings(prefix_words):
    parameters, reference = FUNCTIONS["shake256"]
    sim = Simulation(Top("pqg_sponge", parameters))
    sim.reset()
    prefix = random.Random(1).randbytes(8 * prefix_words)
    absorb(sim, prefix, last=False)
    sim.wait("in_ready_o", 100)
    sim.pulse("save_i")
    for ending in (b"", b"one", bytes(200)):
        absorb(sim, ending)
        assert squeeze(sim, 400) == reference(prefix + ending)
        sim.pulse("restore_i")
        sim["out"].receive()


def test_a_snapshot_outlasts_a_clear_and_interrupts_a_permutation():
    parameters, reference = FUNCTIONS["shake256"]
    sim = Simulation(Top("pqg_sponge", parameters))
    sim.reset()
    absorb(sim, b"a prefix", last=False)
    sim.pulse("save_i")
    sim.pulse("clear_i")
    for cycles in range(45):
        absorb(sim, b"given up")
        sim.advance(cycles)
        sim.pulse("restore_i")
    sim["out"].receive()
    absorb(sim, b"kept")
    assert squeeze(sim, 400) == reference(b"a prefixkept")


def test_an_unbuffered_block_takes_24_cycles_and_one_for_each_word():
    sim = Simulation(Top("pqg_sponge", FUNCTIONS["shake128"][0]))
    sim.reset()
    absorb(sim, bytes(168), last=False)
    assert absorb(sim, bytes(168 * 10), last=False) == 10 * (24 + 21)


@pytest.mark.parametrize("name", ["shake128", "sha3-256"])
def test_no_word_is_taken_after_the_last(name):
    sim = Simulation(Top("pqg_sponge", FUNCTIONS[name][0]))
    sim.reset()
    absorb(sim, b"all")
    for _ in range(100):
        assert not sim.peek("in_ready_o")
        sim.advance(1)


@pytest.mark.full
def test_both_forms_agree_at_the_lowest_rate():
    sims = [Simulation(Top("pqg_sponge", {"RATE": 2, "BUFFERED": buffered})) for buffered in (0, 1)]
    for length in range(41):
        for sim in sims:
            sim.reset()
            absorb(sim, random.Random(length).randbytes(length))
        assert squeeze(sims[0], 80) == squeeze(sims[1], 80), length


# By rate and suffix.
RUN_TIME = {
    (21, SHAKE): lambda data: hashlib.shake_128(data).digest(400),
    (17, SHAKE): lambda data: hashlib.shake_256(data).digest(400),
    (9, SHA3): lambda data: hashlib.sha3_512(data).digest(),
}


def ring(stalls=0):
    sim = Simulation(Top("pqg_xof_ring", {"RATES": sum(1 << rate for rate, _ in RUN_TIME)}), stalls=stalls)
    sim.reset()
    return sim


def hash_on_ring(sim, rate, suffix, data, count):
    padded = data + bytes([suffix])
    words = [int.from_bytes(padded[at : at + 8], "little") for at in range(0, len(padded), 8)]
    sim["in"].send(data=words, last=[0] * (len(words) - 1) + [1], request=rate << 3)
    return squeeze(sim, count)


@pytest.mark.parametrize("stalls", [0, 0.4])
def test_the_ring_serves_every_rate_in_turn(stalls):
    sim = ring(stalls)
    for length in range(16 * 21 + 9):
        for (rate, suffix), reference in RUN_TIME.items():
            data = random.Random(length).randbytes(length)
            assert hash_on_ring(sim, rate, suffix, data, len(reference(data))) == reference(data), (rate, length)
            if stalls:
                sim.reset()  # the harness lets nothing else withdraw a stalled word
            else:
                sim.pulse("release_i")
            sim["out"].receive()


def test_a_release_leaves_nothing_of_the_hash():
    states = []
    for secret in (bytes(30), b"\xff" * 30):
        sim = ring()
        hash_on_ring(sim, 17, SHAKE, secret, 32)
        sim.pulse("release_i")
        sim.poke("in_data_i", 0)
        sim.wait("in_ready_o", 2)
        states.append(sim.state())
    assert states[0] == states[1]
