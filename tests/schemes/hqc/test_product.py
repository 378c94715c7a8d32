# SPDX-License-Identifier: Apache-2.0
"""The product as a unit: right, and equally fast, at every kind of shift and wrap."""

import random

import pytest
from schemes.hqc.hqc_cases import LIMIT, full, received, wiped, words

from pqgates.schemes.hqc.model import HqcModel
from pqgates.schemes.hqc.parameters import SALT_BYTES, SETS

# As in pqg_hqc_plan_pkg.
SLOT_H, SLOT_S, SLOT_U, SLOT_V = range(4)
JOB_KEY, JOB_DECRYPT, JOB_U, JOB_V = range(4)
Y, R2, X_OR_R1, E = range(4)


def position_patterns(hqc, weight, draw):
    """Shifts by nothing, by whole words and blocks, by every bit of a ring of banks, and with the wrap anywhere."""
    yield [0] * weight
    yield [hqc.n - 1] * weight
    yield [64 * i for i in range(weight)]
    yield [hqc.n - 1 - 64 * i for i in range(weight)]
    yield [(512 * (i // 3) + i % 3 - 1) % hqc.n for i in range(weight)]
    yield [(hqc.code_bits - weight // 2 + i) % hqc.n for i in range(weight)]
    for start in range(0, 576, weight):
        yield list(range(start, start + weight))
    for _ in range(4):
        yield draw.sample(range(hqc.n), weight)


def store(unit, slot, data):
    unit["dense"].send(data=words(data), slot=slot)
    unit.transfer("dense", LIMIT)


def put(unit, name, positions):
    unit.poke("put_list_i", name)
    for index, position in enumerate(positions):
        unit.poke("put_index_i", index)
        unit.poke("put_position_i", position)
        unit.pulse("put_i")


def run(unit, job, dense_term, count):
    """The result, and when its words came."""
    unit.poke("job_i", job)
    unit.poke("adds_dense_i", dense_term)
    unit.pulse("start_i")
    start, before = unit.cycle, unit["out"].cycle_sum
    result = int.from_bytes(received(unit, count), "little")
    return result, unit["out"].cycle_sum - before - count * start


@pytest.mark.parametrize(
    ("level", "lanes"), [(1, 512), full(1, 64), full(1, 1024), full(3, 128), full(3, 1024), full(5, 256), full(5, 512)]
)
@pytest.mark.parametrize("stalls", [0, 0.9])
def test_every_job(level, lanes, stalls):
    hqc, model, draw = SETS[level], HqcModel(SETS[level]), random.Random(level)
    unit = wiped("pqg_hqc_product", stalls=stalls, LEVEL=level, LANES=lanes)

    # The padding is stored too, and must not reach a result.
    h, s, u = (draw.randbytes(hqc.vector_bytes) for _ in range(3))
    v = draw.randbytes(hqc.code_bits // 8)
    for slot, data in enumerate([h, s, u, u[len(u) // 8 * 8 :] + v + bytes(SALT_BYTES)]):
        store(unit, slot, data)
    h, s, u, v = (int.from_bytes(data, "little") % (1 << hqc.n) for data in (h, s, u, v))

    jobs = [  # with the dense factor and term, the lists, and the sizes
        (JOB_KEY, h, 0, Y, X_OR_R1, hqc.key_weight, hqc.n),
        (JOB_DECRYPT, u, v, Y, None, hqc.key_weight, hqc.code_bits),
        (JOB_U, h, 0, R2, X_OR_R1, hqc.noise_weight, hqc.n),
        (JOB_U, h, u, R2, X_OR_R1, hqc.noise_weight, hqc.n),
        (JOB_V, s, 0, R2, E, hqc.noise_weight, hqc.code_bits),
        (JOB_V, s, v, R2, E, hqc.noise_weight, hqc.code_bits),
    ]
    for job, factor, dense_term, factor_list, term_list, weight, bits in jobs:
        patterns, timings = list(position_patterns(hqc, weight, draw)), set()
        for positions, terms in list(zip(patterns, patterns[1:] + patterns[:1], strict=True))[-2 if stalls else 0 :]:
            put(unit, factor_list, positions)
            expected = model.multiply(factor, positions) ^ dense_term
            if term_list is not None:
                put(unit, term_list, terms)
                expected ^= model.multiply(1, terms)
            result, timing = run(unit, job, dense_term != 0, -(-bits // 64))
            assert (result ^ expected % (1 << bits)).bit_count() == 0, (job, positions[:3])
            timings.add(timing)
        assert stalls or len(timings) == 1
