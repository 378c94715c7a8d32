// SPDX-License-Identifier: Apache-2.0
// An AXI4-Lite subordinate for pqg_bus_registers. A refused access gets SLVERR.
// Timing: one write and one read every two cycles. The outputs come from registers alone.
module pqg_axil_adapter (
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic [11:0] s_axi_awaddr,
  input  logic        s_axi_awvalid,
  output logic        s_axi_awready,
  input  logic [31:0] s_axi_wdata,
  input  logic [3:0]  s_axi_wstrb,
  input  logic        s_axi_wvalid,
  output logic        s_axi_wready,
  output logic [1:0]  s_axi_bresp,
  output logic        s_axi_bvalid,
  input  logic        s_axi_bready,
  input  logic [11:0] s_axi_araddr,
  input  logic        s_axi_arvalid,
  output logic        s_axi_arready,
  output logic [31:0] s_axi_rdata,
  output logic [1:0]  s_axi_rresp,
  output logic        s_axi_rvalid,
  input  logic        s_axi_rready,

  output pqg_bus_pkg::request_t  request_o,
  input  pqg_bus_pkg::response_t response_i
);
  localparam logic [1:0] Okay = 2'b00, SlaveError = 2'b10;

  assign s_axi_wready  = s_axi_awready;
  assign s_axi_bresp   = response_i.write_refused ? SlaveError : Okay;
  assign s_axi_arready = !s_axi_rvalid;
  assign s_axi_rdata   = response_i.read_word;
  assign s_axi_rresp   = response_i.read_refused ? SlaveError : Okay;

  assign request_o = '{
    write:        s_axi_awready,  // it rises only after both valids, and they hold until then
    write_offset: s_axi_awaddr,
    write_word:   s_axi_wdata,
    strobes:      s_axi_wstrb,
    read:         s_axi_arvalid && s_axi_arready,
    read_offset:  s_axi_araddr,
    read_ends:    s_axi_rvalid && s_axi_rready
  };

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      s_axi_awready <= 1'b0;
      s_axi_bvalid  <= 1'b0;
      s_axi_rvalid  <= 1'b0;
    end else begin
      s_axi_awready <= s_axi_awvalid && s_axi_wvalid && !s_axi_awready && (!s_axi_bvalid || s_axi_bready);
      s_axi_bvalid  <= s_axi_awready || (s_axi_bvalid && !s_axi_bready);
      s_axi_rvalid  <= request_o.read || (s_axi_rvalid && !s_axi_rready);
    end
  end
endmodule
