# SPDX-License-Identifier: Apache-2.0
"""The NTT kernels."""

from functools import partial

from pqgates.design import Design, Parameter, Security
from pqgates.schemes.lamp.kernel import PolynomialMultiplier
from pqgates.schemes.lamp.model import FALCON_Q, Ring
from pqgates.schemes.lamp.parameters import NTT_LANES, USE_DSP, ntt_cycles, ring_size, transform_cycles


def _ntt(n: int) -> Design:
    return Design(
        name=f"ntt-{n}",
        kind="kernel",
        summary=f"product by number-theoretic transform modulo {FALCON_Q}, degree {n}",
        security=Security.SELECTED,
        page="ntt",
        module="pqg_ntt",
        parameters=(
            Parameter("LANES", 8, NTT_LANES, "butterflies in a cycle: area against cycles"),
            USE_DSP,
            ring_size(n),
        ),
        device=partial(PolynomialMultiplier, ring=Ring(n, FALCON_Q), by_transform=True),
        cycle_bound=lambda values: ntt_cycles(values["N"], values["LANES"]) + 2 * values["N"],
        in_rtl={"multiply": "the whole product"},
        floor=lambda values: {
            "multiply": ntt_cycles(values["N"], values["LANES"]) + transform_cycles(values["N"], values["LANES"]),
            "multiply_same_b": ntt_cycles(values["N"], values["LANES"]),
        },
        routed=[{}] if n == 512 else [],
        on_ice40=[{"LANES": 1}] if n == 512 else [],
    )


DESIGNS = [*map(_ntt, (512, 1024))]
