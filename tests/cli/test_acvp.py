# SPDX-License-Identifier: Apache-2.0
"""`pqgates acvp` on small files in NIST's layouts, whose answers come from `cryptography`, and on NIST's own."""

import copy
import gzip
import hashlib
import json
import tracemalloc
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric import mldsa, mlkem

import pqgates
from pqgates.formats import acvp
from pqgates.sim import Simulation

MODEL = "--backend model"
SEED = bytes(range(64))
KEM = mlkem.MLKEM768PrivateKey.from_seed_bytes(SEED)
DSA = mldsa.MLDSA44PrivateKey.from_seed_bytes(SEED[:32])
KEM_PK, DSA_PK = (key.public_key().public_bytes_raw() for key in (KEM, DSA))
PURE = {"signatureInterface": "external", "preHash": "pure"}
HASHED = {"signatureInterface": "external", "preHash": "preHash"}
INTERNAL = {"signatureInterface": "internal"}
SHA3_256_OID = bytes.fromhex("0609608648016503040208")


def vector_set(algorithm, mode, groups):
    """From (the group's fields, its tests). Groups count from 1, and tests from ten times that."""
    numbered = [
        {"tgId": group, **fields, "tests": [{"tcId": 10 * group + index, **test} for index, test in enumerate(tests)]}
        for group, (fields, tests) in enumerate(groups, 1)
    ]
    content = {"vsId": 7, "algorithm": algorithm, "mode": mode, "revision": "FIPS", "testGroups": numbered}
    return json.loads(json.dumps(content, default=lambda data: data.hex().upper()))


def save(name, content):
    Path(name).write_text(json.dumps(content, indent=2))


def answers(name):
    return [test for group in json.loads(Path(name).read_text())["testGroups"] for test in group["tests"]]


@pytest.fixture(scope="module")
def kem_files():
    sk = pqgates.open("ml-kem-768", backend="model").expand_seed(SEED).sk
    secret, ciphertext = KEM.public_key().encapsulate()
    altered = bytes([ciphertext[0] ^ 1]) + ciphertext[1:]
    yes, no, seed = {"testPassed": True}, {"testPassed": False}, {"d": SEED[:32], "z": SEED[32:]}
    groups = [
        ("decapsulation", {"keyFormat": "seed"}, [({**seed, "c": ciphertext}, {"k": secret})]),
        ("decapsulation", {"dk": sk}, [({"c": c}, {"k": KEM.decapsulate(c)}) for c in (ciphertext, altered)]),
        (
            "encapsulationKeyCheck",
            {},
            [({"ek": KEM_PK}, yes), ({"ek": b"\xff\xff" + KEM_PK[2:]}, no), ({"ek": b""}, no)],
        ),
        ("decapsulationKeyCheck", {}, [({"dk": sk}, yes), ({"dk": sk[:-64] + bytes(64)}, no), ({"dk": SEED}, no)]),
    ]
    asked = [
        ({"parameterSet": "ML-KEM-768", "function": name, **more}, [q for q, _ in tests])
        for name, more, tests in groups
    ]
    answered = [({}, [answer for _, answer in tests]) for *_, tests in groups]
    return vector_set("ML-KEM", "encapDecap", asked), vector_set("ML-KEM", "encapDecap", answered)


@pytest.fixture
def files(cli, kem_files):
    prompt, expected = copy.deepcopy(kem_files)
    save("prompt", prompt)
    save("expected", expected)
    return prompt, expected


def counts(report):
    return [report[name] for name in ("passed", "failed", "unchecked", "skipped")]


@pytest.mark.parametrize("backend", ["model", "rtl"])
def test_a_prompt_is_answered_as_expected(cli, files, folder, backend):
    outcome = cli(f"acvp prompt --expected expected -o response --backend {backend} --json")
    assert (outcome.status, counts(outcome.json), outcome.json["compared_with"]) == (0, [9, 0, 0, 0], "expected")
    assert folder()["response"] == folder()["expected"]


