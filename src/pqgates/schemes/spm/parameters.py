"""The sizes of the sparse multiplier, and the RTL parameters that it shares with the core built on it."""

from dataclasses import dataclass

from pqgates.design import Parameter, Values

Q = 251

PARAMETERS = (
    Parameter("POSITIONS", 16, (2, 4, 8, 16), "sparse terms added in a cycle: area against cycles"),
    Parameter("COEFFS", 2, (2, 4, 8), "coefficients summed in a cycle; above 2, LUT RAM replaces the block RAM"),
)

SHAPES = {128: (128, 512, 256), 192: (192, 1024, 256), 256: (256, 1024, 384)}
"""The fields of a `Shape` for each of LAC's levels."""


@dataclass(frozen=True)
class Shape:
    """The operands of one of LAC's levels."""

    level: int
    n: int
    """The degree of the ring."""
    weight: int
    """Terms of a sparse polynomial: half are +1 and half -1."""


def ideal_cycles(lac: Shape, values: Values) -> int:
    """The cycles of one product if every adder works in every cycle."""
    return lac.n * lac.weight // (values["POSITIONS"] * values["COEFFS"])
