# SPDX-License-Identifier: Apache-2.0
"""Other people's LMS hardware. None has cycles for a signature like ours, so none is compared by area and time."""

from pqgates.claims import Published

_TABLES = "tables 5 and 7 of ePrint 2026/194"

WITH_SHA256 = [
    Published(
        source="Caliptra (GitHub chipsalliance/caliptra-rtl at 83423ed)",
        tool="Yosys 0.70",
        device="xc7",
        figures={"lut": 4162, "ff": 2459, "logic_ns": 6.1},
        note="Its SHA-256 unit with its registers, measured in our flow. It runs one chain, at 66 cycles a block, "
        "and firmware does the rest.",
    ),
    Published(
        source="Thoma et al. (ACM TECS, doi 10.1145/3567426), smallest",
        tool="Vivado",
        device="Artix-7",
        figures={"lut": 15860, "ff": 13914, "bram36": 15},
        note=f"LMS and XMSS of one fixed type, with signing; area from {_TABLES}. As we simulated it, its verifier "
        "takes 69.3 cycles a block, with the digest given and the signature already in RAM.",
    ),
]

WITH_SHAKE256 = [
    Published(
        source="Zhang et al. (ePrint 2026/194)",
        tool="Vivado",
        device="Artix-7",
        figures={"lut": 24184, "ff": 13659, "bram36": 16.5},
        note="It makes keys and signs, but does not verify.",
    )
]