def test_answers_that_are_compared_with_nothing_do_not_pass(cli, files):
    shown = cli(f"acvp prompt {MODEL}").out
    assert "9 answered and not checked" in shown and "passed" not in shown


def test_every_mismatch_is_reported_and_the_first_is_the_error(cli, files):
    _, expected = files
    test = expected["testGroups"][1]["tests"][1]
    test["k"] = f"{test['k'][:10]}{int(test['k'][10:12], 16) ^ 1:02X}{test['k'][12:]}"
    expected["testGroups"][2]["tests"][1]["testPassed"] = True
    save("expected", expected)
    outcome = cli(f"acvp prompt --expected expected {MODEL} --json")
    assert "group 2, test 21: k differs from the expected one at byte 5; 1 more failed" in outcome.error(1)
    assert counts(outcome.json) == [7, 2, 0, 0]
    assert outcome.json["mismatches"][1]["cause"] == "testPassed is false, but true is expected"


def test_a_key_that_the_core_refuses_fails_its_test(cli, files):
    prompt, _ = files
    prompt["testGroups"][1]["dk"] = prompt["testGroups"][3]["tests"][1]["dk"]
    save("prompt", prompt)
    assert "group 2, test 20" in cli(f"acvp prompt --expected expected {MODEL}").error(1)
    assert "group 2, test 20" in cli(f"acvp prompt {MODEL}").error(2)


def test_an_internal_projection_is_compared_with_its_own_answers(cli, files):
    prompt, expected = files
    for group, answered in zip(prompt["testGroups"], expected["testGroups"], strict=True):
        group["tests"] = [test | answer for test, answer in zip(group["tests"], answered["tests"], strict=True)]
    save("both", prompt)
    assert counts(cli(f"acvp both {MODEL} --json").json) == [9, 0, 0, 0]
    del prompt["testGroups"][0]["tests"][0]["k"]
    save("both", prompt)
    assert "group 1, test 10: k is missing" in cli(f"acvp both {MODEL}").error(2)


def test_a_servers_wrapping_comes_back_and_order_and_encoding_do_not_matter(cli, files):
    prompt, expected = files
    Path("prompt").write_bytes(
        gzip.compress(json.dumps([{"acvVersion": "1.0"}, prompt], sort_keys=True).encode("utf-16"))
    )
    groups = [{"tgId": str(group["tgId"]), "tests": group["tests"][::-1]} for group in expected["testGroups"][::-1]]
    save("expected", {"testGroups": groups})
    assert "9 passed" in cli(f"acvp - --expected expected -o out.gz {MODEL}", stdin="prompt").out
    assert json.loads(gzip.decompress(Path("out.gz").read_bytes())) == [{"acvVersion": "1.0"}, expected]


def test_libacvps_session_comes_back_with_each_of_its_vector_sets(cli, files):
    prompt, expected = files
    header = {"jwt": "token", "url": "/testSessions/1", "isSample": True, "vectorSetUrls": ["/7", "/8"]}
    group = {"parameterSet": "ML-DSA-44"}
    second = vector_set("ML-DSA", "keyGen", [(group, [{"seed": SEED[:32]}])]) | {"vsId": 8}
    save("prompt", [header, prompt, second])
    assert cli(f"acvp prompt -o out {MODEL}").status == 0
    response = json.loads(Path("out").read_text())
    assert response[:2] == [header, expected]
    [test] = response[2]["testGroups"][0]["tests"]
    assert (response[2]["vsId"], bytes.fromhex(test["pk"])) == (8, DSA_PK)

    save("expected", response[::-1])
    assert counts(cli(f"acvp prompt --expected expected {MODEL} --json").json) == [10, 0, 0, 0]
    test["pk"] = "00"
    save("expected", response)
    outcome = cli(f"acvp prompt --expected expected {MODEL} --json")
    assert "vector set 2, group 1, test 10: pk differs" in outcome.error(1)
    assert [mismatch["vector_set"] for mismatch in outcome.json["mismatches"]] == [2]
    save("expected", expected)
    assert "vector set 2: the expected results hold 0" in cli(f"acvp prompt --expected expected {MODEL}").error(2)


