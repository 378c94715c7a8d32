# SPDX-License-Identifier: Apache-2.0
"""The samplers as a unit, on streams of draws that no seed could be found for."""

import functools
import random

import pytest
from schemes.hqc.hqc_cases import LEVELS, wiped, words

from pqgates.formats.randomness import FixedRandom
from pqgates.schemes.hqc.model import HqcModel
from pqgates.schemes.hqc.parameters import SETS

Y, R2, X_OR_R1, E = range(4)  # pqg_hqc_plan_pkg::list_t


@functools.cache
def sampler(level):
    return wiped("pqg_hqc_sampler", LEVEL=level)


def sampled(level, for_key, stream):
    """The lists by their numbers, and the cycle in which each position was put."""
    unit = sampler(level)
    unit.poke("for_key_i", for_key)
    unit.pulse("start_i")
    unit["in"].send(data=words(stream))
    lists, cycles = {}, []
    for cycle in range(len(stream) + 2000):
        if unit.peek("put_o"):
            lists.setdefault(unit.peek("put_list_o"), {})[unit.peek("put_index_o")] = unit.peek("put_position_o")
            cycles.append(cycle)
        if unit.peek("done_o"):
            break
        unit.advance(1)
    unit.advance(len(stream))
    assert unit.peek("done_o")
    assert not unit["in"].queued
    return {name: [puts[index] for index in range(len(puts))] for name, puts in lists.items()}, tuple(cycles)


def noise_patterns(hqc, draw):
    """Positions before replacement. Position i is at least i."""
    indices, last = range(hqc.noise_weight), hqc.noise_weight - 1
    yield [i + 100 * i for i in indices]  # no collision
    yield list(indices)
    yield [hqc.n - 1] * len(indices)
    yield [min(i + 1, last) for i in indices]  # each replacement causes the next
    yield [min(i + 2, last) for i in indices]
    yield [hqc.n - 1 - i % 2 for i in indices]
    yield [1000 + i // 2 for i in indices]
    yield [min(500 + (i % 4 << 14), hqc.n - 1) for i in indices]  # one address in each piece of the RAM
    yield [i + 256 for i in indices]  # the low bits of an index, but no index
    for reach in (3, 20, 200, 200, hqc.n, hqc.n):
        yield [draw.randrange(i, min(i + reach, hqc.n)) for i in indices]


def noise_draws(hqc, positions, draw):
    """For each position, the least or the greatest draw that gives it."""
    ends = (
        (-(-(p - i << 32) // (hqc.n - i)), -(-(p - i + 1 << 32) // (hqc.n - i)) - 1) for i, p in enumerate(positions)
    )
    return b"".join(draw.choice(pair).to_bytes(4, "little") for pair in ends)


@pytest.mark.parametrize("level", LEVELS)
def test_noise_takes_the_same_time_with_and_without_collisions(level):
    hqc, model, draw = SETS[level], HqcModel(SETS[level]), random.Random(level)
    patterns = [noise_draws(hqc, positions, draw) for positions in noise_patterns(hqc, draw)]
    timings = set()
    for first in range(len(patterns)):
        stream = b"".join(patterns[(first + 4 * k) % len(patterns)] for k in range(3))
        reference = FixedRandom(stream)
        lists, cycles = sampled(level, False, stream)
        assert lists == {name: model.bounded(reference) for name in (R2, E, X_OR_R1)}
        timings.add(cycles)
    assert len(timings) == 1


def key_stream(hqc, draw, changes):
    """Draws that give different positions, with `changes[i](draws so far)` in place of draw i."""
    draws = []
    for i, position in enumerate(draw.sample(range(1, hqc.n - 1), 4 * hqc.key_weight)):
        draws.append(changes[i](draws) if i in changes else position + hqc.n * draw.randrange(2**24 // hqc.n))
    return b"".join(value.to_bytes(3, "little") for value in draws)


def check_key(level, stream):
    model, reference = HqcModel(SETS[level]), FixedRandom(stream)
    lists, cycles = sampled(level, True, stream)
    assert lists == {name: model.exact(reference)[::-1] for name in (Y, X_OR_R1)}
    return cycles


@pytest.mark.parametrize("level", LEVELS)
def test_a_key_drops_draws_that_are_out_of_range_or_repeated(level):
    hqc, draw = SETS[level], random.Random(level)
    limit, w = 2**24 // hqc.n * hqc.n, hqc.key_weight
    kinds = [lambda _, value=value: value for value in (0, hqc.n - 1, hqc.n, limit - 1, limit, 2**24 - 1)]
    kinds += [lambda draws, back=back: draws[-back] % hqc.n for back in (1, 2, 3)]
    for kind in kinds:
        for places in ([3, 2 * w - 1], [w - 1], [w, w + 1], range(w - 6, w + 6)):
            check_key(level, key_stream(hqc, draw, dict.fromkeys(places, kind)))
    for _ in range(10):
        check_key(level, key_stream(hqc, draw, {i: draw.choice(kinds) for i in draw.sample(range(3, 3 * w), w)}))


@pytest.mark.parametrize("level", LEVELS)
def test_a_key_s_time_depends_only_on_which_draws_were_dropped(level):
    hqc, draw = SETS[level], random.Random(level)
    drops = [lambda _: 2**24 - 1, lambda draws: draws[-1], lambda draws: draws[0]]
    assert len({check_key(level, key_stream(hqc, draw, {})) for _ in range(5)}) == 1
    assert len({check_key(level, key_stream(hqc, draw, {9: drop})) for drop in drops}) == 1
