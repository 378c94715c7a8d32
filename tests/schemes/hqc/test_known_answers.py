# SPDX-License-Identifier: Apache-2.0
"""The official answers of version 5.1, and the edge cases, on the model and on the RTL."""

import hashlib

import pytest
from schemes.hqc.hqc_cases import edge_cases, full

import pqgates
from pqgates.errors import BadKey
from pqgates.formats.randomness import FixedRandom
from pqgates.schemes import kat

# SHA-256 of the official response files, cut down to these entries. In 52 and 61 the message has a wrong byte.
EXCERPTS = {
    1: ([0, 1, 2, 3, 4, 52], "11aedeb4eb7834ae4e9db600049b3cec08f371b05d217aad109b522f07101fff"),
    3: ([0, 1, 2, 3, 4], "f5715d70288e767c990b09ac9549bf9e6eb77cdf68d399ad43f8376da184752a"),
    5: ([0, 1, 2, 3, 4, 61], "1ef594b746ee02ac8a59e02e697c5b1390eca19474482a29428a9da7299d8205"),
}
WHOLE_FILES = {
    1: "c3f6ce304a00685e3aa356ef7cd81dbb35d985a1ff7123610bed9582e3638c1e",
    3: "7dcb2b670d1e108c0d7dc0c88b466c63c121de5ac4f96fd2e868c7040065a4ff",
    5: "e5066df4ec3dbe012d60a4a66ce5e0c2f1996d11af8a8eb66333f15b51095edb",
}
BACK_ENDS = [(1, "model"), (3, "model"), (5, "model"), (1, "rtl"), full(3, "rtl"), full(5, "rtl")]


@pytest.mark.parametrize(("level", "backend"), BACK_ENDS)
def test_official_entries(level, backend):
    counts, digest = EXCERPTS[level]
    assert kat.digest(pqgates.open(f"hqc-{level}", backend=backend), counts) == digest


@pytest.mark.parametrize(("level", "backend"), [(1, "model"), full(1, "rtl"), full(3, "model"), full(5, "model")])
def test_all_hundred_entries(level, backend):
    assert kat.digest(pqgates.open(f"hqc-{level}", backend=backend), 100) == WHOLE_FILES[level]


@pytest.mark.full
@pytest.mark.parametrize("lanes", [64, 128, 256, 1024])
@pytest.mark.parametrize("level", [1, 3, 5])
def test_official_entries_at_every_width(level, lanes):
    counts, digest = EXCERPTS[level]
    assert kat.digest(pqgates.open(f"hqc-{level}", parameters={"LANES": lanes}, stalls=0.2), counts) == digest


def digests(**outputs):
    return {name: hashlib.sha256(value).hexdigest() for name, value in outputs.items()}


@pytest.mark.parametrize(("level", "backend"), BACK_ENDS)
def test_edge_cases(level, backend, vectors):
    hqc = pqgates.open(f"hqc-{level}", backend=backend)

    for case in edge_cases(vectors, level, "keygen"):
        with hqc.drawing_from(FixedRandom(bytes.fromhex(case["random"]))):
            pk, sk = hqc.keygen()
        assert digests(pk=pk, sk=sk) == case["sha256"], case["name"]

    cycles = {"encaps": set(), "decaps": set()}
    for case in edge_cases(vectors, level, "encaps"):
        with hqc.drawing_from(FixedRandom(bytes.fromhex(case["random"]))):
            ciphertext, secret = hqc.encaps(hqc.model.expand(bytes.fromhex(case["key_random"])).pk)
        assert digests(ct=ciphertext, ss=secret) == case["sha256"], case["name"]
        cycles["encaps"].add(hqc.cycles.get("encaps"))

    for case in edge_cases(vectors, level, "decaps"):
        secret = hqc.decaps(bytes.fromhex(case["key_random"]), bytes.fromhex(case["ct"]))
        assert digests(ss=secret) == case["sha256"], case["name"]
        cycles["decaps"].add(hqc.cycles.get("decaps"))
    assert [len(seen) for seen in cycles.values()] == [1, 1]

    for case in edge_cases(vectors, level, "bad_pk"):
        with pytest.raises(BadKey):
            hqc.encaps(bytes.fromhex(case["pk"]))