def test_a_vs_id_may_be_text(cli, files):
    prompt, _ = files
    save("prompt", prompt | {"vsId": "7"})
    assert "9 passed" in cli(f"acvp prompt --expected expected -o out {MODEL}").out
    assert json.loads(Path("out").read_text())["vsId"] == "7"
    save("prompt", prompt | {"vsId": "70"})
    assert "its vsId is 7, not 70" in cli(f"acvp prompt --expected expected {MODEL}").error(2)


def test_ml_kems_seed_may_be_one_field(cli, files):
    prompt, _ = files
    [test] = prompt["testGroups"][0]["tests"]
    test["seed"] = test.pop("d") + test.pop("z")
    save("prompt", prompt)
    assert "9 passed" in cli(f"acvp prompt --expected expected {MODEL}").out


def test_the_tests_of_a_group_share_one_copy_of_its_key(cli):
    group = {"parameterSet": "ML-KEM-512", "function": "encapsulationKeyCheck", "ek": bytes(200_000)}
    save("prompt", vector_set("ML-KEM", "encapDecap", [(group, [{}] * 500)]))
    tracemalloc.start()
    try:
        assert counts(cli(f"acvp prompt {MODEL} --json").json) == [0, 0, 500, 0]
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


def test_a_key_gets_only_the_standards_checks_and_a_weak_pre_hash_no_warning(cli):
    sk = pqgates.open("ml-kem-768", backend="model").expand_seed(SEED).sk
    group = {"parameterSet": "ML-KEM-768", "function": "decapsulationKeyCheck"}
    save("prompt", vector_set("ML-KEM", "encapDecap", [(group, [{"dk": bytes(3) + sk[3:], "testPassed": True}])]))
    assert "1 passed" in cli(f"acvp prompt {MODEL}").out
    sk = pqgates.open("ml-dsa-44", backend="model").expand_seed(SEED[:32]).sk
    test = {"sk": sk[:64] + bytes(64) + sk[128:], "message": b"", "hashAlg": "SHA2-224"}
    save(
        "prompt",
        vector_set("ML-DSA", "sigGen", [({"parameterSet": "ML-DSA-44", "deterministic": True, **HASHED}, [test])]),
    )
    outcome = cli(f"acvp prompt {MODEL}")
    assert (outcome.status, outcome.err) == (0, "")


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("prompt", '"c": "', '"c": "0', "prompt, group 1, test 10: c is not an even number of hex digits"),
        ("prompt", '"d": "00', '"d": "', "prompt, group 1, test 10: d has 31 bytes, not 32"),
        ("prompt", '"z"', '"y"', "group 1, test 10: z is missing"),
        ("prompt", '"ek": ""', '"ek": 5', "group 3, test 32: ek is not hex text"),
        ("prompt", '"tcId": 21', '"tcId": 20', "group 2, test 20: another test has the same tcId"),
        ("prompt", '"tcId": 21', '"tcId": true', "group 2, entry 2 of tests: tcId is not a whole number"),
        ("prompt", '"tcId": 21,', '"tcId": 21', "group 2, test 21: the JSON is damaged at line"),
        ("prompt", '"seed"', '"packed"', "group 1: keyFormat is not one of expanded, seed"),
        ("prompt", '"encapsulationKeyCheck"', '"check"', "group 3: function is not one of"),
        ("prompt", "ML-KEM-768", "ML-DSA-44", "group 1: ML-DSA-44 is no parameter set of ML-KEM"),
        ("prompt", '"ML-KEM"', '"XMSS"', "it is for XMSS"),
        ("prompt", "parameterSet", "set", "is this the file of expected results"),
        ("prompt", "testGroups", "groups", "is no ACVP file"),
        ("expected", '"tcId": 42', '"tcId": 43', "expected: it has no answer for group 4, test 42"),
        ("expected", "true", '"true"', "expected, group 3, test 30: testPassed is not true or false"),
        ("expected", "encapDecap", "keyGen", "it belongs to another prompt: its mode is keyGen"),
    ],
)
def test_damage_is_placed_before_anything_runs(cli, files, folder, name, old, new, message):
    Path(name).write_text(Path(name).read_text().replace(old, new, 1))
    outcome = cli(f"acvp prompt --expected expected -o response {MODEL}")
    assert message in outcome.error(2)
    assert not outcome.out and "response" not in folder()


