"""The sparse multiplier kernels."""

from functools import partial

from pqgates.design import Design, Published, Security
from pqgates.schemes.spm.kernel import SparseMultiplier
from pqgates.schemes.spm.parameters import PARAMETERS, SHAPES, Shape, ideal_cycles

_PAPER = partial(
    Published,
    source="Zhang, Liu, Yang, Huang, Wu: An Efficient and Scalable Sparse Polynomial Multiplication Accelerator "
    "for LAC on FPGA",
    tool="Vivado",
    device="Zynq XC7Z020-2",
)
_FIGURES_128 = {
    2: {"multiply": 34048, "lut": 328, "ff": 230, "dsp": 0, "bram36": 1.0, "mhz": 263},
    4: {"multiply": 17024, "lut": 462, "ff": 297, "dsp": 0, "bram36": 1.5, "mhz": 263},
    8: {"multiply": 8512, "lut": 783, "ff": 432, "dsp": 0, "bram36": 2.5, "mhz": 202},
    16: {"multiply": 4256, "lut": 1407, "ff": 704, "dsp": 0, "bram36": 4.5, "mhz": 157},
}
_WIDE = {"POSITIONS": 8, "COEFFS": 8}


def _published(lac: Shape) -> list[Published]:
    if lac.level != 128:
        cycles = lac.weight // 16 * (lac.n // 2 + 10)
        return [_PAPER(figures={"multiply": cycles}, note="from the paper's formula for p = 16")]
    return [
        *(_PAPER(figures=figures, parameters={"POSITIONS": p}) for p, figures in _FIGURES_128.items()),
        _PAPER(figures=_FIGURES_128[16], parameters=_WIDE, note="the paper's fastest, p = 16; it has no wider form"),
    ]


def _kernel(lac: Shape) -> Design:
    sweep = [{"POSITIONS": 2}, {"POSITIONS": 4}, {"POSITIONS": 8}, _WIDE] if lac.level == 128 else []
    return Design(
        name=f"spm-{lac.level}",
        kind="kernel",
        summary=f"dense times sparse ternary polynomial modulo 251, degree {lac.n}, weight {lac.weight}",
        security=Security.RESEARCH,
        page="lac",
        module="pqg_spm",
        fixed={"N": lac.n, "H": lac.weight},
        parameters=PARAMETERS,
        device=partial(SparseMultiplier, lac=lac),
        cycle_bound=lambda values: ideal_cycles(lac, values) + lac.n,
        in_rtl={"multiply": "the whole product"},
        published=_published(lac),
        floor=lambda values: {"multiply": ideal_cycles(lac, values)},
        settings=({}, *sweep),
        routed=[{}] if lac.level == 128 else [],
    )


DESIGNS = [_kernel(Shape(*shape)) for shape in SHAPES.values()]
