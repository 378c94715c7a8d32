# SPDX-License-Identifier: Apache-2.0
"""A core in a LiteX SoC."""

import sys

import pytest
from integration import host
from integration.toy import KEM

from pqgates import InputError, tools


def small_soc(**options):
    from litex.build.generic_platform import GenericPlatform
    from litex.soc.integration.soc_core import SoCMini
    from litex.soc.interconnect import wishbone

    soc = SoCMini(GenericPlatform("", []), 1_000_000, **options)
    soc.bus.add_master("bridge", wishbone.Interface(data_width=32, address_width=32, addressing="word"))
    return soc


def add_core(*arguments, **options):
    from pqgates.flow import litex

    return litex.add_core(*arguments, **options)


def test_two_cores_join_a_soc_as_uncached_regions(tmp_path):
    soc = small_soc()
    first = add_core(soc, KEM, tmp_path / "first", origin=0x9000_0000)
    second = add_core(soc, KEM, tmp_path / "second", {"PUBLIC_STREAMS": 1, "STREAM_BITS": 8}, name="other")
    regions = [soc.bus.regions[name] for name in ("pqg", "other")]
    assert regions[0].origin == 0x9000_0000 != regions[1].origin and not any(region.cached for region in regions)
    assert [len(core.ports["s_axis_pdi_tdata"]) for core in (first, second)] == [64, 8]
    assert tools.run(["iverilog", "-g2005", "-t", "null", *(source[0] for source in soc.platform.sources)]) == ""


@pytest.mark.parametrize(("standard", "bits"), [("wishbone", 32), ("wishbone", 64), ("axi-lite", 32)])
def test_the_default_origin_leaves_room_for_what_litex_places_later(tmp_path, standard, bits):
    soc = small_soc(bus_standard=standard, bus_data_width=bits, csr_address_width=16)
    soc.mem_map = {"csr": 0, "ethmac": 0x4_0000}
    add_core(soc, KEM, tmp_path)
    soc.finalize()
    assert soc.bus.regions["csr"].origin == 0 and soc.bus.regions["pqg"].origin >= 0x4_0000 + 0x2000


@pytest.mark.parametrize(
    ("standard", "bits", "cpu_bits"), [("axi-lite", 64, 0), ("axi", 128, 0), ("wishbone", 64, 32), ("wishbone", 32, 64)]
)
def test_a_soc_that_reads_a_registers_neighbour_too_is_refused(tmp_path, standard, bits, cpu_bits):
    from litex.soc.interconnect.axi import AXILiteInterface

    from pqgates.flow import litex

    soc = small_soc(bus_standard=standard, bus_data_width=bits)
    soc.cpu.periph_buses = [AXILiteInterface(data_width=cpu_bits)] if cpu_bits else []
    with pytest.raises(InputError, match="bits at a time over AXI"):
        litex.add_core(soc, KEM, tmp_path)
    assert not any(tmp_path.iterdir())


def test_a_build_may_run_again_but_replaces_a_changed_file_only_with_force(tmp_path):
    for _ in range(2):
        add_core(small_soc(), KEM, tmp_path)
    changed = tmp_path / "driver" / "pqg.c"
    changed.write_text("mine")
    with pytest.raises(InputError, match=r"pqg\.c exists"):
        add_core(small_soc(), KEM, tmp_path)
    assert changed.read_text() == "mine"
    add_core(small_soc(), KEM, tmp_path, force=True)
    assert changed.read_text() != "mine"


@pytest.mark.full
def test_the_example_exchanges_a_key_through_the_driver():
    lines = tools.run([sys.executable, host.CHECKOUT / "examples" / "litex" / "run.py"]).splitlines()[-3:]
    assert [line.partition(":")[0] for line in lines] == ["encapsulated", "decapsulated", "in software"]
    assert len({line.split()[-1] for line in lines}) == 1
