// SPDX-License-Identifier: Apache-2.0
// Turns the decompressor's coefficients, up to PLACES in a cycle and with gaps, into PLACES residues at a time.
// Timing: latency at most 2, with no stalls.
module pqg_falcon_s2 #(
  parameter int PLACES = 2  // 1 or 2
) (
  input  logic                    clk_i,
  input  logic                    clear_i,
  input  logic [PLACES-1:0]       negative_i,
  input  logic [PLACES-1:0][10:0] magnitude_i,
  input  logic [PLACES-1:0]       valid_i,
  output logic [PLACES-1:0][13:0] residues_o,
  output logic                    valid_o
);
  logic [PLACES-1:0][11:0] given, dense;  // sign and magnitude
  logic [PLACES-1:0][13:0] residues;
  logic                    dense_valid;

  for (genvar i = 0; i < PLACES; i++) begin : gen_place
    // Minus zero is rejected anyway, so its sign is dropped to keep the residue below Q.
    assign given[i]    = {negative_i[i] && magnitude_i[i] != '0, magnitude_i[i]};
    assign residues[i] = (dense[i][11] ? 14'(pqg_mod12289_pkg::Q + 1) : '0) + (14'(dense[i][10:0]) ^ {14{dense[i][11]}});
  end

  if (PLACES == 1) begin : gen_single
    assign dense       = given;
    assign dense_valid = valid_i;
  end else begin : gen_pairs
    logic [11:0] odd_q;
    logic        has_odd_q;

    always_ff @(posedge clk_i) begin
      dense[0] <= has_odd_q ? odd_q : given[0];
      dense[1] <= has_odd_q && valid_i[0] ? given[0] : given[1];
      if (valid_i != '0) odd_q <= valid_i[1] ? given[1] : given[0];
      has_odd_q   <= !clear_i && (has_odd_q ^ ^valid_i);
      dense_valid <= !clear_i && (has_odd_q ? valid_i != '0 : valid_i == '1);
    end
  end

  always_ff @(posedge clk_i) begin
    residues_o <= residues;
    valid_o    <= dense_valid && !clear_i;
  end
endmodule
