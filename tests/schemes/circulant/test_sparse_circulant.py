# SPDX-License-Identifier: Apache-2.0
import numpy as np
import pytest

from pqgates.hdl import Top
from pqgates.sim import Simulation


def planes(elements, width):
    return sum(
        (int(value) >> b & 1) << (b * len(elements) + k) for k, value in enumerate(elements) for b in range(width)
    )


def drive(sim, **ports):
    for name, value in ports.items():
        sim.poke(f"{name}_i", int(value))
    sim.advance(1)


@pytest.mark.parametrize(
    ("p", "lanes", "slots", "width", "sum_width"),
    [(17, 8, 1, 1, 1), (79, 16, 3, 3, 5), pytest.param(131, 32, 5, 2, 4, marks=pytest.mark.full)],
)
def test_every_position_word_and_direction(p, lanes, slots, width, sum_width):
    parameters = {"P": p, "LANES": lanes, "SLOTS": slots, "WIDTH": width, "SUM_W": sum_width}
    sim = Simulation(Top("pqg_sparse_circulant", parameters))
    sim.reset()
    random = np.random.default_rng(p)
    words, lane = -(-p // lanes) + 1, np.arange(lanes)
    vectors = random.integers(0, 1 << width, (2, slots, p))
    for integer, slot, word in np.ndindex(2, slots, words):
        data = planes(vectors[integer, slot, (word * lanes + lane) % p], width)
        drive(sim, write=1, write_integer=integer, write_slot=slot, write_word=word, write_data=data)
    drive(sim, write=0)
    vectors[0] &= 1

    expected, seen, total = [], [], 0
    latency = 8 + (lanes.bit_length() - 2) // 2

    def step(**ports):
        drive(sim, **ports)
        if sim.peek("sum_o"):
            seen.append((sim.cycle, sim.peek("sum_data_o")))

    for position, word, transposed in random.permutation(list(np.ndindex(p, words, 2))):
        integer, slot, last = random.integers(2), random.integers(slots), random.random() < 0.3
        total += vectors[integer, slot, (word * lanes + lane + (position if transposed else -position)) % p]
        if last:
            expected.append((sim.cycle + latency, planes(total, sum_width)))
            total = 0
        tap = {"position": position, "word": word, "transposed": transposed, "integer": integer, "slot": slot}
        step(tap=1, tap_last=last, **{f"tap_{name}": value for name, value in tap.items()})
        while random.random() < 0.2:
            step(tap=0, tap_last=1)
    for _ in range(latency):
        step(tap=0)
    assert seen == expected
