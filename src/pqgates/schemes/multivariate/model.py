"""Gauss-Jordan elimination without row swaps, and quadratic forms. Models are for checking: none is constant-time."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pqgates.schemes.multivariate.field import Elements, Field

Monomials = tuple[NDArray[np.intp], NDArray[np.intp]]
"""The indices i and j of each product x_i·x_j, in the order in which a key lists them."""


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


def evaluate(field: Field, monomials: Monomials, entries: Elements, x: Elements) -> Elements:
    """The polynomials' values at x. Each of `entries` is one monomial's coefficient in all of them."""
    return field.combine(field.products[x[monomials[0]], x[monomials[1]]], entries)


def to_forms(monomials: Monomials, entries: Elements, variables: int) -> Elements:
    """One matrix Q for each polynomial, such that its value is xᵀ·Q·x."""
    forms = np.zeros((entries.shape[1], variables, variables), dtype=np.uint8)
    forms[:, *monomials] = entries.T
    return forms


def to_entries(monomials: Monomials, forms: Elements) -> Elements:
    """The inverse of `to_forms`, for any matrices: Q[i][j] and Q[j][i] belong to the same monomial."""
    i, j = monomials
    entries: Elements = (forms[:, i, j] ^ forms[:, j, i] * (i != j)).T
    return entries


def upper_triangle(variables: int) -> Monomials:
    """The monomials with i ≤ j, row by row."""
    i, j = np.triu_indices(variables)
    return i, j
