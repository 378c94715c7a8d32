# SPDX-License-Identifier: Apache-2.0
"""The Rainbow cores."""

from collections.abc import Sequence
from dataclasses import replace

from pqgates.claims import Published, Variation
from pqgates.design import Conformance, Design, Parameter, Security
from pqgates.errors import InputError
from pqgates.forms import Sizes
from pqgates.options import Values
from pqgates.packets import USUAL, Operand
from pqgates.schemes.rainbow.host import RainbowScheme
from pqgates.schemes.rainbow.model import Rainbow
from pqgates.schemes.rainbow.parameters import DRAW_LIMIT, SALT_BYTES, SETS, Parameters
from pqgates.sim import Command

_PREHASHED = {"PREHASHED": 1}
_SHA256_ROUNDS = 64
_MOST_DOUBLED_OIL = 12
"""Twice the lanes need a copy of the key's matrices in LUT RAM, which suits only a small key."""


def _paper(device: str, note: str = "", beside: Values = _PREHASHED, **figures: int) -> Published:
    source, note = "Ferozpuri and Gaj, ReConFig 2018", f"one attempt, without hashing{note}"
    return Published(source, "Vivado", device, {**figures, "dsp": 0}, beside, note)


_SAME_RAM = "; block RAMs as in its Kintex-7 row"
_PUBLISHED = {
    "rainbow-ia": [
        _paper("Kintex-7", sign=1980, mhz=111, lut=27_712, ff=27_679, bram36=59),
        _paper("Virtex-7", _SAME_RAM, sign=1980, mhz=181, slices=7_065, bram36=59),
    ],
    "rainbow-ic": [
        _paper("Kintex-7", sign=979, mhz=90, lut=52_895, ff=32_476, bram36=67),
        _paper("Virtex-7", _SAME_RAM, sign=979, mhz=167, slices=15_976, bram36=67),
    ],
    "rainbow-80": [
        _paper("Virtex-7", "", {**_PREHASHED, "LANES": 24}, sign=148, mhz=200, lut=17_048, ff=9_033, bram36=18)
    ],
}


def _at(design: Design, values: Values) -> Design:
    if not values["PREHASHED"]:
        return design
    assert design.sizes and design.sizes.signature
    return replace(
        design,
        sizes=replace(design.sizes, signature=design.sizes.signature - SALT_BYTES),
        in_rtl={"sign": "each attempt at a target", "verify": "the public map and its comparison with the target"},
        on_host={**design.on_host, "sign": "SHA-256, the choice of vinegar, and retries", "verify": "SHA-256"},
        own_commands={
            Command.LOAD_PK: USUAL[Command.LOAD_PK],
            Command.LOAD_SK: USUAL[Command.LOAD_SK],
            Command.SIGN: replace(USUAL[Command.SIGN], pdi=(Operand.OTHER,)),
            Command.VERIFY: replace(USUAL[Command.VERIFY], pdi=(Operand.SIGNATURE, Operand.OTHER)),
        },
    )


def design(name: str, p: Parameters, published: Sequence[Published] = ()) -> Design:
    """The core for any parameter set."""
    entry_bytes = p.field.size(p.oil)
    doubled = [{**_PREHASHED, "LANES": 2 * p.oil}] if p.oil <= _MOST_DOUBLED_OIL else []
    lanes = (*range(1, p.oil + 1), 2 * p.oil) if doubled else range(1, p.oil + 1)

    def floor(values: Values) -> dict[str, int]:
        """A product for each coefficient of the key and o³/3 for each solve, or else the rounds of SHA-256."""
        multipliers = p.oil * values["LANES"]
        quadratic = sum(v * (v + 3) // 2 * p.oil + v * p.oil**2 for v in (p.vinegar, p.vinegar + p.oil))
        products = {
            "sign": p.n**2 + p.m**2 + quadratic + 2 * p.oil**3 // 3,
            "verify": p.n * (p.n + 3) // 2 * p.m,
        }
        hashes = 0 if values["PREHASHED"] else 2 if p.field.size(p.m) <= 32 else 3
        return {name: max(count // multipliers, hashes * _SHA256_ROUNDS) for name, count in products.items()}

    def check(values: Values) -> None:
        if values["LANES"] > p.oil and not values["PREHASHED"]:
            raise InputError(
                f"LANES={values['LANES']} needs PREHASHED=1: with the hash, further lanes would wait for it"
            )

    def cycle_bound(values: Values) -> int:
        # Padding adds less than a line to each row of a key, and a step takes at most two cycles beyond its groups.
        rows = min(values["LANES"], p.oil)
        line_bytes, solve = entry_bytes * rows, p.oil * -(-p.oil // rows)
        attempt = p.sk_bytes // line_bytes + 2 * solve + 6 * p.n + 4 * p.oil + 250
        return DRAW_LIMIT * attempt + 2 * (p.pk_bytes // line_bytes)

    return Design(
        name=name,
        kind="core",
        summary=f"Rainbow signatures over GF({1 << p.field.bits}), {p.n} variables and {p.m} equations",
        security=Security.BROKEN,
        page="rainbow",
        module="pqg_rainbow",
        fixed={"BITS": p.field.bits, "VINEGAR": p.vinegar, "OIL": p.oil},
        parameters=(
            Parameter("LANES", p.oil, lanes, "rows of multipliers: area against cycles"),
            Parameter("PREHASHED", 0, (0, 1), "no SHA-256: the host hashes, and sends the target as the message"),
        ),
        check=check,
        by_setting=_at,
        device=lambda design, options: RainbowScheme(design, options, Rainbow(p)),
        cycle_bound=cycle_bound,
        operations=("keygen", "sign", "verify"),
        sizes=Sizes(pk=p.pk_bytes, sk=p.sk_bytes, signature=p.signature_bytes),
        in_rtl={"sign": "all of signing, with SHA-256 and retries", "verify": "all of verification, with SHA-256"},
        on_host={"keygen": "all of key generation"},
        kat_header=f"RAINBOW({1 << p.field.bits},{p.vinegar},{p.oil},{p.oil})",
        timing={Command.SIGN: Variation("the vinegar and salt draws that meet a singular system", retries=True)},
        conformance=Conformance(budget=750_000, other_settings=[{"LANES": 5}, _PREHASHED, *doubled]),
        published=published,
        floor=floor,
        settings=[{}, _PREHASHED, *doubled],
        routed=[{}] if name == "rainbow-80" else [],
    )


DESIGNS = [design(name, parameters, _PUBLISHED[name]) for name, parameters in SETS.items()]
