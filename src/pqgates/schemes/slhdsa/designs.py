# SPDX-License-Identifier: Apache-2.0
"""The twelve SLH-DSA cores."""

import functools
from dataclasses import replace

from pqgates.claims import Variation
from pqgates.design import Conformance, Design, Parameter, Security
from pqgates.errors import InputError
from pqgates.forms import KeyForms, Signing, Sizes
from pqgates.options import Values
from pqgates.schemes.slhdsa import rivals, work
from pqgates.schemes.slhdsa.model import SlhDsaModel
from pqgates.schemes.slhdsa.parameters import SHA2_SETS, SHA2_TOY, SHAKE_SETS, TOY, ParameterSet
from pqgates.schemes.standard_signature import StandardSignatureScheme
from pqgates.sim import Command

_LANE_BITS = 64
_ROUTED: dict[tuple[str, str], list[dict[str, int]]] = {
    ("shake", "128s"): [{}],
    ("sha2", "128s"): [{}],
    ("sha2", "128f"): [{"STAGES": 4}],
}
_FIRST_OID = {"sha2": 0x14, "shake": 0x1A}
_OPERATIONS = ("keygen", "sign", "verify")
_VERIFY_ONLY = Parameter("VERIFY_ONLY", 0, (0, 1), "drops key generation and signing")

_SHAKE_SETTINGS: dict[str, list[Values]] = {
    "128s": [{"VERIFY_ONLY": 1}, {"VERIFY_ONLY": 1, "SLICES": 16}],
    "128f": [{"STAGES": 12}],
    "256s": [{"VERIFY_ONLY": 1}],
}
_SHA2_SETTINGS: dict[str, list[Values]] = {
    "128s": [{"VERIFY_ONLY": 1}],
    "128f": [{"STAGES": 4}],
    "256s": [{"VERIFY_ONLY": 1}],
    "256f": [{"STAGES": 4}],
}


def _round_cycles(values: Values) -> int:
    return _LANE_BITS // values.get("SLICES", _LANE_BITS)


def _check_slices(values: Values) -> None:
    if values["SLICES"] != _LANE_BITS and values["STAGES"] != 1:
        raise InputError("with SLICES below 64, STAGES must be 1: one whole round is faster than several narrow ones")


def _floor(chosen: ParameterSet, values: Values) -> dict[str, int]:
    """The rounds of the busiest function bind. No hash of a verification can start before the signature has come."""

    def cycles(function: str, blocks: int) -> int:
        units = 1 if function == work.SHA512 else values["STAGES"]
        return blocks * work.ROUNDS[function] * _round_cycles(values) // units

    operations = work.of_bench(chosen, verify_only=bool(values["VERIFY_ONLY"]))
    floor = {name: max(cycles(*each) for each in blocks.items()) for name, blocks in operations.items()}
    return floor | {"verify": floor["verify"] + chosen.signature_bytes // 8}


def _cycle_bound(chosen: ParameterSet, values: Values) -> int:
    """Whatever the stages, no block adds as much as 96 cycles of SHA-2, 32 of Keccak, or 64 narrow rounds."""
    each = 96 if chosen.function == "sha2" else 32 if values["SLICES"] == _LANE_BITS else 64 * _round_cycles(values)
    return each * work.most(chosen, verify_only=bool(values["VERIFY_ONLY"]))


def _with_shake(common: Design, size: str) -> Design:
    settings = [{}, *_SHAKE_SETTINGS.get(size, [])]
    return replace(
        common,
        family="slh-dsa",
        summary="SLH-DSA (FIPS 205) signatures, from SHAKE256 alone",
        module="pqg_slhdsa",
        routed_seeds=3,
        parameters=[
            Parameter("STAGES", 1, (1, 2, 3, 4, 6, 8, 12), "Keccak rounds, each with a hash: area against cycles"),
            _VERIFY_ONLY,
            Parameter("SLICES", 64, (8, 16, 64), "bits of each Keccak lane in a cycle: area against cycles"),
        ],
        check=_check_slices,
        conformance=Conformance(
            budget=700_000,
            other_settings=[{"VERIFY_ONLY": 1}, {"STAGES": 3}, {"SLICES": 16}],
            small=lambda: declare(TOY),
            erases=True,
        ),
        published=rivals.of_shake(size, settings),
        settings=settings,
    )


def _with_sha2(common: Design, size: str) -> Design:
    settings = [{}, *_SHA2_SETTINGS.get(size, [])]
    return replace(
        common,
        family="slh-dsa-sha2",
        summary="SLH-DSA (FIPS 205) signatures, from SHA-2 alone",
        module="pqg_slhdsa_sha2",
        parameters=[
            Parameter("STAGES", 1, (1, 2, 4, 8), "SHA-256 rounds, each with a hash: area against cycles"),
            _VERIFY_ONLY,
        ],
        conformance=Conformance(
            budget=700_000,
            other_settings=[{"VERIFY_ONLY": 1}, {"STAGES": 2}],
            small=lambda: declare(SHA2_TOY),
            erases=True,
        ),
        published=rivals.of_sha2(size, settings),
        settings=settings,
    )


def declare(chosen: ParameterSet, key_forms: KeyForms | None = None) -> Design:
    """The core for a parameter set."""
    common = Design(
        name=chosen.name,
        kind="core",
        summary="",
        security=Security.STANDARD,
        page="slh-dsa",
        module="",
        fixed={
            "NODE_BYTES": chosen.n,
            "LAYERS": chosen.layers,
            "HEIGHT": chosen.height,
            "FORS_TREES": chosen.fors_trees,
            "FORS_HEIGHT": chosen.fors_height,
        },
        device=lambda design, options: StandardSignatureScheme(design, options, SlhDsaModel(chosen)),
        cycle_bound=functools.partial(_cycle_bound, chosen),
        operations=_OPERATIONS,
        sizes=Sizes(pk=2 * chosen.n, sk=4 * chosen.n, signature=chosen.signature_bytes),
        in_rtl=dict.fromkeys(_OPERATIONS, "everything"),
        kat_header=f"SLH-DSA-{chosen.function.upper()}-{chosen.size}",
        signature_first=True,
        signing=Signing(random_bytes=chosen.n, fixed_random_at=2 * chosen.n, passes=2, strength=8 * chosen.n),
        key_forms=key_forms,
        timing={Command.SIGN: Variation("with STAGES above 1, the digest, which any verifier computes", spread=0.02)},
        floor=functools.partial(_floor, chosen),
        routed=_ROUTED.get((chosen.function, chosen.size), []),
    )
    return (_with_sha2 if chosen.function == "sha2" else _with_shake)(common, chosen.size)


DESIGNS = [
    declare(chosen, KeyForms(f"2.16.840.1.101.3.4.3.{_FIRST_OID[chosen.function] + number}"))
    for sets in (SHAKE_SETS, SHA2_SETS)
    for number, chosen in enumerate(sets)
]
