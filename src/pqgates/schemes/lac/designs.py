# SPDX-License-Identifier: Apache-2.0
"""The LAC cores."""

from functools import partial

from pqgates.design import Conformance, Design, Security
from pqgates.forms import Sizes
from pqgates.options import Values
from pqgates.packets import Operand, Packets
from pqgates.schemes.lac.host import Lac
from pqgates.schemes.lac.parameters import SETS, LacSet
from pqgates.schemes.spm.parameters import PARAMETERS, cycle_bound, ideal_cycles
from pqgates.sim import Command

_PRODUCTS = {"keygen": (1, 0), "encaps": (1, 1), "decaps": (1, 2)}
"""The whole products and the short ones of each operation."""
_PACKETS = Packets(sdi=(Operand.OTHER,), pdi=(Operand.OTHER,), sdo=(Operand.OTHER,))


def _floor(lac: LacSet, values: Values) -> dict[str, int]:
    whole, short = ideal_cycles(lac, values), ideal_cycles(lac, values, 2 * lac.code_bits)
    counts = {"multiply": (1, 0), "multiply_short": (0, 1), **_PRODUCTS}
    return {name: wholes * whole + shorts * short for name, (wholes, shorts) in counts.items()}


def _core(lac: LacSet) -> Design:
    return Design(
        name=f"lac-{lac.level}",
        kind="core",
        summary=f"LAC-{lac.level} key encapsulation, with the polynomial products in RTL",
        security=Security.RESEARCH,
        page="lac",
        module="pqg_lac",
        fixed={"N": lac.n, "H": lac.weight},
        parameters=PARAMETERS,
        device=partial(Lac, lac=lac),
        cycle_bound=lambda values: cycle_bound(lac, values) + lac.n + 2 * lac.weight,
        operations=tuple(_PRODUCTS),
        sizes=Sizes(pk=lac.pk_bytes, sk=lac.sk_bytes, ciphertext=lac.ciphertext_bytes, shared_secret=lac.message_bytes),
        in_rtl=dict.fromkeys(_PRODUCTS, "every polynomial product"),
        on_host={
            "keygen": "sampling, adding the noise",
            "encaps": "sampling, adding the noise, BCH encoding, hashing",
            "decaps": "sampling, adding the noise, BCH decoding and encoding, hashing, the comparison",
        },
        kat_header=f"LAC{lac.level}",
        own_commands={Command.MULTIPLY: _PACKETS, Command.MULTIPLY_SHORT: _PACKETS},
        conformance=Conformance(budget=1_500_000, other_settings=[{"POSITIONS": 4, "COEFFS": 8}, {"DENSE": 1}]),
        floor=partial(_floor, lac),
        settings=({}, {"DENSE": 1}) if lac.level == 128 else ({},),
        routed=[{}] if lac.level == 128 else [],
    )


DESIGNS = [*map(_core, SETS.values())]
