# SPDX-License-Identifier: Apache-2.0
"""The kernel and its model against the galois package, which shares no code with either."""

import functools
import itertools

import galois
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pqgates
from pqgates.formats import bits

full = pytest.mark.full

# K, N, Q, PIVOTS, WORDS. A pass over few rows waits for the pipeline; the last block and the last word may be partial.
SMALL = [(5, 9, 7, 2, 2), (11, 17, 31, 4, 1), (14, 19, 127, 6, 3)]
ODD = [
    (1, 1, 7, 6, 3),
    (1, 20, 127, 2, 1),
    (2, 3, 31, 8, 4),
    (12, 5, 7, 6, 4),
    (16, 16, 127, 8, 2),
    (40, 47, 127, 6, 3),
    (60, 16, 7, 2, 1),
    (5, 300, 7, 4, 1),
]


@functools.cache
def field(q):
    # Compiling with Numba takes far longer than it saves here.
    return galois.GF(q, compile="python-calculate")


def opened(k, n, q, pivots=6, words=3, use_dsp=0, **options):
    options.setdefault("fast_form", False)
    parameters = {"K": k, "N": n, "Q": q, "USE_DSP": use_dsp, "PIVOTS": pivots, "WORDS": words}
    return pqgates.open("rref-252", parameters=parameters, **options)


FIRST_CYCLES = {}
"""For each setting, the cycles of its first matrix, which every other matrix and every form must repeat."""


def check(matrix, q, *kernels):
    expected = np.array(field(q)(matrix).row_reduce(), dtype=np.int64)
    pivots = [int(np.flatnonzero(row)[0]) for row in expected if row.any()]
    for kernel in kernels:
        result = kernel.reduce(matrix)
        assert np.array_equal(result.matrix, expected)
        assert result.pivots.tolist() == pivots
        assert result.deficient == (len(pivots) < len(matrix))
        if kernel.backend == "rtl" and not kernel.options.stalls:
            setting = tuple(value for name, value in kernel.parameters.items() if name != "USE_DSP")
            assert kernel.cycles == FIRST_CYCLES.setdefault(setting, dict(kernel.cycles))


def with_pivots(draw, k, n, q, pivots, *, mix=True):
    """A random matrix with these pivot columns at most, its rows mixed or merely shuffled."""
    echelon = np.zeros((k, n), dtype=np.int64)
    for row, column in enumerate(sorted(pivots)):
        echelon[row, column:] = draw.integers(0, q, n - column)
        echelon[row, column] = draw.integers(1, q)
    return draw.integers(0, q, (k, k)) @ echelon % q if mix else draw.permutation(echelon)


