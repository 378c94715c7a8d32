# SPDX-License-Identifier: Apache-2.0
from conformance.line_coverage import elaboration_lines

MODULE = """\
module m (input logic [3:0] a_i, output logic [3:0] b_o);
  function automatic int table_entry(int index);
    return twice(index);
  endfunction
  function automatic int twice(int x);
    return 2 * x;
  endfunction
  function automatic int four_times(int x);
    return twice(twice(x));
  endfunction
  localparam int Entry = table_entry(1);
  assign b_o = 4'(four_times(32'(a_i)) + Entry);
endmodule
"""


def test_only_a_function_that_no_logic_reaches_is_left_out():
    assert elaboration_lines(MODULE) == {2, 3, 4}
