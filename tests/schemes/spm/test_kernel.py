# SPDX-License-Identifier: Apache-2.0
import itertools

import numpy as np
import pytest

import pqgates
from pqgates.hdl import Top
from pqgates.schemes.spm import model
from pqgates.sim import Simulation

DENSE = {"DENSE": 1}
QUICK = [
    (128, 16, 2, {}),
    (128, 8, 8, {}),
    (256, 16, 4, {}),
    (128, 16, 2, DENSE),
    (128, 2, 2, DENSE | {"N": 64, "H": 62}),
]
MORE = [
    *itertools.product([128], (2, 4, 8, 16), (2, 4, 8), [{}]),
    *[(192, 16, 2, {}), (192, 4, 8, {}), (256, 16, 2, {}), (256, 2, 4, {})],
    *[(128, 2, 2, DENSE), (128, 16, 8, DENSE), (192, 16, 2, DENSE), (256, 16, 8, DENSE)],
    *[(128, 2, 2, {"N": 64, "H": 6}), (128, 4, 8, {"N": 64, "H": 36}), (128, 2, 4, {"N": 4096, "H": 510})],
    (128, 16, 2, DENSE | {"N": 4096, "H": 2}),
]
SETTINGS = [*QUICK, *(pytest.param(setting, marks=pytest.mark.full) for setting in MORE if setting not in QUICK)]


def opened(level=128, positions=16, coeffs=2, others=(), **options):
    return pqgates.open(
        f"spm-{level}", parameters={"POSITIONS": positions, "COEFFS": coeffs, **dict(others)}, **options
    )


def random_operands(lac, seed):
    draw = np.random.default_rng(seed)
    return draw.integers(0, 251, lac.n), draw.permutation(lac.n)[: lac.weight]


def extreme_operands(lac):
    n, half = lac.n, lac.weight // 2
    dense, positions = random_operands(lac, 0)
    polynomials = [dense, np.zeros(n, dtype=int), np.full(n, 250), np.arange(n) % 2 * 250, np.arange(n) % 256]
    polynomials += [np.full(n, 253)]  # the largest stored byte
    lists = [positions, np.repeat([0, n - 1], half), np.repeat([n - 1, 0], half), (2 * np.arange(2 * half) + 1) % n]
    lists += [np.append(np.arange(half), n - 1 - np.arange(half)), np.tile(np.arange(half), 2), np.arange(2 * half)]
    return itertools.product(polynomials, lists)


def test_reducer_exhaustively():
    sim = Simulation(Top("pqg_spm_reduce"))
    sim.reset()
    sim.poke("advance_i", 1)
    residues = []
    for value in [*range(1 << 17), 0, 0]:
        sim.poke("value_i", value)
        sim.advance(1)
        residues.append(sim.peek("residue_o"))
    assert residues[2:] == [value % 251 for value in range(1 << 17)]


