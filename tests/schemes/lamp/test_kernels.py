# SPDX-License-Identifier: Apache-2.0
import numpy as np
import pytest

import pqgates
from pqgates.hdl import Top
from pqgates.schemes.lamp.model import Ring
from pqgates.schemes.lamp.parameters import LAMP_LANES, NTT_LANES
from pqgates.sim.build import lint

QUICK = [
    ("lamp-rblwe-256", {"LANES": 16}),
    ("lamp-rblwe-256", {"LANES": 64}),
    ("lamp-falcon-512", {"LANES": 8, "USE_DSP": 0}),
    ("ntt-512", {"LANES": 8, "USE_DSP": 1}),
    ("ntt-512", {"LANES": 16, "USE_DSP": 0}),
]
EVERY_WIDTH = [
    *((f"lamp-rblwe-{n}", {"LANES": lanes}) for n in (256, 512) for lanes in LAMP_LANES),
    *(
        (f"{family}-{n}", {"LANES": lanes, "USE_DSP": (lanes.bit_length() + n // 512) % 2})
        for family, widths in (("lamp-falcon", LAMP_LANES), ("ntt", NTT_LANES))
        for n in (512, 1024)
        for lanes in widths
    ),
    ("lamp-rblwe-512", {"N": 1024, "LANES": 32}),
    ("lamp-falcon-512", {"N": 256, "LANES": 64, "USE_DSP": 1}),
    *(("ntt-512", {"N": 256, "LANES": lanes, "USE_DSP": 1}) for lanes in (1, 16)),
]


def settings(chosen):
    return [
        pytest.param(
            name,
            parameters,
            id="-".join([name, *(f"{key}={value}" for key, value in parameters.items())]),
            marks=() if (name, parameters) in QUICK else pytest.mark.full,
        )
        for name, parameters in chosen
    ]


ALL = settings(QUICK + [setting for setting in EVERY_WIDTH if setting not in QUICK])


def term(ring, exponent, value):
    return np.where(np.arange(ring.n) == exponent, value, 0)


def random_operands(ring, seed):
    g, b, d = np.random.default_rng(seed).integers(ring.q, size=(3, ring.n))
    return (g, b % 2, d) if ring.q == 256 else (g, b)


def extreme_operands(ring):
    top_g, top_b = ring.q - 1, 1 if ring.q == 256 else ring.q - 1
    pairs = [
        (np.full(ring.n, top_g), np.full(ring.n, top_b)),
        (np.zeros(ring.n, int), np.full(ring.n, top_b)),  # a negated zero is the largest operand inside LAMP
        (np.full(ring.n, top_g), np.zeros(ring.n, int)),
        (term(ring, ring.n - 1, 1), term(ring, 1, 1)),
        (term(ring, ring.n - 1, top_g), term(ring, ring.n - 1, top_b)),
        (term(ring, 0, 1), term(ring, 0, 1)),
    ]
    return [(*pair, np.full(ring.n, 255)) if ring.q == 256 else pair for pair in pairs]


def documented_cycles(name, n, parameters):
    lanes, use_dsp = parameters["LANES"], parameters.get("USE_DSP")
    if name.startswith("lamp-rblwe") and lanes >= 32:
        return n * n // lanes + lanes // 2 + 6
    if name.startswith("lamp"):
        return n * n // lanes + lanes.bit_length() - 1 + {None: 5, 1: 11, 0: 13}[use_dsp]
    stages, pause = n.bit_length() - 1, max((13 if use_dsp else 15) - n // (4 * lanes), 0)
    return n * (stages + 1) // lanes + n // min(lanes, 4) + (2 * stages + 2) * pause + 2


@pytest.mark.parametrize("name", ["lamp-rblwe-512", "lamp-falcon-512", "ntt-512"])
def test_n_sets_the_ring(name):
    kernel = pqgates.open(name, backend="model", parameters={"N": 256})
    assert kernel.design.top(kernel.parameters).parameters["N"] == 256
    assert len(kernel.multiply(*random_operands(kernel.ring, 0))) == 256


def test_the_model_wraps_with_a_minus_sign():
    # (1 + 2x + 3x^3)(5x + x^2) = 5x + 11x^2 + 2x^3 + 15x^4 + 3x^5
    assert Ring(4, 17).multiply([1, 2, 0, 3], [0, 5, 1, 0], [0, 0, 0, 16]).tolist() == [2, 2, 11, 1]


@pytest.mark.parametrize(("name", "parameters"), ALL)
def test_products_are_exact_in_constant_time(name, parameters):
    with pqgates.open(name, parameters=parameters) as kernel:
        ring, counts = kernel.ring, []
        for operands in [*extreme_operands(ring), random_operands(ring, 1), random_operands(ring, 2)]:
            assert np.array_equal(kernel.multiply(*operands), ring.multiply(*operands))
            counts.append(dict(kernel.cycles))
        assert all(count == counts[0] for count in counts)
        assert counts[0].get("multiply_same_b", counts[0]["multiply"]) == documented_cycles(name, ring.n, parameters)


@pytest.mark.parametrize(("name", "parameters"), ALL)
def test_one_b_serves_several_products_under_stalls(name, parameters):
    with pqgates.open(name, parameters=parameters, stalls=0.8, seed=3) as kernel:
        ring, b = kernel.ring, random_operands(kernel.ring, 0)[1]
        for seed in (1, 2):
            g, _, *d = random_operands(ring, seed)
            assert np.array_equal(kernel.multiply(g, b, *d), ring.multiply(g, b, *d))
        assert kernel.simulation["b"].moved == kernel.simulation["g"].moved // 2


@pytest.mark.parametrize(("name", "parameters"), settings(QUICK))
def test_operands_may_be_offered_early_and_together(name, parameters):
    with pqgates.open(name, parameters=parameters, stalls=0.3) as kernel:
        ring, sim = kernel.ring, kernel.simulation
        width = (ring.q - 1).bit_length()
        shifts = np.arange(0, sim.ports["w_data_o"].bits, width)

        def beats(values):
            return (values.reshape(-1, len(shifts)) << shifts).sum(axis=1)

        b, expected = random_operands(ring, 0)[1], []
        sim["b"].stall(0)
        sim["b"].send(data=beats(b))
        for seed in (1, 2, 3):
            g, _, *d = random_operands(ring, seed)
            sim["g"].send(data=beats(g))
            for addend in d:
                sim["d"].send(data=addend)
            expected += beats(ring.multiply(g, b, *d)).tolist()
        sim["w"].delay(5, 300)
        sim.transfer("w", 4 * kernel.cycle_bound, len(expected))
        assert sim["w"].receive()["data"] == expected


@pytest.mark.parametrize("cycles", [1, 100, 300, 700, 850])
@pytest.mark.parametrize(("name", "parameters"), settings(QUICK))
def test_clear_abandons_a_product_and_keeps_b(name, parameters, cycles):
    with pqgates.open(name, parameters=parameters) as kernel:
        ring, sim = kernel.ring, kernel.simulation
        operands = random_operands(ring, cycles)
        kernel.multiply(*operands)
        beats = sim["b"].moved
        sim["g"].send(data=np.ones(beats, int))
        sim.advance(cycles)
        sim.reset()
        assert np.array_equal(kernel.multiply(*operands), ring.multiply(*operands))
        assert sim["b"].moved == beats


@pytest.mark.parametrize(("name", "parameters"), settings(QUICK))
def test_a_product_of_zeros_leaves_no_trace(name, parameters):
    def state_after(seed):
        with pqgates.open(name, parameters=parameters) as kernel:
            kernel.multiply(*random_operands(kernel.ring, seed))
            kernel.multiply(*np.zeros((2, kernel.ring.n), int))
            return kernel.simulation.state()

    first, second = state_after(1), state_after(2)
    assert [name for name in first if first[name] != second[name]] == []


@pytest.mark.parametrize(
    ("name", "operands", "cause"),
    [
        ("ntt-512", ([0] * 511, [0] * 512), "operand g must be 512 integers"),
        ("ntt-512", ([0] * 512, [12289] * 512), "between 0 and 12288"),
        ("lamp-falcon-512", ([0] * 512,) * 3, "no addend"),
        ("lamp-rblwe-256", ([0] * 256, [2] * 256), "between 0 and 1$"),
        ("lamp-rblwe-256", ([0] * 256, [0] * 256, [-1] * 256), "addend d"),
    ],
)
def test_bad_operands_are_refused(name, operands, cause):
    with pytest.raises(pqgates.InputError, match=cause):
        pqgates.open(name, backend="model").multiply(*operands)


@pytest.mark.parametrize(
    ("module", "parameters"),
    [("pqg_lamp", {"LANES": 3}), ("pqg_lamp", {"Q": 3329}), ("pqg_ntt", {"LANES": 32}), ("pqg_ntt", {"N": 128})],
)
def test_a_bad_parameter_stops_elaboration(module, parameters):
    with pytest.raises(pqgates.ToolError) as caught:
        lint(Top(module, parameters))
    assert f"{module}: " in "".join([str(caught.value), *getattr(caught.value, "__notes__", [])])


@pytest.mark.full
@pytest.mark.parametrize(("name", "parameters"), settings(EVERY_WIDTH))
def test_every_width_is_free_of_lint(name, parameters):
    lint(pqgates.find(name).top(parameters))
