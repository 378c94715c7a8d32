# SPDX-License-Identifier: Apache-2.0
"""Keys and words that reach the decoder's corners, made without any vector file."""

import functools
import gzip
import json

import numpy as np

from pqgates.schemes.circulant import ring
from pqgates.schemes.ledacrypt import model
from pqgates.schemes.qdecoder.decoder import Code
from pqgates.schemes.qdecoder.parameters import SETS


class Case:
    """A key of one set, with ways to make words for it."""

    def __init__(self, p, seed=0):
        self.set, self.random = SETS[p], np.random.default_rng([p, seed])
        self.sk = self.random.bytes(self.set.seed_bytes)
        self.code = model.expand(self.set, "kem", self.sk)

    @functools.cached_property
    def _divisor(self):
        return ring.inverse(self.code.syndrome(ring.from_support([0], self.set.p)[None]))

    def with_syndrome(self, syndrome):
        """The word of one block that has this syndrome."""
        return ring.product(syndrome, self._divisor)[None]

    def error(self, extra=0):
        """t + extra ones, among them the first and last of each block."""
        p, n = self.set.p, self.set.n
        ends = [*range(0, n, p), *range(p - 1, n, p)]
        others = self.random.choice(np.setdiff1d(np.arange(n), ends), self.set.t + extra - len(ends), replace=False)
        return model.error_vector(self.set, [*ends, *others])

    def ciphertext(self, error, residue=()):
        """The word of one block whose syndrome is that of `error`, plus these coefficients."""
        return self.with_syndrome(self.code.syndrome(error) ^ ring.from_support(residue, self.set.p))

    def noise(self, blocks):
        return self.random.integers(0, 2, (blocks, self.set.p), dtype=np.uint8)

    def extreme_code(self, lanes):
        """Positions at which windows start or end on the edge of a word or of the ring."""
        p = self.set.p
        edges = [0, 1, lanes - 1, lanes, lanes + 1, p % lanes, lanes - p % lanes, p - p % lanes, 2 * lanes - 1]
        edges = sorted({sign * edge % p for edge in edges for sign in (1, -1)} | {*range(2, 14)})

        def like(blocks):
            return [self.random.choice(edges, len(block), replace=False).tolist() for block in blocks]

        return Code(like(self.code.h), [like(row) for row in self.code.q])


def official_edge_cases(vectors):
    return json.loads(gzip.decompress((vectors / "ledacrypt/edge-cases.json.gz").read_bytes()))
