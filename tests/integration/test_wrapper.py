# SPDX-License-Identifier: Apache-2.0
"""The wrappers under independent bus models, and what they keep of a secret."""

import itertools
import re

import pytest
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner
from integration import host

from pqgates import tools
from pqgates.flow.export import register_files, registers
from pqgates.hdl import Top
from pqgates.sim import Command, Simulation
from pqgates.sim.build import lint

GROUPS = ("PUBLIC_STREAMS", "SECRET_STREAMS", "RANDOM_STREAMS")
ALL_OUT = dict.fromkeys(GROUPS, 1)
OFFSET = {register.name: register.offset for register in registers.REGISTERS}


def case(master, *marks, **parameters):
    return pytest.param(
        master, parameters, marks=marks, id="-".join([master, *map("{0[0]}={0[1]}".format, parameters.items())])
    )


@pytest.mark.parametrize(
    ("master", "parameters"),
    [
        case("axi"),
        case("axi", **ALL_OUT),
        case("wishbone"),
        case("apb"),
        case("apb", **ALL_OUT, STREAM_BITS=32),
        case("wishbone-pipelined", pytest.mark.full),
        case("wishbone", pytest.mark.full, **ALL_OUT, STREAM_BITS=8),
        *(case("axi", pytest.mark.full, **{group: 1}, STREAM_BITS=bits) for group in GROUPS for bits in (16, 64)),
    ],
)
def test_an_independent_bus_model_under_back_pressure(exported, tmp_path, monkeypatch, master, parameters):
    # Debian's Verilator is too old for cocotb. Icarus has four states, so no unknown may reach the bus.
    done = exported("toy-1", master.partition("-")[0], verilog=True, **parameters)
    tools.require("iverilog")
    monkeypatch.setenv("COCOTB_LOG_LEVEL", "WARNING")
    monkeypatch.setenv("MASTER", master)
    runner = get_runner("icarus")
    runner.build(sources=done.sources(bus=True), hdl_toplevel=done.bus_top, build_dir=tmp_path)
    results = runner.test(
        "integration.bus_bench", done.bus_top, test_filter="any_setting" if parameters else None, seed=1
    )
    assert get_results(results) == (5 if parameters else 14, 0)


def test_every_setting_is_lint_clean(exported):
    others = zip(
        *map(itertools.cycle, [("axi", "wishbone", "apb"), (2, 16, 1024, 4), (64, 8, 16, 32, 64)]), strict=True
    )
    for values, (bus, words, bits) in zip(itertools.product((0, 1), repeat=3), others, strict=False):
        done = exported("toy-1", bus)
        parameters = dict(zip(GROUPS, values, strict=True), FIFO_WORDS=words, STREAM_BITS=bits)
        lint(Top(done.bus_top, parameters, tuple(done.sources(bus=True))))


def test_every_generated_file_shows_the_registers_and_the_commands_as_they_are():
    stale = [path for path, text in register_files.generated_files(host.CHECKOUT).items() if path.read_text() != text]
    assert not stale, "run python -m pqgates.flow.export.register_files"
    assert f"MINOR`: now {registers.MINOR}" in registers.markdown_table()


@pytest.fixture(scope="module")
def wrapped(exported, tmp_path_factory):
    """An export's tops on the library's own files, so that their lines count as covered."""

    def make(bus):
        done, folder = exported("toy-1", bus), tmp_path_factory.mktemp(bus)
        for top in (done.top, done.bus_top):
            text = (done.folder / "rtl" / f"{top}.sv").read_text()
            (folder / f"{top}.sv").write_text(re.sub(rf"pqg_toy_1_(?!{bus}\b)", "pqg_", text))
        return Top(done.bus_top, {}, (host.HERE / "pqg_toy_core.sv", *sorted(folder.iterdir())))

    return make


def drive(sim, prefix, answer, **levels):
    for port, level in levels.items():
        sim.poke(f"{prefix}_{port}", level)
    sim.wait(f"{prefix}_{answer}", 4)
    for port in levels:
        sim.poke(f"{prefix}_{port}", int(port == "bready"))
    sim.advance(4)


