"""The row reduction kernels, at the sizes of LESS's three security levels."""

from pqgates.design import Design, Parameter, Published, Security
from pqgates.schemes.rref.kernel import RowReducer

PAPER = "Beckwith, Wallace, Mohajerani, Gaj, PQCrypto 2023"

_PUBLISHED: dict[int, dict[str, float]] = {
    252: {"reduce": 16312, "mhz": 200, "lut": 27100, "ff": 26800, "dsp": 0, "bram36": 26.5},
    400: {"reduce": 40658, "mhz": 167, "lut": 40300, "ff": 43500, "dsp": 0, "bram36": 41},
    548: {"reduce": 75956, "mhz": 143, "lut": 58800, "ff": 61200, "dsp": 0, "bram36": 56.5},
}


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
            Parameter("N", n, range(1, 1025), "columns: a lane for each"),
            Parameter("Q", 127, (7, 31, 127), "the size of the field"),
            Parameter("USE_DSP", 0, (0, 1), "1 moves each lane's multiplier from LUTs to a DSP block"),
        ),
        fast_form={"FAST_SIM": 1},
        device=RowReducer,
        cycle_bound=lambda values: values["K"] * (values["K"] + 13) + 32,
        in_rtl={"reduce": "the whole reduction, the pivots and the rank test"},
        published=[
            Published(
                source=PAPER,
                tool="Vivado",
                device="Artix-7 XC7A200T-3",
                figures=_PUBLISHED[n],
            )
        ],
        floor=lambda values: {"reduce": values["K"] ** 2},
    )


DESIGNS = [_kernel(n) for n in _PUBLISHED]
