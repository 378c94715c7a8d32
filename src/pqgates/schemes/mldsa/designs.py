# SPDX-License-Identifier: Apache-2.0
"""The ML-DSA cores."""

from functools import partial

from pqgates.claims import Variation
from pqgates.design import MASKED, Conformance, Design, MaskedTop, Parameter, Security
from pqgates.errors import InputError
from pqgates.forms import KeyForms, Signing, Sizes
from pqgates.options import Values
from pqgates.schemes.mldsa import campaigns, evidence
from pqgates.schemes.mldsa.host import MlDsa
from pqgates.schemes.mldsa.parameters import MOST_ROUNDS, SEED_BYTES, SETS, MlDsaSet, N
from pqgates.schemes.mldsa.rivals import rivals, software
from pqgates.sim import Command

_PARAMETERS = (
    Parameter("LANES", 8, (2, 4, 8), "butterflies, of two DSP blocks each: area against cycles"),
    Parameter("USE_DSP", 1, (0, 1), "1 builds the multipliers from DSP blocks; 0 from LUTs"),
    Parameter(
        "ALL_SETS", 0, (0, 1), "1 serves all three sets, chosen with each key, in a little more than the largest"
    ),
    Parameter("VERIFY_ONLY", 0, (0, 1), "1 drops key generation and signing, and most of the memory"),
    Parameter(
        "SLICES", 64, (8, 16, 64), "of Keccak's state a cycle: 16 and 8 are smaller, and hash 4 and 8 times slower"
    ),
    Parameter("HASHES", 1, (1, 2), "2 trades the screen for a sponge: faster keys and verification, slower signing"),
    MASKED,
)
_NOT_MASKED = ("LANES", "ALL_SETS", "VERIFY_ONLY", "SLICES", "HASHES")
_OPERATIONS = ("keygen", "sign", "verify")
_VERIFIER = {"VERIFY_ONLY": 1, "LANES": 2}
_SMALL_VERIFIER = {**_VERIFIER, "SLICES": 16}
_SMALL_SIGNER = {"LANES": 2, "SLICES": 16}
_SETTINGS: dict[str, list[Values]] = {
    "ml-dsa-44": [{}, _VERIFIER, _SMALL_VERIFIER],
    "ml-dsa-65": [{}, {"LANES": 4}, {"HASHES": 2}, {"MASKED": 1}],
    "ml-dsa-87": [{}, _VERIFIER, {"ALL_SETS": 1}, _SMALL_SIGNER, {"HASHES": 2}, {"MASKED": 1}],
}

_DROPPED = "the bytes that the samplers drop"
_ROUNDS = Variation(f"{_DROPPED}, the number of rounds, and where a discarded round fails", spread=0.02, retries=True)
_TIMING = {
    Command.KEYGEN: Variation(_DROPPED, spread=0.03),
    Command.LOAD_SEED: Variation(_DROPPED, spread=0.03),
    Command.LOAD_SK: Variation("the bytes that the public matrix's sampler drops", {"key": slice(32)}, spread=0.01),
    Command.SIGN: _ROUNDS,
    Command.SIGN_MU: _ROUNDS,
}

_TRANSFORM = 1024


def _check(values: Values) -> None:
    changed = [each.name for each in _PARAMETERS if each.name in _NOT_MASKED and values[each.name] != each.default]
    if values["MASKED"] and changed:
        raise InputError(f"MASKED=1 is built for one set, on eight lanes and one masked sponge: drop {changed[0]}")
    if values["HASHES"] == 2 and (values["LANES"], values["SLICES"]) != (8, 64):
        raise InputError("HASHES=2 needs LANES=8 and SLICES=64: with less, more lanes or slices gain more")


def _permutation_cycles(values: Values) -> int:
    return 24 * 64 // values["SLICES"]


def _blocks(length: int) -> int:
    """The permutations that SHAKE256 needs to absorb so many bytes and give a first block."""
    return length // 136 + 1


