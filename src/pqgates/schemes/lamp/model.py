# SPDX-License-Identifier: Apache-2.0
"""The product that the kernels compute, stated as plainly as possible."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Polynomial = NDArray[np.int64]
"""Coefficients, the constant term first."""

FALCON_Q = 12289
RBLWE_Q = 256


@dataclass(frozen=True)
class Ring:
    """Z_q[x]/(x^n + 1)."""

    n: int
    q: int

    def multiply(self, g: ArrayLike, b: ArrayLike, d: ArrayLike = 0) -> Polynomial:
        """g · b + d, with coefficients in 0..q-1."""
        wide = np.append(np.convolve(np.asarray(g, dtype=np.int64), np.asarray(b, dtype=np.int64)), 0)
        total: Polynomial = wide[: self.n] - wide[self.n :] + np.asarray(d, dtype=np.int64)
        return total % self.q
