"""What the C driver needs to know about one core."""

from dataclasses import asdict

from pqgates.design import Design, Values
from pqgates.flow.export.registers import design_id
from pqgates.sim.core import WIPE_LIMIT

_NIST_CALLS = {"KEYPAIR": "keygen", "SIGN": "sign", "OPEN": "verify"}


def constants(design: Design, values: Values) -> dict[str, str]:
    """The design's macros, without their prefix."""
    assert design.sizes is not None
    # A poll takes at least two cycles, which leaves as much again for retries.
    polls = min(max(design.cycle_bound(values), WIPE_LIMIT), 2**32 - 1)
    sizes = {f"{name.upper()}_BYTES": str(size) for name, size in asdict(design.sizes).items() if size is not None}
    return {"ID": f"0x{design_id(design.name):08X}u", "MAX_POLLS": f"{polls}u", **sizes}


def has_falcon_envelope(design: Design) -> bool:
    """Whether a signed message is in Falcon's format, rather than the message with the signature after it."""
    return design.name.startswith("falcon-")


def nist_calls(design: Design) -> dict[str, bool]:
    """For each of NIST's signature calls, whether the core does all of it."""
    assert design.sizes is not None
    known_format = design.sizes.signature is not None or has_falcon_envelope(design)
    return {
        call: known_format and operation in design.in_rtl and operation not in design.on_host
        for call, operation in _NIST_CALLS.items()
    }
