# SPDX-License-Identifier: Apache-2.0
"""The host side of the `gf-solver` kernel."""

import numpy as np
from numpy.typing import ArrayLike

from pqgates.design import Design
from pqgates.formats import bits
from pqgates.formats.arrays import checked_array
from pqgates.formats.randomness import ShakeStream
from pqgates.options import Options
from pqgates.schemes.device import Bench, Device
from pqgates.schemes.gf_solver import model
from pqgates.schemes.gf_solver.field import Elements, Encoding, Field


class Solver(Device):
    """Solves linear systems. On the RTL, `cycles` then holds `load`, `solve` and `unload`."""

    def __init__(self, design: Design, options: Options) -> None:
        super().__init__(design, options)
        self.field = Field(self.parameters["BITS"], Encoding(self.parameters["ENCODING"]))
        self.size = self.parameters["SIZE"]

    def solve(self, matrix: ArrayLike, constants: ArrayLike) -> Elements | None:
        """The x with `matrix @ x == constants`, or None if the matrix is singular."""
        rows = checked_array(matrix, "matrix", (self.size, self.size), 1 << self.field.bits).astype(np.uint8)
        column = checked_array(constants, "constants", (self.size,), 1 << self.field.bits).astype(np.uint8)
        return self.choose(model=model.solve, rtl=self._on_rtl)(self.field, rows, column)

    def _on_rtl(self, field: Field, rows: Elements, column: Elements) -> Elements | None:
        sim, bound = self.simulation, self.cycle_bound
        sim.wait("equation_ready_o", bound)
        coefficients = [int.from_bytes(bits.pack(row, field.bits), "little") for row in rows]
        sim["equation"].send(coefficients=coefficients, constant=column)
        self.cycles = {
            "load": sim.transfer("equation", bound) + sim.wait("solving_o", bound),
            "solve": sim.wait("solving_o", bound, level=0),
            "unload": sim.transfer("solution", bound, self.size),
        }
        beats = sim["solution"].receive()
        return None if any(beats["singular"]) else np.array(beats["value"], dtype=np.uint8)

    def bench(self) -> Bench:
        """Solve the first regular system of a fixed sequence."""
        _ = self.simulation  # refuses the model backend
        random, expected = ShakeStream(b"pqgates bench"), None
        while expected is None:
            drawn = np.frombuffer(random(self.size * (self.size + 1)), dtype=np.uint8)
            drawn = drawn >> np.uint8(8 - self.field.bits)
            matrix, constants = drawn[self.size :].reshape(self.size, self.size), drawn[: self.size]
            expected = model.solve(self.field, matrix, constants)
        solution = self.solve(matrix, constants)
        self.confirm(solution is not None and np.array_equal(solution, expected), "the solution")
        return Bench(dict(self.cycles))
