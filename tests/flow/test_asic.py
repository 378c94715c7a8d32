# SPDX-License-Identifier: Apache-2.0
import gzip

import pytest

import pqgates
from pqgates.errors import InputError, ToolError
from pqgates.flow import asic, liberty
from pqgates.flow.gates import toggles


def gate(name, area, inputs, function):
    pins = "".join(f"pin({pin}) {{ direction: input; }} " for pin in inputs)
    return f'cell({name}) {{ area: {area}; {pins} pin(Y) {{ direction: output; function: "{function}"; }} }}\n'


GATES = gate("BUF", 2, "A", "A") + gate("INV", 1, "A", "A'") + gate("NAND", 1.5, "AB", "(A*B)'")
GATES += gate("NOR", 1.5, "AB", "(A+B)'")
FLIP_FLOP = """cell(DFF) { area: 7.25; ff(S, SN) { clocked_on: "C"; next_state: "D"; }
  pin(C) { direction: input; clock: true; } pin(D) { direction: input; } pin(Q) { direction: output; function: "S"; } }
"""
LIBRARY = f"library(toy) {{\n{GATES}{FLIP_FLOP}}}\n"


@pytest.fixture
def registered_nands(scratch_module):
    ports = "input logic clk_i, input logic [7:0] a, b, output logic [7:0] o"
    return scratch_module(ports, "always_ff @(posedge clk_i) o <= ~(a & b);")


def test_area_of_a_known_circuit(registered_nands):
    figures = asic.Estimate(registered_nands, LIBRARY).figures()
    assert figures == {"gate_equivalents": 8 * (1 + 4), "ff": 8, "ram_bits": 0, "area_um2": 8 * (1.5 + 7.25)}


def test_the_cells_of_several_libraries_are_all_used(registered_nands):
    parts = [f"library(gates) {{\n{GATES}}}\n", f"library(registers) {{\n{FLIP_FLOP}}}\n"]
    for libraries in (parts, parts[::-1]):
        assert asic.Estimate(registered_nands, *libraries).figures()["area_um2"] == 8 * (1.5 + 7.25)


def test_rams_are_counted_in_bits_and_not_in_gates(sample):
    small, large = (asic.Estimate(sample(DEPTH=depth)).figures() for depth in (512, 4096))
    assert small["ram_bits"] == 512 * 9 + 128 + 2 * 16 * 6
    assert large["ram_bits"] - small["ram_bits"] == (4096 - 512) * 9
    assert large["gate_equivalents"] == pytest.approx(small["gate_equivalents"], rel=0.05)


def test_a_library_without_flip_flops_gives_no_area(registered_nands):
    with pytest.raises(ToolError, match=r"(?i)flip-flop|FF"):
        asic.Estimate(registered_nands, f"library(toy) {{\n{GATES}}}\n")


def test_a_liberty_file_may_be_gzipped_and_have_any_name(command, tmp_path):
    path = tmp_path / "my cells; 'v2' #1.lib.gz"
    path.write_bytes(gzip.compress(LIBRARY.encode()))
    status, report = command("synth", "spm-128", "-P", "POSITIONS=2", "--target", "asic", "--liberty", path)
    assert status == 0 and report["area_um2"] > 7.25 * report["ff"] > 0
    assert report["ram_bits"] == sum(memory["words"] * memory["width"] for memory in report["memories"]) > 0


@pytest.mark.parametrize(
    ("content", "target", "cause"),
    [
        (None, "asic", "cannot read"),
        (b"\x1f\x8b\x08", "asic", "cannot read"),
        (b"module m; endmodule", "asic", "not a Liberty file"),
        (LIBRARY.encode(), "xc7", "asic target only"),
    ],
    ids=["missing", "cut short", "other format", "other target"],
)
def test_a_wrong_liberty_file_is_bad_input(command, tmp_path, content, target, cause):
    if content:
        (tmp_path / "cells.lib").write_bytes(content)
    status, report = command("synth", "spm-128", "--target", target, "--liberty", tmp_path / "cells.lib")
    assert status == 2 and cause in report["error"]


def test_clock_power_and_area_by_unit(command):
    arguments = ["synth", "spm-128", "-P", "POSITIONS=2", "--target", "asic", "--liberty", asic.OSU_180NM]
    status, report = command(*arguments)
    assert status == 0 and 50 < report["fmax_mhz"] < 1000
    assert report["power_mw"] == pytest.approx(report["uw_per_mhz"] * report["fmax_mhz"] / 1000, rel=0.01)
    assert sum(unit["area_um2"] for unit in report["modules"]) == pytest.approx(report["area_um2"])
    assert "power_mw" not in command(*arguments, "--no-power")[1]

    mapped = liberty.Mapped(pqgates.find("spm-128").top({"POSITIONS": 2}), [asic.reference_library()])
    seen = toggles.measure(pqgates.find("spm-128"), {"POSITIONS": 2}, mapped.output)
    ports = mapped.output.module("cells.json")["ports"]
    assert seen[ports["product_ready_i"]["bits"][0]] == pytest.approx((0, 1), abs=0.01)
    still, busy = (mapped.power_mw(dict.fromkeys(seen, (changes, 0.5))) for changes in (0, 1))
    assert 0 < still < report["power_mw"] < busy


def test_the_driver_of_abcs_inputs_is_the_smallest_plain_buffer():
    others = gate('"dly1"', 0.5, "A", "A") + gate('"small"', 1.2, "I", "(I)") + gate("TRI", 1, "AE", "A")
    assert liberty.smallest_buffer([LIBRARY]) == "BUF"
    assert liberty.smallest_buffer([LIBRARY, f"library(more) {{\n{others}}}\n"]) == "small"
    with pytest.raises(InputError, match="no buffer"):
        liberty.smallest_buffer([f"library(registers) {{\n{FLIP_FLOP}}}\n"])


def test_a_register_with_many_loads_is_buffered(scratch_module):
    def fmax(loads):
        body = "logic gate_q; always_ff @(posedge clk_i) begin gate_q <= gate_i; q_o <= gate_q ? a_i : '0; end"
        ports = f"input logic clk_i, gate_i, input logic [{loads - 1}:0] a_i, output logic [{loads - 1}:0] q_o"
        return asic.Estimate(scratch_module(ports, body), asic.reference_library()).figures()["fmax_mhz"]

    assert fmax(1024) > fmax(8) / 3


def test_a_longer_path_has_a_slower_clock(scratch_module):
    def fmax(operation):
        body = f"logic [15:0] a_q; always_ff @(posedge clk_i) begin a_q <= a_i; q_o <= q_o {operation} a_q; end"
        top = scratch_module("input logic clk_i, input logic [15:0] a_i, output logic [15:0] q_o", body)
        return asic.Estimate(top, asic.reference_library()).figures()["fmax_mhz"]

    assert fmax("^") > 2 * fmax("+")
