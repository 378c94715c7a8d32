# SPDX-License-Identifier: Apache-2.0
"""The host side of the polynomial multipliers. LAMP and the NTT have the same streams, so one class drives both."""

import numpy as np
from numpy.typing import ArrayLike

from pqgates.design import Design
from pqgates.errors import InputError, SimulationError
from pqgates.formats.arrays import checked_array
from pqgates.formats.randomness import ShakeStream
from pqgates.options import Options
from pqgates.schemes.device import Bench, Device
from pqgates.schemes.lamp.model import RBLWE_Q, Polynomial, Ring


class PolynomialMultiplier(Device):
    """W = G · B. Modulo 256, B is binary and there is an addend: W = G · B + D.

    After `multiply`, `cycles` has `load_b`, `load_g` and `multiply`, which runs from the last beat of G to the
    last beat of W. For the NTT it includes B's transform, and `multiply_same_b` is the count without that.
    """

    def __init__(self, design: Design, options: Options, ring: Ring, *, by_transform: bool = False) -> None:
        super().__init__(design, options)
        self.ring, self._by_transform = Ring(self.parameters["N"], ring.q), by_transform
        self._binary = ring.q == RBLWE_Q
        self._loaded_b: Polynomial | None = None
        self._transform_b = 0

    def multiply(self, g: ArrayLike, b: ArrayLike, d: ArrayLike | None = None) -> Polynomial:
        """The product of n coefficients each, constant term first. A `b` equal to the last one is not loaded again."""
        if d is not None and not self._binary:
            raise InputError(f"{self.design.name} has no addend d")
        shape, q = (self.ring.n,), self.ring.q
        g = checked_array(g, "operand g", shape, q)
        b = checked_array(b, "operand b", shape, 2 if self._binary else q)
        d = np.zeros_like(g) if d is None else checked_array(d, "addend d", shape, q)
        return self.choose(model=self.ring.multiply, rtl=self._on_rtl)(g, b, d)

    def _on_rtl(self, g: Polynomial, b: Polynomial, d: Polynomial) -> Polynomial:
        loaded, self._loaded_b = self._loaded_b, None
        try:
            if loaded is None or not np.array_equal(b, loaded):
                self._load("b", b)
                self._transform_b = self.simulation.wait("busy_o", self.cycle_bound, level=0)
            product = self._run(g, d)
        except KeyboardInterrupt:
            self.simulation.reset()
            raise
        self._loaded_b = b
        return product

    def bench(self) -> Bench:
        """Multiply uniform operands."""
        _ = self.simulation  # refuses the model backend
        words = np.frombuffer(ShakeStream(b"pqgates bench")(12 * self.ring.n), dtype="<u4")
        g, b, d = words.reshape(3, -1).astype(np.int64) % self.ring.q
        operands = (g, b % 2, d) if self._binary else (g, b)
        self._loaded_b = None
        self.confirm(np.array_equal(self.multiply(*operands), self.ring.multiply(*operands)), "the product")
        return Bench(dict(self.cycles))

    @property
    def _shifts(self) -> Polynomial:
        """Where the coefficients of one beat begin."""
        return np.arange(0, self.simulation.ports["w_data_o"].bits, (self.ring.q - 1).bit_length())

    def _load(self, stream: str, values: Polynomial) -> None:
        self.simulation[stream].send(data=(values.reshape(-1, len(self._shifts)) << self._shifts).sum(axis=1))
        self.cycles[f"load_{stream}"] = self.simulation.transfer(stream, self.cycle_bound)

    def _run(self, g: Polynomial, d: Polynomial) -> Polynomial:
        sim, beats = self.simulation, self.ring.n // len(self._shifts)
        self._load("g", g)
        if self._binary:
            sim["d"].send(data=d)
        self.cycles["multiply"] = sim.transfer("w", self.cycle_bound, beats)
        if self._by_transform:
            self.cycles["multiply_same_b"] = self.cycles["multiply"]
            self.cycles["multiply"] += self._transform_b
        received = sim["w"].receive()
        if received["last"] != [0] * (beats - 1) + [1]:
            raise SimulationError(f"{self.design.name} did not mark the last beat of its product")
        mask = (1 << (self.ring.q - 1).bit_length()) - 1
        return (np.array(received["data"], dtype=np.int64).reshape(-1, 1) >> self._shifts & mask).ravel()
