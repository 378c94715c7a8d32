# SPDX-License-Identifier: Apache-2.0
"""Exports in Verilog-2005: Icarus and Yosys's own reader take them, and they are the same hardware."""

import json
import re
import subprocess

import pytest
from integration.test_export import BY_MODULE, DESIGNS, each
from integration.toy import TOY

import pqgates
from pqgates import tools
from pqgates.flow import yosys
from pqgates.flow.export import export
from pqgates.flow.export.recording import record
from pqgates.flow.export.shortening import shortened


def read_by_yosys(done, folder, *commands):
    sources = " ".join(map(str, done.sources(bus=bool(done.bus))))
    yosys.run_script(folder, "read", [f"read_verilog {sources}", f"hierarchy -check -top {done.top}", *commands])


@pytest.mark.parametrize("design", each(DESIGNS, lambda design: design.name in ("rblwe-256", "ntt-512")))
def test_icarus_yosys_and_verilator_take_every_design(tmp_path, design):
    done = export(design, tmp_path / "export", bench=False, verilog=True)
    sources = done.sources(bus=bool(done.bus))
    assert sorted(sources) == sorted((done.folder / "rtl").iterdir())
    assert all(re.fullmatch(rf"{done.top}\w*\.v", path.name) for path in sources)
    assert not [path.name for path in sources if "\n  initial" in path.read_text()], "ASIC tools ignore initial blocks"
    assert tools.run(["iverilog", "-g2005", "-t", "null", *sources]) == ""
    read_by_yosys(done, tmp_path)
    if design is BY_MODULE[design.module]:
        tools.run(["make", "lint"], cwd=done.folder)


@pytest.mark.parametrize("design", each(BY_MODULE.values(), lambda design: design.name == "rblwe-256"))
def test_the_short_bench_of_each_module_passes_in_four_states(tmp_path, design):
    export(design, tmp_path, verilog=True)
    assert f"PASS: {design.name}," in tools.run(["make", "sim", "SIM=icarus"], cwd=tmp_path)


@pytest.mark.full
@pytest.mark.parametrize("design", BY_MODULE.values(), ids=lambda design: design.name)
def test_the_whole_bench_of_each_module_passes_in_verilator(tmp_path, design):
    export(design, tmp_path, verilog=True)
    assert f"PASS: {design.name}," in tools.run(["make", "sim"], cwd=tmp_path)


def test_four_states_catch_a_register_that_is_never_cleared(tmp_path):
    export(TOY, tmp_path, verilog=True)
    core = tmp_path / "rtl" / "pqg_toy_1_toy_core.v"
    text, count = re.subn(r"\bsalt_q <= [^;]*;", "salt_q <= salt_q;", core.read_text())
    core.write_text(text)
    done = subprocess.run(["make", "sim", "SIM=icarus"], cwd=tmp_path, capture_output=True, text=True)
    assert count and done.returncode != 0 and re.search("FAIL: .* pdo_data_o is [xX]", done.stdout)


def test_systemverilog_says_how_to_reach_icarus(tmp_path):
    export(TOY, tmp_path)
    done = subprocess.run(["make", "sim", "SIM=icarus"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode != 0 and "export again with --verilog" in done.stderr


@pytest.mark.parametrize(
    ("name", "budget", "commands", "statuses"),
    [("rblwe-256", 6000, ["02", "09"], ["3c", "3c"]), ("rblwe-256", 1000, ["02", "09"], ["3c", "06"])],
    ids=["what fits", "cut off"],
)
def test_a_short_bench_keeps_each_key_with_its_operation(tmp_path, name, budget, commands, statuses):
    design = pqgates.find(name)
    export(design, tmp_path, verilog=True)
    script = "\n".join(shortened(record(design, design.resolve()), design.commands(), budget))
    assert (re.findall(r"send cmd (\w+)", script), re.findall(r"expect status (\w+)", script)) == (commands, statuses)
    (tmp_path / "sim" / "short_vectors.txt").write_text(script + "\n")
    assert "PASS" in tools.run(["make", "sim", "SIM=icarus"], cwd=tmp_path)


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "parameters"),
    [("ntt-512", {"LANES": 1}), ("rblwe-256", {})],
    ids=["dsp", "ram"],
)
def test_rams_and_dsps_are_still_inferred(tmp_path, name, parameters):
    design, commands = pqgates.find(name), ["synth_xilinx -flatten -run :map_ffram", "tee -q -o stat.json stat -json"]
    done = export(design, tmp_path / "export", parameters, bench=False, verilog=True)
    read_by_yosys(done, tmp_path, *commands)
    converted = json.loads((tmp_path / "stat.json").read_text())["design"]["num_cells_by_type"]
    original = yosys.run("test-blocks", design.top(parameters), commands).cells()
    blocks = [{kind: n for kind, n in cells.items() if re.match(r"RAM|DSP", kind)} for cells in (converted, original)]
    assert blocks[0] == blocks[1] and any(kind.startswith("RAM") for kind in blocks[0])


def test_rams_tell_quartus_that_no_read_meets_a_write(exported):
    rams = [
        path.read_text()
        for path in exported("toy-1", None, True).sources(bus=True)
        if re.search("sram|regfile", path.name)
    ]
    assert rams and all(re.search(r'\(\* ramstyle = "no_rw_check" \*\)\s+(\(\*.*\s+)*reg ', text) for text in rams)


def test_registers_keep_their_names_and_vivado_finds_the_interfaces(exported):
    for verilog in (False, True):
        done = exported("toy-1", None, verilog)
        top = done.sources(bus=True)[-1].read_text()
        for attribute, port in [
            ("ASSOCIATED_BUSIF s_axi:s_axis_pdi:", "clk_i"),
            ("POLARITY ACTIVE_LOW", "rst_ni"),
            ("interface:aximm:1.0 s_axi WSTRB", "s_axi_wstrb"),
            ("interface:axis:1.0 m_axis_rdi_req TDATA", "m_axis_rdi_req_tdata"),
        ]:
            assert re.search(rf'{attribute}[^"]*" \*\)\s+(input|output) [^;,]*\b{port}\b', top), port
    registers = {found for path in done.sources(bus=True) for found in re.findall(r"(\S+) +<= ", path.read_text())}
    assert {"hash_q", "cycles_q"} <= registers and not [name for name in registers if re.fullmatch(r"_\d+_", name)]
