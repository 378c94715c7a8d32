# SPDX-License-Identifier: Apache-2.0
"""What a design can be synthesised for."""

from enum import StrEnum


class Target(StrEnum):
    """Three FPGA families, and standard cells."""

    XC7 = "xc7"
    ECP5 = "ecp5"
    ICE40 = "ice40"
    ASIC = "asic"
