# SPDX-License-Identifier: Apache-2.0
import random

import pytest

from pqgates.errors import SimulationError
from pqgates.hdl import Top
from pqgates.sim import Simulation


def started(module, stalls=0, **parameters):
    sim = Simulation(Top(module, parameters), stalls=stalls)
    sim.reset()
    return sim


def joined(values, widths):
    total = position = 0
    for value, width in zip(values, widths, strict=True):
        total |= (value & ((1 << width) - 1)) << position
        position += width
    return total


@pytest.mark.parametrize("stalls", [0, 0.5])
@pytest.mark.parametrize("module", ["pqg_fifo", "pqg_skid"])
def test_words_pass_in_order(module, stalls):
    sim = started(module, stalls, WIDTH=70)
    words = [random.Random(i).getrandbits(70) for i in range(500)]
    sim["in"].send(data=words)
    cycles = sim.transfer("out", 10_000, len(words))
    assert sim["out"].receive()["data"] == words
    assert stalls or cycles == len(words) + 1


@pytest.mark.parametrize("stalls", [0, 0.5])
@pytest.mark.parametrize(("grain", "piece", "word"), [(1, 10, 64), (8, 8, 8), (7, 9, 4)])
def test_packer_joins_pieces_of_any_length(grain, piece, word, stalls):
    sim = started("pqg_packer", stalls, GRAIN=grain, IN=piece, OUT=word)
    draw = random.Random(1)
    for length in range(1, 60):
        counts = [draw.randint(0, piece) for _ in range(length)]
        pieces = [draw.getrandbits(grain * count) for count in counts]
        sim["in"].send(data=pieces, count=counts, last=[0] * (length - 1) + [1])
        sim.advance(30 * length + 50)
        out = sim["out"].receive()
        assert out["last"] == [0] * (len(out["last"]) - 1) + [1]
        assert sum(out["count"]) == sum(counts)
        assert joined(out["data"], [grain * word] * len(out["data"])) == joined(pieces, [grain * c for c in counts])


@pytest.mark.parametrize("stalls", [0, 0.5])
@pytest.mark.parametrize(("grain", "word", "piece"), [(1, 64, 14), (8, 8, 20)])
def test_unpacker_cuts_pieces_of_any_length(grain, word, piece, stalls):
    sim = started("pqg_unpacker", stalls, GRAIN=grain, IN=word, OUT=piece)
    draw = random.Random(2)
    words = [draw.getrandbits(grain * word) for _ in range(800)]
    sim["in"].send(data=words)
    rest = joined(words, [grain * word] * len(words))
    for _ in range(300):
        take = draw.randint(1, piece)
        sim["out"].flush()  # the next piece depends on take_i
        sim.poke("take_i", take)
        while not sim["out"].queued:
            sim["out"].flush()
            sim.advance(1)
        assert (sim["out"].receive()["data"][0] ^ rest) % (1 << grain * take) == 0
        rest >>= grain * take


@pytest.mark.parametrize(
    ("inputs", "complaint"),
    [
        ({"we_i": 1, "waddr_i": 12}, "write_in_range"),
        ({"re_i": 1, "raddr_i": 12}, "read out of range"),
        ({"we_i": 1, "waddr_i": 3, "re_i": 1, "raddr_i": 3}, "collides"),
    ],
)
def test_ram_refuses_misuse(inputs, complaint):
    sim = started("pqg_ram", DEPTH=12)
    sim.pulse("we_i")
    for name, value in inputs.items():
        sim.poke(name, value)
    with pytest.raises(SimulationError, match=complaint):
        sim.advance(1)


@pytest.mark.parametrize("latency", [0, 1])
def test_ram_checks_writes_from_its_first_clear_or_always_if_it_needs_none(latency):
    sim = Simulation(Top("pqg_ram", {"DEPTH": 12, "LATENCY": latency}))
    sim.poke("waddr_i", 12)
    if latency:
        sim.pulse("we_i")
        sim.pulse("clear_i")
    with pytest.raises(SimulationError, match="write_in_range"):
        sim.pulse("we_i")
