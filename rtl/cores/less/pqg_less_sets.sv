// SPDX-License-Identifier: Apache-2.0
// Remembers the set that the last KEYGEN or load chose, and gives its sizes. With one set they are all constants.
// Timing: pk_length_o follows command_i combinationally. The others change in the cycle after start_i.
module pqg_less_sets #(
  parameter int                       N          = 52,
  parameter int                       SEED_BYTES = 16,
  parameter pqg_less_sets_pkg::sets_t SETS       = pqg_less_sets_pkg::served(pqg_less_sets_pkg::set_of_level(N, 1), N, 2)
) (
  input  logic                      clk_i,
  input  logic                      clear_i,
  input  logic                      start_i,
  input  pqg_pkg::cmd_e             command_i,
  output pqg_less_sets_pkg::sizes_t sizes_o,
  output pqg_pkg::length_t          pk_length_o,
  output pqg_pkg::length_t          signature_length_o
);
  pqg_less_sets_pkg::sizes_t sizes[4];
  pqg_pkg::length_t          pk_lengths[4], signature_lengths[4];
  logic [1:0]                named, set_q;

  for (genvar s = 0; s < 4; s++) begin : gen_set
    localparam pqg_less_sets_pkg::set_t   Set   = SETS[s];
    localparam pqg_less_sets_pkg::sizes_t Sizes = pqg_less_sets_pkg::sizes_of(Set, N, SEED_BYTES);

    localparam int PkBytes        = pqg_less_sets_pkg::pk_bytes(Set.matrices, N, SEED_BYTES);
    localparam int SignatureBytes = pqg_less_sets_pkg::signature_bytes(Set.slots, Set.weight, N, SEED_BYTES);

    assign sizes[s]             = Sizes;
    assign pk_lengths[s]        = pqg_pkg::length_of(PkBytes);
    assign signature_lengths[s] = pqg_pkg::length_of(SignatureBytes);
  end

  assign named              = SETS == {4{SETS[0]}} ? '0 : 2'(pqg_pkg::set_of(command_i));
  assign sizes_o            = sizes[set_q];
  assign pk_length_o        = pk_lengths[named];
  assign signature_length_o = signature_lengths[set_q];

  always_ff @(posedge clk_i) begin
    if (clear_i) set_q <= '0;
    else if (start_i && pqg_pkg::chooses_set(pqg_pkg::without_set(command_i))) set_q <= named;
  end
endmodule
