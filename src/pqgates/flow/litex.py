# SPDX-License-Identifier: Apache-2.0
"""Adds any core to a LiteX SoC. LiteX itself is the `litex` extra."""

from pathlib import Path
from typing import Any

from pqgates.design import Design
from pqgates.errors import ToolError
from pqgates.flow.export import Export, export, wrapper
from pqgates.options import Values
from pqgates.schemes import find

try:
    from litex.soc.integration.soc import SoCRegion  # type: ignore[import-untyped,import-not-found,unused-ignore]
    from litex.soc.interconnect import wishbone  # type: ignore[import-untyped,import-not-found,unused-ignore]
    from migen import (  # type: ignore[import-untyped,import-not-found,unused-ignore]
        Cat,
        ClockSignal,
        Constant,
        Instance,
        Module,
        ResetSignal,
        Signal,
    )
except ModuleNotFoundError as error:
    raise ToolError(f"{error.name} is not installed; in the checkout run: pip install '.[litex]'") from None

_WINDOW_BYTES = 4096


class Core(Module):  # type: ignore[misc]
    """The bus top of a Wishbone export in Verilog-2005, on the `sys` clock."""

    def __init__(self, platform: Any, exported: Export) -> None:
        self.export = exported
        self.bus = bus = wishbone.Interface(data_width=32, address_width=32, addressing="word")
        ack, err = Signal(), Signal()
        wired = {
            "clk_i": ClockSignal(),
            "rst_ni": ~ResetSignal(),
            "s_wb_adr": Cat(Constant(0, 2), bus.adr[:10]),
            "s_wb_ack": ack,
            "s_wb_err": err,
            "s_wb_stall": Signal(),
            **{f"s_wb_{name}": getattr(bus, name) for name in ("cyc", "stb", "we", "dat_w", "sel", "dat_r")},
        }
        # LiteX's CPUs wait for ack whatever err says. The driver sees a refused access in STATUS.
        self.comb += bus.ack.eq(ack | err)

        ports, _ = wrapper.ports(wrapper.BUSES["wishbone"], exported.wrapper["STREAM_BITS"])
        self.ports = {port.name: Signal(port.bits, name=port.name) for port in ports if port.name not in wired}
        """Every other port by its name, such as `zeroize_i` and `irq_o`. An input that nothing drives is zero."""
        signals = wired | self.ports
        connections = {f"{'i' if port.is_input else 'o'}_{port.name}": signals[port.name] for port in ports}
        self.specials += Instance(exported.bus_top, **connections)
        for source in exported.sources(bus=True):
            platform.add_source(str(source))


def add_core(
    soc: Any,
    design: str | Design,
    folder: Path | str,
    parameters: Values | None = None,
    *,
    name: str = "pqg",
    origin: int | None = None,
) -> Core:
    """Export a core into `folder`, and put it on the SoC's bus.

    Args:
        soc: a LiteX `SoC`.
        design: a core, or its name.
        folder: for its RTL and its C driver. Files of the same names are replaced.
        parameters: of the core and of its wrapper.
        name: of its uncached region, which software knows as `<NAME>_BASE`.
        origin: its address; by default LiteX chooses.
    """
    design = find(design) if isinstance(design, str) else design
    exported = export(
        design, Path(folder), parameters, bench=False, force=True, bus="wishbone", verilog=True, name=f"{name}_core"
    )
    core = Core(soc.platform, exported)
    soc.add_module(name, core)
    soc.bus.add_slave(name, core.bus, SoCRegion(origin=origin, size=_WINDOW_BYTES, cached=False))
    return core
