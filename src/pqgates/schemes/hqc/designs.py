# SPDX-License-Identifier: Apache-2.0
"""The HQC cores."""

from functools import partial

from pqgates.claims import Published, Variation
from pqgates.design import Conformance, Design, Parameter, Security
from pqgates.forms import Sizes
from pqgates.options import Values
from pqgates.schemes.hqc.model import HqcModel
from pqgates.schemes.hqc.parameters import SEED_BYTES, SETS, VERSION, HqcSet
from pqgates.schemes.kem import KemScheme
from pqgates.sim import Command

_OPERATIONS = ("keygen", "encaps", "decaps")
_LANES = (64, 128, 256, 512, 1024)
_ROUNDS, _RATE_BYTES = 24, 136

_DROPS = "the draws that the key's sampler drops"

# They only ever hold h, s, u and v. The banks' read registers are not among them, since a secret chooses the row.
_DENSE_VECTORS = (r"\.u_writer\.", r"\.u_product\.write_data$", r"\.u_window\.write_data_i$", r"\.u_words\..*\.words\b")

_DESHPANDE = partial(
    Published,
    source="Deshpande, Xu, Nawan, Nawaz, Szefer: Fast and Efficient Hardware Implementation of HQC (SAC 2023)",
    tool="Vivado",
    device="Artix-7",
    note="their high-speed design, for the scheme of 2023, whose keys need no expansion; key loading is not counted",
)
_DESHPANDE_FIGURES: dict[int, dict[str, float]] = {
    1: {"keygen": 15759, "load_pk+encaps": 22423, "load_sk+decaps": 37197}
    | {"lut": 15195, "ff": 7293, "dsp": 8, "bram36": 24, "mhz": 178},
    3: {"keygen": 42106, "load_pk+encaps": 57314, "load_sk+decaps": 92773},
    5: {"keygen": 82331, "load_pk+encaps": 108527, "load_sk+decaps": 179711},
}


def _floor(hqc: HqcSet, values: Values) -> dict[str, int]:
    """The products bind, with every lane adding in every cycle. LOAD_PK has none, and H's rounds bind it."""

    def products(*sizes: tuple[int, int]) -> int:
        return -(-sum(weight * bits for weight, bits in sizes) // values["LANES"])

    key, decrypt = (hqc.key_weight, hqc.n), (hqc.key_weight, hqc.code_bits)
    encrypt = [(hqc.noise_weight, hqc.n), (hqc.noise_weight, hqc.code_bits)]
    return {
        "keygen": products(key),
        "load_sk": products(key),
        "load_pk": _ROUNDS * -(-hqc.pk_bytes // _RATE_BYTES),
        "encaps": products(*encrypt),
        "decaps": products(decrypt, *encrypt),
    }


def _core(hqc: HqcSet) -> Design:
    settings = [{"LANES": lanes} for lanes in _LANES if lanes != 512 and hqc.level == 1]
    figures = _DESHPANDE_FIGURES[hqc.level]
    return Design(
        name=f"hqc-{hqc.level}",
        kind="core",
        summary=f"HQC-{hqc.level} key encapsulation, version {VERSION}, wholly in RTL",
        security=Security.SELECTED,
        page="hqc",
        module="pqg_hqc",
        fixed={"LEVEL": hqc.level},
        parameters=(Parameter("LANES", 512, _LANES, "bits of a product added in a cycle: area against cycles"),),
        uses_dsp=True,
        device=lambda design, options: KemScheme(design, options, HqcModel(hqc)),
        cycle_bound=lambda values: _floor(hqc, values)["decaps"] * 5 // 4 + hqc.n // 3,
        operations=_OPERATIONS,
        sizes=Sizes(pk=hqc.pk_bytes, sk=SEED_BYTES, ciphertext=hqc.ciphertext_bytes, shared_secret=SEED_BYTES),
        in_rtl=dict.fromkeys(_OPERATIONS, "everything"),
        kat_header=f"HQC-{hqc.level}",
        timing={
            Command.KEYGEN: Variation(_DROPS, spread=0.03),
            Command.LOAD_SK: Variation(_DROPS, spread=0.03),
        },
        conformance=Conformance(
            budget=300_000, other_settings=[{"LANES": 128}, {"LANES": 1024}], erases=True, public_state=_DENSE_VECTORS
        ),
        published=[
            _DESHPANDE(figures=figures),
            *([_DESHPANDE(figures=figures, parameters={"LANES": 1024})] if hqc.level == 1 else []),
        ],
        floor=partial(_floor, hqc),
        settings=({}, *settings),
        routed=[{}, {"LANES": 1024}] if hqc.level == 1 else [],
    )


DESIGNS = [*map(_core, SETS.values())]
