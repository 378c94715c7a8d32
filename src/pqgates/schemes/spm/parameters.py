# SPDX-License-Identifier: Apache-2.0
"""The sizes of the sparse multiplier, and the RTL parameters that it shares with the core built on it."""

from dataclasses import dataclass

from pqgates.design import Parameter
from pqgates.options import Values

Q = 251

PARAMETERS = (
    Parameter("POSITIONS", 16, (2, 4, 8, 16), "sparse terms added in a cycle: area against cycles"),
    Parameter("COEFFS", 2, (2, 4, 8), "coefficients summed in a cycle; above 2, LUT RAM replaces the block RAM"),
    Parameter(
        "DENSE", 0, (0, 1), "1 is a filter of 4 · POSITIONS · COEFFS lanes: faster, no block RAM, no repeated term"
    ),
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


def adders(n: int, values: Values) -> int:
    """The terms that a setting can add in a cycle."""
    sparse = values["POSITIONS"] * values["COEFFS"]
    return min(4 * sparse, n // 2) if values.get("DENSE") else sparse


def ideal_cycles(lac: Shape, values: Values, coefficients: int | None = None) -> int:
    """The fewest cycles for the first coefficients: no adder idles or adds a zero, and at most one leaves a cycle."""
    count = coefficients or lac.n
    return max(count * lac.weight // adders(lac.n, values), count)


def cycle_bound(lac: Shape, values: Values) -> int:
    """Above the cycles of one product. The filter also spends a cycle on each tap that is zero."""
    return lac.n * (lac.n if values["DENSE"] else lac.weight) // adders(lac.n, values) + 2 * lac.n
