# SPDX-License-Identifier: Apache-2.0
"""Gauss-Jordan elimination without row swaps. Models are for checking: none is constant-time."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pqgates.schemes.gf_solver.field import Elements, Field


class Step(NamedTuple):
    """One column's elimination."""

    pivot_row: int
    pivot: int
    matrix: Elements


def eliminate(field: Field, matrix: Elements) -> Iterator[Step]:
    """The steps on a square matrix and any further columns. They stop short if the square is singular."""
    unused = np.ones(len(matrix), dtype=bool)
    for column in range(len(matrix)):
        candidates = np.flatnonzero(unused & (matrix[:, column] != 0))
        if not candidates.size:
            return
        row = int(candidates[0])
        pivot = int(matrix[row, column])
        scaled = field.products[field.inverses[pivot], matrix[row]]
        matrix = matrix ^ field.products[matrix[:, column, None], scaled]
        matrix[row], unused[row] = scaled, False
        yield Step(row, pivot, matrix)


def solve(field: Field, matrix: Elements, constants: Elements) -> Elements | None:
    """The x with `matrix @ x == constants`, a vector or a matrix; None if `matrix` is singular."""
    steps = list(eliminate(field, np.column_stack([matrix, constants])))
    if len(steps) < len(matrix):
        return None
    return steps[-1].matrix[[step.pivot_row for step in steps], len(matrix) :].reshape(constants.shape)


def invert(field: Field, matrix: Elements) -> Elements | None:
    """The inverse, or None if there is none."""
    return solve(field, matrix, np.eye(len(matrix), dtype=np.uint8))
