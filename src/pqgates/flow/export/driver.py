# SPDX-License-Identifier: Apache-2.0
"""What the C driver needs to know about one core."""

import zlib
from dataclasses import asdict

from pqgates.design import Design
from pqgates.options import Values
from pqgates.packets import MU_BYTES
from pqgates.schemes import designs
from pqgates.sim.core import WIPE_LIMIT

_NIST_SIGNATURE_CALLS = {"KEYPAIR": "keygen", "SIGN": "sign", "OPEN": "verify"}


def design_id(name: str) -> int:
    """What the DESIGN register holds."""
    return zlib.crc32(name.encode())


def traits(design: Design) -> int:
    """The TRAITS parameter of pqg_bus_registers."""
    if (signing := design.signing) is None:
        return 0
    return 1 | (signing.passes == 2) << 1 | (signing.fixed_random_at is not None) << 2


def _sizes(design: Design) -> dict[str, int]:
    sizes = {**(asdict(design.sizes) if design.sizes else {}), "seed": design.seed_bytes}
    if design.signing and design.signing.mu:
        sizes["mu"] = MU_BYTES
    if falcon := design.envelope:
        sizes |= {"signature": falcon.longest, "padded_signature": falcon.padded, "ct_signature": falcon.constant_time}
    return {f"{name.upper()}_BYTES": size for name, size in sizes.items() if size is not None}


def constants(design: Design, values: Values) -> dict[str, str]:
    """The design's macros, without their prefix. A core with ALL_SETS also has the sizes of each set."""
    sets = [other for other in designs() if other.set_group == design.set_group] if values.get("ALL_SETS") else []
    # A poll takes at least two cycles, which leaves as much again for retries.
    polls = min(max(WIPE_LIMIT, *(each.cycle_bound(values) for each in [design, *sets])), 2**32 - 1)
    sizes = _sizes(design.at(values)) | ({"PREFIXED": 1} if design.signing else {})
    for other in sets:
        sizes |= {f"SET{other.set_number}_{name}": size for name, size in _sizes(other).items()}
    texts = {name: str(number) for name, number in sizes.items()}
    return {"ID": f"0x{design_id(design.name):08X}u", "MAX_POLLS": f"{polls}u"} | texts


def nist_calls(design: Design, values: Values | None = None) -> dict[str, bool]:
    """For each of NIST's signature calls, and for its KEM calls together, whether the core does all of it."""
    design = design.at(values)
    whole = {name for name in design.operations_for(values) if name in design.in_rtl and name not in design.on_host}
    signs = bool(design.sizes and design.sizes.signature) or design.envelope is not None
    calls = {call: signs and operation in whole for call, operation in _NIST_SIGNATURE_CALLS.items()}
    return calls | {"KEM": whole >= {"keygen", "encaps", "decaps"}}
