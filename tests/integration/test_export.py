# SPDX-License-Identifier: Apache-2.0
import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pyslang
import pytest
from integration import host
from integration.toy import TOY

import pqgates
from pqgates import tools
from pqgates.cli import main
from pqgates.design import Security
from pqgates.errors import InputError, ToolError
from pqgates.flow.export import export
from pqgates.flow.export.ports import elaborate
from pqgates.flow.export.sources import renamed, without_form
from pqgates.hdl import Top

DESIGNS = pqgates.designs()
# The cheapest design of each top module.
BY_MODULE = {design.module: design for design in sorted(DESIGNS, key=lambda d: -d.cycle_bound(d.resolve()))}


def each(designs, quick):
    return [pytest.param(d, id=d.name, marks=() if quick(d) else pytest.mark.full) for d in designs]


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("design", each(DESIGNS, lambda design: design is BY_MODULE[design.module]))
def test_every_design_exports_only_what_it_needs_and_elaborates_in_slang(exported, design):
    done, is_core = exported(design.name), design.kind == "core"
    sources = done.sources(bus=is_core)
    assert sorted(sources) == sorted((done.folder / "rtl").iterdir())
    assert len(done.sources()) <= len(design.top().sources()) + 1
    assert not [path.name for path in sources if re.search("FAST_SIM|gen_fast", path.read_text())]
    assert all(path.stem.startswith(done.top) for path in sources)
    assert elaborate(sources, done.axi_top or done.top)[0].name == "clk_i"
    assert {"LICENSE", "README.md", "Makefile", "syn/clock.xdc", "syn/vivado.tcl"} <= set(done.files)
    assert not any(str(host.CHECKOUT).encode() in text for text in contents(done.folder).values())
    if is_core:
        tools.run(["gcc", *host.STRICT_C, "-fsyntax-only", *(done.folder / "driver").glob("*.c")])


@pytest.mark.parametrize("design", each(DESIGNS, lambda design: design.name in ("falcon-512", "rref-252")))
def test_every_export_is_lint_clean(exported, design):
    # The AXI top holds the plain one.
    listing = "files_axi.f" if design.kind == "core" else "files.f"
    assert (
        tools.run(["verilator", "--lint-only", "-Wall", "-f", listing], cwd=exported(design.name).folder).count("%")
        == 0
    )


def test_all_designs_can_share_one(exported, tmp_path):
    exports = [exported(design.name) for design in BY_MODULE.values()]
    units = [path.stem for done in exports for path in done.sources(bus=bool(done.bus))]
    assert len(set(units)) == len(units)

    pair = [exported("toy-1"), exported("lac-128")]
    both = tmp_path / "both.sv"
    instances = "".join(f"{done.axi_top} u_{done.top} (.clk_i);\n" for done in pair)
    both.write_text(f"module both (input logic clk_i);\n{instances}endmodule\n")
    elaborate([*(path for done in pair for path in done.sources(bus=True)), both], "both")
    with pytest.raises(ToolError, match="unknown module"):
        elaborate([*pair[0].sources(bus=True), both], "both")


@pytest.mark.full
@pytest.mark.parametrize("design", BY_MODULE.values(), ids=lambda design: design.name)
def test_the_bench_of_each_module_passes(tmp_path, design):
    done = export(design, tmp_path)
    elaborate([*done.sources(), tmp_path / "sim" / f"{done.top}_tb.sv"], f"{done.top}_tb")
    assert f"PASS: {design.name}," in tools.run(["make", "sim"], cwd=tmp_path)


