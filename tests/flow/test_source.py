# SPDX-License-Identifier: Apache-2.0
"""A report names a source line for whatever a netlist calls the place."""

import random

import pytest

from pqgates.flow.source import Source
from pqgates.hdl import Top

RTL = """module outer (input logic clk, output logic [1:0] q);
  for (genvar i = 0; i < 2; i++) begin : gen_share
    inner u_inner (.clk, .q(q[i]));
  end
endmodule
module inner (input logic clk, output logic q);
  logic [3:0] words[4];
  always_ff @(posedge clk) q <= words[0][0];
endmodule
"""
TOP, INSTANCE, WORDS = 1, 3, 7


@pytest.fixture(scope="module")
def line_of(tmp_path_factory):
    file = tmp_path_factory.mktemp("source") / "outer.sv"
    file.write_text(RTL)
    source = Source(Top("outer", {}, (file,)))
    return lambda name: int(source.line(name).removeprefix(f"{file}:"))


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("gen_share[1].u_inner.words", WORDS),
        ("gen_share[1].u_inner.words.0.0", WORDS),
        ("gen_share[1].u_inner.words.0.0$DPRAM_COMB0", WORDS),
        ("gen_share[1].u_inner.q_TRELLIS_FF_Q", INSTANCE),
        ("gen_share[1].u_inner.reg", INSTANCE),
        ("gen_share[1].u_inner.$auto$ff.cc:266:slice$12", INSTANCE),
        ("$abc$123$new_n45", TOP),
        ("", TOP),
    ],
)
def test_a_name_leads_to_the_nearest_declaration(line_of, name, line):
    assert line_of(name) == line


def test_no_ending_of_a_name_loses_its_instance(line_of):
    draw = random.Random(0)
    pieces = [*".[]:$-\\ 0'\"`", "12", "x", "reg"]
    for _ in range(500):
        name = "gen_share[0].u_inner." + "".join(draw.choices(pieces, k=draw.randrange(6)))
        assert line_of(name) == INSTANCE, name
