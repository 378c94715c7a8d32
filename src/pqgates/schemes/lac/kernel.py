"""The host side of the sparse multiplier kernels."""

import numpy as np
from numpy.typing import ArrayLike

from pqgates.design import Design
from pqgates.formats.arrays import checked_array
from pqgates.schemes.device import Bench, Device, Options
from pqgates.schemes.lac import model
from pqgates.schemes.lac.parameters import SEED_BYTES, LacSet


class SparseMultiplier(Device):
    """Dense times sparse ternary in Z_251[x]/(x^n + 1)."""

    def __init__(self, design: Design, options: Options, lac: LacSet) -> None:
        super().__init__(design, options)
        self.lac = lac

    def multiply(self, dense: ArrayLike, positions: ArrayLike) -> model.Vector:
        """The n coefficients of the product, constant term first, each from 0 to 250.

        `dense` is n bytes, each read modulo 251. The first half of `positions` are the exponents of the +1 terms,
        and the rest those of the -1 terms.
        """
        dense = checked_array(dense, "coefficients", (self.lac.n,), 256)
        positions = checked_array(positions, "positions", (self.lac.weight,), self.lac.n)
        if self.backend == "model":
            return model.multiply(dense, positions)
        sim, bound = self.simulation, self.cycle_bound
        sim.wait("dense_ready_o", bound)  # the wipe after reset
        sim["dense"].send(coeff=dense)
        sim["sparse"].send(position=positions)
        self.cycles["load"] = sim.transfer("dense", bound) + sim.transfer("sparse", bound)
        sim["start"].send()
        self.cycles["multiply"] = sim.transfer("start", bound) + sim.transfer("product", bound, self.lac.n)
        return np.array(sim["product"].receive()["coeff"])

    def bench(self) -> Bench:
        """Multiply operands from LAC's own samplers. The product leaves as it is computed, so there is no unloading."""
        _ = self.simulation  # refuses the model backend
        sampler = model.LacModel(self.lac)
        dense, positions = sampler.uniform(bytes(SEED_BYTES)), sampler.positions(bytes(range(SEED_BYTES)))
        self.confirm(np.array_equal(self.multiply(dense, positions), model.multiply(dense, positions)), "the product")
        return Bench(dict(self.cycles))
