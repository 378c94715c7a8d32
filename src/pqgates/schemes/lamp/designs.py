# SPDX-License-Identifier: Apache-2.0
"""The LAMP kernels."""

from functools import partial

from pqgates.claims import Published
from pqgates.design import Design, Security
from pqgates.schemes.lamp.kernel import PolynomialMultiplier
from pqgates.schemes.lamp.model import FALCON_Q, RBLWE_Q, Ring
from pqgates.schemes.lamp.parameters import USE_DSP, lamp_cycles, lamp_lanes, ring_size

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
    Ring(256, RBLWE_Q): {16: (4608, 557, 353)},
    Ring(512, RBLWE_Q): {16: (17408, 1054, 331)},
}
# The settings that it has for Stratix V alone. By ring and lanes: cycles, ALMs and MHz.
_STRATIX = {
    Ring(256, RBLWE_Q): {4: (16896, 884, 342), 8: (8704, 931, 378)},
    Ring(512, RBLWE_Q): {4: (66560, 1614, 315), 8: (33792, 1712, 338)},
}
_ROUTED: dict[Ring, list[dict[str, int]]] = {
    Ring(512, FALCON_Q): [{}, {"LANES": 16, "USE_DSP": 0}],
    Ring(256, RBLWE_Q): [{}, {"LANES": 64}],
}
_LOADED = "load_b+load_g+multiply"
_MAY_LOAD = "its n²/u + 2n cycles may include loading, so ours do"


def _published(ring: Ring) -> list[Published]:
    if ring.q == FALCON_Q:
        return [
            _PAPER(figures={"multiply": cycles, "slices": slices, "mhz": mhz}, parameters={"LANES": u, "USE_DSP": 0})
            for u, (cycles, slices, mhz) in _FIGURES[ring].items()
        ]
    best = dict(zip((_LOADED, "slices", "mhz"), _FIGURES[ring][16], strict=True))
    return [
        *(
            _PAPER(
                tool="Quartus",
                device="Stratix V",
                figures={_LOADED: cycles, "mhz": mhz},
                parameters={"LANES": u},
                note=f"{alms:,} ALMs; {_MAY_LOAD}",
            )
            for u, (cycles, alms, mhz) in _STRATIX[ring].items()
        ),
        _PAPER(figures=best, parameters={"LANES": 16}, note=_MAY_LOAD),
        _PAPER(figures=best, parameters={"LANES": 64}, note=f"the paper's widest, u = 16; {_MAY_LOAD}"),
    ]


def _lamp(ring: Ring) -> Design:
    binary, published = ring.q == RBLWE_Q, _published(ring)
    others = [entry.parameters for entry in published if entry.parameters != {"LANES": 16}]
    return Design(
        name=f"lamp-{'rblwe' if binary else 'falcon'}-{ring.n}",
        kind="kernel",
        summary=f"schoolbook {'G·B + D with a binary B' if binary else 'product'} modulo {ring.q}, degree {ring.n}",
        security=Security.RESEARCH if binary else Security.SELECTED,
        page="lamp",
        module="pqg_lamp",
        fixed={"Q": ring.q},
        parameters=(lamp_lanes(16), ring_size(ring.n)) if binary else (lamp_lanes(8), USE_DSP, ring_size(ring.n)),
        device=partial(PolynomialMultiplier, ring=ring),
        cycle_bound=lambda values: lamp_cycles(values["N"], values["LANES"]) + 64,
        in_rtl={"multiply": "the whole product"},
        published=published,
        floor=lambda values: {"multiply": lamp_cycles(values["N"], values["LANES"])},
        settings=({}, *others),
        on_ice40=[{}] if ring == Ring(256, RBLWE_Q) else [],
        routed=_ROUTED.get(ring, []),
    )


DESIGNS = [*map(_lamp, _FIGURES)]
