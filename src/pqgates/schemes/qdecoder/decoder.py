# SPDX-License-Identifier: Apache-2.0
"""The model of the Q-decoder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from pqgates.formats.randomness import Random
from pqgates.schemes.circulant import ring
from pqgates.schemes.circulant.ring import Bits, Support
from pqgates.schemes.qdecoder.parameters import MAX_ITERATIONS, Parameters

IGNORED_COEFFICIENTS = 64
"""The reference software's stop test misses the syndrome's lowest word."""


@dataclass(frozen=True)
class Code:
    """A secret code: the supports of the blocks of H and Q."""

    h: Sequence[Support] = field(repr=False)
    q: Sequence[Sequence[Support]] = field(repr=False)

    def positions(self) -> list[int]:
        """In the order in which the RTL takes them: H, and then Q row by row."""
        return [int(position) for row in (self.h, *self.q) for block in row for position in block]

    def syndrome(self, word: Bits) -> Bits:
        """H Q times a word of n0 blocks. A word of one block is the last block, and the others are zero."""
        syndrome = np.zeros(word.shape[1], dtype=np.uint8)
        for h, row in zip(self.h, self.q, strict=True):
            terms = [ring.sparse_product(q, block) for q, block in zip(row[-len(word) :], word, strict=True)]
            syndrome ^= ring.sparse_product(h, np.bitwise_xor.reduce(terms))
        return syndrome


@dataclass(frozen=True)
class Iteration:
    """What one iteration did, and the syndrome that it left."""

    threshold: int
    flips: Bits = field(repr=False)
    syndrome: Bits = field(repr=False)

    @property
    def stops(self) -> bool:
        """Whether the stop test passes."""
        return not self.syndrome[IGNORED_COEFFICIENTS:].any()


@dataclass(frozen=True, eq=False)
class Decoding:
    """The decoder's estimate of the error, one block a row, and its two verdicts."""

    error: Bits = field(repr=False)
    converged: bool
    weight_ok: bool

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Decoding)
            and (self.converged, self.weight_ok) == (other.converged, other.weight_ok)
            and np.array_equal(self.error, other.error)
        )


def iterate(parameters: Parameters, code: Code, word: Bits, limit: int = MAX_ITERATIONS) -> Iterator[Iteration]:
    """The iterations up to the first that passes the stop test, and `limit` at most."""
    syndrome = code.syndrome(word)
    for _ in range(limit):
        threshold = parameters.threshold(int(syndrome.sum()))
        sigma = [ring.correlation(h, syndrome) for h in code.h]
        rho = np.sum([[ring.correlation(q, counts) for q in row] for row, counts in zip(code.q, sigma, strict=True)], 0)
        flips = (rho > threshold).astype(np.uint8)
        syndrome = syndrome ^ code.syndrome(flips)
        iteration = Iteration(threshold, flips, syndrome)
        yield iteration
        if iteration.stops:
            return


def decode(parameters: Parameters, code: Code, word: Bits, limit: int = MAX_ITERATIONS) -> Decoding:
    """Decode a word of n0 blocks or of one, in at most `limit` iterations."""
    iterations = list(iterate(parameters, code, word, limit))
    error = np.bitwise_xor.reduce([iteration.flips for iteration in iterations])
    return Decoding(error, iterations[-1].stops, int(error.sum()) == parameters.t)


def sample(parameters: Parameters, random: Random) -> tuple[Code, Bits]:
    """A random code, and one of its codewords with t errors."""

    def support(weight: int, length: int = parameters.p) -> list[int]:
        chosen: dict[int, None] = {}
        while len(chosen) < weight:
            chosen[int.from_bytes(random(4), "little") % length] = None
        return list(chosen)

    blocks, p = range(parameters.n0), parameters.p
    code = Code(
        [support(parameters.dv) for _ in blocks], [[support(parameters.q_weight(i, j)) for j in blocks] for i in blocks]
    )
    word = ring.unpack(random(parameters.n0 * parameters.block_bytes), p)
    last_column = code.syndrome(ring.from_support([0], p)[None])
    word[-1] ^= ring.product(ring.inverse(last_column), code.syndrome(word))
    return code, word ^ ring.from_support(support(parameters.t, parameters.n), parameters.n).reshape(word.shape)
