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


RUN_TIME = {
    (21, SHAKE): lambda data: hashlib.shake_128(data).digest(400),
    (17, SHAKE): lambda data: hashlib.shake_256(data).digest(400),
    (17, SHA3): lambda data: hashlib.sha3_256(data).digest(),
    (9, SHA3): lambda data: hashlib.sha3_512(data).digest(),
}
BUFFERS = [{"IN_BUFFER": 1, "OUT_BUFFER": 1}, {"OUT_BUFFER": 1}, pytest.param({}, marks=pytest.mark.full)]


def begin(sim, rate, suffix):
    sim.pulse("restart_i")
    sim.poke("rate_i", rate)
    sim.poke("suffix_i", suffix)


@pytest.mark.parametrize("stalls", [0, 0.4])
@pytest.mark.parametrize("buffers", BUFFERS, ids=str)
def test_one_sponge_serves_every_function_in_turn(buffers, stalls):
    sim = Simulation(Top("pqg_multi_sponge", buffers), stalls=stalls)
    sim.reset()
    for length in range(16 * 21 + 9):
        for (rate, suffix), reference in RUN_TIME.items():
            data = random.Random(length).randbytes(length)
            if stalls:
                sim.reset()  # the harness lets nothing else withdraw a stalled word
            begin(sim, rate, suffix)
            sim.pulse("flush_i")
            sim["out"].receive()
            absorb(sim, data)
            assert squeeze(sim, len(reference(data))) == reference(data), (rate, suffix, length)


def test_buffered_output_takes_24_cycles_a_block():
    sim = Simulation(Top("pqg_multi_sponge", BUFFERS[0]))
    sim.reset()
    begin(sim, 21, SHAKE)
    absorb(sim, b"seed")
    squeeze(sim, 168)
    assert sim.transfer("out", 1000, 21 * 10) == 240


def test_the_output_buffer_outlives_a_restart():
    sim = Simulation(Top("pqg_multi_sponge", BUFFERS[0]))
    sim.reset()
    begin(sim, 21, SHAKE)
    absorb(sim, b"first")
    sim.wait("handed_o", 100)
    begin(sim, 9, SHA3)
    absorb(sim, b"second")
    sim.transfer("out", 1000, 21 + 8)
    words = b"".join(word.to_bytes(8, "little") for word in sim["out"].receive()["data"])
    assert words == hashlib.shake_128(b"first").digest(168) + hashlib.sha3_512(b"second").digest()
