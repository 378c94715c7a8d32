# SPDX-License-Identifier: Apache-2.0
"""Proofs by induction, for all inputs and all time, from any state before the first clear."""

import shutil
from pathlib import Path

import pytest

from pqgates import hdl
from pqgates.flow import yosys
from pqgates.hdl import Top

HERE = Path(__file__).parent
PREPARE = [
    "prep -flatten",
    "memory_map",
    "async2sync",
    "chformal -lower",
    "select -assert-min 1 t:$assert",
    "opt -fast -keepdc",
]
INDUCTION = "sat -prove-asserts -set-assumes -tempinduct -maxsteps 6 -verify"
# Deep enough for the shell: a reset, five cycles of wipe, a command, a malformed beat and its effect.
COUNTEREXAMPLE = "sat -prove-asserts -set-assumes -seq 10 -falsify"


def solve(module, command, **parameters):
    files = (*sorted(HERE.glob("pqg_*_check.sv")), HERE / f"{module}_proof.sv")
    return yosys.run("proof", Top(f"{module}_proof", parameters, files), [*PREPARE, command]).text("yosys.log")


def proof(module, *marks, **parameters):
    return pytest.param(module, parameters, marks=marks, id="-".join([module, *map(str, parameters.values())]))


@pytest.mark.parametrize(
    ("module", "parameters"),
    [
        proof("pqg_skid", WIDTH=64),
        proof("pqg_fifo", WIDTH=4, DEPTH=8),
        proof("pqg_fifo", WIDTH=8, DEPTH=2),
        proof("pqg_fifo", WIDTH=2, DEPTH=32),
        proof("pqg_packer", GRAIN=1, IN=5, OUT=16),
        proof("pqg_packer", pytest.mark.full, GRAIN=8, IN=8, OUT=8),
        proof("pqg_packer", GRAIN=3, IN=9, OUT=4),
        proof("pqg_stream_adapter", IN_BITS=16, OUT_BITS=32),
        *(proof("pqg_stream_adapter", pytest.mark.full, IN_BITS=bits, OUT_BITS=64) for bits in (8, 16, 32, 64)),
        *(proof("pqg_stream_adapter", pytest.mark.full, IN_BITS=64, OUT_BITS=bits) for bits in (8, 16, 32)),
        proof("pqg_unpacker", GRAIN=1, IN=16, OUT=5),
        proof("pqg_unpacker", pytest.mark.full, GRAIN=1, IN=64, OUT=14),
        proof("pqg_unpacker", pytest.mark.full, GRAIN=3, IN=4, OUT=9),
        proof("pqg_shell"),
        proof("pqg_lamp_reduce", pytest.mark.full),
        proof("pqg_shell", pytest.mark.full, COMMANDS=0x31FFE, BY_OFFERS=0),
        proof("pqg_shell", pytest.mark.full, COMMANDS=0x11, WIPE_CYCLES=64, SETS=0),
    ],
)
def test_the_properties_are_proved(module, parameters):
    assert "Induction step proven: SUCCESS!" in solve(module, INDUCTION, **parameters)


@pytest.mark.parametrize(
    ("module", "right", "wrong"),
    [
        ("pqg_skid", "in_ready_o ? in_data_i : spare_q", "in_data_i"),
        ("pqg_fifo", "if (push != pop)", "if (push || pop)"),
        ("pqg_packer", "kept | placed", "held_q | placed"),
        ("pqg_stream_adapter", "if (in_keep_i[i]) kept", "kept"),
        ("pqg_unpacker", ">= UsedW'(IN)", ">= UsedW'(IN - 1)"),
        ("pqg_shell", "state_d != StIdle ?", "state_q != StIdle ?"),
        ("pqg_shell", "malformed_q && !sending_q", "1'b0"),
        ("pqg_shell", "<= offer.pdi;", "<= offer.pdi & 3'd3;"),
        pytest.param("pqg_lamp_reduce", "folded_q[12:0]", "folded_q[11:0]", marks=pytest.mark.full),
    ],
)
def test_a_broken_cell_is_refuted(module, right, wrong, tmp_path, monkeypatch):
    shutil.copytree(hdl.root(), tmp_path, dirs_exist_ok=True)
    (source,) = tmp_path.rglob(f"{module}.sv")
    assert right in source.read_text()
    source.write_text(source.read_text().replace(right, wrong))
    monkeypatch.setenv("PQGATES_RTL", str(tmp_path))
    assert "model found: FAIL!" in solve(module, COUNTEREXAMPLE)
