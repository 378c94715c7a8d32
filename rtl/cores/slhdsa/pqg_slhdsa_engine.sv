// SPDX-License-Identifier: Apache-2.0
// Runs the jobs of the SLH-DSA core: each reads nodes from RAM, and hashes them back into RAM or sends them out.
//
//   put --> writer --> store --> reader --> block buffer --> ring --+--> digest_o
//             ^                   ^    |--> seed register ----^     |
//             |    message --> joiner  +--> word_o                  |
//             +-----------------------------------------------------+
//
// Timing: jobs start in order, at best every 4 cycles, and are read while the ring works on those before them.
// Secrets: clear_i wipes every register in a cycle, and the RAM in WORDS + 1 cycles.
module pqg_slhdsa_engine #(
  parameter  int NODE_WORDS = 2,
  parameter  int WORDS      = 2144,
  parameter  int LEAF_BITS  = 3,
  parameter  int INDEX_BITS = 12,
  parameter  int STAGES     = 1,
  localparam int AddrW      = pqg_size_pkg::max($clog2(WORDS), 9)
) (
  input  logic                        clk_i,
  input  logic                        clear_i,
  input  logic [AddrW-1:0]            wipe_addr_i,

  input  logic                        aim_i,  // see pqg_slhdsa_writer; only while quiet_o is high
  input  pqg_slhdsa_pkg::place_t      aim_at_i,
  input  logic                        put_i,
  input  logic [63:0]                 put_word_i,

  input  pqg_slhdsa_pkg::job_t        job_i,  // holds until it is accepted
  input  logic                        job_valid_i,
  output logic                        job_accepted_o,
  output logic                        quiet_o,  // every accepted job has ended
  input  logic [4:0]                  layer_i,  // these two change only while quiet_o is high
  input  logic [63:0]                 tree_i,

  input  logic [63:0]                 message_data_i,  // two packets for each job of SinkMessage
  input  logic [3:0]                  message_bytes_i,
  input  logic                        message_last_i,
  input  logic                        message_valid_i,
  output logic                        message_ready_o,

  output logic [NODE_WORDS-1:0][63:0] seed_o,
  output logic [6:0][63:0]            digest_o,  // the result of a signed_next job
  output logic                        digest_valid_o,
  output logic [63:0]                 word_o,
  output logic                        public_valid_o,
  input  logic                        public_ready_i,
  output logic                        secret_valid_o,
  input  logic                        secret_ready_i
);
  // One stage leaves 24 cycles for each block and each result, so nothing need overlap or wait there.
  localparam bit Overlap = STAGES > 1;

  logic                    we, re, advance;
  logic [AddrW-1:0]        waddr, raddr;
  logic [63:0]             wdata, joined, hash_word;
  logic                    joining, joined_last, joined_valid, seed_valid;
  logic                    word_opens, word_closes, word_valid, word_ready;
  pqg_slhdsa_pkg::header_t word_header, header;
  pqg_keccak_pkg::lane_t   block[pqg_slhdsa_pkg::Rate];
  logic                    opens, closes, full, take, turning;
  pqg_slhdsa_pkg::place_t  store_at, show_at;
  logic                    stores, shows, value_ready;

  logic [NODE_WORDS-1:0][63:0] value;

  pqg_slhdsa_writer #(.NODE_WORDS(NODE_WORDS), .ADDR_W(AddrW)) u_writer (
    .clk_i, .clear_i, .wipe_addr_i, .aim_i, .aim_at_i, .put_i, .put_word_i,
    .value_i(value), .stores_i(stores), .store_at_i(store_at), .shows_i(shows), .show_at_i(show_at),
    .value_ready_o(value_ready), .we_o(we), .waddr_o(waddr), .wdata_o(wdata)
  );

  pqg_slhdsa_store #(.WORDS(WORDS)) u_store (
    .clk_i, .clear_i, .we_i(we), .waddr_i(waddr), .wdata_i(wdata), .advance_i(advance), .re_i(re), .raddr_i(raddr),
    .rdata_o(word_o)
  );

  pqg_slhdsa_joiner u_joiner (
    .clk_i, .clear_i, .open_i(joining), .in_data_i(message_data_i), .in_bytes_i(message_bytes_i),
    .in_last_i(message_last_i), .in_valid_i(message_valid_i), .in_ready_o(message_ready_o),
    .out_data_o(joined), .out_last_o(joined_last), .out_valid_o(joined_valid), .out_ready_i(word_ready)
  );

  pqg_slhdsa_reader #(.NODE_WORDS(NODE_WORDS), .ADDR_W(AddrW), .OVERLAP(Overlap)) u_reader (
    .clk_i, .clear_i, .job_i, .job_valid_i, .job_accepted_o, .hashing_i(full || turning), .quiet_o,
    .advance_o(advance), .re_o(re), .raddr_o(raddr), .rdata_i(word_o),
    .joining_o(joining), .joined_i(joined), .joined_last_i(joined_last), .joined_valid_i(joined_valid),
    .hash_word_o(hash_word), .hash_opens_o(word_opens), .hash_closes_o(word_closes), .header_o(word_header),
    .hash_valid_o(word_valid), .hash_ready_i(word_ready),
    .seed_valid_o(seed_valid), .public_valid_o, .public_ready_i, .secret_valid_o, .secret_ready_i
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) seed_o <= '0;
    else if (seed_valid) seed_o <= {word_o, seed_o[NODE_WORDS-1:1]};
  end

  pqg_slhdsa_block #(.NODE_WORDS(NODE_WORDS), .OVERLAP(Overlap)) u_block (
    .clk_i, .clear_i, .in_word_i(hash_word), .in_opens_i(word_opens), .in_closes_i(word_closes),
    .in_header_i(word_header), .in_valid_i(word_valid), .in_ready_o(word_ready),
    .block_o(block), .header_o(header), .opens_o(opens), .closes_o(closes), .full_o(full), .take_i(take)
  );

  pqg_slhdsa_ring #(
    .NODE_WORDS(NODE_WORDS), .LEAF_BITS(LEAF_BITS), .INDEX_BITS(INDEX_BITS), .STAGES(STAGES)
  ) u_ring (
    .clk_i, .clear_i, .seed_i(seed_o), .layer_i, .tree_i, .busy_o(turning),
    .block_i(block), .header_i(header), .opens_i(opens), .closes_i(closes), .full_i(full), .take_o(take),
    .digest_o, .digest_valid_o, .value_o(value), .stores_o(stores), .store_at_o(store_at), .shows_o(shows),
    .show_at_o(show_at), .value_ready_i(!Overlap || value_ready)
  );
endmodule
