# SPDX-License-Identifier: Apache-2.0
"""The product that the kernel computes."""

import numpy as np
from numpy.typing import NDArray

from pqgates.schemes.spm.parameters import Q

Vector = NDArray[np.int64]


def ternary(positions: Vector, n: int) -> Vector:
    """The polynomial with +1 at the first half of the positions and -1 at the rest. Repeats add up."""
    plus, minus = np.split(positions, 2)
    return np.bincount(plus, minlength=n) - np.bincount(minus, minlength=n)


def repeats(positions: Vector) -> bool:
    """Whether a position occurs twice with the same sign, which a ternary filter cannot hold."""
    return any(len(np.unique(half)) < len(half) for half in np.split(positions, 2))


def multiply(dense: Vector, positions: Vector) -> Vector:
    """dense * ternary(positions) in Z_251[x]/(x^n + 1)."""
    n = len(dense)
    full = np.append(np.convolve(dense, ternary(positions, n)), 0)
    return np.asarray((full[:n] - full[n:]) % Q)
