# SPDX-License-Identifier: Apache-2.0
"""A wrong argument from Python gets an error that names it."""

import pytest

import pqgates
from pqgates.schemes import kat
from pqgates.schemes.spm.kernel import SparseMultiplier

CORES = {design.family: design.name for design in reversed(pqgates.designs()) if "keygen" in design.operations}

pytestmark = pytest.mark.filterwarnings("ignore::pqgates.BrokenSchemeWarning")


@pytest.mark.parametrize("name", CORES.values())
@pytest.mark.parametrize(
    ("random", "cause"),
    [(lambda count: b"x", "returned 1 bytes"), (lambda count: bytes(count + 1), "were asked"), (str, "not str")],
)
def test_a_random_function_must_give_what_was_asked(name, random, cause):
    with pytest.raises(pqgates.InputError, match=cause):
        pqgates.open(name, backend="model", random=random).keygen()


def test_short_randomness_is_refused_on_the_rtl_which_then_works():
    answers = iter([b"x"])
    with pqgates.open("rblwe-256", random=lambda count: next(answers, bytes(count))) as core:
        with pytest.raises(pqgates.InputError, match="returned 1 bytes"):
            core.keygen()
        assert core.keygen() == pqgates.open("rblwe-256", backend="model", random=bytes).keygen()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"name": None}, "name is text"),
        ({"parameters": [("LANES", 2)]}, "parameters is a dict"),
        ({"parameters": {"LANES": "2"}}, "not legal"),
        ({"random": "00ff"}, "random is bytes or a function"),
        ({"stalls": "0.5"}, "stalls is a probability"),
        ({"stalls": 1}, "below 1"),
        ({"seed": 1.5}, "seed is an integer"),
        ({"trace": "run.vcd"}, "pqgates.Trace"),
        ({"expect": SparseMultiplier}, "not as a SparseMultiplier"),
    ],
)
def test_a_wrong_option_of_open_is_named(options, cause):
    with pytest.raises(pqgates.InputError, match=cause):
        pqgates.open(**{"name": "rblwe-256", **options})


@pytest.mark.parametrize("wrong", [None, "text", 64, [0] * 32])
def test_an_operand_is_bytes(wrong):
    core = pqgates.open("rblwe-256", backend="model")
    pk, sk = core.keygen()
    for call, arguments in [
        (core.encrypt, (pk, wrong)),
        (core.encrypt, (wrong, bytes(32))),
        (core.decrypt, (sk, wrong)),
    ]:
        with pytest.raises(pqgates.InputError, match=f"is bytes, not {type(wrong).__name__}"):
            call(*arguments)
    assert len(core.encrypt(bytearray(pk), memoryview(bytes(32)))) == core.sizes.ciphertext


def test_a_set_and_a_kat_file_may_be_given_by_name(tmp_path):
    core = pqgates.open("ml-kem-512", backend="model", parameters={"ALL_SETS": 1}).as_set("ml-kem-768")
    with (tmp_path / "one.rsp").open("wb") as file:
        kat.run(core, count=1, write=file.write)
    assert core.design.name == "ml-kem-768" and kat.run(core, file.name).compared_with == "file"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda core: kat.run(core, count=0), "at least one entry"),
        (lambda core: kat.digest(core, []), "at least one entry"),
        (lambda core: kat.digest(core, [-1]), "start at 0"),
        (lambda core: pqgates.Trace("run.vcd", -1), "count cycles from 0"),
        (lambda core: pqgates.Trace("run.vcd", 0, "9"), "count cycles from 0"),
        (lambda core: pqgates.sweep("spm-128", {"POSITIONS": 2}, __file__), "list of values for POSITIONS"),
        (lambda core: pqgates.sweep("spm-128", {"POSITIONS": [2]}, __file__), "Not a directory"),
    ],
)
def test_a_call_that_could_do_nothing_says_why(call, cause):
    with pytest.raises(pqgates.InputError, match=cause):
        call(pqgates.open("ml-kem-512", backend="model"))
