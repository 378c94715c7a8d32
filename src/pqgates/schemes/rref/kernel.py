# SPDX-License-Identifier: Apache-2.0
"""The host side of the row reduction kernels."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pqgates.formats import bits
from pqgates.formats.arrays import checked_array
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.device import Bench, Device
from pqgates.schemes.rref import model


class RowReducer(Device):
    """The reduced row echelon form of any K x N matrix over GF(Q)."""

    def reduce(self, matrix: ArrayLike) -> model.Reduction:
        """Reduce a matrix of integers from 0 to Q - 1. A rank below K is flagged in the result, and is no error."""
        k, n, q = (self.parameters[name] for name in "KNQ")
        entries = checked_array(matrix, "matrix", (k, n), q)
        return self.choose(model=model.reduce, rtl=self._on_rtl)(entries, q)

    def _on_rtl(self, entries: NDArray[np.int64], q: int) -> model.Reduction:
        k, n = entries.shape
        sim, bound, width = self.simulation, self.cycle_bound, q.bit_length()
        sim.wait("in_ready_o", bound)  # the wipe after reset
        sim["in"].send(row=[int.from_bytes(bits.pack(row, width), "little") for row in entries])
        self.cycles["load"] = sim.transfer("in", bound)
        self.cycles["reduce"] = sim.wait("out_valid_o", bound)
        self.cycles["unload"] = sim.transfer("out", bound, k)
        beats = sim["out"].receive()
        rows = [bits.unpack(row.to_bytes(n, "little"), width, n) for row in beats["row"]]
        pivots = np.array([pivot for pivot in beats["pivot"] if pivot != n], dtype=np.int64)
        return model.Reduction(np.array(rows), pivots, bool(beats["deficient"][0]))

    def bench(self) -> Bench:
        """Reduce a random matrix, every fifth column of which is zero so that the pivots are not simply the first."""
        _ = self.simulation  # refuses the model backend
        k, n, q = (self.parameters[name] for name in "KNQ")
        matrix = bits.unpack(ShakeStream(b"pqgates bench")(k * n), 8, k * n).reshape(k, n) % q
        matrix[:, 4::5] = 0
        result, expected = self.reduce(matrix), model.reduce(matrix, q)
        self.confirm(np.array_equal(result.matrix, expected.matrix), "the reduced matrix")
        self.confirm(np.array_equal(result.pivots, expected.pivots), "the list of pivots")
        self.confirm(result.deficient == expected.deficient, "the rank flag")
        return Bench(dict(self.cycles))
