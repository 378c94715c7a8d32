"""The wrapper under an independent bus model, and what it keeps of a secret."""

import itertools

import pytest
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner
from integration import host

from pqgates import tools
from pqgates.flow import yosys
from pqgates.flow.export import register_files, registers
from pqgates.hdl import Top
from pqgates.sim import Command, Simulation
from pqgates.sim.build import lint

GROUPS = ("PUBLIC_STREAMS", "SECRET_STREAMS", "RANDOM_STREAMS")


def wrapped_toy(exported, **parameters):
    done = exported("toy-1")
    return Top(done.axi_top, parameters, tuple(done.sources(axi=True)))


@pytest.mark.parametrize(
    "streams",
    [(), GROUPS, *(pytest.param((group,), marks=pytest.mark.full) for group in GROUPS)],
    ids=lambda streams: "+".join(streams) or "registers",
)
def test_cocotbext_axi_under_back_pressure(exported, tmp_path, monkeypatch, streams):
    # Debian's Verilator is too old for cocotb, and its Icarus for this SystemVerilog, so Icarus gets plain Verilog
    # from Yosys. Icarus has four states, which also shows that no unknown value reaches the bus.
    top = wrapped_toy(exported, **dict.fromkeys(streams, 1))
    plain = tmp_path / "plain.v"
    script = ["chformal -remove", "proc", "bwmuxmap", "opt_clean", "write_verilog -noattr plain.v"]
    plain.write_text(yosys.run("test-verilog", top, script).text("plain.v"))

    tools.require("iverilog")
    monkeypatch.setenv("COCOTB_LOG_LEVEL", "WARNING")
    runner = get_runner("icarus")
    runner.build(sources=[plain], hdl_toplevel=top.module, build_dir=tmp_path)
    results = runner.test("integration.axi_bench", top.module, test_filter="any_setting" if streams else None, seed=1)
    assert get_results(results) == (3 if streams else 10, 0)


def test_every_setting_is_lint_clean(exported):
    for values, words in zip(itertools.product((0, 1), repeat=3), itertools.cycle((2, 16, 1024)), strict=False):
        lint(wrapped_toy(exported, **dict(zip(GROUPS, values, strict=True)), FIFO_WORDS=words))


def test_the_package_the_header_and_the_docs_show_the_map_as_it_is():
    stale = [path for path, text in register_files.generated_files(host.CHECKOUT).items() if path.read_text() != text]
    assert not stale, "run python -m pqgates.flow.export.register_files"
    assert registers.markdown_table() in (host.CHECKOUT / "docs" / "integration.md").read_text()


def write(sim, register, value):
    offset = next(entry.offset for entry in registers.REGISTERS if entry.name == register)
    for port, level in {"awaddr": offset, "wdata": value, "wstrb": 15, "awvalid": 1, "wvalid": 1, "bready": 1}.items():
        sim.poke(f"s_axi_{port}", level)
    sim.wait("s_axi_bvalid", 4)
    assert sim.peek("s_axi_bresp") == 0
    for port in ("awvalid", "wvalid", "wdata"):
        sim.poke(f"s_axi_{port}", 0)
    sim.advance(4)


def state_after(top, secret, command, ending):
    with Simulation(top) as sim:
        sim.reset()
        sim.advance(100)
        write(sim, "COMMAND", command)
        for word in range(19):
            write(sim, "SDI_DATA", secret * (word + 1))
        for register, value in ending:
            write(sim, register, value)
        sim.advance(100)
        return sim.state()


@pytest.mark.parametrize(
    ("command", "ending", "scope", "is_wiped"),
    [
        (Command.LOAD_SK, [], "u_bridge", False),
        (Command.LOAD_SK, [("SDI_END", 1 << 24)], "u_bridge", True),
        (Command.LOAD_SK, [("ZEROIZE", 0)], "", True),
        (Command.MULTIPLY, [("SDI_END", 0), ("PDI_END", 0), ("IRQ_ENABLE", 0)], "u_sink", False),
        (Command.MULTIPLY, [("SDI_END", 0), ("PDI_END", 0), ("IRQ_ENABLE", 0), ("ZEROIZE", 0)], "", True),
    ],
)
def test_no_secret_outlives_its_command_in_the_fifos(exported, command, ending, scope, is_wiped):
    first, second = (state_after(wrapped_toy(exported), secret, command, ending) for secret in (0x1234567, 0x7654321))
    assert is_wiped == all(first[name] == second[name] for name in first if scope in name)
