# SPDX-License-Identifier: Apache-2.0
"""LMS on the command line: its key files, its refusals, and its ACVP tests."""

import json
from pathlib import Path

import pyhsslms
import pytest

import pqgates
from pqgates.schemes import keys
from pqgates.schemes.lms.parameters import SHA256, SHAKE256
from pqgates.schemes.lms.samples import sample

NAME = "lms-sha256"
VERIFY = f"verify {NAME} --pk pk --sig sig message"


def write(pk, signature, message):
    for name, data in {"pk": pk, "sig": signature, "message": message}.items():
        Path(name).write_bytes(data)


def write_prompt(mode, *groups):
    numbered = [{"tgId": number, **group} for number, group in enumerate(groups, 1)]
    Path("prompt.json").write_text(json.dumps({"algorithm": "LMS", "mode": mode, "testGroups": numbered}))


def modes(name="SHA256"):
    return {"lmsMode": f"LMS_{name}_M24_H5", "lmOtsMode": f"LMOTS_{name}_N24_W2"}


def test_verify_reads_each_form_of_a_key(cli):
    pk, signature, message = sample(SHA256, b"firmware")
    for form in ("raw", "pem", "der"):
        write(keys.write_public(pqgates.find(NAME), pk, form), signature, message)
        assert cli(VERIFY).status == 0
    write(pk[4:].hex().encode(), signature[4:].hex().encode(), message)
    assert cli(VERIFY).status == 0
    write(pk, signature, message + b"!")
    assert "not valid" in cli(VERIFY).error(1)
    write(pk + b"\n", signature, message)
    assert "has 52 or 60 bytes, or 48 or 56 if it is bare, but pk has 53" in cli(VERIFY).error(2)
    write(sample(SHAKE256, message).pk, signature, message)
    assert "is for SHAKE256" in cli(VERIFY).error(2)


@pytest.mark.parametrize("line", [f"keygen {NAME} --pk a --sk b", f"sign {NAME} --sk a --sig b c"])
def test_what_needs_a_secret_key_says_why_not(cli, line):
    assert "uses a leaf twice" in cli(line).error(2)
    assert not list(Path().iterdir())


def test_acvp_verifies_with_both_hash_functions(cli):
    groups = []
    for name, family in {"SHA256": SHA256, "SHAKE": SHAKE256}.items():
        pk, signature, message = sample(family, b"acvp")
        wrong_type = signature[4:11] + b"\0" + signature[12:]
        tests = [
            {"tcId": number, "message": message.hex(), "signature": each.hex(), "testPassed": not number}
            for number, each in enumerate([signature[4:], wrong_type, signature])
        ]
        groups.append({**modes(name), "publicKey": pk[4:].hex(), "messageLength": 32, "tests": tests})
    write_prompt("sigVer", *groups)
    assert cli("acvp prompt.json --json").json["passed"] == 6
    write_prompt("sigVer", {**groups[0], "lmOtsMode": "LMOTS_SHAKE_N24_W2"})
    assert "lmOtsMode" in cli("acvp prompt.json").error(2)


def test_acvp_makes_keys_on_the_model_alone_and_never_signs(cli):
    seed, identifier = bytes(range(24)), bytes(range(16))
    signer = pyhsslms.LmsPrivateKey(pyhsslms.lms_sha256_m24_h5, pyhsslms.lmots_sha256_n24_w2, SEED=seed, I=identifier)
    test = {"tcId": 1, "seed": seed.hex(), "i": identifier.hex(), "publicKey": signer.publicKey().serialize().hex()}
    write_prompt("keyGen", {**modes(), "tests": [test]})
    assert cli("acvp prompt.json --backend model --json").json["passed"] == 1
    assert "has no keygen" in cli("acvp prompt.json").error(2)
    write_prompt("sigGen", {**modes(), "tests": [{"tcId": 1, "message": "00"}]})
    assert "uses a leaf twice" in cli("acvp prompt.json").error(2)


@pytest.mark.parametrize(
    ("stem", "backend", "count"),
    [
        ("sigVer", "rtl", 8),
        ("sigVer-SP800-208", "rtl", 8),
        ("sigVer-all-types", "rtl", 96),
        ("keyGen", "model", 9),
        ("keyGen-all-types", "model", 16),
    ],
)
def test_published_acvp_files(cli, vectors, stem, backend, count):
    path = vectors / "lms" / stem
    report = cli(
        f"acvp {path}.prompt.json.gz --expected {path}.expectedResults.json.gz --backend {backend} --json"
    ).json
    assert (report["passed"], report["failed"], report["skipped"]) == (count, 0, 0)
