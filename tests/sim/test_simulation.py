# SPDX-License-Identifier: Apache-2.0
import os
import re
import stat

import pytest

from pqgates.errors import InputError, SimulationError, ToolError
from pqgates.hdl import Top
from pqgates.sim import Simulation, Trace

FIFO = Top("pqg_fifo", {"WIDTH": 70})


def words(sim):
    (contents,) = (value for name, value in sim.state().items() if name.endswith(".words"))
    return contents


def test_state_starts_random_and_follows_the_seed():
    assert words(Simulation(FIFO, seed=1)) == words(Simulation(FIFO, seed=1)) != words(Simulation(FIFO, seed=2))


def test_state_shows_what_a_ram_holds():
    sim = Simulation(FIFO)
    sim.reset()
    sim["in"].send(data=int.from_bytes(b"secret!!", "little"))
    sim.transfer("out", 10, 1)
    assert b"secret!!" in words(sim)


def test_state_shows_what_is_stored_only_as_an_inner_modules_output():
    assert any(name.endswith(".u_round.state_o") for name in Simulation(Top("pqg_sponge")).state())


def test_an_excursion_leaves_no_trace():
    def run(detour):
        sim = Simulation(FIFO, stalls=0.5)
        sim.reset()
        sim["in"].send(data=list(range(100)))
        sim.advance(50)
        if detour:
            with sim.excursion():
                sim.reset()
                sim["in"].send(data=[7] * 9)
                sim.advance(30)
        sim.transfer("out", 10_000, 100)
        return sim.cycle, sim["out"].receive(), sim["out"].cycle_sum, sim.state()

    assert run(detour=True) == run(detour=False)


def test_a_withdrawn_beat_is_reported():
    sim = Simulation(FIFO)
    sim.reset()
    sim["out"].delay(0, 10)
    sim["in"].send(data=1)
    sim.advance(3)
    with pytest.raises(SimulationError, match="stream out withdrew or changed a beat"):
        sim.poke("clear_i", 1)
        sim.advance(2)


def test_data_without_valid_is_counted():
    sim = Simulation(Top("pqg_skid", {"WIDTH": 70}))
    sim.reset()
    sim.watch_idle_data()
    sim.advance(5)
    assert sim["out"].idle_data_cycles == 0
    sim["in"].send(data=1 << 69)
    sim.advance(5)
    assert sim["out"].idle_data_cycles == 3


def test_a_parameter_that_the_module_forbids_stops_the_build():
    with pytest.raises(ToolError, match="pqg_lamp: "):
        Simulation(Top("pqg_lamp", {"N": 256, "Q": 3329, "LANES": 4}))


def test_noise_reaches_an_idle_input_and_the_history_shows_it():
    sim = Simulation(FIFO)
    sim.reset()

    def history(noisy, port):
        with sim.excursion():
            sim["in"].noise(noisy)
            return sim.history([port], lambda: sim.advance(5))

    assert history(False, "in_data_i") == history(False, "in_data_i") != history(True, "in_data_i")
    assert history(False, "in_ready_o") == history(True, "in_ready_o")


@pytest.mark.parametrize("exists", [False, True])
def test_only_its_owner_can_read_a_waveform(tmp_path, exists):
    path, umask = tmp_path / "run.vcd", os.umask(0)
    try:
        if exists:
            path.touch(0o644)
        with Simulation(FIFO, trace=Trace(path)) as sim:
            assert stat.S_IMODE(path.stat().st_mode) == 0o600
            sim.reset()
    finally:
        os.umask(umask)
    assert "$enddefinitions" in path.read_text() and list(tmp_path.iterdir()) == [path]
    with pytest.raises(InputError, match="cannot write"):
        Simulation(FIFO, trace=Trace(tmp_path / "absent" / "run.vcd"))


def test_a_waveform_replaces_an_earlier_one_and_any_other_file_only_with_force(tmp_path):
    (path := tmp_path / "run.vcd").write_bytes(b"a key")
    with pytest.raises(InputError, match="force=True"):
        Simulation(FIFO, trace=Trace(path))
    assert path.read_bytes() == b"a key"
    for trace, cycles in ((Trace(path, force=True), 3), (Trace(path), 7)):
        with Simulation(FIFO, trace=trace) as sim:
            sim.reset(cycles)
        assert re.findall(r"^#(\d+)", path.read_text(), re.MULTILINE)[-1] == str(2 * cycles + 1)
