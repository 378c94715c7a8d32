# SPDX-License-Identifier: Apache-2.0
"""Quadratic forms over a small field."""

import numpy as np
from numpy.typing import NDArray

from pqgates.schemes.gf_solver.field import Elements, Field

Monomials = tuple[NDArray[np.intp], NDArray[np.intp]]
"""The indices i and j of each product x_i·x_j, in the order in which a key lists them."""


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
