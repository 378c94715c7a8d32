# SPDX-License-Identifier: Apache-2.0
"""The six SLH-DSA cores."""

import functools

from pqgates.claims import Published, Variation
from pqgates.design import Conformance, Design, Parameter, Security
from pqgates.errors import InputError
from pqgates.forms import KeyForms, Signing, Sizes
from pqgates.options import Values
from pqgates.schemes.slhdsa.model import SlhDsaModel
from pqgates.schemes.slhdsa.parameters import CHAIN_STEPS, SETS, TOY, ParameterSet
from pqgates.schemes.standard_signature import StandardSignatureScheme
from pqgates.sim import Command

SPHINCSLET = "SPHINCSLET: Deshpande, Lee, Karakuzu, Szefer, Paek, ACM TECS 2025"
SLOTH = "SLotH, from table 5 of SPHINCSLET's paper"
MHBS = "mHBS (GitHub MoonGrt/mHBS), reports of October 2026"

_ROUNDS = 24
_LANE_BITS = 64
_FIRST_OID = 0x1A
_OPERATIONS = ("keygen", "sign", "verify")

# LUTs, cycles to sign and cycles to verify.
_SPHINCSLET = {
    "128s": (10_255, 54_450_583, 95_744),
    "128f": (10_197, 2_895_583, 286_064),
    "192s": (10_644, 94_740_920, 137_816),
    "192f": (10_333, 4_665_879, 414_368),
    "256s": (10_802, 83_552_886, 204_104),
    "256f": (10_416, 9_265_012, 421_856),
}
_SLOTH = {
    "128s": {"sign": 102_346_701, "verify": 179_603},
    "128f": {"keygen": 204_310, "sign": 4_903_978, "verify": 440_636},
    "192s": {"sign": 263_100_826, "verify": 289_825},
    "192f": {"sign": 10_596_236, "verify": 711_431},
    "256s": {"sign": 296_265_468, "verify": 469_973},
    "256f": {"sign": 23_660_226, "verify": 857_059},
}
_SETTINGS: dict[str, list[Values]] = {
    "128s": [{"VERIFY_ONLY": 1}, {"VERIFY_ONLY": 1, "SLICES": 16}],
    "128f": [{"STAGES": 12}],
    "256s": [{"VERIFY_ONLY": 1}],
}
_BENCH_STEPS = {"128s": 1920, "128f": 5895, "192s": 2595, "192f": 8295, "256s": 4110, "256f": 8565, "toy": 525}
"""The chain steps that verify the signature of `bench`. Signing takes seconds, so only a test counts them again."""


def _size(chosen: ParameterSet) -> str:
    return chosen.name.rpartition("-")[2]


def _published(size: str) -> list[Published]:
    if size not in _SPHINCSLET:
        return []
    lut, sign, verify = _SPHINCSLET[size]
    area = {"mhz": 150, "lut": lut, "dsp": 0, "bram36": 8}
    outside = "It has no key generation, and the signature stays in a memory outside."
    entries = [
        Published(SPHINCSLET, "Vivado", "Artix-7", {"sign": sign, "verify": verify, **area}, note=outside),
        Published(
            SLOTH,
            "Vivado",
            "Artix-7",
            {**_SLOTH[size], "mhz": 100, "lut": 8_605, "ff": 3_745, "bram36": 32},
            note="A RISC-V system with accelerators, for all sets.",
        ),
    ]
    if {"VERIFY_ONLY": 1} in _SETTINGS.get(size, []):
        note = "It also signs. The signature stays in a memory outside."
        entries.append(Published(SPHINCSLET, "Vivado", "Artix-7", {"verify": verify, **area}, {"VERIFY_ONLY": 1}, note))
    if size == "128f":
        figures = {"lut": 15_909, "ff": 7_903, "dsp": 0, "bram36": 9, "logic_ns": 5.0}
        note = "Its RTL (GitHub caslab-code/pqc-hw-sphincslet at a1adc2b) in our flow."
        entries.append(Published(SPHINCSLET, "Yosys 0.70", "Artix-7", figures, note=note))
        note = "It also does XMSS and LMS, and takes its set at run time."
        for stages, (sign, lut, ff) in {1: (2_619_846, 17_555, 6_225), 12: (289_067, 49_421, 24_865)}.items():
            figures = {"sign": sign, "mhz": 150, "lut": lut, "ff": ff}
            entries.append(Published(MHBS, "Vivado", "Artix-7", figures, {"STAGES": stages}, note))
    return entries


