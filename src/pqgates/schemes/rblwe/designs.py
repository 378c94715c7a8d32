# SPDX-License-Identifier: Apache-2.0
"""The RBLWE cores."""

from functools import partial

from pqgates.design import Conformance, Design, Security
from pqgates.forms import Sizes
from pqgates.schemes.lamp.parameters import lamp_cycles, lamp_lanes
from pqgates.schemes.rblwe.host import Rblwe

_PRODUCTS = {"keygen": 1, "encrypt": 2, "decrypt": 1}


def _core(n: int) -> Design:
    return Design(
        name=f"rblwe-{n}",
        kind="core",
        summary=f"binary Ring-LWE encryption of {n // 8} bytes, all in RTL",
        security=Security.RESEARCH,
        page="rblwe",
        module="pqg_rblwe",
        fixed={"N": n},
        parameters=(lamp_lanes(16),),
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
        conformance=Conformance(budget=1_500_000, other_settings=[{"LANES": 2}, {"LANES": 64}]),
        floor=lambda values: {name: count * lamp_cycles(n, values["LANES"]) for name, count in _PRODUCTS.items()},
        routed=[{}] if n == 256 else [],
    )


DESIGNS = [_core(256), _core(512)]