def test_the_bench_stands_alone_and_fails_when_it_should(tmp_path):
    done = export(TOY, tmp_path / "first")
    elaborate([*done.sources(), done.folder / "sim" / f"{done.top}_tb.sv"], f"{done.top}_tb")
    folder = Path(shutil.move(tmp_path / "first", tmp_path / "moved, with a space"))
    vectors = folder / "sim" / "vectors.txt"
    script = vectors.read_text()

    def outcome(text):
        vectors.write_text(text)
        done = subprocess.run(["make", "sim"], cwd=folder, capture_output=True, text=True)
        assert ("PASS" in done.stdout) == (done.returncode == 0), done.stdout + done.stderr
        return re.search(r"(PASS|FAIL): .*", done.stdout)[0]

    assert outcome(script).startswith("PASS: toy-1, ")
    assert "status_data_o is a5, not 5a" in outcome(script.replace("expect status a5", "expect status 5a"))
    assert "pdo_data_o is" in outcome(re.sub(r"send sdi \w+", "send sdi 0", script, count=1))
    assert "idle_o is 1, not 0" in outcome(script.replace("check idle_o 1", "check idle_o 0"))
    assert "a beat too many" in outcome(script.replace("expect status a5\n", ""))
    assert "has delivered no beat" in outcome(script.replace("\nend\n", "\nexpect status 3c\nend\n"))
    assert "without `end`" in outcome(script.removesuffix("end\n"))
    assert "compares nothing" in outcome("end\n")

    core = folder / "rtl" / "pqg_toy_1_toy_core.sv"
    core.write_text(core.read_text().replace("+ beat.data", "^ beat.data"))
    assert "pdo_data_o is" in outcome(script)


def test_fusesoc_lints_the_bus_top_with_the_parameters_that_it_is_given(exported, tmp_path):
    run = [sys.executable, "-m", "fusesoc.main", "--cores-root", exported("toy-1").folder, "run", "--target", "lint"]
    run += ["pqgates:cores:pqg_toy_1", "--PUBLIC_STREAMS=1", "--STREAM_BITS=8"]
    assert "pqg_toy_1_axi" in tools.run(run, cwd=tmp_path) + str(contents(tmp_path))
    assert "-GPUBLIC_STREAMS=1" in str(contents(tmp_path))
    refused = subprocess.run([*run, "--FIFO_WORDS=3"], cwd=tmp_path, capture_output=True, text=True)
    assert refused.returncode != 0 and "FIFO_WORDS must be a power of two" in refused.stdout + refused.stderr


@pytest.mark.parametrize("verilog", [False, True], ids=["sv", "v"])
@pytest.mark.parametrize("timescale", ["", "`timescale 1ns/1ps\n"], ids=["untimed", "timed"])
def test_an_export_compiles_before_and_after_a_file_with_or_without_a_time_scale(
    exported, tmp_path, timescale, verilog
):
    done, user = exported("toy-1", None, verilog), tmp_path / "user.sv"
    user.write_text(f"{timescale}module user;\n/* verilator lint_off PINMISSING */\n{done.bus_top} u ();\nendmodule\n")
    for files in ([user, *done.sources(bus=True)], [*done.sources(bus=True), user]):
        assert "%" not in tools.run(["verilator", "--lint-only", "--top-module", "user", *files])

    options = pyslang.ast.CompilationOptions()
    options.defaultTimeScale = pyslang.TimeScale.fromString("1ns/1ps")  # slang's --timescale, as the guide says
    compilation = pyslang.ast.Compilation(pyslang.Bag([options]))
    for path in files:
        compilation.addSyntaxTree(pyslang.syntax.SyntaxTree.fromText(path.read_text()))
    assert not [found for found in compilation.getAllDiagnostics() if found.isError()]


def test_a_simulators_form_goes_wherever_its_parameter_stands():
    source = """module m #(
  parameter bit FAST = 1'b0,  // first
  parameter int N    = 1,  // kept
  parameter bit FAST = 1'b0  // last
) ();
  a #(.FAST(FAST), .N(N)) u_a ();
  b #(.N(N),
      .FAST(FAST)) u_b ();
  c #(.FAST(FAST)) u_c ();
  if (FAST) begin : gen_fast
    if (N) begin : gen_inner
    end else begin : gen_other
    end
  end else begin : gen_real
    assign x = FAST ? y : z;
  end
endmodule"""
    assert (
        without_form(source, "FAST")
        == """module m #(
  parameter int N    = 1   // kept
) ();
  a #(.N(N)) u_a ();
  b #(.N(N)) u_b ();
  c #() u_c ();
  if (1) begin : gen_real
    assign x = 1'b0 ? y : z;
  end
endmodule"""
    )


