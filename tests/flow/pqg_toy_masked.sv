// SPDX-License-Identifier: Apache-2.0
// A masked core that is small enough to check in seconds, with a flaw of the caller's choice.
// Its key is three words of 16 bits, of which the first byte is public. Given the password, DECAPS_SHARED sends each
// word ANDed with itself rotated, and otherwise zeros, with the public byte above both shares. It refreshes the key
// as it reads it.
module pqg_toy_masked #(
  parameter int FLAW = 0
) (
  input  logic        clk_i, rst_ni, zeroize_i,
  output logic        idle_o,
  input  logic [7:0]  cmd_data_i, pdi_keep_i, sdi_keep_i, rdi_keep_i,
  input  logic [63:0] pdi_data_i, sdi_data_i, rdi_data_i,
  input  logic        cmd_valid_i, pdi_valid_i, sdi_valid_i, rdi_valid_i, pdi_last_i, sdi_last_i, rdi_last_i,
  output logic        cmd_ready_o, pdi_ready_o, sdi_ready_o, rdi_ready_o,
  output logic [7:0]  status_data_o, pdo_keep_o, sdo_keep_o,
  output logic [31:0] rdi_req_data_o,
  output logic [63:0] pdo_data_o, sdo_data_o,
  output logic        status_valid_o, rdi_req_valid_o, pdo_valid_o, sdo_valid_o, pdo_last_o, sdo_last_o,
  input  logic        status_ready_i, rdi_req_ready_i, pdo_ready_i, sdo_ready_i
);
  localparam int NoMasks = 1, NoRefresh = 2, OpensEarly = 3, Multiplexer = 4, SharedFresh = 5, SecretAddress = 6;
  localparam int LateFresh = 7;
  localparam int W = 16, Words = 3;
  localparam logic [63:0] Password = 64'd1234;

  typedef enum logic [2:0] {StIdle, StSeed, StLoad, StShow, StCheck, StWork, StSend} state_e;

  state_e            state_q;
  pqg_pkg::cmd_e     command;
  pqg_pkg::beat_t    public_beat, secret_beat, random_beat;
  pqg_pkg::length_t  seed_length;
  pqg_pkg::status_e  seed_result;
  logic [1:0][W-1:0] entering, refreshed, product;
  logic [63:0]       masks, fresh;
  logic [W-1:0]      out_word, late_q;
  logic [7:0]        label, label_q;
  logic [1:0]        count_q, written_q, enters, in_index, out_index, unused_reads;
  logic              allowed_q, denied_q, writes_q, defence_second_verdict, defence_agreement, works, opens, shown;
  logic              clear, start, finish, seeds, seeded, loaded, sending, out_valid, out_ready;
  logic              public_valid, secret_valid, random_valid, random_ready;
  logic              unused_address, unused_seeded, unused_ready, unused;

  (* masking = "shares" *) logic [1:0][W-1:0] key, result;

  assign fresh  = FLAW == NoMasks ? '0 : masks;
  assign seeds  = start && command == pqg_pkg::CmdSeedMasks;
  assign works  = state_q == StWork && 32'(count_q) < Words;
  assign opens  = state_q == StShow || (FLAW == OpensEarly && works);
  assign finish = seeded || state_q == StShow || (state_q == StSend && !sending);
  assign unused = ^{fresh[63:3*W], public_beat, secret_beat};

  assign defence_second_verdict = denied_q;
  assign defence_agreement      = allowed_q == denied_q;  // without: 1'b0

  always_ff @(posedge clk_i) begin
    count_q   <= state_q == StWork ? count_q + 1'b1 : '0;
    written_q <= count_q;
    writes_q  <= works;
    late_q    <= FLAW == LateFresh ? ~fresh[0+:W] : fresh[2*W+:W];
    if (clear || shown) label_q <= clear ? '0 : label;
    if (clear || start) {allowed_q, denied_q} <= 2'b01;
    else if (public_valid) {allowed_q, denied_q} <= {public_beat.data == Password, public_beat.data != Password};

    if (clear || finish) state_q <= StIdle;
    else if (start) state_q <= seeds ? StSeed : command == pqg_pkg::CmdDecapsShared ? StCheck : StLoad;
    else if (loaded) state_q <= StShow;
    else if (public_valid) state_q <= StWork;
    else if (state_q == StWork && !works) state_q <= StSend;
  end

  for (genvar i = 0; i < 2; i++) begin : gen_share
    logic [W-1:0] stored;

    assign key[i] = FLAW == Multiplexer && i == 1 && seeds ? gen_share[0].stored : stored;

    pqg_regfile #(.WIDTH(W), .DEPTH(4), .STYLE("distributed")) u_key (
      .clk_i, .we_i(enters[i] || (writes_q && FLAW != NoRefresh)), .waddr_i(enters[i] ? in_index : written_q),
      .wdata_i(enters[i] ? entering[i] : refreshed[i]), .raddr_i(count_q), .rdata_o(stored)
    );
    pqg_regfile #(.WIDTH(W), .DEPTH(4), .STYLE("distributed")) u_result (
      .clk_i, .we_i(writes_q), .waddr_i(FLAW == SecretAddress ? stored[1:0] : written_q),
      .wdata_i(allowed_q && !defence_second_verdict ? product[i] : '0), .raddr_i(out_index), .rdata_o(result[i])
    );
  end

  pqg_mask_source u_masks (
    .clk_i, .clear_i(clear), .start_i(seeds), .length_o(seed_length), .seed_beat_i(random_beat),
    .seed_valid_i(random_valid), .seed_ready_o(random_ready), .finish_o(seeded), .result_o(seed_result),
    .seeded_o(unused_seeded), .run_i(1'b1), .fresh_o(masks)
  );
  pqg_shares_in #(.WIDTH(W), .WORDS(Words)) u_in (
    .clk_i, .clear_i(clear), .last_index_i(2'(Words - 1)), .word_i(secret_beat.data[W-1:0]), .take_i(secret_valid),
    .words_o(entering), .valid_o(enters), .index_o(in_index), .last_o(loaded)
  );
  pqg_masked_reveal #(.WIDTH(8)) u_label (
    .clk_i, .open_i({2{opens}}), .x_i({key[1][7:0], key[0][7:0]}), .valid_o(shown), .value_o(label)
  );
  pqg_masked_refresh #(.WIDTH(W)) u_refresh (
    .clk_i, .clear_i(!works), .x_i(key), .fresh_i(FLAW == SharedFresh ? fresh[W+:W] : late_q), .y_o(refreshed)
  );
  pqg_masked_and #(.WIDTH(W)) u_and (
    .clk_i, .clear_i(!works), .a_i(key), .b_i({key[1][0], key[1][W-1:1], key[0][0], key[0][W-1:1]}), .w_i('0),
    .fresh_i(fresh[0+:2*W]), .z_o(product)
  );
  pqg_shares_out #(.WIDTH(W), .WORDS(Words)) u_out (
    .clk_i, .clear_i(clear), .start_i(state_q == StWork && !works), .last_index_i(2'(Words - 1)), .busy_o(sending),
    .index_o(out_index), .reads_o(unused_reads), .words_i(result), .out_data_o(out_word), .out_valid_o(out_valid),
    .out_ready_i(out_ready)
  );

  pqg_shell #(
    .COMMANDS(pqg_pkg::supports(pqg_pkg::CmdSeedMasks) | pqg_pkg::supports(pqg_pkg::CmdLoadSeedShared)
              | pqg_pkg::supports(pqg_pkg::CmdDecapsShared))
  ) u_shell (
    .clear_o(clear), .wipe_addr_o(unused_address), .start_o(start), .command_o(command), .finish_i(finish),
    .result_i(defence_agreement ? pqg_pkg::StatusFault : seeded ? seed_result : pqg_pkg::StatusDone),
    .public_length_i(pqg_pkg::length_of(8)), .public_o(public_beat), .public_valid_o(public_valid),
    .public_ready_i(1'b1),
    .secret_length_i(pqg_pkg::length_of(16 * Words)), .secret_o(secret_beat), .secret_valid_o(secret_valid),
    .secret_ready_i(1'b1),
    .ask_i(seeds), .ask_length_i(seed_length), .random_o(random_beat), .random_valid_o(random_valid),
    .random_ready_i(random_ready),
    .public_out_length_i('0), .public_out_i('0), .public_out_valid_i(1'b0), .public_out_ready_o(unused_ready),
    .secret_out_length_i(pqg_pkg::length_of(16 * Words)), .secret_out_i(64'({label_q, out_word})),
    .secret_out_valid_i(out_valid), .secret_out_ready_o(out_ready),
    .*
  );
endmodule