@pytest.mark.parametrize("setting", SETTINGS, ids=str)
def test_products_are_right_in_constant_time(setting):
    kernel, (_, positions, coeffs, others) = opened(*setting), setting
    n, weight, lanes = kernel.lac.n, kernel.lac.weight, min(4 * positions * coeffs, kernel.lac.n // 2)
    if "DENSE" in others:
        cycles = {"load": max(n, weight + n // 4 + 1), "multiply": n * n // lanes + lanes + 8}
    else:
        cycles = {"load": n, "multiply": n * weight // (positions * coeffs) + positions + coeffs + 10}
    for dense, sparse in [*extreme_operands(kernel.lac), *(random_operands(kernel.lac, seed) for seed in range(1, 11))]:
        if "DENSE" in others and model.repeats(sparse):
            with pytest.raises(pqgates.InputError, match="twice with the same sign"):
                kernel.multiply(dense, sparse)
        else:
            assert np.array_equal(kernel.multiply(dense, sparse), model.multiply(dense, sparse))
            assert kernel.cycles == cycles
    assert kernel.design.floor(kernel.parameters)["multiply"] < cycles["multiply"]


def test_the_bare_filter_counts_a_repeated_position_once():
    kernel = opened(others=DENSE)
    dense, _ = random_operands(kernel.lac, 0)
    assert np.array_equal(kernel._on_rtl(dense, np.repeat([3, 500], 128)), model.multiply(dense, np.array([3, 500])))


@pytest.mark.parametrize("others", [{"N": 128}, {"H": 255, "DENSE": 1}, {"H": 128}, {"H": 264}])
def test_sizes_that_the_rtl_cannot_have_are_refused(others):
    with pytest.raises(pqgates.InputError, match="H"):
        opened(others=others)


@pytest.mark.parametrize("stalls", [0.3, 0.97])
@pytest.mark.parametrize("setting", QUICK)
def test_stalls_change_nothing(setting, stalls):
    kernel = opened(*setting, stalls=stalls, seed=3)
    for seed in range(3):
        operands = random_operands(kernel.lac, seed)
        assert np.array_equal(kernel.multiply(*operands), model.multiply(*operands))


@pytest.mark.parametrize("setting", QUICK)
def test_operands_stay_loaded_and_start_waits_for_them(setting):
    kernel = opened(*setting)
    sim, n = kernel.simulation, kernel.lac.n
    (dense, sparse), (other_dense, other_sparse) = (random_operands(kernel.lac, seed) for seed in (1, 2))

    def product():
        sim["start"].send()
        sim.transfer("product", 2 * kernel.cycle_bound, n)
        beats = sim["product"].receive()
        assert beats["last"] == [0] * (n - 1) + [1]
        return beats["coeff"]

    assert product() == [0] * n  # what the wipe leaves
    kernel.multiply(dense, sparse)
    assert product() == model.multiply(dense, sparse).tolist()
    sim["dense"].send(coeff=np.append(dense, other_dense))
    sim["dense"].delay(n + 5, 20)
    assert product() == model.multiply(other_dense, sparse).tolist()
    sim["sparse"].send(position=other_sparse)
    sim["sparse"].delay(kernel.lac.weight // setting[1] - 1, 20)
    assert product() == model.multiply(other_dense, other_sparse).tolist()


@pytest.mark.parametrize("cycle", [100, 514, 700, 2000, 40_000])
@pytest.mark.parametrize("setting", QUICK)
def test_clear_leaves_no_trace(setting, cycle):
    states = []
    for seed in (1, 2):
        kernel = opened(*setting)
        sim = kernel.simulation
        dense, sparse = random_operands(kernel.lac, seed)
        kernel.multiply(dense, sparse)
        sim["dense"].send(coeff=dense)
        sim["sparse"].send(position=sparse)
        sim["start"].send()
        sim.advance(cycle)
        sim.reset()
        sim.poke("dense_coeff_i", 0)
        sim.poke("sparse_position_i", 0)
        sim.advance(kernel.lac.n + 3)
        states.append(sim.state())
    assert [name for name in states[0] if states[0][name] != states[1][name]] == []


@pytest.mark.parametrize(
    ("dense", "positions", "complaint"),
    [
        ([0] * 511, [0] * 256, "coefficients must be 512 integers"),
        ([0.5] * 512, [0] * 256, "coefficients must be 512 integers"),
        ([[0], [0, 0]], [0] * 256, "unequal lengths"),
        ([256] * 512, [0] * 256, "between 0 and 255"),
        (bytes(512), [0] * 255, "positions must be 256 integers"),
        (bytes(512), [512] * 256, "between 0 and 511"),
        (bytes(512), [-1] * 256, "between 0 and 511"),
    ],
)
def test_bad_operands_are_refused(dense, positions, complaint):
    with pytest.raises(pqgates.InputError, match=complaint):
        opened(backend="model").multiply(dense, positions)