def test_only_modules_and_packages_are_renamed():
    source = """// µ: sum and pkg
module automatic {sum} import {pkg}::*; (output {pkg}::word_t sum, input pkg);
`ifdef VENDOR
  {sum} #(1) u_one (.sum(sum));
`else
  {sum} u_two (.sum, .pkg);
`endif
  initial $display("sum u_three");
endmodule : {sum}"""
    names = {"sum": "x_sum", "pkg": "x_pkg"}
    assert renamed(source.format(sum="sum", pkg="pkg"), names) == source.format(**names)


def test_a_users_own_names_and_words_stay_text(tmp_path):
    source = tmp_path / "my $(file); two.sv"
    source.write_text("module part; endmodule\nmodule sum (input clk_i, output sum);\npart u ();\nendmodule\n")

    class Own(type(TOY)):
        def top(self, given=None, *, fast=False):
            return Top("sum", {}, (source,), foreign=True)

    own = Own(**{**vars(TOY), "kind": "kernel", "summary": 'two\n"lines"'})
    done = export(own, tmp_path / "out", bench=False, name="mine")
    assert [path.name for path in done.sources()] == ["mine_part.sv", "mine.sv"]
    assert [port.name for port in elaborate(done.sources(), "mine")] == ["clk_i", "sum"]
    with pytest.raises(InputError, match="cannot be exported"):
        export(replace(TOY, name='a*/"b'), tmp_path / "other", bench=False, name="mine")


@pytest.mark.parametrize(
    ("exported_with", "instance", "random_streams"),
    [
        ({}, {}, 0),
        ({"SECRET_STREAMS": 1}, {}, 1),
        ({}, {"SECRET_STREAMS": 1}, 1),
        ({"SECRET_STREAMS": 1, "RANDOM_STREAMS": 0}, {}, 0),
    ],
)
def test_random_bytes_leave_the_bus_with_the_secrets(exported, exported_with, instance, random_streams):
    done = exported("toy-1", **exported_with)
    assert instance or done.wrapper["RANDOM_STREAMS"] == random_streams
    with Top(done.bus_top, instance, tuple(done.sources(bus=True)))._body() as body:
        assert int(body.find("RANDOM_STREAMS").value.value) == random_streams


def test_falcons_headers_size_a_signature(exported):
    for name, longest, padded in [("falcon-512", 752, 666), ("falcon-1024", 1462, 1280)]:
        done = exported(name)
        assert (host.macros(done)["SIGNATURE_BYTES"], host.macros(done)["PADDED_SIGNATURE_BYTES"]) == (longest, padded)
        macros = tools.run(["gcc", "-E", "-dM", done.folder / "driver" / "api.h"])
        assert f"#define CRYPTO_BYTES {done.top.upper()}_SIGNATURE_BYTES" in macros


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("lac-128 --bus ahb", "no bus named 'ahb'"),
        ("spm-128 --bus apb", "is a kernel"),
        ("spm-128 -P FIFO_WORDS=4", "has no parameter FIFO_WORDS"),
        ("lac-128 -P FIFO_WORDS=3", "not legal for the wrapper"),
    ],
)
def test_a_wrapper_that_cannot_be_is_refused(tmp_path, capfd, arguments, cause):
    assert main(["export", *arguments.split(), "-o", str(tmp_path / "out")]) == 2
    assert cause in capfd.readouterr().err and not (tmp_path / "out").exists()


