# SPDX-License-Identifier: Apache-2.0
"""The reduced row echelon form by textbook Gauss-Jordan elimination."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.int64]


class Reduction(NamedTuple):
    """A matrix in reduced row echelon form."""

    matrix: Matrix
    """As many rows as the input had; any zero rows come last."""
    pivots: NDArray[np.int64]
    """The pivot column of each non-zero row, in ascending order. Their number is the rank."""
    deficient: bool
    """Whether the rank is below the number of rows."""


def reduce(matrix: Matrix, q: int) -> Reduction:
    """Reduce over GF(q), for a prime q."""
    rows = matrix.astype(np.int64) % q
    pivots: list[int] = []
    for column in range(rows.shape[1]):
        rank = len(pivots)
        if len(candidates := rank + np.flatnonzero(rows[rank:, column])):
            rows[[rank, candidates[0]]] = rows[[candidates[0], rank]]
            pivot_row = rows[rank] * pow(int(rows[rank, column]), -1, q) % q
            rows = (rows - np.outer(rows[:, column], pivot_row)) % q
            rows[rank] = pivot_row
            pivots.append(column)
    return Reduction(rows, np.array(pivots, dtype=np.int64), len(pivots) < len(rows))
