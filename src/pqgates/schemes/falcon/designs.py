# SPDX-License-Identifier: Apache-2.0
"""The Falcon verifiers."""

from functools import partial

from pqgates.claims import Published
from pqgates.design import Conformance, Design, Parameter, Security
from pqgates.errors import InputError
from pqgates.forms import Envelope, Sizes
from pqgates.options import Values
from pqgates.schemes.falcon.host import Falcon
from pqgates.schemes.falcon.parameters import SETS, FalconSet
from pqgates.schemes.falcon.samples import sample
from pqgates.schemes.lamp.parameters import LAMP_LANES, NTT_LANES, USE_DSP, lamp_cycles, ntt_cycles, transform_cycles

_PARAMETERS = (
    Parameter("USE_NTT", 1, (0, 1), "1 multiplies by transform; 0 uses LAMP, which is smaller and far slower"),
    Parameter("LANES", 8, LAMP_LANES, f"multipliers, at most {NTT_LANES[-1]} with the NTT: area against cycles"),
    USE_DSP,
)
_LONGEST_SIGNATURE = {512: 752, 1024: 1462}
_FIGURES = {512: {"load_pk+verify": 2400, "lut": 14500}, 1024: {"load_pk+verify": 4700, "lut": 13900}}


def _check(values: Values) -> None:
    if values["USE_NTT"] and values["LANES"] not in NTT_LANES:
        raise InputError(f"LANES={values['LANES']} needs USE_NTT=0; with the NTT use {', '.join(map(str, NTT_LANES))}")


def _floor(n: int, values: Values) -> dict[str, int]:
    lanes = values["LANES"]
    product = ntt_cycles(n, lanes) if values["USE_NTT"] else lamp_cycles(n, lanes)
    return {"verify": product, "load_pk+verify": product + (transform_cycles(n, lanes) if values["USE_NTT"] else 0)}


def _core(falcon: FalconSet) -> Design:
    return Design(
        name=f"falcon-{falcon.n}",
        kind="core",
        summary=f"Falcon-{falcon.n} signature verification, all in RTL",
        security=Security.SELECTED,
        caveat="not yet FN-DSA",
        page="falcon",
        module="pqg_falcon",
        fixed={"N": falcon.n},
        parameters=_PARAMETERS,
        check=_check,
        device=partial(Falcon, falcon=falcon),
        cycle_bound=lambda values: _floor(falcon.n, values)["load_pk+verify"] + 4 * falcon.n,
        operations=("verify",),
        sizes=Sizes(pk=falcon.pk_bytes),
        in_rtl={"verify": "key decoding, decompression, hashing, the product, the norm"},
        envelope=Envelope(_LONGEST_SIGNATURE[falcon.n], falcon.padded_bytes, falcon.ct_bytes),
        kat_header=f"Falcon-{falcon.n}",
        conformance=Conformance(
            budget=1_500_000, other_settings=[{"USE_NTT": 0, "USE_DSP": 0}], signed=partial(sample, falcon, b"")
        ),
        published=[
            Published(
                source="Beckwith, Nguyen, Gaj (ePrint 2022/217)",
                tool="Vivado",
                device="Artix-7",
                figures={**_FIGURES[falcon.n], "dsp": 4, "bram36": 2, "mhz": 142},
                note="rounded, as tabulated in the LESS hardware paper",
            )
        ],
        floor=partial(_floor, falcon.n),
        settings=({}, {"USE_NTT": 0, "LANES": 8}) if falcon.n == 512 else ({},),
        routed=[{}] if falcon.n == 512 else [],
    )


DESIGNS = [*map(_core, SETS.values())]
