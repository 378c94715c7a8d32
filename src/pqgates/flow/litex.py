# SPDX-License-Identifier: Apache-2.0
"""Adds any core to a LiteX SoC. LiteX itself is the `litex` extra."""

from pathlib import Path
from typing import Any

from pqgates.design import Design
from pqgates.errors import InputError, ToolError
from pqgates.flow.export import Export, wrapper
from pqgates.flow.export.folder import assemble, write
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
_SLOT_BYTES = 0x1000_0000  # what LiteX's memory maps leave for a device whose size is not yet known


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


def _check_bus(soc: Any) -> None:
    """AXI's reads have no strobes, so LiteX reads every word of a wide one. The wrapper's reads have effects."""
    buses = [soc.bus] * (soc.bus.standard != "wishbone")
    buses += [bus for bus in getattr(soc.cpu, "periph_buses", ()) if not isinstance(bus, wishbone.Interface)]
    if buses and (bits := max(bus.data_width for bus in [soc.bus, *buses])) > 32:
        raise InputError(
            f"this SoC reads {bits} bits at a time over AXI, which would also read the neighbours of each of the "
            "core's registers; use bus_data_width=32 and a CPU whose peripheral bus is Wishbone or 32 bits wide"
        )


def _free_origin(soc: Any) -> int:
    """The first uncached address that is neither taken nor promised. LiteX places its CSRs only in `finalize`."""
    taken = [(region.origin, region.size_pow2) for region in soc.bus.regions.values()]
    for name, origin in soc.mem_map.items():
        if name not in soc.bus.regions:
            taken.append((origin, 4 << soc.csr.address_width if name == "csr" else _SLOT_BYTES))
    starts = [region.origin for region in soc.bus.io_regions.values()] + [start + size for start, size in taken]
    for origin in sorted(start + -start % _WINDOW_BYTES for start in starts):
        is_free = all(origin + _WINDOW_BYTES <= start or start + size <= origin for start, size in taken)
        if is_free and soc.bus.check_region_is_io(SoCRegion(origin=origin, size=_WINDOW_BYTES)):
            return int(origin)
    raise InputError("the SoC's IO regions have no room that is sure to stay free; give an origin")


def add_core(
    soc: Any,
    design: str | Design,
    folder: Path | str,
    parameters: Values | None = None,
    *,
    name: str = "pqg",
    origin: int | None = None,
    force: bool = False,
) -> Core:
    """Export a core into `folder`, and put it on the SoC's bus.

    Args:
        soc: a LiteX `SoC`.
        design: a core, or its name.
        folder: for its RTL and its C driver. It may hold the same export from an earlier build.
        parameters: of the core and of its wrapper.
        name: of its uncached region, which software knows as `<NAME>_BASE`.
        origin: its address; by default that of `name` in the SoC's `mem_map`, or else the first that is free.
        force: replace files in `folder` that differ from this export's.
    """
    design = find(design) if isinstance(design, str) else design
    _check_bus(soc)
    if origin is None:
        origin = soc.mem_map[name] if name in soc.mem_map else _free_origin(soc)
    exported, files = assemble(
        design, Path(folder), parameters, name=f"{name}_core", bench=False, bus="wishbone", verilog=True
    )
    write(exported.folder, files, force=force)
    core = Core(soc.platform, exported)
    soc.add_module(name, core)
    soc.bus.add_slave(name, core.bus, SoCRegion(origin=origin, size=_WINDOW_BYTES, cached=False))
    return core
