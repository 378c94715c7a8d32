# SPDX-License-Identifier: Apache-2.0
"""The LMS verifiers."""

from dataclasses import replace
from functools import partial

from pqgates.design import Conformance, Design, Parameter, Security
from pqgates.forms import Bare, KeyForms, Sizes
from pqgates.options import Values
from pqgates.schemes.lms import rivals
from pqgates.schemes.lms.host import Lms
from pqgates.schemes.lms.model import field
from pqgates.schemes.lms.parameters import (
    DIGIT_BITS,
    FIELD_BYTES,
    HEIGHTS,
    MOST_LEVELS,
    NODE_BYTES,
    SHA256,
    SHAKE256,
    Family,
    Types,
    longest_signature,
    tree_key_bytes,
)
from pqgates.schemes.lms.samples import BENCH_CASES, sample
from pqgates.schemes.scheme import BENCH_MESSAGE

_OID = "1.2.840.113549.1.9.16.3.17"
_LANE_BITS = 64
_BEAT_BYTES = 8


def _block_cycles(family: Family, values: Values) -> int:
    return family.rounds * _LANE_BITS // values.get("SLICES", _LANE_BITS)


def _floor(family: Family, values: Values) -> dict[str, int]:
    """Nothing can be hashed before the message, which follows the signature."""
    floors = {}
    for name, case in BENCH_CASES.items():
        types = case.types(family)
        beats = -(-(FIELD_BYTES + types.signature_bytes) // _BEAT_BYTES)
        floors[name] = beats + types.blocks(case.steps, len(BENCH_MESSAGE)) * _block_cycles(family, values)
    return floors


def _cycle_bound(family: Family, values: Values) -> int:
    """Every level with whole chains of the longest kind. Moving a block's words about doubles its time at most."""
    slowest = Types(family, max(NODE_BYTES), max(HEIGHTS), max(DIGIT_BITS))
    blocks = slowest.blocks(slowest.chains * slowest.chain_steps, tree_key_bytes(slowest.n))
    return 2 * MOST_LEVELS * blocks * _block_cycles(family, values)


def name_of(family: Family) -> str:
    """The core for a hash function."""
    return f"lms-{family.name.lower().replace('-', '')}"


def _core(family: Family) -> Design:
    pk, short_pk = (FIELD_BYTES + tree_key_bytes(n) for n in NODE_BYTES)
    return Design(
        name=name_of(family),
        kind="core",
        summary=f"LMS and HSS signature verification with {family.name}, every type at run time, all in RTL",
        security=Security.STANDARD,
        page="lms",
        module=f"pqg_{name_of(family).replace('-', '_')}",
        device=partial(Lms, family=family),
        cycle_bound=partial(_cycle_bound, family),
        operations=("verify",),
        sizes=Sizes(pk=pk, short_pk=short_pk, longest_signature=longest_signature(family)),
        in_rtl={"verify": "parsing, every check, and all hashes of every level"},
        key_forms=KeyForms(_OID, bare=Bare(pk=field(1), signature=field(0))),
        conformance=Conformance(budget=600_000, signed=partial(sample, family)),
        floor=partial(_floor, family),
        routed=[{}],
    )


DESIGNS = [
    replace(_core(SHA256), published=rivals.WITH_SHA256),
    replace(
        _core(SHAKE256),
        parameters=[Parameter("SLICES", 64, (8, 16, 64), "bits of each Keccak lane in a cycle: area against cycles")],
        conformance=Conformance(
            budget=1_050_000, other_settings=[{"SLICES": 16}, {"SLICES": 8}], signed=partial(sample, SHAKE256)
        ),
        published=rivals.WITH_SHAKE256,
        settings=({}, {"SLICES": 16}, {"SLICES": 8}),
    ),
]
