# SPDX-License-Identifier: Apache-2.0
"""Common FPGAs, and whether a design's figures fit them."""

from pqgates.flow.metrics import Figures

LOGIC_SHARE = 0.9
"""How much of a part's logic a design may take. The rest is for routing, and for whatever drives the design."""

_LOGIC = ("lut", "lut4", "logic_cells", "ff")

PARTS: dict[str, dict[str, Figures]] = {
    "ice40": {
        "iCE40HX1K": {"logic_cells": 1280, "bram4": 16, "dsp": 0},
        "iCE40UP5K": {"logic_cells": 5280, "bram4": 30, "dsp": 8},
        "iCE40HX8K": {"logic_cells": 7680, "bram4": 32, "dsp": 0},
    },
    "ecp5": {
        "LFE5U-25F": {"lut4": 24288, "ff": 24288, "bram18": 56, "dsp": 28},
        "LFE5U-45F": {"lut4": 43848, "ff": 43848, "bram18": 108, "dsp": 72},
        "LFE5U-85F": {"lut4": 83640, "ff": 83640, "bram18": 208, "dsp": 156},
    },
    "xc7": {
        "XC7A15T": {"lut": 10400, "lutram": 3200, "ff": 20800, "bram36": 25, "dsp": 45},
        "XC7A35T": {"lut": 20800, "lutram": 6400, "ff": 41600, "bram36": 50, "dsp": 90},
        "XC7A100T": {"lut": 63400, "lutram": 19008, "ff": 126800, "bram36": 135, "dsp": 240},
        "XC7A200T": {"lut": 134600, "lutram": 46200, "ff": 269200, "bram36": 365, "dsp": 740},
    },
}
"""For each target, its parts from the smallest, with their resources under the names of `synth`'s figures."""


def fitting(target: str, figures: Figures) -> list[str]:
    """The parts that have room for these figures."""
    return [
        name
        for name, has in PARTS[target].items()
        if all(figures.get(kind, 0) <= count * (LOGIC_SHARE if kind in _LOGIC else 1) for kind, count in has.items())
    ]