@st.composite
def matrices(draw, k, n, q):
    """Any rank, pivots that may start late, zero rows and columns, and repeated rows."""
    first = draw(st.integers(0, n - 1))
    most = min(k, n - first)
    rank = draw(st.just(most) | st.integers(0, most))
    generator = np.random.default_rng(draw(st.integers(0, 2**32)))
    pivots = first + generator.choice(n - first, rank, replace=False)
    matrix = with_pivots(generator, k, n, q, pivots, mix=draw(st.booleans()))
    rows = st.integers(0, k - 1)
    matrix[:, draw(st.lists(st.integers(0, n - 1), max_size=n // 2))] = 0
    if draw(st.booleans()):
        matrix[draw(st.lists(rows, max_size=2))] = 0
        matrix[draw(rows)] = matrix[draw(rows)]
    return matrix


def check_properties(k, n, q, examples, *kernels):
    @settings(max_examples=examples)
    @given(matrices(k, n, q))
    def run(matrix):
        check(matrix, q, *kernels)

    run()
    staircase = np.eye(k, n, n - k, dtype=np.int64)
    for matrix in (0 * staircase, 0 * staircase + q - 1, staircase, (q - 1) * staircase[::-1]):
        check(matrix, q, *kernels)


@pytest.mark.parametrize("size", [*SMALL, *(pytest.param(size, marks=full) for size in ODD)], ids=str)
def test_any_matrix_in_constant_time(size):
    check_properties(*size[:3], 40, opened(*size), opened(*size, backend="model"))


@pytest.mark.parametrize("options", [{"fast_form": True}, {"use_dsp": 1}, {"stalls": 0.7}], ids=str)
def test_other_forms_and_stalls_agree(options):
    check_properties(*SMALL[1][:3], 30, opened(*SMALL[1]), opened(*SMALL[1], **options))


@full
def test_every_matrix_of_a_tiny_size():
    kernel = opened(2, 2, 7, 2, 2)
    for entries in itertools.product(range(7), repeat=4):
        check(np.reshape(entries, (2, 2)), 7, kernel)


@pytest.mark.parametrize(
    ("n", "fast_form"),
    [(252, True), *(pytest.param(*case, marks=full) for case in [(252, False), (400, True), (548, True)])],
)
def test_full_size(n, fast_form):
    kernel, draw, k = pqgates.open(f"rref-{n}", fast_form=fast_form), np.random.default_rng(n), n // 2
    check(with_pivots(draw, k, n, 127, draw.choice(n, k - 9, replace=False)), 127, kernel)
    check(with_pivots(draw, k, n, 127, range(n - k, n), mix=False), 127, kernel)
    cycles = dict(kernel.cycles)
    assert kernel.bench().cycles == cycles


def packed(matrix, q):
    return [int.from_bytes(bits.pack(row, q.bit_length()), "little") for row in matrix]


def test_matrices_follow_each_other_and_q_counts_as_zero():
    k, n, q, *_ = SMALL[0]
    kernel = opened(*SMALL[0])
    sim, draw = kernel.simulation, np.random.default_rng(1)
    inputs = [draw.integers(0, q + 1, (k, n)), np.full((k, n), q), draw.integers(0, q + 1, (k, n))]
    sim["in"].send(row=packed(np.vstack(inputs), q))
    sim.transfer("out", 3 * kernel.cycle_bound, 3 * k)
    beats = sim["out"].receive()
    assert beats["row"] == packed(np.vstack([field(q)(matrix % q).row_reduce() for matrix in inputs]), q)
    assert beats["last"] == 3 * [*[0] * (k - 1), 1]
    assert beats["deficient"] == [0] * k + [1] * k + [0] * k
    assert beats["pivot"][k : 2 * k] == [n] * k


def test_clear_at_any_cycle_leaves_no_trace():
    k, n, q, *_ = SMALL[0]
    kernels, draw = [opened(*SMALL[0], seed=seed) for seed in (1, 2)], np.random.default_rng(2)
    for cycle in range(sum(kernels[0].bench().cycles.values()) + 2):
        for kernel, rank in zip(kernels, (k, k - 2), strict=True):
            sim, matrix = kernel.simulation, with_pivots(draw, k, n, q, draw.choice(n, rank, replace=False))
            check(matrix, q, kernel)
            sim["in"].send(row=packed(matrix, q))
            sim.advance(cycle)
            sim.reset()
            sim.poke("in_row_i", 0)
            assert sim.wait("in_ready_o", 100) <= 33
        first, second = (kernel.simulation.state() for kernel in kernels)
        assert [name for name in first if first[name] != second[name]] == []


@pytest.mark.parametrize(
    ("matrix", "complaint"),
    [
        (np.zeros((3, 2), dtype=int), "2 x 3 integers"),
        (np.zeros((2, 3)), "not float64"),
        ([[0, 0, 0], [0, 0]], "unequal lengths"),
        ([[0, 0, 7], [0, 0, 0]], "between 0 and 6"),
        ([[0, 0, -1], [0, 0, 0]], "between 0 and 6"),
    ],
)
def test_bad_matrices_are_refused(matrix, complaint):
    with pytest.raises(pqgates.InputError, match=complaint):
        opened(2, 3, 7).reduce(matrix)