def test_the_command_fixes_the_parameters_and_repeats_itself(tmp_path, capfd):
    for folder in ("one", "two"):
        assert main(["export", "spm-128", "-P", "POSITIONS=2", "-o", str(tmp_path / folder), "--json"]) == 0
        report = json.loads(capfd.readouterr().out)
    assert (report["parameters"]["POSITIONS"], report["top"], report["axi_top"]) == (2, "pqg_spm_128", None)
    assert contents(tmp_path / "one") == contents(tmp_path / "two")
    assert sorted(contents(tmp_path / "one")) == report["files"]
    assert (report["bus"], report["bus_top"], report["wrapper"]) == (None, None, {})
    assert ".POSITIONS(2)" in (tmp_path / "one" / "rtl" / "pqg_spm_128.sv").read_text()


def test_the_readme_says_what_this_setting_leaves_to_software(tmp_path):
    moved = replace(TOY, by_setting=lambda design, values: replace(design, on_host={"sign": "the hash"}))
    export(moved, tmp_path, bench=False)
    assert re.search(r"^\| sign \| .* \| the hash \|$", (tmp_path / "README.md").read_text(), re.MULTILINE)


def test_a_broken_scheme_says_so(tmp_path, capfd):
    assert main(["export", "rainbow-ia", "-o", str(tmp_path), "--no-bench"]) == 0
    assert capfd.readouterr().err == "warning: rainbow-ia is broken: never protect real data with it\n"
    assert "Never protect real data" in (tmp_path / "README.md").read_text()
    with pytest.warns(pqgates.BrokenSchemeWarning, match="toy-1 is broken"):
        export(replace(TOY, security=Security.BROKEN), tmp_path / "toy", bench=False)


def test_a_folder_with_files_is_touched_only_with_force(tmp_path):
    mine = {"README.md": b"mine", "notes": b"mine too"}
    for name, text in mine.items():
        (tmp_path / name).write_bytes(text)
    with pytest.raises(InputError, match="not empty; --force"):
        export(TOY, tmp_path, bench=False)
    for path in (tmp_path / "notes", tmp_path / "notes" / "below"):
        with pytest.raises(InputError, match="notes is not a folder"):
            export(TOY, path, bench=False, force=True)
    assert contents(tmp_path) == mine
    export(TOY, tmp_path, bench=False, force=True)
    assert contents(tmp_path)["notes"] == mine["notes"] and contents(tmp_path)["README.md"] != mine["README.md"]


def test_a_file_that_appears_while_the_export_is_made_is_kept(tmp_path):
    def bound(values):
        (tmp_path / "Makefile").write_text("mine")
        return 200

    with pytest.raises(InputError, match="Makefile exists"):
        export(replace(TOY, cycle_bound=bound), tmp_path, bench=False)
    assert contents(tmp_path) == {"Makefile": b"mine"}


@pytest.mark.parametrize(
    "name",
    [
        *["", "module", "always_ff", "1_a", "a__b", "../a_b", "a_b; rm", "a_b\n", "a_" + "b" * 99],
        *["API", "pqg_regs", "stdio", "features", "std", "idle_o", "pqg_reg", "PQG_Reg"],
    ],
)
def test_a_name_that_would_break_a_file_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="cannot name an export"):
        export(TOY, tmp_path / "out", name=name, bench=False)
    assert not (tmp_path / "out").exists()


def test_without_verilator_only_the_bench_is_out_of_reach(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    command = [sys.executable, "-c", "import sys, pqgates.cli; sys.exit(pqgates.cli.main())", "export", "lac-128", "-o"]
    done = subprocess.run([*command, tmp_path / "out"], capture_output=True, text=True)
    assert done.returncode == 3 and "apt-get install verilator" in done.stderr
    assert not (tmp_path / "out").exists()
    assert subprocess.run([*command, tmp_path / "out", "--no-bench"], capture_output=True).returncode == 0
