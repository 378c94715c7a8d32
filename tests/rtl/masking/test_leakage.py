# SPDX-License-Identifier: Apache-2.0
"""Steps 1 to 3 of `pqgates leakage` on all of rtl/masking."""

from dataclasses import replace
from pathlib import Path

import pytest

from pqgates import hdl
from pqgates.flow.leakage import check_declared
from pqgates.hdl import Top
from pqgates.masking import Unit
from pqgates.schemes.gadgets import UNITS


def bench(name, **options):
    return Unit(name, files=[Path(__file__).with_name(f"{name}.sv")], **options)


def ports(last_index, **drive):
    return bench("pqg_ports_loop_bench", drive={"last_index_i": last_index, **drive}, cycles=120, steps=[3])


# A public hash, and beside it a secret one of two blocks, whose second is so late that the ring stands.
BOTH_PLACES = bench(
    "pqg_both_places_bench",
    drive={
        "in_secret_i": [0, 1],
        "in_valid_i": [int(cycle in (0, 6, 7, 8, 9, 46)) for cycle in range(48)],
        "in_last_i": [1] + [0] * 9 + [1],
    },
    cycles=120,
    steps=[2, 3],
)


def assert_clean(unit):
    report = check_declared(unit)
    assert not report.leaks, report.describe()
    assert [step.number for step in report.steps] == list(unit.steps)


@pytest.mark.parametrize("unit", UNITS, ids=lambda unit: unit.module)
def test_no_unit_leaks(unit):
    assert_clean(unit)


@pytest.mark.full
def test_a_public_hash_beside_a_secret_one_does_not_leak():
    assert_clean(BOTH_PLACES)


@pytest.mark.full
def test_the_whole_sponge_keeps_its_shares_apart():
    (sponge,) = (unit for unit in UNITS if unit.module == "pqg_masked_xof")
    assert_clean(replace(sponge, parameters={}, steps=[2]))


def test_every_gadget_is_in_a_unit():
    held = {path for unit in UNITS for path in Top(unit.module).sources()}
    assert {*(hdl.root() / "masking" / "gadgets").glob("*.sv"), *(hdl.root() / "masking" / "xof").glob("*.sv")} <= held


@pytest.mark.parametrize("drive", [{"go_i": 1}, {}], ids=["flowing", "stalled"])
def test_the_ports_keep_the_shares_of_a_word_apart(drive):
    assert_clean(ports(2, **drive))


def test_shares_of_one_word_each_would_meet_in_the_ports():
    assert check_declared(ports(0, go_i=1)).leaks
