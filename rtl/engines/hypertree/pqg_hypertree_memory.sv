// SPDX-License-Identifier: Apache-2.0
// The RAM of pqg_hypertree with its two ends. A job reads nodes from it, for the hash or to send them out.
//
//   put, erase --> writer --> store --> word_o --> the hash, the seed register, pdo or sdo
//                    ^          ^
//       the hash's values     reader <-- jobs
//
// Timing: jobs start in order, at best every 4 cycles, and are read while the hash works on those before them.
// Secrets: clear_i wipes every register in a cycle, and the RAM in WORDS + 1 cycles. scrub_i spares the RAM.
module pqg_hypertree_memory #(
  parameter  int NODE_WORDS = 2,
  parameter  int WORDS      = 2144,
  parameter  bit OVERLAP    = 1'b0,
  localparam int AddrW      = pqg_size_pkg::max($clog2(WORDS), 9)
) (
  input  logic                        clk_i,
  input  logic                        clear_i,
  input  logic [AddrW-1:0]            wipe_addr_i,
  input  logic                        scrub_i,

  input  logic                        seek_i,  // pqg_hypertree_writer
  input  pqg_hypertree_pkg::place_t   seek_at_i,
  input  logic                        put_i,
  input  logic [63:0]                 put_word_i,
  input  logic                        erase_i,
  input  logic [AddrW-1:0]            erase_addr_i,
  output logic                        erases_o,
  input  logic [NODE_WORDS-1:0][63:0] value_i,
  input  logic                        stores_i,
  input  pqg_hypertree_pkg::place_t   store_at_i,
  input  logic                        shows_i,
  input  pqg_hypertree_pkg::place_t   show_at_i,
  output logic                        value_ready_o,

  input  pqg_hypertree_pkg::job_t     job_i,  // pqg_hypertree_reader; holds until it is accepted
  input  logic                        job_valid_i,
  output logic                        job_accepted_o,
  input  logic                        hashing_i,
  output logic                        quiet_o,

  output logic [NODE_WORDS-1:0][63:0] seed_o,
  output logic [63:0]                 word_o,
  output pqg_hypertree_pkg::header_t  header_o,
  output logic                        hash_first_o,
  output logic                        hash_last_o,
  output logic                        hash_valid_o,
  input  logic                        hash_ready_i,
  output logic                        public_valid_o,
  input  logic                        public_ready_i,
  output logic                        secret_valid_o,
  input  logic                        secret_ready_i
);
  logic             forgets, we, re, advance, seed_valid;
  logic [AddrW-1:0] waddr, raddr;
  logic [63:0]      wdata;

  assign forgets = clear_i || scrub_i;

  pqg_hypertree_writer #(.NODE_WORDS(NODE_WORDS), .ADDR_W(AddrW)) u_writer (
    .*, .we_o(we), .waddr_o(waddr), .wdata_o(wdata)
  );

  pqg_hypertree_store #(.WORDS(WORDS)) u_store (
    .clk_i, .clear_i(forgets), .we_i(we), .waddr_i(waddr), .wdata_i(wdata), .advance_i(advance), .re_i(re),
    .raddr_i(raddr), .rdata_o(word_o)
  );

  pqg_hypertree_reader #(.NODE_WORDS(NODE_WORDS), .ADDR_W(AddrW), .OVERLAP(OVERLAP)) u_reader (
    .*, .clear_i(forgets), .advance_o(advance), .re_o(re), .raddr_o(raddr), .seed_valid_o(seed_valid)
  );

  always_ff @(posedge clk_i) begin
    if (forgets) seed_o <= '0;
    else if (seed_valid) seed_o <= {word_o, seed_o[NODE_WORDS-1:1]};
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!forgets && seed_valid) seed_holds_for_the_hash : assert (!hashing_i);
  end
`endif
endmodule
