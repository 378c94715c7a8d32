# SPDX-License-Identifier: Apache-2.0
"""The checker can fail: each circuit passes as it should be built, and is caught with one known mistake in it."""

import re
from dataclasses import replace
from enum import IntEnum
from pathlib import Path

import numpy as np
import pytest
from flow.toy_masked import TOY, Flaw

from pqgates import hdl
from pqgates.flow.leakage import Step, check_core, check_declared, check_unit
from pqgates.flow.leakage.circuit import Circuit
from pqgates.flow.leakage.simulator import BATCH, ONES, Simulator, sliced, unsliced, words
from pqgates.hdl import Top
from pqgates.schemes.gadgets import UNITS

HERE = Path(__file__).parent
Kind = IntEnum("Kind", "NO_FRESH_BIT NO_REGISTERS DEPENDENT ADD WORD LOOP ONE_WIRE", start=0)


def gadget(kind, flawed):
    return Top("pqg_flawed_gadgets", {"KIND": int(kind), "FLAWED": flawed}, (HERE / "pqg_flawed_gadgets.sv",))


def small_round(*files, **parameters):
    return Top("pqg_small_round", parameters, (HERE / "pqg_small_round.sv", *files))


def changed_chi(folder, pattern, replacement):
    text, count = re.subn(pattern, replacement, next(hdl.root().rglob("pqg_masked_chi.sv")).read_text())
    assert count == 1
    (folder / "pqg_masked_chi.sv").write_text(text)
    return folder / "pqg_masked_chi.sv"


def declaration(leak):
    path, _, number = leak.source.rpartition(":")
    return (hdl.root().parent / path).read_text().splitlines()[int(number) - 1]


@pytest.mark.parametrize("kind", [kind for kind in Kind if kind not in (Kind.NO_REGISTERS, Kind.DEPENDENT)])
def test_a_sound_gadget_passes(kind):
    report = check_unit(gadget(kind, 0), steps=[1, 3])
    assert report.steps == [Step.GADGETS, Step.UNITS] and not report.leaks, report.describe()


@pytest.mark.parametrize(
    ("kind", "step", "register"),
    [
        (Kind.NO_FRESH_BIT, Step.GADGETS, "y_o"),
        (Kind.NO_REGISTERS, Step.GADGETS, "y_o"),
        (Kind.DEPENDENT, Step.GADGETS, "terms_q"),
        (Kind.WORD, Step.GADGETS, "u_word"),
        (Kind.WORD, Step.UNITS, "u_word"),
    ],
)
def test_a_flawed_gadget_is_caught(kind, step, register):
    leak, *_ = check_unit(gadget(kind, 1), steps=[step]).leaks
    assert leak.step is step and register in leak.register and leak.cycle is not None
    assert re.search(r"(\w+)(\[\d+\])*$", leak.register)[1] in declaration(leak)


def test_an_add_with_one_fresh_bit_stuck_no_longer_composes():
    sound, flawed = (check_unit(gadget(Kind.ADD, each), shares=["y_o"], gadget=True, steps=[1]) for each in (0, 1))
    assert not sound.leaks and flawed.leaks
    assert any("no fresh bit reaches" in leak.cause for leak in check_unit(gadget(Kind.ADD, 1), steps=[2]).leaks)


@pytest.mark.parametrize("kind", [Kind.LOOP, Kind.ONE_WIRE])
def test_a_leak_by_transitions_alone_is_caught(kind):
    leaks = check_unit(gadget(kind, 1), steps=[3]).leaks
    assert leaks and all(re.search("toggles|in two cycles", leak.cause) for leak in leaks)


@pytest.mark.parametrize("fallback", [0, 1])
def test_a_sound_keccak_round_passes(fallback):
    report = check_unit(small_round(FALLBACK=fallback), steps=[3], cycles=6)
    assert report.traces >= 100_000 and not report.leaks, report.describe()


def test_keccak_without_guards_is_caught(tmp_path):
    chi = changed_chi(tmp_path, r"assign guard\s*=[^;]*;", "assign guard = '0;")
    assert "u_theta" in check_unit(small_round(chi), steps=[3], cycles=6).leaks[0].register


def test_the_fallback_round_without_fresh_bits_is_caught():
    assert "u_theta" in check_unit(small_round(FALLBACK=1, FRESH=0), steps=[3], cycles=6).leaks[0].register


def test_a_lane_that_is_held_beside_its_own_bits_is_caught(tmp_path):
    """When the ring stops, a lane that θ, ρ and π leave among the bits that it reads must not hold itself."""
    theta, text = tmp_path / "pqg_masked_theta.sv", next(hdl.root().rglob("pqg_masked_theta.sv")).read_text()
    theta.write_text(text.replace("if (!ReadsItself)", "if (!ReadsItself || n == 0)"))
    (sponge,) = (unit for unit in UNITS if unit.module == "pqg_masked_xof")
    leaks = check_declared(replace(sponge, files=[theta], steps=[3]), traces=4096).leaks
    assert len(leaks) == 2 and all("gen_lane[0].moved_q" in leak.register for leak in leaks)


def masks_of_a_row(*files):
    """For each of a row's 32 values, the number of different masks that χ makes of its 32 masks."""
    circuit = Circuit(Top("pqg_masked_chi", {"LANE": 8}, files))
    row = [8 * lane for lane in range(5)]
    simulator = Simulator(circuit, [circuit.outputs[port][bit] for port in ("own_o", "cross_o") for bit in row])
    values, masks = np.divmod(np.arange(1024).reshape(-1, BATCH), 32)
    tape = words(len(values), 2, len(simulator.rows))
    tape[:, :, [simulator.rows[circuit.inputs[port][0]] for port in ("step_i", "guard_i")]] = ONES
    for share, rows in enumerate([masks, values ^ masks]):
        for x, bit in enumerate(row):
            tape[:, 0, simulator.rows[circuit.inputs["state_i"][200 * share + bit]]] = sliced(rows >> x & 1)
    own, crossed = np.split(unsliced(simulator.run(simulator.power_up(len(values)), tape)[:, 1]), 2, axis=1)
    return [len(set(each)) for each in np.packbits(own ^ crossed, axis=1).reshape(32, 32)]


def test_keccak_without_its_exception_is_caught_by_a_rows_cases(tmp_path):
    assert masks_of_a_row() == [32] * 32
    assert min(masks_of_a_row(changed_chi(tmp_path, r"\(X == 1 \?", "(1'b0 ?"))) < 32


@pytest.mark.parametrize(
    ("flaw", "step", "register", "cause"),
    [
        (Flaw.MULTIPLEXER, Step.DOMAINS, "u_refresh.x_i|key|u_label", "share 0|both"),
        (Flaw.SECRET_ADDRESS, Step.DOMAINS, "u_result.words", "address"),
        (Flaw.SHARED_FRESH, Step.DOMAINS, "fresh_i", "also a fresh bit"),
        (Flaw.LATE_FRESH, Step.DOMAINS, "u_refresh.fresh_i", "u_and.fresh_i has used"),
        (Flaw.NO_MASKS, Step.CORE, "u_result|u_out", "on the secret"),
        (Flaw.NO_REFRESH, Step.REVEALS, "u_key.words", "not refreshed"),
        (Flaw.OPENS_EARLY, Step.REVEALS, "u_label", "not public"),
    ],
)
def test_a_flawed_core_is_caught(flaw, step, register, cause):
    report = check_core(TOY, {"FLAW": flaw}, steps=[step], netlists=[])
    assert any(re.search(register, leak.register) and re.search(cause, leak.cause) for leak in report.leaks)
    assert {leak.step for leak in report.leaks} == {step}
