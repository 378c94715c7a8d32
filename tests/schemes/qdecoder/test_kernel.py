# SPDX-License-Identifier: Apache-2.0
import hashlib
import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from schemes.ledacrypt.leda_cases import Case

import pqgates
from pqgates.formats.kat import read_entries
from pqgates.hdl import Top
from pqgates.schemes.circulant import ring
from pqgates.schemes.ledacrypt import model
from pqgates.schemes.qdecoder import decoder
from pqgates.schemes.qdecoder.decoder import Code
from pqgates.schemes.qdecoder.kernel import Phase
from pqgates.schemes.qdecoder.parameters import SETS
from pqgates.sim import Simulation
from pqgates.sim.build import lint, verilator_arguments

HERE = Path(__file__).parent
full = pytest.mark.full


def probed(p, lanes=64, iterations=15):
    kernel = pqgates.open(f"qdecoder-{p}", parameters={"LANES": lanes, "ITERATIONS": iterations})
    top = Top("pqg_qdecoder_probe", kernel.design.top(kernel.parameters).parameters, (HERE / "pqg_qdecoder_probe.sv",))
    kernel._simulation = Simulation(top)
    kernel.simulation.reset()
    return kernel


def rtl_trace(kernel, code, word):
    """The decoding, the first syndrome, and the threshold, flips and syndrome of each iteration on the RTL."""
    decoding = kernel.decode(code, word)
    beats, lanes, p, n0 = kernel.simulation["probe"].receive(), kernel.parameters["LANES"], kernel.set.p, kernel.set.n0
    rows = ring.from_words(b"".join(beat.to_bytes(lanes // 8, "little") for beat in beats["data"]), p, lanes)[:, :p]
    later = rows[1:].reshape(kernel.parameters["ITERATIONS"], n0 + 1, p)
    flips = later[:, :n0].copy()
    flips[1:] ^= later[:-1, :n0]
    thresholds = beats["threshold"][:: -(-p // lanes)][1 :: n0 + 1]
    return decoding, rows[0], list(zip(thresholds, flips, later[:, n0], strict=True))


def check_every_iteration(kernel, code, word):
    decoding, first, trace = rtl_trace(kernel, code, word)
    expected = list(decoder.iterate(kernel.set, code, word, len(trace)))
    assert np.array_equal(first, code.syndrome(word))
    for (threshold, flips, syndrome), iteration in zip(trace, expected, strict=False):
        assert threshold == iteration.threshold
        assert np.array_equal(flips, iteration.flips)
        assert np.array_equal(syndrome, iteration.syndrome)
    assert not any(flips.any() for _, flips, _ in trace[len(expected) :])
    assert decoding == decoder.decode(kernel.set, code, word, len(trace))
    return decoding


@pytest.mark.parametrize(
    ("p", "lanes", "iterations"),
    [
        (15013, 64, 15),
        (18701, 32, 5),
        (17027, 128, 5),
        pytest.param(15013, 256, 4, marks=full),
        pytest.param(15013, 8, 3, marks=full),
        pytest.param(27779, 16, 4, marks=full),
        pytest.param(72019, 64, 4, marks=full),
    ],
)
def test_every_iteration_equals_the_model_in_the_same_time(p, lanes, iterations):
    kernel, case = probed(p, lanes, iterations), Case(p)
    n0, error = case.set.n0, case.error()
    cycles = {1: set(), n0: set()}

    def check(word, code=case.code):
        decoding = check_every_iteration(kernel, code, word)
        cycles[len(word)].add(kernel.cycles["decode"])
        return decoding

    assert check(error) == decoder.Decoding(error, True, True)
    assert check(case.ciphertext(error, [0, 63])) == decoder.Decoding(error, True, True)
    assert check(case.ciphertext(error, [64])) == decoder.Decoding(error, False, True)
    assert check(case.ciphertext(error, [p - 1])) == decoder.Decoding(error, False, True)
    check(np.ones((1, p), dtype=np.uint8))  # flips every bit
    check(np.zeros((n0, p), dtype=np.uint8))
    check(case.noise(n0), case.extreme_code(lanes))
    assert all(len(counts) == 1 for counts in cycles.values())


def test_a_residue_that_would_flip_bits_is_frozen_by_the_stop_test():
    """With all positions close together, a residue in the ignored coefficients correlates strongly."""
    kernel, case = probed(15013), Case(15013)
    code = Code([range(9), range(9)], [[range(5), range(4)], [range(4), range(5)]])
    word = model.error_vector(case.set, [20])
    *_, last = decoder.iterate(case.set, code, word)
    rho = sum(
        ring.correlation(row[0], ring.correlation(h, last.syndrome)) for h, row in zip(code.h, code.q, strict=True)
    )
    assert last.stops
    assert rho.max() > case.set.threshold(0)
    check_every_iteration(kernel, code, word)


@pytest.mark.parametrize(("p", "lanes", "iterations"), [(15013, 64, 15), (17027, 128, 5)])
def test_thresholds_change_at_the_exact_weight(p, lanes, iterations):
    kernel, case = probed(p, lanes, iterations), Case(p)
    for weight in (end + step for end in case.set.level_ends for step in (-1, 0)):
        word = case.with_syndrome(ring.from_support(case.random.choice(p, weight, replace=False), p))
        assert rtl_trace(kernel, case.code, word)[2][0][0] == case.set.threshold(weight)


@pytest.mark.parametrize("variant", ["kem", "pkc"])
@pytest.mark.parametrize("p", [15013, pytest.param(27779, marks=full)])
def test_official_traces(vectors, variant, p):
    def digest(syndrome):
        return hashlib.sha256(ring.pack(syndrome)).hexdigest()

    expected = json.loads((vectors / f"ledacrypt/leda{variant}-{p}.trace.json").read_text())
    with (vectors / f"ledacrypt/leda{variant}-{p}.rsp.gz").open("rb") as file:
        fields = next(read_entries(file)).fields
    code = model.expand(SETS[p], variant, fields["sk"])
    assert (code.h, code.q) == (expected["h"], expected["q"])
    decoding, first, trace = rtl_trace(probed(p), code, ring.unpack(fields["ct" if variant == "kem" else "c"], p))
    assert digest(first) == expected["initial_syndrome_sha256"]
    for (threshold, flips, syndrome), iteration in zip(trace, expected["iterations"], strict=False):
        assert threshold == iteration["threshold"]
        assert np.flatnonzero(flips).tolist() == iteration["flips"]
        assert digest(syndrome) == iteration["syndrome_after_sha256"]
    assert np.flatnonzero(decoding.error).tolist() == sorted(expected["error_positions"])


def test_tables_of_the_rtl_equal_the_model_for_all_sets():
    sim = Simulation(Top("pqg_ledacrypt_tables", {}, (HERE / "pqg_ledacrypt_tables.sv",)))

    def column(port, count):
        return tuple(sim.poke("index_i", index) or sim.peek(port) for index in range(count))

    for p, leda in SETS.items():
        sim.poke("p_i", p)
        scalars = [sim.peek(f"{name}_o") for name in ("blocks", "h_weight", "errors", "iterations")]
        assert scalars == [leda.n0, leda.dv, leda.t, leda.iterations]
        assert column("q_block_weight_o", leda.n0) == leda.q_weights
        assert column("level_end_o", len(leda.thresholds)) == (*leda.level_ends, 0)
        assert column("threshold_o", len(leda.thresholds) + 1) == (*leda.thresholds, 0)


def test_bench_takes_the_documented_cycles_in_each_phase():
    kernel = pqgates.open("qdecoder-15013")
    bench, (n0, dv, m), rows, drain = kernel.bench(), (2, 9, 9), 59 + 1, 16
    syndrome = rows * n0 * (dv + m) + 2 * drain + 15
    assert bench.phases == {
        "initial_syndrome": 4 * rows * n0 + drain + syndrome,
        "sigma": 4 * (rows * n0 * dv + drain + 3),
        "rho": 4 * (4 * rows * n0 * m + drain),
        "syndrome_update": 4 * syndrome + 11,
    }
    assert sum(bench.phases.values()) == bench.cycles["decode"] > kernel.design.floor(kernel.parameters)["decode"]


def test_stalls_change_nothing():
    kernel = pqgates.open("qdecoder-15013", stalls=0.6)
    for seed in range(3):
        case = Case(15013, seed)
        for word in (case.noise(2), case.ciphertext(case.error())):
            assert kernel.decode(case.code, word) == decoder.decode(case.set, case.code, word, 4)


@pytest.mark.parametrize("beats", [1, 234, 235, 236, 469])
def test_cancel_forgets_a_partly_loaded_word(beats):
    kernel, case = pqgates.open("qdecoder-15013"), Case(15013)
    sim, error = kernel.simulation, case.error()
    sim["word"].send(data=[2**64 - 1] * beats)
    sim.transfer("word", 10_000)
    sim.pulse("cancel_i")
    assert kernel.decode(case.code, error) == decoder.Decoding(error, True, True)


@pytest.mark.parametrize("cycles", [100, 700, 1500, 2500, 3600, 6000, 33_700])
def test_one_cycle_of_clear_wipes_everything(cycles):
    def state(seed):
        kernel, case = pqgates.open("qdecoder-15013"), Case(15013, seed)
        sim = kernel.simulation
        sim["key"].send(position=case.code.positions())
        sim.transfer("key", 10_000)
        sim["word"].send(data=np.frombuffer(ring.pack(case.noise(2)), dtype="<u8"))
        sim.advance(cycles)
        sim["word"].flush()
        sim.pulse("clear_i")
        for port in ("key_position_i", "word_data_i"):
            sim.poke(port, 0)
        sim.advance(2 * 2 * 240 + 1)
        assert sim.peek("phase_o") == Phase.LOAD
        return sim.state()

    first, second = state(1), state(2)
    assert [name for name in first if first[name] != second[name]] == []


def test_bad_operands_are_refused():
    kernel, case = pqgates.open("qdecoder-15013", backend="model"), Case(15013)
    with pytest.raises(pqgates.InputError, match="1 or 2 rows of 15013 bits"):
        kernel.decode(case.code, case.noise(3))
    with pytest.raises(pqgates.InputError, match="each 0 or 1"):
        kernel.decode(case.code, 2 * case.noise(2))
    with pytest.raises(pqgates.BadKey, match="weights"):
        kernel.decode(Case(27779).code, case.noise(2))
    with pytest.raises(pqgates.BadKey, match="from 0 to 15012"):
        kernel.decode(Code([range(9), range(15005, 15014)], case.code.q), case.noise(2))


@pytest.mark.parametrize(("name", "value"), [("P", 15017), ("LANES", 48), ("LANES", 512), ("ITERATIONS", 16)])
def test_a_bad_parameter_stops_elaboration(name, value):
    done = subprocess.run(
        ["verilator", "--lint-only", *verilator_arguments(Top("pqg_qdecoder", {name: value}))],
        capture_output=True,
        text=True,
    )
    assert done.returncode != 0
    assert f"pqg_qdecoder: {name} must be" in done.stderr


@full
@pytest.mark.parametrize(("p", "lanes"), list(zip(SETS, 2 * [256, 8, 128, 16, 32], strict=True)))
def test_lint_is_clean(p, lanes):
    lint(pqgates.find(f"ledakem-{p}").top({"LANES": lanes}))
