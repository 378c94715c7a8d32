# SPDX-License-Identifier: Apache-2.0
"""Declares schoolbook.sv. With PQGATES_DESIGNS naming this file, every command knows `schoolbook-512`."""

from pathlib import Path

import numpy as np

from pqgates.design import Design, Security
from pqgates.schemes.device import Bench, Device
from pqgates.schemes.lamp.model import Ring

N, Q = 512, 12289


class Schoolbook(Device):
    """The harness finds the streams `in` and `out` by the names of their ports."""

    def bench(self) -> Bench:
        """Multiply random operands, and check the product."""
        g, b = np.random.default_rng(0).integers(Q, size=(2, N))
        self.simulation["in"].send(g=g, b=b)
        load = self.simulation.transfer("in", self.cycle_bound)
        multiply = self.simulation.transfer("out", self.cycle_bound, beats=N)
        self.confirm(np.array_equal(self.simulation["out"].receive()["w"], Ring(N, Q).multiply(g, b)), "the product")
        return Bench({"load": load, "multiply": multiply})


DESIGNS = [
    Design(
        name="schoolbook-512",
        kind="kernel",
        summary="a product modulo 12289 with one multiplier",
        security=Security.RESEARCH,
        page="measuring",
        module="schoolbook",
        files=[Path(__file__).with_name("schoolbook.sv")],
        fixed={"N": N, "Q": Q},
        uses_dsp=True,
        device=Schoolbook,
        cycle_bound=lambda values: N * (N + 40),
    )
]
