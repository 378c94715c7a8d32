# SPDX-License-Identifier: Apache-2.0
import dataclasses

import pytest

import pqgates
from pqgates import cache
from pqgates.errors import ToolError
from pqgates.flow import xc7, yosys
from pqgates.flow.synthesis import synthesise
from pqgates.flow.target import Target
from pqgates.hdl import Top


@pytest.fixture(scope="module")
def synthesis(sample):
    return xc7.Synthesis(sample(), dsp=True)


def test_area_counts_lut_sites():
    cells = {"LUT6": 10, "INV": 1, "SRLC32E": 2, "RAM64M": 3, "RAM64X1D": 1, "MUXF7": 5, "RAMB18E1": 1, "RAMB36E1": 1}
    area = xc7.area(cells | {"FDRE": 4, "FDSE": 1})
    assert area == {"lut": 27, "lutram": 16, "ff": 5, "carry4": 0, "dsp": 0, "bram36": 1.5}


def test_a_cell_of_unknown_area_is_an_error():
    with pytest.raises(ToolError, match="URAM288"):
        xc7.area({"URAM288": 1})


def test_totals(synthesis):
    figures = synthesis.figures()
    assert (figures["dsp"], figures["bram36"], figures["lutram"]) == (1, 0.5, 2 * 4 + 2)
    assert figures["slices"] == round(figures["lut"] / 4 + figures["ff"] / 8)


def test_the_critical_path_has_the_names_of_the_rtl(synthesis):
    first, *_, last = synthesis.critical_path()
    assert (first.cell, first.name, first.ns) == ("RAMB18E1", "u_block.gen_sram.u_sram.words", 2.454)
    assert last.cell.startswith("DSP48E1") and last.ns == synthesis.figures()["logic_ns"]


@pytest.mark.parametrize("breakdown", [xc7.Synthesis.modules, xc7.Synthesis.registers])
def test_a_breakdown_adds_up_to_the_totals(synthesis, breakdown):
    shares = breakdown(synthesis)
    for metric, total in xc7.area(synthesis.cells).items():
        assert sum(share.area[metric] for share in shares) == total


def test_resources_are_found_in_their_instances(synthesis):
    shares = {share.name: share for share in synthesis.modules()}
    assert shares["u_block"].area["bram36"] == 0.5
    assert shares["u_flags"].area["lutram"] == 2
    assert shares[""].area["dsp"] == 1
    queues = shares["gen_queue[*].u_fifo"]
    assert (queues.module, queues.area["ff"]) == ("pqg_fifo", 2 * (4 + 4 + 5))


def test_a_dsp_without_its_registers_is_refused(sample):
    with pytest.raises(ToolError, match=r"DSP of pqg_flow_sample.sv:\d+ has no output \(PREG\) register"):
        xc7.Synthesis(sample(PRODUCT_DELAY=0), dsp=True)


def test_a_memory_in_flip_flops_is_refused(scratch_module):
    top = scratch_module(
        "input logic clk_i, input logic [3:0] a, b, c, d, output logic [3:0] o",
        "logic [3:0] words[16]; always_ff @(posedge clk_i) begin words[a] <= b; words[b] <= c; words[c] <= d; end "
        "assign o = words[d];",
    )
    with pytest.raises(ToolError, match="the memory words fits no RAM"):
        xc7.Synthesis(top)


def test_a_cell_without_timing_is_refused(sample, tmp_path, monkeypatch):
    (tmp_path / "none.v").write_text("module unused; endmodule")
    monkeypatch.setattr(xc7, "_STAND_INS", tmp_path / "none.v")
    with pytest.raises(ToolError, match="RAM128X1S has no timing arcs"):
        xc7.Synthesis(sample())


def test_a_bad_parameter_is_named():
    with pytest.raises(ToolError, match="DEPTH must be a power of two"):
        xc7.Synthesis(Top("pqg_fifo", {"DEPTH": 3}))


@pytest.mark.parametrize(
    ("uses_dsp", "fixed", "allowed"),
    [(False, {}, False), (True, {}, True), (False, {"USE_DSP": 1}, True), (True, {"USE_DSP": 0}, False)],
)
def test_dsps_are_allowed_only_where_the_design_asks(monkeypatch, uses_dsp, fixed, allowed):
    def run(kind, top, commands, files):
        raise LookupError(commands[0])

    monkeypatch.setattr(yosys, "run", run)
    design = dataclasses.replace(pqgates.find("spm-128"), uses_dsp=uses_dsp, fixed=fixed)
    with pytest.raises(LookupError) as script:
        synthesise(design, {}, Target.XC7)
    assert ("-nodsp" not in str(script.value)) == allowed


def test_only_a_change_to_the_hardware_needs_a_new_synthesis(command, edit_spm):
    arguments = ["synth", "spm-128", "-P", "POSITIONS=2"]
    status, before = command(*arguments)
    assert status == 0 and before["parameters"]["POSITIONS"] == 2
    assert before["lut"] == sum(module["lut"] for module in before["modules"]) > 0
    with cache.lookup_only():
        edit_spm("// a comment\n`ifndef SYNTHESIS\n  logic probe;\n`endif")
        assert command(*arguments) == (0, before)
        edit_spm("logic spare;")
        assert "the cache has no xc7 entry" in command(*arguments)[1]["error"]


@pytest.mark.full
def test_comments_do_not_move_the_result(command, edit_spm, tmp_path, monkeypatch):
    """The cache ignores them, which is sound only if Yosys does."""
    before = command("synth", "spm-128")
    edit_spm("")
    for path in (tmp_path / "rtl").rglob("*.sv"):
        path.write_text(path.read_text().replace(";\n", ";  // note\n\n  "))
    monkeypatch.setenv("PQGATES_CACHE", str(tmp_path / "cache"))
    status, after = command("synth", "spm-128")
    assert (status, after["cells"], after["logic_ns"]) == (0, before[1]["cells"], before[1]["logic_ns"])


def test_the_pivots_register_stays_between_its_search_and_its_inversion():
    """With the table of inverses in front of it, this unit takes 2.7 ns, and sets UOV's clock."""
    assert xc7.Synthesis(Top("pqg_gf_steps_swept", {"SIZE": 8})).figures()["logic_ns"] < 2