def _round_cycles(values: Values) -> int:
    return _LANE_BITS // values["SLICES"]


def _check(values: Values) -> None:
    if values["SLICES"] != _LANE_BITS and values["STAGES"] != 1:
        raise InputError("with SLICES below 64, STAGES must be 1: one whole round is faster than several narrow ones")


def _floor(chosen: ParameterSet, values: Values) -> dict[str, int]:
    """The Keccak rounds bind. No hash of a verification can start before the signature's beats have come."""
    fewest_steps = chosen.layers * 3 * CHAIN_STEPS  # a checksum of zero in every layer
    permutations = {"verify": chosen.verify_permutations(_BENCH_STEPS.get(_size(chosen), fewest_steps))}
    if not values["VERIFY_ONLY"]:
        permutations |= {"keygen": chosen.keygen_permutations, "sign": chosen.sign_permutations}
    floor = {name: count * _ROUNDS * _round_cycles(values) // values["STAGES"] for name, count in permutations.items()}
    return floor | {"verify": floor["verify"] + chosen.signature_bytes // 8}


def _cycle_bound(chosen: ParameterSet, values: Values) -> int:
    """Whatever the stages, no permutation adds as much as 32 cycles, or the time of 64 narrow rounds."""
    each = 32 if values["SLICES"] == _LANE_BITS else 64 * _round_cycles(values)
    verifying = chosen.verify_permutations(steps=chosen.layers * chosen.chains * CHAIN_STEPS)
    return each * (verifying if values["VERIFY_ONLY"] else max(verifying, chosen.sign_permutations))


def declare(chosen: ParameterSet, key_forms: KeyForms | None = None) -> Design:
    """The core for a parameter set."""
    size = _size(chosen)
    return Design(
        name=chosen.name,
        family="slh-dsa",
        kind="core",
        summary="SLH-DSA (FIPS 205) signatures, from SHAKE256 alone",
        security=Security.STANDARD,
        page="slh-dsa",
        module="pqg_slhdsa",
        fixed={
            "NODE_BYTES": chosen.n,
            "LAYERS": chosen.layers,
            "HEIGHT": chosen.height,
            "FORS_TREES": chosen.fors_trees,
            "FORS_HEIGHT": chosen.fors_height,
        },
        parameters=[
            Parameter("STAGES", 1, (1, 2, 3, 4, 6, 8, 12), "Keccak rounds, each with a hash: area against cycles"),
            Parameter("VERIFY_ONLY", 0, (0, 1), "drops key generation and signing"),
            Parameter("SLICES", 64, (8, 16, 64), "bits of each Keccak lane in a cycle: area against cycles"),
        ],
        check=_check,
        device=lambda design, options: StandardSignatureScheme(design, options, SlhDsaModel(chosen)),
        cycle_bound=functools.partial(_cycle_bound, chosen),
        operations=_OPERATIONS,
        sizes=Sizes(pk=2 * chosen.n, sk=4 * chosen.n, signature=chosen.signature_bytes),
        in_rtl=dict.fromkeys(_OPERATIONS, "everything"),
        kat_header=f"SLH-DSA-SHAKE-{size}",
        signature_first=True,
        signing=Signing(random_bytes=chosen.n, fixed_random_at=2 * chosen.n, passes=2, strength=8 * chosen.n),
        key_forms=key_forms,
        timing={Command.SIGN: Variation("with STAGES above 1, the digest, which any verifier computes", spread=0.02)},
        conformance=Conformance(
            budget=700_000,
            other_settings=[{"VERIFY_ONLY": 1}, {"STAGES": 3}, {"SLICES": 16}],
            small=lambda: declare(TOY),
            erases=True,
        ),
        published=_published(size),
        floor=functools.partial(_floor, chosen),
        settings=[{}, *_SETTINGS.get(size, [])],
        routed=[{}] if size == "128s" else [],
    )


DESIGNS = [
    declare(chosen, KeyForms(f"2.16.840.1.101.3.4.3.{oid}")) for oid, chosen in enumerate(SETS.values(), _FIRST_OID)
]

NOT_OFFERED = {
    name.replace("shake", "sha2"): f"the core hashes with SHAKE alone; {name} has the same sizes and security"
    for name in SETS
}
