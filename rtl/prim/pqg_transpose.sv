// SPDX-License-Identifier: Apache-2.0
// Wiring between a vector of elements and its bit planes, in either direction.
module pqg_transpose #(
  parameter int ROWS    = 2,
  parameter int COLUMNS = 2
) (
  input  logic [ROWS-1:0][COLUMNS-1:0] bits_i,
  output logic [COLUMNS-1:0][ROWS-1:0] bits_o
);
  always_comb begin
    for (int n = 0; n < ROWS * COLUMNS; n++) bits_o[n/ROWS][n%ROWS] = bits_i[n%ROWS][n/ROWS];
  end
endmodule
