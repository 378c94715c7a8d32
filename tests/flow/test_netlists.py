# SPDX-License-Identifier: Apache-2.0
"""What synthesis made passes the checked bench, in the RTL's cycles."""

import dataclasses
import random
from pathlib import Path

import pytest

import pqgates
from pqgates.flow import cycles
from pqgates.flow.gates import fpga
from pqgates.flow.target import Target
from pqgates.hdl import Top
from pqgates.sim import Simulation

pytestmark = pytest.mark.filterwarnings("ignore::pqgates.BrokenSchemeWarning")

SMALL = ["spm-128", "-P", "POSITIONS=2"]
RAMS = Top("pqg_ram_shapes", {}, (Path(__file__).with_name("pqg_ram_shapes.sv"),))


def cheapest_of_each_module():
    designs = sorted(pqgates.designs(), key=lambda design: -design.cycle_bound(design.resolve()))
    cheapest = {design.module: design for design in designs}.values()
    return [design.conformance.small() if design.conformance.small else design for design in cheapest]


def check(design, values, target):
    with pqgates.open(fpga.synthesised(design, values, target), parameters=values) as device:
        assert device.bench().cycles == cycles.cached(design, values)


def test_bench_runs_on_the_netlist(command):
    status, report = command("bench", *SMALL, "--netlist", "xc7")
    assert (status, report["netlist"], report["cycles"]) == (0, "xc7", command("bench", *SMALL)[1]["cycles"])


def test_a_wrong_netlist_fails_the_bench(tmp_path):
    values = {"POSITIONS": 2}
    design = fpga.synthesised(pqgates.find("spm-128"), values, Target.XC7)
    wrong = tmp_path / "wrong.sv"
    wrong.write_text(design.files[0].read_text().replace("assign product_coeff_o = ", "assign product_coeff_o = ~"))
    with pytest.raises(pqgates.SimulationError, match="differs from the model"):
        pqgates.open(dataclasses.replace(design, files=[wrong]), parameters=values).bench()


@pytest.mark.parametrize("target", [Target.XC7, Target.ECP5, Target.ICE40])
def test_multipliers_survive_every_target(target):
    check(pqgates.find("ntt-512"), {"LANES": 1}, target)


@pytest.mark.parametrize("target", [Target.XC7, Target.ECP5])
def test_the_block_rams_behave_like_the_rtl_in_every_shape(target):
    netlist = fpga.netlist(RAMS, target, dsp=False)
    assert netlist.read_text().count("block_ram #(.CONTENTS") >= 6
    sims = [Simulation(RAMS), Simulation(Top(RAMS.module, {}, (netlist,), foreign=True))]
    draw = random.Random(0)
    addresses = [1 << bit for bit in range(15)] + draw.sample(range(1 << 15), 9)
    for cycle in range(600):
        filling = cycle <= len(addresses)
        write_at = addresses[cycle % len(addresses)] if filling else draw.choice(addresses)
        inputs = {
            "waddr_i": write_at,
            "raddr_i": draw.choice([at for at in addresses if (at ^ write_at) & 0x1FF]),
            "data_i": draw.getrandbits(72),
            "write_i": 0xFF if filling else draw.getrandbits(8),
            "read_i": filling or draw.random() < 0.8,
            "reset_i": cycle == len(addresses) or draw.random() < 0.1,
        }
        for sim in sims:
            for name, value in inputs.items():
                sim.poke(name, value)
            sim.advance(1)
        for name in (name for name, port in sims[0].ports.items() if not port.is_input and cycle > 60):
            assert sims[0].peek(name) == sims[1].peek(name), f"{name} in cycle {cycle}"


@pytest.mark.full
@pytest.mark.parametrize("design", cheapest_of_each_module(), ids=lambda design: design.name)
def test_one_design_of_each_top_module(design):
    check(design, {}, Target.XC7)
