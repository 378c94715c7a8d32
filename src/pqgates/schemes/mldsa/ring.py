# SPDX-License-Identifier: Apache-2.0
"""Polynomials modulo q and X^256 + 1, and their rounding. Functions work on the last axis of an array."""

import numpy as np
from numpy.typing import NDArray

from pqgates.schemes.mldsa.parameters import T0_BITS, N, Q

Polynomials = NDArray[np.int64]

_TWIDDLES = np.array([pow(1753, int(f"{index:08b}"[::-1], 2), Q) for index in range(N)])


def transform(polynomials: Polynomials) -> Polynomials:
    """The standard's NTT."""
    values = polynomials % Q
    for blocks in (1 << layer for layer in range(8)):
        pairs = values.reshape(-1, blocks, 2, N // blocks // 2)
        x, product = pairs[:, :, 0], pairs[:, :, 1] * _TWIDDLES[blocks : 2 * blocks, None]
        values = np.stack([x + product, x - product], axis=2) % Q
    return values.reshape(polynomials.shape)


def transform_back(polynomials: Polynomials) -> Polynomials:
    """The inverse of `transform`, with coefficients from 0 to q - 1."""
    values = polynomials % Q
    for blocks in (128 >> layer for layer in range(8)):
        pairs = values.reshape(-1, blocks, 2, N // blocks // 2)
        x, y = pairs[:, :, 0], pairs[:, :, 1]
        values = np.stack([x + y, (y - x) * _TWIDDLES[blocks : 2 * blocks][::-1, None]], axis=2) % Q
    return values.reshape(polynomials.shape) * pow(N, -1, Q) % Q


def centred(values: Polynomials) -> Polynomials:
    """The residues nearest to zero."""
    return (values + Q // 2) % Q - Q // 2


def split(t: Polynomials) -> tuple[Polynomials, Polynomials]:
    """The standard's Power2Round: t1 and t0."""
    t1 = (t + (1 << T0_BITS - 1) - 1) >> T0_BITS
    return t1, t - (t1 << T0_BITS)


def decompose(r: Polynomials, gamma2: int) -> tuple[Polynomials, Polynomials]:
    """The high and the low parts of values from 0 to q - 1."""
    high = (r + gamma2 - 1) // (2 * gamma2)
    wraps = r >= Q - gamma2
    return np.where(wraps, 0, high), r - np.where(wraps, Q, 2 * gamma2 * high)


def corrected(r: Polynomials, hints: Polynomials, gamma2: int) -> Polynomials:
    """The standard's UseHint."""
    high, low = decompose(r, gamma2)
    return (high + hints * np.where(low > 0, 1, -1)) % ((Q - 1) // (2 * gamma2))
