# SPDX-License-Identifier: Apache-2.0
import json
from pathlib import Path

import numpy as np
import pytest

import pqgates
from pqgates.errors import InputError
from pqgates.hdl import Top
from pqgates.schemes.gf_solver import model
from pqgates.schemes.gf_solver.field import Encoding, Field
from pqgates.sim import Simulation

PAPER = Field(8, Encoding.PAPER)


def shape(bits, encoding, size, lanes, pipelined, step_cycles, full=False):
    parameters = {"BITS": bits, "ENCODING": encoding, "SIZE": size, "LANES": lanes, "PIPELINED": pipelined}
    name = f"gf{1 << bits}.{encoding}-{size}x{lanes or size}{'-pipelined' * pipelined}"
    return pytest.param(parameters, step_cycles, id=name, marks=[pytest.mark.full] * full)


SHAPES = [
    shape(8, 0, 12, 0, 0, step_cycles=1),
    shape(4, 1, 7, 3, 0, step_cycles=5),
    shape(8, 1, 5, 0, 1, step_cycles=2),
    shape(4, 0, 2, 0, 1, step_cycles=2, full=True),
    shape(8, 1, 3, 1, 0, step_cycles=5, full=True),
    shape(4, 1, 32, 0, 0, step_cycles=1, full=True),
    shape(8, 2, 45, 4, 0, step_cycles=14, full=True),
]


def systems(field, size, count):
    """Dense and sparse matrices, and those that force every order of pivots or fail at either end."""
    rng = np.random.default_rng(size)
    for index in range(count):
        matrix = rng.integers(1 << field.bits, size=(size, size), dtype=np.uint8)
        match index % 8:
            case 1:
                matrix *= rng.random((size, size)) < 3 / size
            case 2:
                matrix = rng.permutation(np.triu(matrix | 1))
            case 3:
                matrix[:, 0] = 0
            case 4:
                matrix[:, -1] = field.combine(matrix[0, :-1].copy(), matrix.T[:-1])
            case 5:
                matrix = np.eye(size, dtype=np.uint8)[::-1] * ((1 << field.bits) - 1)
        yield matrix, rng.integers(1 << field.bits, size=size, dtype=np.uint8) * (index % 5 != 0)


@pytest.mark.parametrize("stalls", [0, 0.4])
@pytest.mark.parametrize(("parameters", "step_cycles"), SHAPES)
def test_solutions_and_singular_systems_in_constant_time(parameters, step_cycles, stalls):
    solver = pqgates.open("gf-solver", parameters=parameters, stalls=stalls)
    field, singular = solver.field, 0
    for matrix, constants in systems(field, solver.size, 120):
        solution = solver.solve(matrix, constants)
        assert solver.cycles["solve"] == solver.size * step_cycles
        assert (solution is None) == (model.solve(field, matrix, constants) is None)
        singular += solution is None
        assert solution is None or np.array_equal(field.combine(solution, matrix.T), constants)
    assert 30 <= singular <= 70


def test_a_singular_system_gives_zeros_and_marks_its_last_beat():
    sim = pqgates.open("gf-solver").simulation
    sim["equation"].send(coefficients=[0x0201] * 12, constant=7)
    sim.transfer("solution", 100, 12)
    assert sim["solution"].receive() == {"value": [0] * 12, "singular": [1] * 12, "last": [0] * 11 + [1]}


@pytest.mark.parametrize(("parameters", "step_cycles"), SHAPES[:3])
def test_clear_at_any_cycle_leaves_nothing_of_the_system(parameters, step_cycles):
    size, states = parameters["SIZE"], []
    for seed in (1, 2):
        sim, rng = pqgates.open("gf-solver", parameters=parameters).simulation, np.random.default_rng(seed)
        states.append([])
        for cycle in range(size * (step_cycles + 2) + 4):
            rows = [int.from_bytes(rng.bytes(size)) >> size * (8 - parameters["BITS"]) for _ in range(size)]
            sim["equation"].send(coefficients=rows, constant=rng.integers(16, size=size))
            sim.advance(cycle)
            sim.reset()
            sim["equation"].send(coefficients=0, constant=0)  # so that the inputs are the same too
            sim.wait("equation_ready_o", 20)
            sim.advance(2)
            states[-1].append(sim.state())
            sim.reset()
    assert states[0] == states[1]


def steps_on_rtl(augmented):
    """For each cycle of solving: the rows not yet used, the pivot's row, value and inverse, and the new matrix."""
    size = len(augmented)
    sim = Simulation(Top("pqg_gf_solver_probe", {"SIZE": size}, (Path(__file__).with_name("pqg_gf_solver_probe.sv"),)))
    sim.reset()
    rows = [int.from_bytes(row[:-1].tobytes(), "little") for row in augmented]
    sim["equation"].send(coefficients=rows, constant=augmented[:, -1])
    sim.wait("solving_o", 100)
    steps, order = [], []
    while sim.peek("solving_o"):
        unused = [1 - (sim.peek("used_o") >> row & 1) for row in range(size)]
        pivot = [sim.peek(name) for name in ("pivot_row_o", "pivot_o", "inverse_o")]
        order.append(pivot[0])
        sim.advance(1)
        kept = np.frombuffer(sim.peek("matrix_o").to_bytes(size * size, "little"), np.uint8).reshape(size, size)
        # The hardware drops each cleared column, which is the unit vector of its pivot row.
        matrix = np.hstack([np.eye(size, dtype=np.uint8)[:, order], kept])[:, : size + 1]
        steps.append((unused, *pivot, matrix.tolist()))
    sim.transfer("solution", 100, size)
    return steps, sim["solution"].receive()["value"]


def test_every_step_equals_the_models():
    for matrix, constants in systems(PAPER, 5, 24):
        augmented = np.column_stack([matrix, constants])
        expected = [(step.pivot_row, step.pivot, step.matrix.tolist()) for step in model.eliminate(PAPER, augmented)]
        steps, _ = steps_on_rtl(augmented)
        assert len(steps) == 5
        assert [(row, pivot, after) for _, row, pivot, _, after in steps[: len(expected)]] == expected


def test_every_step_of_the_papers_example(vectors):
    example = json.loads((vectors / "rainbow/solver-example.json").read_text())

    def rows(lines):
        return [list(bytes.fromhex(line)) for line in lines]

    steps, solution = steps_on_rtl(np.array(rows(example["input"]), dtype=np.uint8))
    assert steps == [
        (step["eni"], step["pi"], int(step["pivot"], 16), int(step["pivot_inverse"], 16), rows(step["mat_out"]))
        for step in example["iterations"]
    ]
    assert bytes(solution) == bytes.fromhex(example["solution"])


@pytest.mark.parametrize(
    ("matrix", "constants", "cause"),
    [([[1, 2]], [1, 2], "matrix must be 2 x 2"), ([[1, 2], [3, 4]], [1, 16], "between 0 and 15")],
)
def test_bad_operands_are_named(matrix, constants, cause):
    with pytest.raises(InputError, match=cause):
        pqgates.open("gf-solver", backend="model", parameters={"BITS": 4, "SIZE": 2}).solve(matrix, constants)


def test_more_lanes_than_rows_are_refused():
    with pytest.raises(InputError, match="use 1 to 12"):
        pqgates.open("gf-solver", parameters={"LANES": 13})