def _floor(dsa: MlDsaSet, values: Values) -> dict[str, int]:
    """The largest of the permutations' rounds, the multiplications for each lane, and the words through one port.

    Loading and using a key count together, since work can move between them. Signing counts its accepted round,
    with s1 and s2 sharing a product; a discarded round counts only up to w. A second sponge shares only the matrix.
    """
    rows, columns = dsa.rows, dsa.columns

    def cycles(permutations: float, transforms: float, products: float, port_bytes: int) -> int:
        permutations = max(permutations / values["HASHES"], permutations - matrix)
        multiplications = transforms * _TRANSFORM + products * N
        return int(max(_permutation_cycles(values) * permutations, multiplications / values["LANES"], port_bytes / 8))

    entries = rows * columns
    matrix, tr, commitment = 5 * entries, _blocks(dsa.pk_bytes), _blocks(64 + 32 * dsa.w1_bits * rows)
    secrets, attempt = (rows + columns) * dsa.eta // 2, 5 * columns + commitment + 1
    floors = {
        "load_pk+verify": cycles(
            tr + matrix + commitment + 2, columns + 2 * rows + 1, entries + rows, dsa.pk_bytes + dsa.signature_bytes
        )
    }
    floors["per_megabyte"] = _permutation_cycles(values) * (2**20 // 136)
    if not values["VERIFY_ONLY"]:
        floors["keygen"] = cycles(1 + secrets + matrix + tr, columns + rows, entries, dsa.sk_bytes)
        for name, rounds in (("load_sk+sign", 1), ("load_sk+sign_mean", dsa.mean_rounds)):
            transforms, products = rounds * (columns + rows) + 1 + 4 * rows, rounds * entries + 2 * rows
            floors[name] = cycles(matrix + 2 + rounds * attempt, transforms, products, dsa.sk_bytes)
    return floors


def _cycle_bound(dsa: MlDsaSet, values: Values) -> int:
    """Twice the engine's and the XOF's shares of a round and of a load, for as many rounds as signing may take."""
    polynomials = dsa.columns + 3 * dsa.rows + dsa.rows * dsa.columns
    once = 2 * polynomials * (_TRANSFORM // values["LANES"] + 5 * _permutation_cycles(values))
    return once if values["VERIFY_ONLY"] else once * (MOST_ROUNDS // 2)


def _core(number: int, dsa: MlDsaSet) -> Design:
    return Design(
        name=dsa.name,
        kind="core",
        summary=f"{dsa.name.upper()} (FIPS 204): key generation, signing and verification, all in RTL",
        security=Security.STANDARD,
        page="ml-dsa",
        module="pqg_mldsa",
        masked_top=MaskedTop("pqg_mldsa_masked", lacks=_NOT_MASKED),
        fixed={"SET": 10 * dsa.rows + dsa.columns},
        parameters=_PARAMETERS,
        check=_check,
        device=partial(MlDsa, dsa=dsa),
        cycle_bound=partial(_cycle_bound, dsa),
        operations=_OPERATIONS,
        sizes=Sizes(pk=dsa.pk_bytes, sk=dsa.sk_bytes, signature=dsa.signature_bytes),
        in_rtl=dict.fromkeys(_OPERATIONS, "everything"),
        kat_header=dsa.name.upper(),
        signature_first=True,
        signing=Signing(random_bytes=SEED_BYTES, mu=True, strength=4 * dsa.commitment_bytes),
        key_forms=KeyForms(f"2.16.840.1.101.3.4.3.{16 + number}", seed_bytes=SEED_BYTES),
        set_number=number,
        timing=_TIMING,
        conformance=Conformance(
            budget=200_000,
            other_settings=[
                _VERIFIER,
                {"ALL_SETS": 1, "LANES": 4},
                {**_SMALL_SIGNER, "USE_DSP": 0},
                {"HASHES": 2},
                {"MASKED": 1},
            ],
            erases=True,
            public_state=[r"\.u_matrix\."],  # Â follows from ρ, which is part of the public key
        ),
        masking=lambda values: evidence.masking(dsa) if values["MASKED"] else None,
        faults=lambda values: campaigns.campaigns(dsa) if values["MASKED"] else {},
        published=rivals(dsa),
        software=software(dsa),
        floor=partial(_floor, dsa),
        settings=_SETTINGS[dsa.name],
        routed=[{}] if dsa.name in ("ml-dsa-44", "ml-dsa-65") else [],
        full_masking_runs=dsa.name == "ml-dsa-65",
        routed_seeds=3 if dsa.name == "ml-dsa-65" else 1,
    )


DESIGNS = [_core(number, dsa) for number, dsa in enumerate(SETS.values(), 1)]