def test_a_file_that_is_cut_short_says_where(cli, files):
    text = Path("prompt").read_bytes()
    end = text.index(b'"tcId": 31') + 500
    for cut in (text[:end], gzip.compress(text, 0)[:end]):
        Path("prompt").write_bytes(cut)
        line = cli(f"acvp prompt {MODEL}").error(2)
        assert "prompt, group 3, test 31: " in line and "cut short" in line


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gzip.compress(bytes(5 << 20)), "limit of 4 MiB"),
        (b"[" + b"[]," * 1_000_000 + b"[]]", "limit of 1,000,000 JSON values"),
        (b"[" * 100_000, "too deep"),
        (b"count = 0\n", "this is not JSON"),
    ],
    ids=["zip bomb", "many values", "deep", "other"],
)
def test_a_file_past_a_limit_is_refused(cli, monkeypatch, content, message):
    monkeypatch.setattr(acvp, "FILE_LIMIT", 4 << 20)
    Path("prompt").write_bytes(content)
    assert message in cli("acvp prompt").error(2)


def test_what_is_not_run_is_skipped_and_never_passed(cli, files):
    assert counts(cli(f"acvp prompt --expected expected --count 1 {MODEL} --json").json) == [4, 0, 0, 5]
    assert "9 tests were skipped" in cli(f"acvp prompt --expected expected --set ML-KEM-512 {MODEL}").error(2)
    assert "has no parameter WIDTH" in cli("acvp prompt -P WIDTH=3").error(2)


def test_encapsulation_and_key_generation_draw_the_prompts_bytes(cli):
    group = {"parameterSet": "ML-KEM-768", "function": "encapsulation"}
    save("prompt", vector_set("ML-KEM", "keyGen", [(group, [{"z": SEED[32:], "d": SEED[:32]}])]))
    assert cli(f"acvp prompt -o out --force {MODEL}").status == 0
    assert bytes.fromhex(answers("out")[0]["ek"]) == KEM_PK
    save("prompt", vector_set("ML-KEM", "encapDecap", [(group, [{"ek": KEM_PK, "m": SEED[:32]}])]))
    assert cli(f"acvp prompt -o out --force {MODEL}").status == 0
    ciphertext, secret = (bytes.fromhex(answers("out")[0][name]) for name in "ck")
    assert (
        KEM.decapsulate(ciphertext)
        == secret
        == hashlib.sha3_512(SEED[:32] + hashlib.sha3_256(KEM_PK).digest()).digest()[:32]
    )


@pytest.mark.parametrize(
    ("name", "seed", "random"),
    [
        ("ML-DSA-44", {"seed": SEED[:32]}, {"rnd": SEED[32:]}),
        (
            "SLH-DSA-SHAKE-128f",
            {"skSeed": SEED[:16], "skPrf": SEED[16:32], "pkSeed": SEED[32:48]},
            {"additionalRandomness": SEED[48:]},
        ),
    ],
)
def test_each_form_of_signing_frames_its_message(cli, name, seed, random):
    def run(mode, groups):
        groups = [({"parameterSet": name, **group}, tests) for group, tests in groups]
        save("prompt", vector_set("-".join(name.split("-")[:2]), mode, groups))
        assert cli(f"acvp prompt -o out --force {MODEL}").status == 0
        return answers("out")

    [pair] = run("keyGen", [({}, [seed])])
    forms = [
        (PURE, {"message": b"text", "context": b"c"}),
        ({}, {"message": b"\x00\x01ctext", "messageLength": 56}),  # the layout of 2024
        (HASHED, {"message": b"text", "context": b"c", "hashAlg": "SHA3-256"}),
        (INTERNAL, {"message": b"\x01\x01c" + SHA3_256_OID + hashlib.sha3_256(b"text").digest()}),
    ]
    groups = [({**group, "deterministic": False}, [{**test, **random, "sk": pair["sk"]}]) for group, test in forms]
    pure, old, hashed, internal = signatures = [test["signature"] for test in run("sigGen", groups)]
    assert pure == old != hashed == internal
    groups = [
        ({**group, "pk": pair["pk"]}, [{**test, "signature": each} for each in (own, other, own + "00")])
        for (group, test), own, other in zip(forms, signatures, signatures[::-1], strict=True)
    ]
    assert [test["testPassed"] for test in run("sigVer", groups)] == [True, False, False] * 4


