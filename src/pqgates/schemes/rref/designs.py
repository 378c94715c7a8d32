# SPDX-License-Identifier: Apache-2.0
"""The row reduction kernels, at the sizes of LESS's three security levels."""

from pqgates.claims import Published
from pqgates.design import Design, Parameter, Security
from pqgates.options import Values
from pqgates.schemes.rref.kernel import RowReducer

PAPER = "Beckwith, Wallace, Mohajerani, Gaj, PQCrypto 2023"

_PUBLISHED: dict[int, dict[str, float]] = {
    252: {"reduce": 16312, "mhz": 200, "lut": 27100, "ff": 26800, "dsp": 0, "bram36": 26.5},
    400: {"reduce": 40658, "mhz": 167, "lut": 40300, "ff": 43500, "dsp": 0, "bram36": 41},
    548: {"reduce": 75956, "mhz": 143, "lut": 58800, "ff": 61200, "dsp": 0, "bram36": 56.5},
}
_WORDS = {252: 3, 400: 2, 548: 3}
"""K times this nearly fills the depth of a block RAM."""
_PIVOTS = {252: 6, 400: 6, 548: 8}
"""The more of the area is RAM, the more multipliers pay."""


def _cycle_bound(values: Values) -> int:
    passes = values["K"] // values["PIVOTS"] + 2
    return passes * (values["K"] * values["WORDS"] + 150 * values["PIVOTS"]) + values["N"]


def _floor(values: Values) -> dict[str, int]:
    """Gauss-Jordan elimination needs no product in the columns that are already cleared."""
    k, n = values["K"], values["N"]
    products = sum(k * (n - step - 1) for step in range(min(k, n)))
    return {"reduce": products // (values["PIVOTS"] * -(-n // values["WORDS"]))}


def _kernel(n: int) -> Design:
    return Design(
        name=f"rref-{n}",
        kind="kernel",
        summary=f"constant-time reduced row echelon form of any {n // 2} x {n} matrix over GF(127)",
        security=Security.RESEARCH,
        page="rref",
        module="pqg_rref",
        parameters=(
            Parameter("K", n // 2, range(1, 1025), "rows: the cycles grow with its square"),
            Parameter("N", n, range(1, 1025), "columns: the area grows with them"),
            Parameter("Q", 127, (7, 31, 127), "the size of the field"),
            Parameter("USE_DSP", 0, (0, 1), "1 moves each multiplier from LUTs to a DSP block"),
            Parameter("PIVOTS", _PIVOTS[n], (2, 4, 6, 8), "pivots a pass: multipliers against cycles"),
            Parameter("WORDS", _WORDS[n], (1, 2, 3, 4), "cycles a row: a narrower RAM and fewer multipliers"),
        ),
        fast_form={"FAST_SIM": 1},
        device=RowReducer,
        cycle_bound=_cycle_bound,
        in_rtl={"reduce": "the whole reduction, the pivots and the rank test"},
        published=[
            Published(
                source=PAPER,
                tool="Vivado",
                device="Artix-7 XC7A200T-3",
                figures=_PUBLISHED[n],
            )
        ],
        floor=_floor,
        routed=[{}] if n == 252 else [],
    )


DESIGNS = [_kernel(n) for n in _PUBLISHED]
