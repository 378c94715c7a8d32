# SPDX-License-Identifier: Apache-2.0
"""The sparse multiplier kernels."""

from functools import partial

from pqgates.claims import Published
from pqgates.design import Design, Parameter, Security
from pqgates.errors import InputError
from pqgates.options import Values
from pqgates.schemes.spm.kernel import SparseMultiplier
from pqgates.schemes.spm.parameters import PARAMETERS, SHAPES, Shape, cycle_bound, ideal_cycles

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
_DENSE = {"DENSE": 1}
_RINGS = (64, 128, 256, 512, 1024, 2048, 4096)


def _published(lac: Shape) -> list[Published]:
    if lac.level != 128:
        cycles = lac.weight // 16 * (lac.n // 2 + 10)
        return [_PAPER(figures={"multiply": cycles}, note="from the paper's formula for p = 16")]
    return [
        *(_PAPER(figures=figures, parameters={"POSITIONS": p}) for p, figures in _FIGURES_128.items()),
        _PAPER(figures=_FIGURES_128[16], parameters=_WIDE, note="the paper's fastest, p = 16; it has no wider form"),
        _PAPER(figures=_FIGURES_128[16], parameters=_DENSE, note="the paper's best, p = 16; it has no filter"),
    ]


def _check(values: Values) -> None:
    n, weight, positions, coeffs = (values[name] for name in ("N", "H", "POSITIONS", "COEFFS"))
    if weight > n or weight % 2:
        raise InputError(f"H={weight} must be even, and at most N={n}")
    least = positions * max(positions, coeffs + 1)
    if not values["DENSE"] and (weight % positions or weight < least):
        raise InputError(f"POSITIONS={positions} and COEFFS={coeffs} need an H from {least} in steps of {positions}")


def _kernel(lac: Shape) -> Design:
    def shape(values: Values) -> Shape:
        return Shape(lac.level, values["N"], values["H"])

    sweep = [{"POSITIONS": 2}, {"POSITIONS": 4}, {"POSITIONS": 8}, _WIDE, _DENSE] if lac.level == 128 else []
    return Design(
        name=f"spm-{lac.level}",
        kind="kernel",
        summary=f"dense times sparse ternary polynomial modulo 251, degree {lac.n}, weight {lac.weight}",
        security=Security.RESEARCH,
        page="lac",
        module="pqg_spm",
        parameters=(
            *PARAMETERS,
            Parameter("N", lac.n, _RINGS, "the degree of the ring"),
            Parameter("H", lac.weight, range(2, 511), "the terms of the sparse operand, an even number"),
        ),
        check=_check,
        device=partial(SparseMultiplier, lac=lac),
        cycle_bound=lambda values: cycle_bound(shape(values), values),
        in_rtl={"multiply": "the whole product"},
        published=_published(lac),
        floor=lambda values: {"multiply": ideal_cycles(shape(values), values)},
        settings=({}, *sweep),
        routed=[{}, {"DENSE": 1}] if lac.level == 128 else [],
    )


DESIGNS = [_kernel(Shape(*shape)) for shape in SHAPES.values()]
