# SPDX-License-Identifier: Apache-2.0
"""The host side of the sparse multiplier kernels."""

import numpy as np
from numpy.typing import ArrayLike

from pqgates.design import Design
from pqgates.errors import InputError
from pqgates.formats.arrays import checked_array
from pqgates.formats.randomness import ShakeStream
from pqgates.options import Options
from pqgates.schemes.device import Bench, Device
from pqgates.schemes.spm import model
from pqgates.schemes.spm.parameters import Q, Shape


class SparseMultiplier(Device):
    """Dense times sparse ternary in Z_251[x]/(x^n + 1)."""

    def __init__(self, design: Design, options: Options, lac: Shape) -> None:
        super().__init__(design, options)
        self.lac = Shape(lac.level, self.parameters["N"], self.parameters["H"])

    def multiply(self, dense: ArrayLike, positions: ArrayLike) -> model.Vector:
        """The n coefficients of the product, constant term first, each from 0 to 250.

        `dense` is n bytes, each read modulo 251. The first half of `positions` are the exponents of the +1 terms,
        and the rest those of the -1 terms. With `DENSE=1`, neither half may name a position twice.
        """
        dense = checked_array(dense, "coefficients", (self.lac.n,), 256)
        positions = checked_array(positions, "positions", (self.lac.weight,), self.lac.n)
        if self.parameters["DENSE"] and model.repeats(positions):
            raise InputError("with DENSE=1 no position may occur twice with the same sign")
        return self.choose(model=model.multiply, rtl=self._on_rtl)(dense, positions)

    def _on_rtl(self, dense: model.Vector, positions: model.Vector) -> model.Vector:
        sim, bound = self.simulation, self.cycle_bound
        sim.wait("sparse_ready_o", bound)  # the wipe after reset
        sim["dense"].send(coeff=dense)
        sim["sparse"].send(position=positions)
        self.cycles["load"] = (
            sim.transfer("dense", bound) + sim.transfer("sparse", bound) + sim.wait("sparse_ready_o", bound)
        )
        sim["start"].send()
        self.cycles["multiply"] = sim.transfer("start", bound) + sim.transfer("product", bound, self.lac.n)
        return np.array(sim["product"].receive()["coeff"])

    def bench(self) -> Bench:
        """Multiply random operands. The product leaves as it is computed, so there is no unloading."""
        _ = self.simulation  # refuses the model backend
        words = np.frombuffer(ShakeStream(b"pqgates bench")(8 * self.lac.n), dtype="<u4").astype(np.int64)
        dense, positions = words[: self.lac.n] % Q, np.argsort(words[self.lac.n :], kind="stable")[: self.lac.weight]
        self.confirm(np.array_equal(self.multiply(dense, positions), model.multiply(dense, positions)), "the product")
        return Bench(dict(self.cycles))