def write(sim, register, value):
    if "s_wb_cyc" in sim.ports:
        drive(sim, "s_wb", "ack", adr=OFFSET[register], dat_w=value, sel=15, we=1, stb=1, cyc=1)
    else:
        drive(sim, "s_axi", "bvalid", awaddr=OFFSET[register], wdata=value, wstrb=15, awvalid=1, wvalid=1, bready=1)
        assert sim.peek("s_axi_bresp") == 0


@pytest.mark.parametrize(("offset", "answer"), [(OFFSET["ID"], "s_wb_ack"), (0xFFC, "s_wb_err")])
@pytest.mark.parametrize("pin", ["s_wb_stb", "s_wb_cyc"])
def test_wishbones_answer_falls_with_its_request(wrapped, offset, answer, pin):
    with Simulation(wrapped("wishbone")) as sim:
        sim.reset()
        for port, level in {"adr": offset, "we": 0, "cyc": 1, "stb": 1}.items():
            sim.poke(f"s_wb_{port}", level)
        assert (sim.peek("s_wb_stall"), sim.peek(answer)) == (1, 0), "a pipelined master must hold stb too"
        sim.advance(1)
        assert (sim.peek("s_wb_stall"), sim.peek(answer)) == (0, 1)
        sim.poke(pin, 0)
        assert sim.peek(answer) == 0


def state_after(top, secret, command, ending):
    """Each step of the ending is a register to write, a pin to hold, or a read whose word the master never takes."""
    with Simulation(top) as sim:
        sim.reset()
        sim.advance(100)
        write(sim, "COMMAND", command)
        for word in range(19):
            write(sim, "SDI_DATA", secret * (word + 1))
        for name, value in ending:
            if name == "read":
                sim.advance(20)
                drive(sim, "s_axi", "rvalid", araddr=OFFSET[value], arvalid=1)
            elif name in sim.ports:
                sim.poke(name, value)
            else:
                write(sim, name, value)
        sim.advance(100)
        return sim.state()


RESULT = [("SDI_END", 0), ("PDI_END", 0), ("IRQ_ENABLE", 0)]


@pytest.mark.parametrize(
    ("bus", "command", "ending", "scope", "is_wiped"),
    [
        ("axi", Command.LOAD_SK, [], "u_bridge", False),
        ("axi", Command.LOAD_SK, [("SDI_END", 1 << 24)], "u_bridge", True),
        ("axi", Command.LOAD_SK, [("ZEROIZE", 0)], "", True),
        ("axi", Command.LOAD_SK, [("zeroize_i", 1)], "", True),
        ("axi", Command.LOAD_SK, [("zeroize_i", 1), ("rst_ni", 0)], "", True),
        ("axi", Command.MULTIPLY, RESULT, "u_sink", False),
        ("axi", Command.MULTIPLY, [*RESULT, ("ZEROIZE", 0)], "", True),
        ("axi", Command.MULTIPLY, [*RESULT, ("read", "SDO_DATA")], "s_axi_rdata", False),
        ("axi", Command.MULTIPLY, [*RESULT, ("read", "SDO_DATA"), ("zeroize_i", 1)], "", True),
        ("wishbone", Command.LOAD_SK, [("SDI_END", 1 << 24)], "u_bridge", True),
    ],
)
def test_no_secret_outlives_its_command_in_the_fifos(wrapped, bus, command, ending, scope, is_wiped):
    first, second = (state_after(wrapped(bus), secret, command, ending) for secret in (0x1234567, 0x7654321))
    assert is_wiped == all(first[name] == second[name] for name in first if scope in name)


def test_a_key_store_is_told_which_command_runs(exported):
    done = exported("toy-1", "wishbone", SECRET_STREAMS=1, COMMAND_PORT=1)
    with Simulation(Top(done.bus_top, {}, tuple(done.sources(bus=True)))) as sim:
        sim.reset()
        shown = []
        for register, value in [("COMMAND", Command.LOAD_SK), ("ZEROIZE", 1), ("COMMAND", 1), ("PDI_END", 0)]:
            sim.advance(100)
            shown.append(sim.peek("command_o"))
            write(sim, register, value)
        sim.advance(100)
        assert [*shown, sim.peek("command_o")] == [0, Command.LOAD_SK, 0, Command.LOAD_PK, 0]
