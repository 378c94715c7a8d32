# SPDX-License-Identifier: Apache-2.0
"""The arithmetic and the sampler, on every input where that is possible."""

import itertools
from pathlib import Path

import numpy as np
import pytest

from pqgates.hdl import Top
from pqgates.schemes.mlkem import ring
from pqgates.schemes.mlkem.parameters import N, Q
from pqgates.sim import Simulation

SCALE = -4096
SAMPLER_LATENCY = 4
COUNT_LATENCY = 2
WIDTHS = (1, 4, 5, 10, 11)
EVERY_RESIDUE = np.arange(Q)


def bench(module):
    simulation = Simulation(Top(module, {}, (Path(__file__).with_name(f"{module}.sv"),)))
    simulation.reset()
    return simulation


def drive(latency, **columns):
    """The units' outputs `latency` cycles after each beat."""
    with bench("pqg_mlkem_units_bench") as simulation:
        simulation["in"].send(**{name: np.pad(column, (0, latency)) for name, column in columns.items()})
        simulation.transfer("in", 1 << 20)
        return {name: column[latency:] for name, column in simulation["out"].receive().items()}


def test_the_reducer_on_every_value():
    with bench("pqg_mlkem_reduce_bench") as simulation:
        simulation.wait("done_o", 1 << 27)
        assert simulation.peek("right_o") == 1 << 25


@pytest.mark.parametrize("bits", WIDTHS)
def test_compression_of_every_residue(bits):
    fields = np.array(drive(0, bits=np.full(Q, bits), x=SCALE * EVERY_RESIDUE % Q)["compressed"]) >> (12 - bits)
    assert fields.tolist() == ring.compress(EVERY_RESIDUE, bits).tolist()


@pytest.mark.parametrize("bits", WIDTHS)
def test_expansion_of_every_field(bits):
    fields = np.arange(1 << bits)
    assert drive(1, field=fields << (12 - bits))["expanded"] == (SCALE * ring.expand(fields, bits) % Q).tolist()


def test_the_twist_of_every_residue_in_every_pair():
    values, pairs = np.tile(EVERY_RESIDUE, N // 2), np.arange(N // 2).repeat(Q)
    evens = (values * 7 + pairs) % Q
    out = drive(11, x=values, y=evens, pair=pairs)
    twisted, first, second = ((values * ring.PAIR_ROOTS[at] - evens) % Q for at in (pairs, pairs & ~1, pairs | 1))
    assert out["twisted"] == twisted.tolist()
    assert out["both_twisted"] == (second << 12 | first).tolist()


def test_both_forms_of_the_butterfly_in_any_order_of_directions():
    draw = np.random.default_rng(0)
    corners = np.array(list(itertools.product([0, 1, Q // 2, Q // 2 + 1, Q - 2, Q - 1], repeat=5)) * 6)
    x, y, w, a, b = np.concatenate([corners, draw.integers(Q, size=(30_000, 5))]).T
    inverse = draw.integers(2, size=len(x))
    adds = inverse & draw.integers(2, size=len(x))
    early = {name: np.pad(column, (0, 6)) for name, column in {"x": x, "y": y, "w": w, "inverse": inverse}.items()}
    late = {name: np.pad(column, (6, 0)) for name, column in {"a": a, "b": b, "adds": adds}.items()}
    out = drive(8, **early, **late, common=np.pad(Q * Q * inverse, (2, 4)))

    top = np.where(inverse, adds * a + (x + y) * pow(2, -1, Q), x + w * y) % Q
    bottom = np.where(inverse, adds * b + w * (x - y), x - w * y) % Q
    assert out["top"][:-6] == (top << 12 | top).tolist()
    assert out["bottom"][:-6] == (bottom << 12 | bottom).tolist()


def test_both_forms_of_the_butterfly_make_and_add_a_common_term():
    corners = np.array(list(itertools.product([0, 1, Q - 1], repeat=4)))
    x, y, w, other = np.concatenate([corners, np.random.default_rng(1).integers(Q, size=(5_000, 4))]).T
    term = w * (x + y)
    assert drive(3, x=x, y=y, w=w, sums=np.ones_like(x))["product"] == (term << 25 | term).tolist()

    early = {name: np.pad(column, (0, 2)) for name, column in {"x": x, "y": y, "w": other}.items()}
    top = (x + other * y + term) % Q
    assert drive(8, **early, common=np.pad(term, (2, 0)))["top"][:-2] == (top << 12 | top).tolist()


def check_sampler(lanes, polynomials):
    """Each polynomial is a list of pieces, with None for a cycle without one, and must be exactly long enough."""
    half, which = lanes // 2, lanes.bit_length() - 2
    # Pieces still arrive until the parser learns that the sampler is full, and then none until the sieve is empty.
    overrun = [[0] * half] * COUNT_LATENCY + [None] * (SAMPLER_LATENCY - COUNT_LATENCY)
    pieces = [piece for each in polynomials for piece in (*each, *overrun)]
    packed = [sum(int(value) << 12 * i for i, value in enumerate(piece or ())) for piece in pieces]
    columns = {"candidates": np.array(packed), "samples": np.array([bool(piece) << which for piece in pieces])}
    out, fulls = drive(SAMPLER_LATENCY, **columns), drive(COUNT_LATENCY, **columns)["full"]

    got, ends = [], []
    for kept, keeps, full in zip(out["kept"], out["keeps"], fulls, strict=True):
        if keeps >> which & 1:
            got += [kept >> (48 * which + 12 * i) & 0xFFF for i in range(half)]
        if full >> which & 1:
            ends.append(len(got))
    wanted = [[value for piece in each for value in piece or () if value < Q][:N] for each in polynomials]
    assert got == list(itertools.chain(*wanted))
    assert ends == list(range(N, len(got) + 1, N))


def until_full(pieces):
    taken, kept = [], 0
    while kept < N:
        taken.append(next(pieces))
        kept += sum(value < Q for value in taken[-1] or ())
    return taken


@pytest.mark.parametrize("lanes", [2, 4, 8])
def test_the_sampler_on_every_pattern_at_every_place_in_a_polynomial(lanes):
    half, draw = lanes // 2, np.random.default_rng(lanes)
    patterns = list(itertools.product([False, True], repeat=half))

    def piece(pattern):
        return [int(draw.integers(Q) if keep else draw.integers(Q, 4096)) for keep in pattern]

    def pieces(before, pattern):
        yield from (piece([True] * half) for _ in range(before // half))
        yield piece([i < before % half for i in range(half)])
        yield piece(pattern)
        while True:
            yield piece(patterns[draw.integers(len(patterns))]) if draw.integers(8) else None

    places = [*range(2 * lanes), *range(N - 2 * lanes, N)]  # it counts the rows between them alike
    check_sampler(lanes, [until_full(pieces(*case)) for case in itertools.product(places, patterns)])


@pytest.mark.parametrize("lanes", [2, 4, 8])
def test_the_sampler_on_every_candidate_in_every_position(lanes):
    pieces = ([(step + 1031 * i) % 4096 for i in range(lanes // 2)] for step in itertools.count())
    polynomials = [until_full(pieces) for _ in range(7 * lanes)]
    assert sum(map(len, polynomials)) >= 4096
    check_sampler(lanes, polynomials)
