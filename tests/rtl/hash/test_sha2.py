# SPDX-License-Identifier: Apache-2.0
import hashlib
import random

import pytest

from pqgates.hdl import Top
from pqgates.sim import Simulation

STREAMS = {32: Top("pqg_sha256"), 64: Top("pqg_sha2_stream", {"WIDTH": 64})}
HASHES = {32: hashlib.sha256, 64: hashlib.sha512}
BLOCK_CYCLES = {32: 65, 64: 81}
INITIAL_SHA256 = 0x6A09E667_BB67AE85_3C6EF372_A54FF53A_510E527F_9B05688C_1F83D9AB_5BE0CD19


def send(sim, data):
    words = [data[at : at + 8] for at in range(0, max(len(data), 1), 8)]
    sim["in"].send(
        data=[int.from_bytes(word, "little") for word in words],
        bytes=list(map(len, words)),
        last=[word == len(words) for word in range(1, len(words) + 1)],
    )


def digest_of(sim, data, width):
    """The digest, and the cycles from the first word to it."""
    sim.reset()
    send(sim, data)
    cycles = sim.wait("digest_valid_o", 1000 + 20 * len(data))
    return sim.peek("digest_o").to_bytes(width, "little"), cycles


@pytest.mark.parametrize("stalls", [0, 0.5])
@pytest.mark.parametrize("width", STREAMS)
def test_every_length_up_to_three_blocks_and_a_long_one(width, stalls):
    sim = Simulation(STREAMS[width], stalls=stalls)
    for length in [*range(6 * width + 9), 70_001]:
        data = random.Random(length).randbytes(length)
        assert digest_of(sim, data, width)[0] == HASHES[width](data).digest(), length


@pytest.mark.parametrize(
    ("width", "length", "blocks"),
    [(32, 0, 1), (32, 55, 1), (32, 56, 2), (32, 119, 2), (32, 640, 11), (64, 111, 1), (64, 112, 2), (64, 640, 6)],
)
def test_a_block_takes_a_cycle_more_than_its_rounds(width, length, blocks):
    assert digest_of(Simulation(STREAMS[width]), bytes(length), width)[1] == BLOCK_CYCLES[width] * blocks + 2


@pytest.mark.parametrize("width", STREAMS)
def test_the_digest_holds_and_further_words_wait(width):
    sim = Simulation(STREAMS[width])
    digest, _ = digest_of(sim, b"abc", width)
    sim["in"].send(data=1, bytes=8)
    sim.advance(200)
    assert (sim.peek("digest_valid_o"), sim["in"].queued) == (1, 1)
    assert sim.peek("digest_o").to_bytes(width, "little") == digest


def send_words(sim, data, start=False):
    sim["in"].send(data=[int.from_bytes(data[at : at + 4]) for at in range(0, len(data), 4)], start=int(start))
    sim.transfer("in", 2000)


def compressor(state, **options):
    sim = Simulation(Top("pqg_sha2_compress"), **options)
    sim.reset()
    sim.poke("state_i", state)
    return sim


def padding(length):
    return b"\x80" + bytes((55 - length) % 64) + (8 * length).to_bytes(8)


def test_a_chain_whose_blocks_hold_the_last_result_has_no_gap():
    sim, prefix, node = compressor(INITIAL_SHA256), b"8 bytes.", bytes(32)
    first = sim.cycle
    for step in range(5):
        send_words(sim, prefix, start=True)
        assert sim.cycle - first == 65 * step + 2
        assert sim.peek("digest_o").to_bytes(32) == node
        send_words(sim, node + padding(40))
        assert not sim.peek("digest_valid_o")
        node = hashlib.sha256(prefix + node).digest()


@pytest.mark.parametrize("stalls", [0, 0.6])
def test_a_saved_state_can_be_resumed_again_and_again(stalls):
    sim, prefix = compressor(INITIAL_SHA256, stalls=stalls), bytes(range(64))
    send_words(sim, prefix, start=True)
    sim.wait("digest_valid_o", 100)
    sim.poke("state_i", sim.peek("digest_o"))
    for length in (0, 100, 20, 200):
        rest = random.Random(length).randbytes(length)
        blocks = rest + padding(64 + length)
        send_words(sim, blocks[:64], start=True)
        if blocks[64:]:
            send_words(sim, blocks[64:])
        sim.wait("digest_valid_o", 100)
        assert sim.peek("digest_o") == sim.peek("chained_o") == int(hashlib.sha256(prefix + rest).hexdigest(), 16)


def test_a_clear_leaves_nothing_of_a_block():
    states = []
    for seed, cycles in enumerate([7, 40, 70]):
        sim = compressor(seed + 1)
        send_words(sim, random.Random(seed).randbytes(64), start=True)
        sim.advance(cycles)
        sim.pulse("clear_i")
        states.append({name: value for name, value in sim.state().items() if name.endswith(("_q", "_o"))})
    assert states[0] and states[0] == states[1] == states[2]


def test_the_padder_counts_a_block_that_a_midstate_holds():
    sim = Simulation(Top("pqg_sha2_padder", {"WIDTH": 64}))
    sim.poke("prefixed_i", 1)
    sim.reset()
    send(sim, b"abc")
    for index in range(16):
        sim.poke("index_i", index)
        sim.advance(1)
    assert sim["out"].receive()["data"] == [int.from_bytes(b"abc\x80") << 32, *[0] * 14, 8 * (128 + 3)]
    assert sim.peek("closed_o")
