# SPDX-License-Identifier: Apache-2.0
"""The sliced simulator against Verilator, and its counts against NumPy's."""

from pathlib import Path

import numpy as np

from pqgates.flow.leakage.circuit import Circuit
from pqgates.flow.leakage.simulator import BATCH, Simulator, sliced, unsliced, words
from pqgates.hdl import Top
from pqgates.sim import Simulation

TOP = Top("pqg_odd_cells", {}, (Path(__file__).with_name("pqg_odd_cells.sv"),))
CYCLES, SETTLED = 120, 80


def test_every_kind_of_cell_agrees_with_verilator_and_is_counted():
    circuit, random = Circuit(TOP), np.random.default_rng(0)
    inputs = {port: random.integers(1 << len(nets), size=(CYCLES, BATCH)) for port, nets in circuit.inputs.items()}
    inputs["control_i"][::5] = inputs["control_i"][::5, :1]  # in these cycles whole runs of registers stand still
    simulator = Simulator(circuit, circuit.outputs["state_o"])
    tape, counts = words(1, CYCLES, len(simulator.rows)), np.zeros((CYCLES, len(simulator.registers), 2, 2), np.uint32)
    for port, nets in circuit.inputs.items():
        for bit, net in enumerate(nets):
            tape[0, :, simulator.rows[net]] = sliced(inputs[port] >> bit & 1)
    bits = unsliced(simulator.run(simulator.power_up(), tape, counts)[0])

    with Simulation(TOP) as reference:
        for trace in (0, 100, BATCH - 1):
            for cycle in range(CYCLES):
                ours = int.from_bytes(np.packbits(bits[cycle, :, trace], bitorder="little"), "little")
                assert cycle < SETTLED or ours == reference.peek("state_o")
                for port, values in inputs.items():
                    reference.poke(port, int(values[cycle, trace]))
                reference.advance(1)

    places = {register.q: place for place, register in enumerate(simulator.registers)}
    chosen = [places[net] for net in circuit.outputs["state_o"]]
    expected = np.stack([bits[1:], bits[1:] ^ bits[:-1]], axis=2).reshape(CYCLES - 1, 64, 2, 2, -1).sum(axis=4)
    assert (counts[:-1, chosen] == expected).all()
