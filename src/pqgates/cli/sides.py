# SPDX-License-Identifier: Apache-2.0
"""Which side, the RTL or the host, does what."""

from pqgates.design import Design
from pqgates.schemes.device import Device


def sides(design: Design, operation: str, device: Device | None = None) -> dict[str, str | None]:
    """The JSON fields `in_rtl` and `on_host`; None stands for nothing.

    After a run on `device`, the RTL gets credit only if it counted cycles: a parameter may have left the operation out.
    """
    design = design.at(device.parameters) if device else design
    in_rtl = design.in_rtl.get(operation) if device is None or operation in device.cycles else None
    return {"in_rtl": in_rtl, "on_host": design.on_host.get(operation) if in_rtl else "everything"}


def sides_text(design: Design, operation: str, device: Device | None = None) -> str:
    """The same for people."""
    if device and device.backend == "model":
        return "on the model, no RTL"
    in_rtl, on_host = sides(design, operation, device).values()
    if in_rtl and on_host:
        return f"in RTL: {in_rtl}; on the host: {on_host}"
    return "wholly in RTL" if in_rtl else "wholly on the host"
