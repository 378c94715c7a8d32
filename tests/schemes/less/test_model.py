# SPDX-License-Identifier: Apache-2.0
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pqgates.schemes.less.code import INVERSE, Code, Monomial
from pqgates.schemes.less.parameters import SETS


def gauss_jordan(matrix):
    matrix, pivots = matrix.copy(), []
    for column in range(matrix.shape[1]):
        top = len(pivots)
        if (below := np.flatnonzero(matrix[top:, column])).size:
            matrix[[top, top + below[0]]] = matrix[[top + below[0], top]]
            row = matrix[top] * INVERSE[matrix[top, column]] % 127
            matrix = (matrix - np.outer(matrix[:, column], row)) % 127
            matrix[top] = row
            pivots.append(column)
    return pivots, np.delete(matrix, pivots, axis=1)


@given(st.integers(0, 2**32), st.integers(1, 9), st.floats(0, 1))
def test_exchanges_equal_a_whole_elimination(seed, k, density):
    draw = np.random.default_rng(seed)
    rest = draw.integers(0, 127, (k, k)) * (draw.random((k, k)) < density)
    monomial = Monomial(draw.permutation(2 * k), draw.integers(1, 127, 2 * k))
    moved = np.zeros((k, 2 * k), dtype=np.int64)
    moved[:, monomial.places] = np.hstack([np.eye(k, dtype=np.int64), rest]) * monomial.factors % 127
    pivots, expected = gauss_jordan(moved)
    reduced = Code(np.arange(k), rest).under(monomial)
    assert reduced.pivots.tolist() == pivots
    assert (reduced.rest == expected).all()


@pytest.mark.parametrize("name", SETS)
def test_a_signature_always_has_a_spare_slot(name):
    """The RTL counts on it. A path is longest when the challenged rounds part as near the root as they can."""
    chosen = SETS[name]
    hidden_parents = sum(min(1 << level, chosen.weight) for level in range(chosen.rounds.bit_length()))
    assert hidden_parents + 1 - chosen.weight < chosen.slots


@pytest.mark.parametrize("chosen", SETS.values(), ids=SETS)
def test_the_padded_sweeps_suffice_but_for_one_round_in_2_to_the_64(chosen):
    """A sweep makes two exchanges, or one with a probability of about 1/127. A singular round visits a slot more."""
    k, sweeps, alone = chosen.k, -(-chosen.exchanges // 2), 1 / 126
    new_pivots = [math.comb(k, count) ** 2 / math.comb(2 * k, k) for count in range(k + 1)]
    singles = [math.comb(sweeps, count) * alone**count * (1 - alone) ** (sweeps - count) for count in range(sweeps + 1)]
    extras = [(1 - alone) * alone**count for count in range(12)]
    tail = sum(
        single * extra * sum(new_pivots[max(2 * sweeps - lost - more + 1, 0) :])
        for lost, single in enumerate(singles)
        for more, extra in enumerate(extras)
    )
    assert tail < 2**-64
