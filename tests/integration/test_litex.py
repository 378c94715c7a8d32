# SPDX-License-Identifier: Apache-2.0
"""A core in a LiteX SoC."""

import sys

import pytest
from integration import host
from integration.toy import KEM

from pqgates import tools


def test_two_cores_join_a_soc_as_uncached_regions(tmp_path):
    from litex.build.generic_platform import GenericPlatform
    from litex.soc.integration.soc_core import SoCMini

    from pqgates.flow.litex import add_core

    soc = SoCMini(GenericPlatform("", []), 1_000_000)
    first = add_core(soc, KEM, tmp_path / "first", origin=0x9000_0000)
    second = add_core(soc, KEM, tmp_path / "second", {"PUBLIC_STREAMS": 1, "STREAM_BITS": 8}, name="other")
    regions = [soc.bus.regions[name] for name in ("pqg", "other")]
    assert regions[0].origin == 0x9000_0000 != regions[1].origin and not any(region.cached for region in regions)
    assert [len(core.ports["s_axis_pdi_tdata"]) for core in (first, second)] == [64, 8]
    assert tools.run(["iverilog", "-g2005", "-t", "null", *(source[0] for source in soc.platform.sources)]) == ""


@pytest.mark.full
def test_the_example_exchanges_a_key_through_the_driver():
    lines = tools.run([sys.executable, host.CHECKOUT / "examples" / "litex" / "run.py"]).splitlines()[-3:]
    assert [line.partition(":")[0] for line in lines] == ["encapsulated", "decapsulated", "in software"]
    assert len({line.split()[-1] for line in lines}) == 1
