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


def test_a_buffered_block_takes_25_cycles():
    sim = Simulation(Top("pqg_sponge", FUNCTIONS["sha3-256"][0]))
    sim.reset()
    absorb(sim, bytes(136 * 3), last=False)
    assert absorb(sim, bytes(136 * 10), last=False) == 250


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
