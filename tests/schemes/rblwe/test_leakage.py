# SPDX-License-Identifier: Apache-2.0
import pytest

import pqgates


def test_the_plain_core_shows_its_key_in_the_store_and_in_each_channel():
    registers = [leak.register for leak in pqgates.leakage("rblwe-256", traces=256).leaks]
    assert any("u_store.bits_q" in name for name in registers)
    assert any(".g_q" in name for name in registers)


def test_the_masked_core_passes_all_five_steps():
    report = pqgates.leakage("rblwe-256", {"MASKED": 1})
    assert not report.leaks, report.describe()
    assert len(report.steps) == 5


@pytest.mark.full
def test_its_shares_stay_apart_in_synthesis_and_in_the_export():
    report = pqgates.leakage("rblwe-256", {"MASKED": 1}, steps=[2], netlists=["xc7", "verilog"])
    assert not report.leaks, report.describe()
