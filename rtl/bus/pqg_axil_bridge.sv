// SPDX-License-Identifier: Apache-2.0
// Puts any core on an AXI4-Lite bus: pqg_axil_adapter in front of pqg_bus_registers, which describe the timing,
// the parameters and what happens to secrets. The ports named core_* go to the core.
module pqg_axil_bridge #(
  parameter logic [31:0] DESIGN         = '0,  // shown in the register of that name
  parameter bit          PUBLIC_STREAMS = 1'b0,
  parameter bit          SECRET_STREAMS = 1'b0,
  parameter bit          RANDOM_STREAMS = SECRET_STREAMS,  // whoever supplies KEYGEN's seed knows the key
  parameter int          FIFO_WORDS     = 16,  // a power of two from 2 to 1024
  parameter logic [2:0]  TRAITS         = '0,  // shown in CONFIG: {DRAWS_PK_SEED, SIGNS_TWICE, PREFIXED}
  parameter bit          MASKED_CORE    = '0   // shown in CONFIG
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        zeroize_i,
  output logic        flush_o,  // the core is being zeroised: drop whatever is queued for its streams
  output logic        irq_o,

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

  input  logic [63:0] s_axis_pdi_tdata,
  input  logic [7:0]  s_axis_pdi_tkeep,
  input  logic        s_axis_pdi_tlast,
  input  logic        s_axis_pdi_tvalid,
  output logic        s_axis_pdi_tready,
  output logic [63:0] m_axis_pdo_tdata,
  output logic [7:0]  m_axis_pdo_tkeep,
  output logic        m_axis_pdo_tlast,
  output logic        m_axis_pdo_tvalid,
  input  logic        m_axis_pdo_tready,

  input  logic [63:0] s_axis_sdi_tdata,
  input  logic [7:0]  s_axis_sdi_tkeep,
  input  logic        s_axis_sdi_tlast,
  input  logic        s_axis_sdi_tvalid,
  output logic        s_axis_sdi_tready,
  output logic [63:0] m_axis_sdo_tdata,
  output logic [7:0]  m_axis_sdo_tkeep,
  output logic        m_axis_sdo_tlast,
  output logic        m_axis_sdo_tvalid,
  input  logic        m_axis_sdo_tready,

  output logic [31:0] m_axis_rdi_req_tdata,
  output logic        m_axis_rdi_req_tvalid,
  input  logic        m_axis_rdi_req_tready,
  input  logic [63:0] s_axis_rdi_tdata,
  input  logic [7:0]  s_axis_rdi_tkeep,
  input  logic        s_axis_rdi_tlast,
  input  logic        s_axis_rdi_tvalid,
  output logic        s_axis_rdi_tready,

  output logic        core_zeroize_o,
  input  logic        core_idle_i,
  output logic [7:0]  core_cmd_data_o,
  output logic        core_cmd_valid_o,
  input  logic        core_cmd_ready_i,
  input  logic [7:0]  core_status_data_i,
  input  logic        core_status_valid_i,
  output logic        core_status_ready_o,
  output logic [63:0] core_pdi_data_o,
  output logic [7:0]  core_pdi_keep_o,
  output logic        core_pdi_last_o,
  output logic        core_pdi_valid_o,
  input  logic        core_pdi_ready_i,
  output logic [63:0] core_sdi_data_o,
  output logic [7:0]  core_sdi_keep_o,
  output logic        core_sdi_last_o,
  output logic        core_sdi_valid_o,
  input  logic        core_sdi_ready_i,
  input  logic [31:0] core_rdi_req_data_i,
  input  logic        core_rdi_req_valid_i,
  output logic        core_rdi_req_ready_o,
  output logic [63:0] core_rdi_data_o,
  output logic [7:0]  core_rdi_keep_o,
  output logic        core_rdi_last_o,
  output logic        core_rdi_valid_o,
  input  logic        core_rdi_ready_i,
  input  logic [63:0] core_pdo_data_i,
  input  logic [7:0]  core_pdo_keep_i,
  input  logic        core_pdo_last_i,
  input  logic        core_pdo_valid_i,
  output logic        core_pdo_ready_o,
  input  logic [63:0] core_sdo_data_i,
  input  logic [7:0]  core_sdo_keep_i,
  input  logic        core_sdo_last_i,
  input  logic        core_sdo_valid_i,
  output logic        core_sdo_ready_o
);
  pqg_bus_pkg::request_t  request;
  pqg_bus_pkg::response_t response;

  pqg_axil_adapter u_adapter (.*, .request_o(request), .response_i(response));

  pqg_bus_registers #(
    .DESIGN(DESIGN), .PUBLIC_STREAMS(PUBLIC_STREAMS), .SECRET_STREAMS(SECRET_STREAMS),
    .RANDOM_STREAMS(RANDOM_STREAMS), .FIFO_WORDS(FIFO_WORDS), .TRAITS(TRAITS), .MASKED_CORE(MASKED_CORE)
  ) u_registers (.*, .request_i(request), .response_o(response));
endmodule
