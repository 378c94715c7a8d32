# SPDX-License-Identifier: Apache-2.0
"""The list of RAMs for a memory compiler."""

from pqgates.flow import asic

PORTS = (
    "input logic clk_i, clear_i, input logic [3:0] we, input logic [1:0] re, input logic [5:0] wa, "
    "input logic [1:0][5:0] ra, input logic [31:0] d, output logic [31:0] plain, flags, late, "
    "output logic [1:0][31:0] masked, shared"
)
COMMON = ".clk_i, .clear_i, .waddr_i(wa), .wdata_i(d)"
BODY = f"""
  pqg_ram #(.WIDTH(32), .DEPTH(64)) u_plain ({COMMON}, .we_i(we[0]), .re_i(re[0]), .raddr_i(ra[0]), .rdata_o(plain));
  pqg_ram #(.WIDTH(32), .DEPTH(64), .SLICES(4), .READS(2)) u_masked (
    {COMMON}, .we_i(we), .re_i(re), .raddr_i(ra), .rdata_o(masked));
  pqg_ram #(.WIDTH(32), .DEPTH(64), .READS(2), .SHARED_PORT(1)) u_shared (
    {COMMON}, .we_i(we[1]), .re_i(re), .raddr_i(ra), .rdata_o(shared));
  pqg_ram #(.WIDTH(32), .DEPTH(64), .LATENCY(0)) u_flags (
    {COMMON}, .we_i(we[2]), .re_i(1'b1), .raddr_i(ra[0]), .rdata_o(flags));
  logic [31:0] early;
  pqg_ram #(.WIDTH(32), .DEPTH(64), .LATENCY(0)) u_registered (
    {COMMON}, .we_i(we[3]), .re_i(1'b1), .raddr_i(ra[1]), .rdata_o(early));
  always_ff @(posedge clk_i) late <= early;
"""


def test_each_ram_has_its_kind_ports_latency_and_masks(scratch_module):
    estimate = asic.Estimate(scratch_module(PORTS, BODY))
    fields = ("kind", "ports", "read_latency", "write_masks")
    assert {memory["name"].split(".")[0]: [memory[key] for key in fields] for memory in estimate.memories()} == {
        "u_plain": ["sram", "1R1W", 1, 1],
        "u_masked": ["sram", "2R1W", 1, 4],
        "u_shared": ["sram", "1RW1R", 1, 1],
        "u_flags": ["register_file", "1R1W", 0, 1],
        "u_registered": ["register_file", "1R1W", 0, 1],
    }
    assert estimate.describe().count("register file") == 2
