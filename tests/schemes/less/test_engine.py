# SPDX-License-Identifier: Apache-2.0
"""The reduction and the normal form, on matrices and monomials that sampling would never produce."""

from pathlib import Path

import numpy as np
import pytest

from pqgates.hdl import Top
from pqgates.schemes.less.code import Code, Monomial
from pqgates.sim import Simulation

# n, the exchanges that padding allows for, rows a cycle, cycles a row
SIZES = [
    (52, 20, 1, 1),
    (52, 20, 2, 1),
    *(pytest.param(size, marks=pytest.mark.full) for size in [(52, 20, 1, 2), (52, 20, 1, 4), (252, 101, 1, 1)]),
]


class Engine:
    def __init__(self, n, exchanges, rows, parts):
        bench = Path(__file__).with_name("pqg_less_engine_bench.sv")
        parameters = {"N": n, "EXCHANGES": exchanges, "ROWS": rows, "PARTS": parts}
        self.sim = Simulation(Top("pqg_less_engine_bench", parameters, (bench,)))
        self.n, self.k, self.exchanges, self.rows, self.parts = n, n // 2, exchanges, rows, parts

    def cycles(self, exchanges):
        """Of a reduction whose exchanges all go in pairs. Its last sweep reads no pivot rows."""
        sweep = (self.k // self.rows + 2) * self.parts + self.rows + 12
        return (-(-exchanges // 2) + 1) * sweep - 2 * self.parts + 2

    def load(self, table):
        self.sim.reset()
        self.sim.poke("clear_i", 1)
        for address in range(8 * self.n):
            self.sim.poke("wipe_addr_i", address)
            self.sim.advance(1)
        self.sim.poke("clear_i", 0)
        self.code = Code(np.arange(self.k), table)
        self.sim["load"].send(entry=table.ravel(), last=([0] * (self.k - 1) + [1]) * self.k)
        self.sim.transfer("load", 10 * self.k**2)

    def run(self, monomial, padded):
        """Check one round against the model, and return the cycles of the reduction and of the rest."""
        sim, columns = self.sim, np.argsort(monomial.places)
        sim["step"].send(place=np.arange(self.n), column=columns, factor=monomial.factors[columns])
        sim.advance(self.n + 10)
        sim["job"].send(padded=int(padded))
        sim.transfer("job", 10)
        cycles = sim.wait("reducing_o", self.k**3, level=0), sim.wait("idle_o", self.k**3)
        out = sim["piece"].receive()
        pieces = zip(out["data"], out["bits"], strict=True)
        entries = [data >> shift & 127 for data, bits in pieces for shift in range(0, bits, 7)]
        assert bytes(entries) == self.code.under(monomial).commitment()
        return cycles

    def monomial(self, draw, new_pivots=None):
        """A random monomial, or one that sends so many non-pivot columns to the first k places."""
        first = draw.permutation(self.n)
        if new_pivots is not None:
            old, new = draw.permutation(self.k), self.k + draw.permutation(self.k)
            left, right = [*old[new_pivots:], *new[:new_pivots]], [*old[:new_pivots], *new[new_pivots:]]
            first = np.concatenate([draw.permutation(left), draw.permutation(right)])
        return Monomial(np.argsort(first), draw.integers(1, 127, self.n))


@pytest.fixture(params=SIZES, ids=str)
def engine(request):
    return Engine(*request.param)


def test_a_padded_round_takes_the_same_time_with_the_fewest_and_most_exchanges(engine):
    draw, k = np.random.default_rng(1), engine.k
    reductions, rests = set(), set()
    for new_pivots in [0, 1, k // 2, engine.exchanges - 4] * 5:
        engine.load(draw.integers(0, 127, (k, k)))
        reduction, rest = engine.run(engine.monomial(draw, new_pivots), padded=True)
        reductions.add(reduction)
        rests.add(rest)
    assert reductions == {engine.cycles(engine.exchanges)}
    assert len(rests) == 1


def test_a_singular_round_takes_no_longer(engine):
    draw, k = np.random.default_rng(2), engine.k
    table = draw.integers(0, 127, (k, k))
    engine.load(table)
    monomial = engine.monomial(draw, k // 2)
    regular = engine.run(monomial, padded=True)
    new = [column - k for column in np.argsort(monomial.places)[:k] if column >= k]
    table[:, new[-1]] = table[:, new[0]] * 5 % 127
    engine.load(table)
    assert engine.code.under(monomial).pivots[-1] >= k
    assert engine.run(monomial, padded=True) == regular


def test_a_round_that_needs_more_exchanges_than_the_padding_is_still_right(engine):
    draw, k = np.random.default_rng(3), engine.k
    engine.load(draw.integers(0, 127, (k, k)))
    assert engine.run(engine.monomial(draw, k), padded=True)[0] >= engine.cycles(k)


def test_verification_takes_only_the_exchanges_it_needs(engine):
    draw, k = np.random.default_rng(4), engine.k
    engine.load(draw.integers(1, 127, (k, k)))
    for new_pivots in (0, 3):
        assert engine.run(engine.monomial(draw, new_pivots), padded=False)[0] == engine.cycles(new_pivots)


def test_two_exchanges_that_do_not_go_together_are_made_in_turn(engine):
    """The first two new pivots are dependent in the two latest rows, but not in the others."""
    draw, k = np.random.default_rng(6), engine.k
    table = draw.integers(1, 127, (k, k))
    engine.load(table)
    monomial = engine.monomial(draw, 4)
    assert engine.run(monomial, padded=False)[0] == engine.cycles(4)
    order = np.argsort(monomial.places)
    first, second = [column - k for column in order if column >= k][:2]
    latest = [column for column in order if column < k][-2:]
    table[latest, second] = 3 * table[latest, first] % 127
    engine.load(table)
    assert engine.run(monomial, padded=False)[0] == engine.cycles(5)
    assert engine.run(monomial, padded=True)[0] == engine.cycles(engine.exchanges)


DEGENERATE = {
    "zero": lambda draw, k: np.zeros((k, k), dtype=np.int64),
    "equal columns": lambda draw, k: np.tile(draw.integers(0, 127, (k, 1)), k),
    "sparse": lambda draw, k: draw.integers(0, 127, (k, k)) * (draw.random((k, k)) < 2 / k),
    "rank three": lambda draw, k: draw.integers(0, 127, (k, 3)) @ draw.integers(0, 127, (3, k)) % 127,
    "triangular": lambda draw, k: np.tril(draw.integers(1, 127, (k, k))),
}


@pytest.mark.parametrize("shape", DEGENERATE)
def test_degenerate_matrices_whose_columns_tie(engine, shape):
    draw = np.random.default_rng(5)
    engine.load(DEGENERATE[shape](draw, engine.k))
    for new_pivots in (0, None, None, engine.k):
        engine.run(engine.monomial(draw, new_pivots), padded=False)
