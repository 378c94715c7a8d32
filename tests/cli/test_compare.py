# SPDX-License-Identifier: Apache-2.0
import dataclasses

import pytest

import pqgates
from pqgates.claims import Published
from pqgates.flow import area_time, cycles, published

KERNEL = pqgates.find("lamp-rblwe-256")


def test_each_published_figure_stands_beside_a_measured_one():
    paper = Published(
        "A paper", "a tool", "a device", {"multiply": 5000, "lut": 400, "ff": 800, "mhz": 1}, {"LANES": 16}
    )
    (pair,) = pqgates.compare(dataclasses.replace(KERNEL, published=[paper]))
    area, count = pqgates.synth(KERNEL, {"LANES": 16}).figures(), cycles.cached(KERNEL, {"LANES": 16})["multiply"]
    assert pair.figures == {
        "multiply": (5000, count),
        "lut": (400, area["lut"]),
        "ff": (800, area["ff"]),
        "ens*multiply": (200 * 5000, area_time.equivalent_slices(area) * count),
    }


def test_a_design_without_a_paper_is_refused_before_anything_is_measured():
    with pytest.raises(pqgates.Unsupported, match="no published figures"):
        published.beside(dataclasses.replace(KERNEL, published=[]))


def test_the_command_prints_the_source_and_both_counts(cli):
    design = pqgates.find("rref-252")
    done = cli("compare rref-252 --no-area")
    assert design.published[0].source in done.out
    assert f"{design.published[0].figures['reduce']:,}" in done.out
    assert f"{cycles.cached(design, {})['reduce']:,}" in done.out
