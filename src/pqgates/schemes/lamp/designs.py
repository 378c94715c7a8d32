"""The LAMP kernels."""

from functools import partial

from pqgates.design import Design, Published, Security
from pqgates.schemes.lamp.kernel import PolynomialMultiplier
from pqgates.schemes.lamp.model import FALCON_Q, RBLWE_Q, Ring
from pqgates.schemes.lamp.parameters import USE_DSP, lamp_cycles, lamp_lanes

_PAPER = partial(
    Published,
    source="He, Mongirdas, Koç, Xie: LAMP: Efficient Implementation of Lightweight Accelerator for Polynomial "
    "MultiPlication, From FALCON to RBLWE-ENC (GLSVLSI 2024)",
    tool="Vivado",
    device="Virtex-7",
)
# By ring and lanes: cycles, and slices and MHz where the paper has them for Virtex-7.
_FIGURES: dict[Ring, dict[int, tuple[int, ...]]] = {
    Ring(512, FALCON_Q): {4: (68608, 2984, 188), 8: (35840, 3837, 178), 16: (20480, 5695, 170)},
    Ring(1024, FALCON_Q): {4: (268288, 4706, 174), 8: (137216, 5576, 172), 16: (71680, 7561, 170)},
    Ring(256, RBLWE_Q): {4: (16896,), 8: (8704,), 16: (4608, 557, 353)},
    Ring(512, RBLWE_Q): {4: (66560,), 8: (33792,), 16: (17408, 1054, 331)},
}


def _lamp(ring: Ring) -> Design:
    binary = ring.q == RBLWE_Q
    settings = {lanes: {"LANES": lanes} | ({} if binary else {"USE_DSP": 0}) for lanes in _FIGURES[ring]}
    return Design(
        name=f"lamp-{'rblwe' if binary else 'falcon'}-{ring.n}",
        kind="kernel",
        summary=f"schoolbook {'G·B + D with a binary B' if binary else 'product'} modulo {ring.q}, degree {ring.n}",
        security=Security.RESEARCH if binary else Security.SELECTED,
        page="lamp",
        module="pqg_lamp",
        fixed={"N": ring.n, "Q": ring.q},
        parameters=(lamp_lanes(16),) if binary else (lamp_lanes(8), USE_DSP),
        device=partial(PolynomialMultiplier, ring=ring),
        cycle_bound=lambda values: lamp_cycles(ring.n, values["LANES"]) + 64,
        in_rtl={"multiply": "the whole product"},
        published=[
            _PAPER(figures=dict(zip(("multiply", "slices", "mhz"), figures, strict=False)), parameters=settings[lanes])
            for lanes, figures in _FIGURES[ring].items()
        ],
        floor=lambda values: {"multiply": lamp_cycles(ring.n, values["LANES"])},
        settings=({}, settings[4], settings[8]) if binary else ({}, *settings.values()),
        routed=[{}] if ring in (Ring(256, RBLWE_Q), Ring(512, FALCON_Q)) else [],
    )


DESIGNS = [*map(_lamp, _FIGURES)]
