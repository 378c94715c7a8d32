# SPDX-License-Identifier: Apache-2.0
"""The RBLWE cores."""

from functools import partial

from pqgates.design import MASKED, Conformance, Design, Security
from pqgates.errors import InputError
from pqgates.forms import Sizes
from pqgates.options import Values
from pqgates.schemes.lamp.parameters import lamp_cycles, lamp_lanes
from pqgates.schemes.rblwe.host import Rblwe
from pqgates.schemes.rblwe.leakage import masking

_PRODUCTS = {"keygen": 1, "encrypt": 2, "decrypt": 1}
_MOST_MASKED_LANES = 16


def _check(values: Values) -> None:
    if values["MASKED"] and values["LANES"] > _MOST_MASKED_LANES:
        raise InputError(f"MASKED=1 takes at most {_MOST_MASKED_LANES} LANES: more would only wait for the decoder")


def _core(n: int) -> Design:
    return Design(
        name=f"rblwe-{n}",
        kind="core",
        summary=f"binary Ring-LWE encryption of {n // 8} bytes, all in RTL",
        security=Security.RESEARCH,
        page="rblwe",
        module="pqg_rblwe",
        fixed={"N": n},
        parameters=(lamp_lanes(16), MASKED),
        check=_check,
        device=partial(Rblwe, n=n),
        cycle_bound=lambda values: 2 * lamp_cycles(n, values["LANES"]) + 8 * n,
        operations=tuple(_PRODUCTS),
        sizes=Sizes(pk=2 * n, sk=n // 8, ciphertext=2 * n, plaintext=n // 8),
        in_rtl={
            "keygen": "the product, adding the noise",
            "encrypt": "both products, adding the noise and the message",
            "decrypt": "the product, decoding",
        },
        kat_header=f"RBLWE-{n}",
        conformance=Conformance(budget=1_500_000, other_settings=[{"LANES": 2}, {"LANES": 64}, {"MASKED": 1}]),
        masking=lambda values: masking(n) if values["MASKED"] else None,
        floor=lambda values: {name: count * lamp_cycles(n, values["LANES"]) for name, count in _PRODUCTS.items()},
        settings=[{}, {"MASKED": 1}],
        routed=[{}] if n == 256 else [],
        full_masking_runs=n == 256,
    )


DESIGNS = [_core(256), _core(512)]
