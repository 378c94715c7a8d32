# SPDX-License-Identifier: Apache-2.0
"""The RTL parameters and the cycle floors that the kernels share with the cores built on them."""

from pqgates.design import Parameter

LAMP_LANES = (1, 2, 4, 8, 16, 32, 64)
NTT_LANES = (1, 2, 4, 8, 16)

USE_DSP = Parameter("USE_DSP", 1, (0, 1), "1 gives each multiplier a DSP block; 0 builds them from LUTs")


def ring_size(default: int) -> Parameter:
    """The sizes that both multipliers can be built for."""
    return Parameter("N", default, (256, 512, 1024), "the degree of the ring")


def lamp_lanes(default: int) -> Parameter:
    """LAMP's scaling knob, the paper's u."""
    return Parameter("LANES", default, LAMP_LANES, "coefficient products in a cycle: area against cycles")


def lamp_cycles(n: int, lanes: int) -> int:
    """A schoolbook product with every lane busy in every cycle."""
    return n * n // lanes


def transform_cycles(n: int, lanes: int) -> int:
    """One transform with every butterfly busy in every cycle."""
    return n * (n.bit_length() - 1) // (2 * lanes)


def ntt_cycles(n: int, lanes: int) -> int:
    """A product whose B is already transformed: two transforms and the pointwise pass."""
    return 2 * transform_cycles(n, lanes) + n // lanes