def test_ml_dsa_signs_mu_and_from_a_seed(cli):
    mu = hashlib.shake_256(hashlib.shake_256(DSA_PK).digest(64) + b"\0\0text").digest(64)
    head = {"parameterSet": "ML-DSA-44", "keyFormat": "seed", "deterministic": True}
    forms = [(PURE, {"message": b"text", "context": b""}), ({**INTERNAL, "externalMu": True}, {"mu": mu})]
    save(
        "prompt",
        vector_set("ML-DSA", "sigGen", [(head | group, [{**test, "seed": SEED[:32]}]) for group, test in forms]),
    )
    assert cli(f"acvp prompt -o out {MODEL}").status == 0
    of_message, of_mu = (bytes.fromhex(test["signature"]) for test in answers("out"))
    assert of_message == of_mu
    DSA.public_key().verify(of_mu, b"text")
    assert "this build has no sign" in cli("acvp prompt -P VERIFY_ONLY=1").error(2)


@pytest.mark.full
def test_one_running_core_answers_for_all_sets(cli, monkeypatch):
    groups = [
        ({"parameterSet": f"ML-KEM-{size}"}, [{"d": SEED[:32], "z": SEED[32:]}]) for size in (512, 1024, 768, 512)
    ]
    save("prompt", vector_set("ML-KEM", "keyGen", groups))
    assert cli(f"acvp prompt -o expected {MODEL}").status == 0
    started, start = [], Simulation.__init__
    monkeypatch.setattr(Simulation, "__init__", lambda *given, **named: started.append(start(*given, **named)))
    assert counts(cli("acvp prompt --expected expected -P ALL_SETS=1 --json").json) == [4, 0, 0, 0]
    assert len(started) == 1


def test_a_set_that_is_not_offered_is_skipped_and_left_out_of_the_response(cli):
    test = {"pk": bytes(32), "message": b"", "signature": b""}
    groups = [
        ({"parameterSet": f"SLH-DSA-SHA2-{size}"}, [{**test, "testPassed": False}]) for size in ("128-24", "128f")
    ]
    save("prompt", vector_set("SLH-DSA", "sigVer", groups))
    report = cli(f"acvp prompt -o out {MODEL} --json").json
    assert counts(report) == [1, 0, 0, 1] and "is not offered" in report["groups"][0]["why_skipped"]
    assert answers("out") == [{"tcId": 20, "testPassed": False}]


@pytest.mark.parametrize("name", ["ml-kem-512", "ml-dsa-44", "slh-dsa-shake-128f", "slh-dsa-sha2-128f"])
def test_every_kind_of_group_in_nists_files_passes(cli, vectors, name):
    prompts = sorted((vectors / pqgates.find(name).family).rglob("*prompt.json.gz"))
    assert len(prompts) >= 2
    for prompt in prompts:
        expected = prompt.with_name(prompt.name.replace("prompt", "expectedResults"))
        outcome = cli(f"acvp '{prompt}' --expected '{expected}' --set {name} --count 1 {MODEL} --json")
        assert outcome.status == 0 and outcome.json["passed"], outcome.err
