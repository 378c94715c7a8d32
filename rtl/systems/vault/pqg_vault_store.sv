// SPDX-License-Identifier: Apache-2.0
// The vault's two RAMs of bytes, one for secrets and one for all else, and where each place lies in them.
// Timing: a byte follows read_i by a cycle, and holds until the next read.
// Secrets: clear_i overwrites the secret RAM at wipe_addr_i. No byte stays in its read register after a move.
module pqg_vault_store
  import pqg_vault_pkg::*;
#(
  parameter  int SLOTS   = 8,
  localparam int SlotW   = pqg_size_pkg::index_bits(SLOTS),
  localparam int SecretW = $clog2(secret_bytes(SLOTS))
) (
  input  logic               clk_i,
  input  logic               clear_i,
  input  logic [SecretW-1:0] wipe_addr_i,
  input  logic [SlotW-1:0]   slot_i,
  input  logic               is_signer_i,
  input  logic               testing_i,
  input  logic               extended_i,
  input  logic               side_i,

  input  move_t              move_i,
  input  logic               start_i,
  input  logic               ended_i,
  output length_t            length_o,  // of the move, unless a stream's own end decides
  input  logic               read_i,
  input  length_t            index_i,   // the bytes read so far
  output logic [7:0]         byte_o,    // zero unless the move is from a RAM
  output logic [7:0]         compared_o,
  input  logic               write_i,
  input  logic [7:0]         byte_i
);
  localparam int Page = PageBytes, KeyAt = 2 * Page, ResultAt = KeyAt + pqg_size_pkg::ceil_div(LongestKey, Page) * Page;

  localparam int PublicBytes = ResultAt + LongestResult;

  length_t key_bytes_q, result_bytes_q;  // the second also serves the label and the noise, which never meet a result
  length_t read_base_q, write_addr_q, read_addr;

  function automatic length_t base_of(place_e place);
    int lasting = testing_i ? ScratchBytes + 3 * Page : ScratchBytes;
    case (place)
      Measurement:     return side_i ? length_t'(Page) : '0;
      NextMeasurement: return side_i ? '0 : length_t'(Page);
      PublicKey:       return length_t'(KeyAt);
      Label, Result:   return length_t'(ResultAt);
      Seed:            return length_t'(Page);
      Noise:           return length_t'(2 * Page);
      DeviceSecret:    return length_t'(lasting);
      DrbgKey:         return length_t'(lasting + Page);
      DrbgValue:       return length_t'(lasting + 2 * Page);
      Slot:            return length_t'(secret_bytes(0) + int'(slot_i) * Page);
      default:         return '0;
    endcase
  endfunction

  always_comb begin
    case (move_i.from)
      Label, Result, Noise: length_o = result_bytes_q;
      PublicKey:            length_o = key_bytes_q;
      Seed, Slot:           length_o = length_t'(is_signer_i ? SharedBytes : Page);
      CoreSecret:           length_o = length_t'(SharedBytes);
      QuotePrefix:          length_o = length_t'(QuotePrefixBytes);
      Request, PdiPrefix:   length_o = 2;
      default:              length_o = length_t'(Page);
    endcase
    if (move_i.from == Zeros && move_i.to == Hash) length_o = '0;
    if (move_i.to == Scratch) length_o = length_t'(ScratchBytes);
    if (move_i.to == AllSecrets) length_o = length_t'(secret_bytes(SLOTS));
    if (move_i.bytes != '0) length_o = length_t'(move_i.bytes);
  end

  logic       reads_secret_q, reads_public_q, writes_secret_q, writes_public_q;
  logic [7:0] public_byte;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {read_base_q, write_addr_q} <= '0;
    end else if (start_i) begin
      read_base_q  <= base_of(move_i.compares ? move_i.to : move_i.from);
      write_addr_q <= base_of(move_i.to);
    end else if (write_i) begin
      write_addr_q <= write_addr_q + 1'b1;
    end

    // The measurement is zero until it is extended, and during the self-test.
    reads_public_q  <= in_public_ram(move_i.from) && (move_i.from != Measurement || (extended_i && !testing_i));
    reads_secret_q  <= in_secret_ram(move_i.from);
    writes_public_q <= in_public_ram(move_i.to);
    writes_secret_q <= in_secret_ram(move_i.to) && !move_i.compares;

    if (clear_i) {key_bytes_q, result_bytes_q} <= '0;
    else if (ended_i && move_i.to == PublicKey) key_bytes_q <= index_i;
    else if (ended_i && move_i.to inside {Label, Result, Noise}) result_bytes_q <= index_i;
  end

  logic unused_move;
  assign unused_move = ^{move_i.mask, move_i.ends};

  assign read_addr = read_base_q + index_i;
  assign byte_o    = reads_secret_q ? compared_o : reads_public_q ? public_byte : '0;

  pqg_ram #(.WIDTH(8), .DEPTH(secret_bytes(SLOTS)), .STYLE("block")) u_secret (
    .clk_i, .clear_i(clear_i || ended_i), .we_i(clear_i || (write_i && writes_secret_q)),
    .waddr_i(clear_i ? wipe_addr_i : SecretW'(write_addr_q)), .wdata_i(clear_i ? '0 : byte_i),
    .re_i(read_i && (reads_secret_q || move_i.compares)), .raddr_i(SecretW'(read_addr)), .rdata_o(compared_o)
  );

  pqg_ram #(.WIDTH(8), .DEPTH(PublicBytes), .STYLE("block")) u_public (
    .clk_i, .clear_i, .we_i(!clear_i && write_i && writes_public_q), .waddr_i(write_addr_q), .wdata_i(byte_i),
    .re_i(read_i && reads_public_q), .raddr_i(read_addr), .rdata_o(public_byte)
  );
endmodule
