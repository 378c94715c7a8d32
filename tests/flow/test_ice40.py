# SPDX-License-Identifier: Apache-2.0
import pytest

from pqgates.errors import ToolError
from pqgates.flow import ice40, parts, yosys


def test_a_flip_flop_shares_the_cell_of_a_lut_that_only_it_reads(scratch_module):
    top = scratch_module(
        "input logic clk_i, input logic [3:0] a_i, output logic [1:0] q_o",
        "always_ff @(posedge clk_i) q_o <= {^a_i, a_i[0]};",
    )
    report = ice40.Synthesis(top)
    assert report.figures() == {"logic_cells": 2, "lut4": 1, "ff": 2, "dsp": 0, "bram4": 0}
    assert report.details()["fits"] == list(parts.PARTS["ice40"])


def test_a_part_needs_every_resource_and_spare_logic():
    assert parts.fitting("ice40", {"logic_cells": 1200, "bram4": 1, "dsp": 0}) == ["iCE40UP5K", "iCE40HX8K"]
    assert parts.fitting("ice40", {"logic_cells": 100, "bram4": 30, "dsp": 8}) == ["iCE40UP5K"]
    assert parts.fitting("ice40", {"logic_cells": 100, "bram4": 31, "dsp": 1}) == []


def test_logic_that_yosys_would_drop_stops_the_run(scratch_module):
    top = scratch_module("input logic a_i, b_i, output logic q_o", "assign q_o = a_i & b_i;")
    with pytest.raises(ToolError, match="would drop logic"):
        yosys.run("ice40", top, ["connect -nounset -set q_o 1'b0", "opt_clean"])
