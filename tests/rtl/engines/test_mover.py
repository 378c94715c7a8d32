# SPDX-License-Identifier: Apache-2.0
import random
from pathlib import Path

import pytest

from pqgates.hdl import Top
from pqgates.sim import Simulation

A, B, C = X, Y, Z = 1, 2, 4
ENDLESS = 0


@pytest.fixture(params=[0, 1], ids=["direct", "spare"])
def top(request):
    return Top("pqg_mover_bench", {"SPARE": request.param}, (Path(__file__).with_name("pqg_mover_bench.sv"),))


def started(top, stalls=0):
    sim = Simulation(top, stalls=stalls)
    sim.reset()
    return sim


def send_move(sim, draw, sources, sinks, words, tag=0):
    """Queue a move with random words at its sources, and return the words that the bus is to carry."""
    sim["move"].send(sources=sources, sinks=sinks, words=words, tag=tag)
    carried = [0] * (words or draw.randint(1, 40))
    for name, bit in zip("abc", (A, B, C), strict=True):
        if sources & bit:
            data = [draw.getrandbits(64) for _ in carried]
            lasts = [draw.getrandbits(1) for _ in data] if words else [0] * (len(data) - 1) + [1]
            sim[name].send(data=data, **({"last": lasts} if bit == C else {}))
            carried = [one ^ other for one, other in zip(carried, data, strict=True)]
    return carried


@pytest.mark.parametrize("stalls", [0, 0.3, 0.8])
def test_each_sink_gets_the_words_of_its_moves_once_and_in_order(top, stalls):
    sim, draw = started(top, stalls), random.Random(1)
    wanted, tags, lasts = {X: [], Y: [], Z: []}, [], []
    for tag in range(256):
        sources, sinks = draw.choice([0, A, B, A | B, C]), draw.randrange(8)
        carried = send_move(sim, draw, sources, sinks, draw.randint(ENDLESS if sources == C else 1, 16), tag)
        for sink, words in wanted.items():
            words += carried * bool(sinks & sink)
        if sinks & X:
            tags += [tag] * len(carried)
            lasts += [0] * (len(carried) - 1) + [1]
    sim.advance(60_000)
    assert sim["x"].receive() == {"data": wanted[X], "tag": tags, "last": lasts}
    assert (sim["y"].receive()["data"], sim["z"].receive()["data"]) == (wanted[Y], wanted[Z])
    assert sim.peek("x_data_o") == 0


@pytest.mark.parametrize(("sink", "name", "cycles_a_word"), [(X, "x", 1), (Z, "z", 2)])
def test_moves_follow_each_other_without_a_gap(top, sink, name, cycles_a_word):
    sim, draw = started(top), random.Random(2)
    words = sum(len(send_move(sim, draw, A, sink, length)) for length in (1, 1, 2, 16, 1, 3))
    assert sim.transfer(name, 1000, words) == 3 + cycles_a_word * (words - 1)


def test_dropping_a_move_starts_the_next_on_an_empty_bus(top):
    sim, draw = started(top), random.Random(3)
    sim["move"].send(sources=A, sinks=X, words=5, tag=0)
    sim["a"].send(data=[1, 2])
    sim.advance(10)
    sim.pulse("drop_i")
    carried = send_move(sim, draw, B, X, 3)
    sim.advance(10)
    assert sim["x"].receive()["data"] == [1, 2, *carried]
