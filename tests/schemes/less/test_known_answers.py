# SPDX-License-Identifier: Apache-2.0
import hashlib
import json

import pytest

import pqgates
from pqgates.schemes import kat

# SHA-256 of the first entry of the response file that the official software, v1.0.0, writes.
FIRST_ENTRY = {
    "less-1b": "06005f9c2e46055105bb4ea2edb05247a3dedb417a8d1f477ef087016b855477",
    "less-1i": "61dacc985b07328d661fecc9d2fb2b0b6f209e4385ad3dc0ea94cb044b74cd62",
    "less-1s": "1f5d775e9c807e99bed08f2372d6a77a353c1d2f49aa6b448bcb895f5e03cff6",
    "less-3b": "cf6e6c6ca9a94e13773ce93dd2ac41d05137243ce4891683caca5cbe9a9acf0c",
    "less-3s": "d573406a21cf6fa617d6967549633e0645b810726964dcccc7bc93d277bad6f2",
    "less-5b": "06c62e493882992a209208aede85061e6888f583164504ff7dda0fcb0e85dca9",
    "less-5s": "9a702421f44e767ea1c844e1ada59462d960916a94b3a363698ab7338dcf6ae2",
}


def sets(*quick):
    return [name if name in quick else pytest.param(name, marks=pytest.mark.full) for name in FIRST_ENTRY]


@pytest.mark.parametrize("name", sets("less-1b", "less-1i", "less-1s"))
def test_model(name):
    assert kat.digest(pqgates.open(name, backend="model"), 1) == FIRST_ENTRY[name]


@pytest.mark.parametrize("name", sets("less-1b"))
def test_rtl(name):
    assert kat.digest(pqgates.open(name), 1) == FIRST_ENTRY[name]


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "parameters"),
    # Few lanes and eight matrices make a matrix RAM of over 4096 words.
    [
        *(("less-1b", {"LANES": lanes}) for lanes in (63, 126, 504)),
        ("less-1b", {"VERIFY_ONLY": 1}),
        ("less-1s", {"LANES": 63}),
    ],
    ids=str,
)
def test_every_setting_gives_the_same_bytes(name, parameters):
    assert kat.digest(pqgates.open(name, parameters=parameters), 1) == FIRST_ENTRY[name]


@pytest.mark.full
@pytest.mark.parametrize("built_as", ["less-1s", "less-3s", "less-5s"])
def test_one_build_gives_the_bytes_of_every_set_of_its_level(built_as):
    with pqgates.open(built_as, parameters={"ALL_SETS": 1}) as core:
        served = [design for design in pqgates.designs() if design.set_group == core.design.set_group]
        assert len(served) > 1
        for design in served:
            assert kat.digest(core.as_set(design), 1) == FIRST_ENTRY[design.name]


@pytest.mark.full
@pytest.mark.parametrize("use_dsp", [0, 1])
def test_the_lanes_that_are_synthesised(use_dsp):
    core = pqgates.open("less-1b", parameters={"USE_DSP": use_dsp}, fast_form=False)
    assert kat.digest(core, 1) == FIRST_ENTRY["less-1b"]


def test_later_entries_continue_the_random_stream(vectors):
    assert kat.run(pqgates.open("less-1s", backend="model"), vectors / "less/less-1s.rsp.gz", count=2).counts == [0, 1]


def test_a_public_key_whose_pivots_are_not_the_first_columns(vectors):
    for case in json.loads((vectors / "less/edge-cases.json").read_text())["less-1b"]:
        core = pqgates.open("less-1b", random=bytes.fromhex(case["keygen_random"] + case["sign_random"]))
        message = bytes.fromhex(case["msg"])
        pk, sk = core.keygen()
        signature = core.sign(sk, message)
        made = {"pk": pk, "sk": sk, "sm": message + signature}
        assert {name: hashlib.sha256(data).hexdigest() for name, data in made.items()} == case["sha256"]
        assert core.verify(pk, signature, message)
