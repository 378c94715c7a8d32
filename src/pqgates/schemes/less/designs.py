# SPDX-License-Identifier: Apache-2.0
"""The seven LESS cores."""

import functools

from pqgates.claims import Published, Variation
from pqgates.design import Conformance, Design, Parameter, Security
from pqgates.forms import Sizes
from pqgates.options import Values
from pqgates.schemes.less.host import Less
from pqgates.schemes.less.parameters import SETS, TOY_SET, TOY_SIBLING, ParameterSet, level_of
from pqgates.schemes.rref.designs import PAPER
from pqgates.sim import Command

_PAPER_CYCLES = {
    "less-1b": (29_100, 5_204_600, 5_156_200),
    "less-1i": (77_500, 5_126_400, 5_093_200),
    "less-1s": (174_500, 4_166_100, 4_137_200),
    "less-3b": (72_100, 39_237_400, 39_146_000),
    "less-3s": (132_800, 46_217_000, 46_143_000),
    "less-5b": (134_400, 129_886_000, 129_726_000),
    "less-5s": (247_900, 87_161_500, 87_013_800),
}
_DERIVED_FROM_LATENCY = ("less-3s", "less-5b")
_PAPER_AREA = {
    252: {"mhz": 200, "lut": 54_800, "ff": 39_900, "dsp": 0, "bram36": 59.5},
    400: {"mhz": 167, "lut": 76_700, "ff": 57_900, "dsp": 0, "bram36": 102.5},
    548: {"mhz": 143, "lut": 104_300, "ff": 76_700, "dsp": 0, "bram36": 167.5},
}
_SAMPLING = Variation("rejection sampling from the XOF, which concerns discarded values", spread=0.25)
_TRADE_OFFS: list[Values] = [{"LANES": 63}, {"LANES": 126}, {"LANES": 504}, {"USE_DSP": 1}, {"VERIFY_ONLY": 1}]


def _published(chosen: ParameterSet) -> list[Published]:
    if chosen.name not in _PAPER_CYCLES:
        return []
    cycles = dict(zip(("keygen", "load_sk+sign", "load_pk+verify"), _PAPER_CYCLES[chosen.name], strict=True))
    note = "The public key stays off chip. Its area serves all the sets of a level, as ours does only with ALL_SETS=1."
    if chosen.name in _DERIVED_FROM_LATENCY:
        note += " Signing and verifying cycles are derived from the published latency and clock."
    return [Published(PAPER, "Vivado", "Artix-7 XC7A200T-3", {**cycles, **_PAPER_AREA[chosen.n]}, note=note)]


def _floor(chosen: ParameterSet, values: Values) -> dict[str, int]:
    """The busier of the multipliers and the hash, without dummy exchanges.

    A reduction needs 0.48 k exchanges on average. A signature's mean is never as low as 0.46 k, nor one key's as k / 3.
    """
    products = chosen.k**2
    hashing = products * 24 // chosen.hash_rate
    rounds = chosen.rounds * max(chosen.k * 23 // 50 * products // values["LANES"], hashing)
    keys = (chosen.matrices - 1) * (chosen.k // 3) * products // values["LANES"]
    return {"keygen": max(keys, chosen.pk_bytes // 8), "sign": rounds, "verify": rounds}


def _cycle_bound(chosen: ParameterSet, values: Values) -> int:
    """A public key can force a sweep for each of k exchanges, and a sort that looks at every row."""
    reducing = (chosen.k + 1) * (2 * chosen.k**2 // values["LANES"] + 30)
    sorting = (chosen.k // 4 + 2) * (20 * chosen.k + 80)
    return (chosen.rounds + chosen.weight + chosen.matrices) * (reducing + sorting + 2 * chosen.k**2 + 20 * chosen.n)


def declare(chosen: ParameterSet) -> Design:
    """The core for a parameter set."""
    level = level_of(chosen)
    trade_offs = _TRADE_OFFS if chosen.name == "less-1b" else []
    return Design(
        name=chosen.name,
        kind="core",
        summary="LESS v1 signatures, from the linear equivalence of codes",
        security=Security.RESEARCH,
        page="less",
        module="pqg_less",
        fixed={
            "N": chosen.n,
            "ROUNDS": chosen.rounds,
            "WEIGHT": chosen.weight,
            "MATRICES": chosen.matrices,
            "SLOTS": chosen.slots,
            "SEED_BYTES": chosen.seed_bytes,
            "EXCHANGES": chosen.exchanges,
        },
        parameters=[
            Parameter(
                "LANES", chosen.n, (chosen.k // 2, chosen.k, chosen.n, 2 * chosen.n), "multipliers: area against cycles"
            ),
            Parameter("USE_DSP", 0, (0, 1), "a DSP block for each multiplier, in place of LUTs"),
            Parameter("VERIFY_ONLY", 0, (0, 1), "drops key generation and signing"),
            Parameter("ALL_SETS", 0, (0, 1), "one build for every set of this level, with the RAM of the largest"),
        ],
        set_number=level.index(chosen) + 1,
        set_group=f"less-{chosen.n}",
        fast_form={"FAST_SIM": 1},
        device=functools.partial(Less, chosen=chosen),
        cycle_bound=functools.partial(_cycle_bound, chosen),
        operations=("keygen", "sign", "verify"),
        sizes=Sizes(pk=chosen.pk_bytes, sk=2 * chosen.seed_bytes, signature=chosen.signature_bytes),
        in_rtl=dict.fromkeys(("keygen", "sign", "verify"), "everything"),
        kat_header="LESS",
        timing={
            Command.KEYGEN: _SAMPLING,
            Command.LOAD_SK: Variation(_SAMPLING.cause, {"key": slice(chosen.seed_bytes, None)}, _SAMPLING.spread),
            # The path and the responses, which follow from the public challenge, vary by a tenth of the toy set's time.
            # That the rounds before them do not vary at all is a test of LESS's own.
            Command.SIGN: Variation("rejection sampling, the challenge and a further sorting pass", spread=0.15),
        },
        conformance=Conformance(
            budget=900_000,
            other_settings=[
                {"LANES": chosen.k // 2, "USE_DSP": 1},
                {"LANES": 2 * chosen.n},
                {"VERIFY_ONLY": 1},
                {"ALL_SETS": 1},
            ],
            small=functools.partial(declare, TOY_SET),
            small_siblings=[functools.partial(declare, each) for each in (TOY_SIBLING, TOY_SET)],
            malleable=True,
        ),
        published=_published(chosen),
        floor=functools.partial(_floor, chosen),
        settings=[{}, *trade_offs, *([{"ALL_SETS": 1}] if chosen.name in ("less-1b", "less-1s") else [])],
        routed=[{"LANES": 63}, {"LANES": 504}] if chosen.name == "less-1b" else [],
    )


DESIGNS = [declare(chosen) for chosen in SETS.values()]
