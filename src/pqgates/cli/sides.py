"""Which side, the RTL or the host, does what."""

from pqgates.design import Design
from pqgates.schemes.device import Backend


def sides(design: Design, operation: str, backend: Backend = "rtl") -> dict[str, str | None]:
    """The JSON fields `in_rtl` and `on_host`; None stands for nothing."""
    in_rtl = design.in_rtl.get(operation) if backend == "rtl" else None
    return {"in_rtl": in_rtl, "on_host": design.on_host.get(operation) if in_rtl else "everything"}


def sides_text(design: Design, operation: str, backend: Backend = "rtl") -> str:
    """The same for people."""
    in_rtl, on_host = sides(design, operation, backend).values()
    if in_rtl and on_host:
        return f"in RTL: {in_rtl}; on the host: {on_host}"
    return "wholly in RTL" if in_rtl else "wholly on the host" if backend == "rtl" else "on the model, no RTL"
