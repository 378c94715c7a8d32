# SPDX-License-Identifier: Apache-2.0
"""The designs `ledakem-P` and `ledapkc-P`."""

from pqgates.design import Conformance, Design, Security
from pqgates.forms import Sizes
from pqgates.packets import Operand, Packets
from pqgates.schemes.ledacrypt.host import LedaKem, LedaPkc
from pqgates.schemes.qdecoder.designs import cycle_bound, floor, rtl_parameters
from pqgates.schemes.qdecoder.parameters import SETS, Parameters
from pqgates.sim import Command


def _core(leda: Parameters, *, kem: bool) -> Design:
    forward, inverse = ("encaps", "decaps") if kem else ("encrypt", "decrypt")
    return Design(
        name=f"leda{'kem' if kem else 'pkc'}-{leda.p}",
        kind="core",
        summary=f"{'LEDAkem key encapsulation' if kem else 'LEDApkc encryption'}, n0 = {leda.n0}, t = {leda.t}",
        security=Security.BROKEN,
        page="ledacrypt",
        module="pqg_ledacrypt",
        fixed={"P": leda.p},
        parameters=rtl_parameters(leda),
        device=LedaKem if kem else LedaPkc,
        cycle_bound=lambda values: cycle_bound(leda, values),
        operations=("keygen", forward, inverse),
        sizes=Sizes(
            pk=(leda.n0 - 1) * leda.block_bytes,
            sk=leda.seed_bytes,
            ciphertext=leda.block_bytes * (1 if kem else leda.n0),
            shared_secret=leda.digest_bytes if kem else None,
        ),
        in_rtl={inverse: "syndrome, decoding, weight test"},
        on_host={
            "keygen": "everything",
            forward: "everything",
            inverse: f"key expansion, {'hashing' if kem else 'the Kobara-Imai conversion'}",
        },
        kat_header="LEDA" if kem else "LEDApkc",
        own_commands={
            Command.LOAD_SK: Packets(sdi=(Operand.OTHER,)),
            Command.DECODE: Packets(pdi=(Operand.CIPHERTEXT,), sdo=(Operand.OTHER,), key="sk"),
        },
        conformance=Conformance(budget=1_500_000, other_settings=[{"LANES": 256}], shows_failure=True),
        floor=lambda values: {inverse: floor(leda, values, one_block=kem)},
        routed=[{}] if kem and leda.p == 15013 else [],
    )


DESIGNS = [
    *(_core(leda, kem=True) for leda in SETS.values()),
    *(_core(leda, kem=False) for leda in SETS.values()),
]
