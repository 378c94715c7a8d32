// The one place where RAM is inferred. To use a memory compiler's macros, replace this module.
// One write port, with an enable for each of SLICES equal parts of the word, and READS read ports.
// Timing: with LATENCY 1 a read port's data follows re_i by a cycle and holds until the next read.
//         With LATENCY 0 it is combinational and shows the old word during a write (LUT RAM only).
// Callers raise re_i only for reads whose result they use, and never read a word, with LATENCY 1,
// in the cycle that writes it. Nothing may depend on the initial contents.
// Secrets: clear_i zeroes the read registers. The contents are the caller's to wipe; see pqg_wiped_ram.
module pqg_ram #(
  parameter  int WIDTH       = 8,
  parameter  int DEPTH       = 16,
  /* verilator lint_off UNUSEDPARAM */  // only an attribute reads it
  parameter      STYLE       = "auto",  // "auto", "block" or "distributed"
  /* verilator lint_on UNUSEDPARAM */
  parameter  int LATENCY     = 1,
  parameter  int SLICES      = 1,
  parameter  int READS       = 1,
  // Read port 0 and the write port never work in the same cycle and share one address, so that a
  // dual-port block RAM can serve two reads.
  parameter  bit SHARED_PORT = 1'b0,
  localparam int AddrW       = pqg_size_pkg::index_bits(DEPTH)
) (
  input  logic                        clk_i,
  input  logic                        clear_i,
  input  logic [SLICES-1:0]           we_i,
  input  logic [AddrW-1:0]            waddr_i,
  input  logic [WIDTH-1:0]            wdata_i,
  input  logic [READS-1:0]            re_i,
  input  logic [READS-1:0][AddrW-1:0] raddr_i,
  output logic [READS-1:0][WIDTH-1:0] rdata_o
);
  if (WIDTH % SLICES != 0 || LATENCY < 0 || LATENCY > 1) begin : gen_bad_parameters
    $error("pqg_ram: SLICES must divide WIDTH, and LATENCY must be 0 or 1");
  end

  localparam int SliceW = WIDTH / SLICES;

  (* ram_style = STYLE, no_rw_check *) logic [WIDTH-1:0] words[pqg_size_pkg::max(DEPTH, 2)];
  logic [AddrW-1:0] write_addr;

  assign write_addr = SHARED_PORT && we_i == '0 ? raddr_i[0] : waddr_i;

  for (genvar s = 0; s < SLICES; s++) begin : gen_write
    always_ff @(posedge clk_i) begin
      if (we_i[s]) words[write_addr][s*SliceW+:SliceW] <= wdata_i[s*SliceW+:SliceW];
    end
  end

  for (genvar r = 0; r < READS; r++) begin : gen_read
    logic [AddrW-1:0] read_addr;
    assign read_addr = SHARED_PORT && r == 0 ? write_addr : raddr_i[r];

    if (LATENCY == 0) begin : gen_combinational
      assign rdata_o[r] = words[read_addr];
    end else begin : gen_registered
      always_ff @(posedge clk_i) begin
        if (clear_i) rdata_o[r] <= '0;
        else if (re_i[r]) rdata_o[r] <= words[read_addr];
      end
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (we_i != '0) write_in_range : assert (32'(waddr_i) < DEPTH);
    for (int r = 0; r < READS; r++) begin
      if (re_i[r] && !clear_i) begin
        assert (32'(raddr_i[r]) < DEPTH) else $error("read out of range");
        assert (LATENCY == 0 || we_i == '0 || raddr_i[r] != waddr_i) else $error("read collides with a write");
        assert (!SHARED_PORT || r != 0 || we_i == '0) else $error("shared port reads and writes at once");
      end
    end
  end
`endif
endmodule
