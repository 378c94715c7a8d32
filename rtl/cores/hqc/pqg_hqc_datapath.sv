// SPDX-License-Identifier: Apache-2.0
// The units of the HQC core and the bus between them. The bus is one register: the current step loads it from its
// source, and it is free again once all the step's sinks take it. Beside it, a decryption flows from the product
// straight into the decoders, and positions from the sampler into the product.
// Secrets: clear_i wipes everything if held while wipe_addr_i visits every address, and for one cycle more.
//          A command that makes or loads a key wipes the previous key's secrets while it expands h.
module pqg_hqc_datapath #(
  parameter int LEVEL  = 1,
  parameter int LANES  = 512,
  parameter int WIPE_W = 14
) (
  input  logic                        clk_i,
  input  logic                        clear_i,
  input  logic [WIPE_W-1:0]           wipe_addr_i,
  input  logic                        start_i,
  input  pqg_hqc_plan_pkg::commands_t command_i,
  input  logic                        kem_i,
  output logic                        ends_o,
  output logic                        ask_o,
  output logic [2:0]                  ask_words_o,

  output logic                        padded_o,    // s or u is being stored with a padding bit set
  output logic                        differs_o,   // a word of the ciphertext is not that of the encryption
  input  logic                        rejected_i,

  input  logic [63:0]                 in_data_i,
  input  logic                        in_valid_i,
  output logic                        in_ready_o,
  output logic [63:0]                 public_data_o,
  output logic                        public_valid_o,
  input  logic                        public_ready_i,
  output logic [63:0]                 secret_data_o,
  output logic                        secret_valid_o,
  input  logic                        secret_ready_i
);
  import pqg_hqc_plan_pkg::*;

  localparam int PositionW = pqg_hqc_pkg::position_bits(LEVEL);
  localparam int IndexW    = pqg_hqc_pkg::list_bits(LEVEL);
  localparam int ProductW  = product_addr_bits(LEVEL, LANES);
  localparam int OddBits   = 8 * pqg_hqc_pkg::odd_bytes(LEVEL);
  localparam int LastBits  = pqg_hqc_pkg::vector_bits(LEVEL) % 64;

  // The transform gets four lanes only where two would take half as long again as the product that feeds it.
  localparam int DecryptCycles = pqg_hqc_pkg::key_weight(LEVEL) * 64 * pqg_hqc_pkg::code_words(LEVEL) / LANES;
  localparam int Points        = 2 * 64 * pqg_hqc_pkg::symbols(LEVEL) > 3 * DecryptCycles ? 4 : 2;

  /* verilator lint_off UNUSEDSIGNAL */  // the sequencer alone reads some fields
  step_t       step;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [63:0] bus_q;
  logic        begins, wanted, offered, bus_valid, bus_last, bus_ready, sampled;
  logic        unsent_q;  // a port or the encoder has yet to take the word on the bus

  pqg_hqc_sequencer #(.LEVEL(LEVEL)) u_sequencer (
    .clk_i, .clear_i, .start_i, .command_i, .kem_i, .step_o(step), .begins_o(begins),
    .wanted_o(wanted), .offered_i(offered), .sampled_i(sampled),
    .bus_valid_o(bus_valid), .bus_last_o(bus_last), .bus_ready_i(bus_ready)
  );

  assign ends_o      = begins && step.action == ActFinish;
  assign ask_o       = begins && step.action == ActAsk;
  assign ask_words_o = step.words[2:0];

  // ---- Forgetting a key: a short wipe of the units that work on secrets. The shell's wipe reaches them through the
  // same registers, a cycle late.

  logic              forgetting_q, forget_q;
  logic [WIPE_W-1:0] wipe_addr_q;

  always_ff @(posedge clk_i) begin
    if (clear_i || wipe_addr_q[IndexW+2]) forgetting_q <= 1'b0;
    else if (begins && step.action == ActForget) forgetting_q <= 1'b1;
    forget_q <= clear_i || forgetting_q;

    if (clear_i) wipe_addr_q <= wipe_addr_i;
    else wipe_addr_q <= forgetting_q && forget_q ? WIPE_W'((IndexW + 3)'(wipe_addr_q + 1'b1)) : '0;
  end

  // ---- The file of short values. A step either reads or writes it, so one address serves.

  logic [4:0]        file_addr_q;
  logic [63:0]       file_word;
  logic [63:OddBits] file_before_q;
  logic              reads_file;

  assign reads_file = step.source == FromFile || step.source == FromSalt;

  // The bus is zero during a wipe.
  pqg_ram #(.WIDTH(64), .DEPTH(FileWords), .STYLE("distributed"), .LATENCY(0)) u_file (
    .clk_i, .clear_i, .we_i(clear_i || (bus_valid && step.sinks.file)), .waddr_i(file_addr_q), .wdata_i(bus_q),
    .re_i(1'b1), .raddr_i(file_addr_q), .rdata_o(file_word)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) file_addr_q <= wipe_addr_i[4:0];
    else if (begins) file_addr_q <= step.action == ActChoose && rejected_i ? AtRejection : step.address;
    else if (reads_file ? wanted : bus_valid && bus_ready) file_addr_q <= file_addr_q + 5'd1;

    if (forget_q) file_before_q <= '0;
    else if (wanted) file_before_q <= file_word[63:OddBits];
  end

  // ---- The units

  logic [63:0]          sponge_word, product_word, code_word, message_word;
  logic                 sponge_ready, sponge_blocks, sponge_valid, store_ready, sampler_ready, encoder_ready;
  logic                 product_valid, code_valid, sum_valid, message_valid, decoder_ready, decrypts, adds_code;
  logic                 put, symbol_valid, symbol_ready;
  list_t                put_list;
  logic [IndexW-1:0]    put_index;
  logic [PositionW-1:0] put_position;
  logic [7:0]           symbol;
  job_e                 job;

  assign decrypts      = job == JobDecrypt;
  assign adds_code     = step.job == JobV;
  assign sum_valid     = product_valid && (!adds_code || code_valid);
  assign sponge_blocks = step.sinks.sponge && !sponge_ready;

  pqg_hqc_sponge #(.LEVEL(LEVEL)) u_sponge (
    .clk_i, .clear_i, .in_data_i(bus_q), .in_hash_i(step.sinks.hash), .in_last_i(bus_last && step.sinks.ends_hash),
    .in_valid_i(bus_valid && step.sinks.sponge && store_ready), .in_ready_o(sponge_ready),
    .out_data_o(sponge_word), .out_valid_o(sponge_valid), .out_ready_i(wanted && step.source == FromSponge)
  );

  pqg_hqc_sampler #(.LEVEL(LEVEL), .WIPE_W(WIPE_W)) u_sampler (
    .clk_i, .clear_i(forget_q), .wipe_addr_i(wipe_addr_q),
    .start_i(begins && step.action == ActSample), .for_key_i(step.job == JobKey), .done_o(sampled),
    .in_data_i(bus_q), .in_valid_i(bus_valid && step.sinks.sampler), .in_ready_o(sampler_ready),
    .put_o(put), .put_list_o(put_list), .put_index_o(put_index), .put_position_o(put_position)
  );

  pqg_hqc_product #(.LEVEL(LEVEL), .LANES(LANES)) u_product (
    .clk_i, .clear_i, .forget_i(forget_q), .wipe_addr_i(wipe_addr_q[ProductW-1:0]),
    .dense_data_i(bus_q), .dense_slot_i(step.sinks.slot),
    .dense_valid_i(bus_valid && step.sinks.store && !sponge_blocks), .dense_ready_o(store_ready),
    .put_i(put), .put_list_i(put_list), .put_index_i(put_index), .put_position_i(put_position),
    .start_i(begins && step.action == ActMultiply), .job_i(step.job), .adds_dense_i(command_i.decaps), .job_o(job),
    .out_data_o(product_word), .out_valid_o(product_valid),
    .out_ready_i(decrypts ? decoder_ready : wanted && step.source == FromProduct && sum_valid)
  );

  pqg_hqc_encoder #(.LEVEL(LEVEL)) u_encoder (
    .clk_i, .clear_i(forget_q), .wipe_addr_i(wipe_addr_q[$clog2(pqg_hqc_pkg::message_bytes(LEVEL))-1:0]),
    .in_data_i(bus_q), .in_valid_i(unsent_q && step.sinks.encoder), .in_ready_o(encoder_ready),
    .out_data_o(code_word), .out_valid_o(code_valid), .out_ready_i(wanted && adds_code && product_valid)
  );

  pqg_hqc_rm_decoder #(.LEVEL(LEVEL), .POINTS(Points)) u_rm_decoder (
    .clk_i, .clear_i(forget_q), .wipe_addr_i(wipe_addr_q[3:0]),
    .in_data_i(product_word), .in_valid_i(product_valid && decrypts), .in_ready_o(decoder_ready),
    .out_data_o(symbol), .out_valid_o(symbol_valid), .out_ready_i(symbol_ready)
  );

  pqg_hqc_rs_decoder #(.LEVEL(LEVEL)) u_rs_decoder (
    .clk_i, .clear_i(forget_q), .wipe_addr_i(wipe_addr_q[$clog2(2*pqg_hqc_pkg::correctable(LEVEL))-1:0]),
    .in_data_i(symbol), .in_valid_i(symbol_valid), .in_ready_o(symbol_ready),
    .out_data_o(message_word), .out_valid_o(message_valid), .out_ready_i(wanted && step.source == FromDecoder)
  );

  // ---- Sources

  logic [63:0] source_word;

  assign in_ready_o = wanted && step.source == FromPacket;

  always_comb begin
    offered = 1'b1;
    case (step.source)
      FromPacket: {offered, source_word} = {in_valid_i, in_data_i};
      FromSalt: source_word = {file_word[OddBits-1:0], file_before_q};
      FromSponge: {offered, source_word} = {sponge_valid, sponge_word};
      FromDecoder: {offered, source_word} = {message_valid, message_word};
      FromProduct: {offered, source_word} = {sum_valid, product_word ^ (adds_code ? code_word : 64'd0)};
      default: source_word = file_word;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || step.source == FromZero) bus_q <= '0;
    else if (wanted && step.source != FromBus) bus_q <= source_word;
  end

  // ---- Sinks. The store and the sampler are ready whenever the step is not theirs. A port or the encoder is a step's
  // only sink, and frees the bus a cycle after it takes a word, so that its ready reaches only one register.

  logic [OddBits-1:0] odd_bytes_q;  // of the ciphertext, that the previous word had no room for
  logic               keeps, sent;

  assign bus_ready = !bus_valid || (!sponge_blocks && store_ready && sampler_ready && !unsent_q);
  assign keeps     = step.sinks.keeps_last && bus_last;
  assign sent      = step.sinks.pdo ? public_ready_i || keeps : step.sinks.sdo ? secret_ready_i : encoder_ready;

  assign public_valid_o = unsent_q && step.sinks.pdo && !keeps;
  assign public_data_o  = step.sinks.follows ? {bus_q[63-OddBits:0], odd_bytes_q} : bus_q;
  assign secret_valid_o = unsent_q && step.sinks.sdo;
  assign secret_data_o  = bus_q;

  assign padded_o  = bus_valid && bus_last && step.sinks.store && (step.sinks.slot == SlotS || step.sinks.slot == SlotU)
                     && bus_q[OddBits-1:LastBits] != '0;
  assign differs_o = bus_valid && step.sinks.check && bus_q != '0;

  always_ff @(posedge clk_i) begin
    if (clear_i) unsent_q <= 1'b0;
    else if (unsent_q) unsent_q <= !sent;
    else unsent_q <= wanted && offered && (step.sinks.pdo || step.sinks.sdo || step.sinks.encoder);

    if (forget_q) begin
      odd_bytes_q <= '0;
    end else if (bus_valid && !unsent_q && step.sinks.pdo) begin
      odd_bytes_q <= step.sinks.follows ? bus_q[63-:OddBits] : bus_q[OddBits-1:0];
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && (ends_o || (begins && step.action == ActSample))) has_forgotten : assert (!forget_q);
  end
`endif
endmodule
