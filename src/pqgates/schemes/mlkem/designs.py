# SPDX-License-Identifier: Apache-2.0
"""The three ML-KEM cores."""

import functools
from math import ceil

from pqgates.claims import Variation
from pqgates.design import MASKED, Conformance, Design, MaskedTop, Parameter, Security
from pqgates.errors import InputError
from pqgates.forms import KeyForms, Sizes
from pqgates.options import Values
from pqgates.schemes.kem import KemScheme
from pqgates.schemes.mlkem import campaigns, leakage
from pqgates.schemes.mlkem.model import MlKemModel
from pqgates.schemes.mlkem.parameters import SEED_BYTES, SETS, ParameterSet
from pqgates.schemes.mlkem.rivals import published, software
from pqgates.sim import Command

_OPERATIONS = ("keygen", "encaps", "decaps")
_SMALLEST = {"LANES": 2, "SLICES": 16}
_ROUNDS = 24
_RATE_BYTES = 136
_TRANSFORM = 896
_PRODUCT = 384
"""Multiplications at three for a pair, without those by the roots, which have multipliers of their own."""


def _floor(chosen: ParameterSet, values: Values) -> dict[str, int]:
    """The lanes' multiplications or the Keccak rounds, whichever take longer. For a load, the words or the rounds.

    The masked sponge takes twice as long over two permutations at once, and its KEYGEN_SHARED hashes no key.
    """
    k = chosen.k
    noise_blocks = ceil(64 * chosen.eta1 / _RATE_BYTES)
    key_hash = chosen.pk_bytes // _RATE_BYTES + 1
    rejection_hash = (SEED_BYTES + chosen.ciphertext_bytes) // _RATE_BYTES + 1
    encryption = 1 + 3 * k * k + k * noise_blocks + k + 1
    permutation = _ROUNDS * 64 // values["SLICES"]

    def cycles(transforms: int, products: int, permutations: int) -> int:
        return max((transforms * _TRANSFORM + products * _PRODUCT) // values["LANES"], permutations * permutation)

    keygen = 1 + 3 * k * k + 2 * k * noise_blocks
    return {
        "keygen": cycles(2 * k, k * k, keygen + (0 if values["MASKED"] else key_hash)),
        "load_seed": cycles(2 * k, k * k, keygen + key_hash),
        "load_pk": key_hash * permutation,
        "load_sk": max(chosen.sk_bytes // 8, key_hash * permutation),
        "encaps": cycles(2 * k + 1, k * k + k, encryption),
        "decaps": cycles(3 * k + 2, k * k + 2 * k, encryption + rejection_hash),
    }


def _cycle_bound(chosen: ParameterSet, values: Values) -> int:
    """Room for the lanes and the sponge to work in turns, and for entries of the matrix that are hashed twice."""
    k = 4 if values["ALL_SETS"] else chosen.k
    return 10_000 * k // values["LANES"] + 3_000 * 64 // values["SLICES"]


def _check(values: Values) -> None:
    if values["MASKED"] and (values["LANES"] == 2 or values["SLICES"] != 64):
        raise InputError("MASKED=1 needs LANES=4 or 8 and SLICES=64: its gadgets and its sponge have one size")
    if values["MASKED"] and values["ALL_SETS"]:
        raise InputError("MASKED=1 serves one parameter set: its gadgets and its key store are sized for it")


def _core(chosen: ParameterSet) -> Design:
    number = chosen.k - 1
    matrix = "the seed of the matrix, which is public"
    public_part = slice(chosen.vector_bytes, chosen.sk_bytes - SEED_BYTES)
    settings: list[Values] = [{}, {"LANES": 4}, {"LANES": 2}, _SMALLEST, {"MASKED": 1}]
    more_settings: dict[int, list[Values]] = {3: [{"USE_DSP": 0}], 4: [{"ALL_SETS": 1}]}
    return Design(
        name=chosen.name,
        kind="core",
        summary="ML-KEM (FIPS 203) key encapsulation, all in RTL",
        security=Security.STANDARD,
        page="ml-kem",
        module="pqg_mlkem",
        masked_top=MaskedTop("pqg_mlkem_masked", lacks=["ALL_SETS", "SLICES"]),
        fixed={"K": chosen.k},
        parameters=[
            Parameter("LANES", 8, (2, 4, 8), "butterflies, each with a DSP block: area against cycles"),
            Parameter("USE_DSP", 1, (0, 1), "DSP blocks or LUTs for the butterflies' multipliers"),
            Parameter("ALL_SETS", 0, (0, 1), "serves all three parameter sets at run time"),
            Parameter("SLICES", 64, (8, 16, 64), "of Keccak's state in a cycle: area against cycles"),
            MASKED,
        ],
        check=_check,
        device=lambda design, options: KemScheme(design, options, MlKemModel(chosen)),
        cycle_bound=functools.partial(_cycle_bound, chosen),
        operations=_OPERATIONS,
        sizes=Sizes(chosen.pk_bytes, chosen.sk_bytes, ciphertext=chosen.ciphertext_bytes, shared_secret=SEED_BYTES),
        in_rtl=dict.fromkeys(_OPERATIONS, "everything"),
        kat_header=chosen.name.upper(),
        key_forms=KeyForms(f"2.16.840.1.101.3.4.4.{number}", seed_bytes=2 * SEED_BYTES),
        set_number=number,
        timing={
            Command.KEYGEN: Variation(matrix, {"random": slice(SEED_BYTES)}, spread=0.25),
            Command.LOAD_SEED: Variation(matrix, {"key": slice(SEED_BYTES)}, spread=0.25),
            Command.DECAPS: Variation(matrix, {"key": public_part}, spread=0.25),
        },
        conformance=Conformance(
            budget=150_000, other_settings=[{**_SMALLEST, "USE_DSP": 0, "ALL_SETS": 1}, {"MASKED": 1}], erases=True
        ),
        masking=lambda values: leakage.masking(chosen) if values["MASKED"] else None,
        faults=lambda values: (campaigns.masked if values["MASKED"] else campaigns.plain)(chosen),
        published=published(number),
        software=software(number),
        floor=functools.partial(_floor, chosen),
        settings=settings + more_settings.get(chosen.k, []),
        routed=[{}] if chosen.k in (2, 3) else [],
        full_masking_runs=chosen.k == 3,
        routed_seeds=3 if chosen.k == 3 else 1,
    )


DESIGNS = [_core(chosen) for chosen in SETS.values()]
