# SPDX-License-Identifier: Apache-2.0
"""The model and the RTL against other people's bytes."""

import hashlib
import json

import pytest
from cryptography.hazmat.primitives.asymmetric import mlkem
from pqcrypto.kem import ml_kem_512

import pqgates
from pqgates.errors import BadKey
from pqgates.formats import acvp
from pqgates.formats.randomness import FixedRandom
from pqgates.options import Options
from pqgates.schemes.acvp.session import Session
from pqgates.schemes.kat import layout as kat_layout
from pqgates.schemes.mlkem.parameters import SETS
from pqgates.sim import Command, Status

# PQClean's SHA-256 of the first entry of NIST's standard requests.
FIRST_ENTRY = {
    "ml-kem-512": "c70041a761e01cd6426fa60e9fd6a4412c2be817386c8d0f3334898082512782",
    "ml-kem-768": "5352539586b6c3df58be6158a6250aeff402bd73060b0a3de68850ac074c17c3",
    "ml-kem-1024": "f580d851e5fb27e6876e5e203fa18be4cdbfd49e05d48fec3d3992c8f43a13e6",
}
ACVP_FOLDERS = ["ML-KEM-keyGen-FIPS203", "ML-KEM-encapDecap-FIPS203-tr1"]
OPENSSL = {
    "ml-kem-768": (mlkem.MLKEM768PrivateKey, mlkem.MLKEM768PublicKey),
    "ml-kem-1024": (mlkem.MLKEM1024PrivateKey, mlkem.MLKEM1024PublicKey),
}


def first_entry_digest(scheme):
    (request,) = kat_layout.requests(scheme.design, 1)
    fields = {"seed": request.fields["seed"], **scheme.kat_answer(0, request.fields)}
    lines = "count = 0\n" + "".join(f"{name} = {value.hex().upper()}\n" for name, value in fields.items())
    return hashlib.sha256(lines.encode()).hexdigest()


@pytest.mark.parametrize("name", SETS)
def test_the_model_gives_pqcleans_first_entry(name):
    assert first_entry_digest(pqgates.open(name, backend="model")) == FIRST_ENTRY[name]


def test_the_core_gives_pqcleans_first_entry(kem):
    assert first_entry_digest(kem) == FIRST_ENTRY[kem.design.name]


def exchange_with_cryptography(kem):
    private_key, public_key = OPENSSL[kem.design.name]
    pk, seed = kem.keygen(seed_only=True)
    assert private_key.from_seed_bytes(seed).public_key().public_bytes_raw() == pk
    secret, ciphertext = public_key.from_public_bytes(pk).encapsulate()
    assert kem.decaps(seed, ciphertext) == secret

    theirs = private_key.generate()
    ciphertext, secret = kem.encaps(theirs.public_key().public_bytes_raw())
    assert theirs.decapsulate(ciphertext) == secret
    damaged = ciphertext[::-1]
    assert kem.decaps(theirs.private_bytes_raw(), damaged) == theirs.decapsulate(damaged) != secret


def exchange_with_pqcrypto(kem):
    pk, sk = kem.keygen()
    ciphertext, secret = ml_kem_512.encrypt(pk)
    assert kem.decaps(sk, ciphertext) == ml_kem_512.decrypt(sk, ciphertext) == secret

    pk, sk = ml_kem_512.generate_keypair()
    ciphertext, secret = kem.encaps(pk)
    assert ml_kem_512.decrypt(sk, ciphertext) == secret
    damaged = ciphertext[::-1]
    assert kem.decaps(sk, damaged) == ml_kem_512.decrypt(sk, damaged) != secret


def test_fresh_keys_and_secrets_are_exchanged_both_ways(kem):
    for _ in range(5):
        (exchange_with_cryptography if kem.design.name in OPENSSL else exchange_with_pqcrypto)(kem)


@pytest.mark.parametrize("folder", ACVP_FOLDERS)
@pytest.mark.parametrize(
    "options",
    [
        pytest.param(Options(backend="model"), id="model"),
        pytest.param(Options(parameters={"ALL_SETS": 1}), id="rtl"),
        pytest.param(Options(parameters={"MASKED": 1}), id="masked", marks=pytest.mark.full),
    ],
)
def test_nists_acvp_vectors(vectors, folder, options):
    prompt = acvp.read(vectors / "ml-kem" / folder / "prompt.json.gz", "prompt")
    expected = acvp.read(vectors / "ml-kem" / folder / "expectedResults.json.gz", "expected")
    groups = list(Session(prompt, expected, options).run())
    assert groups
    assert all(group.passed and not group.mismatches and not group.skipped for group in groups)


def check_edge_case(scheme, case):
    given = {name: bytes.fromhex(case[name]) for name in ("random", "key_random", "pk", "sk", "ct") if name in case}
    if "key_random" in given:
        given["pk"], given["sk"] = scheme.expand_seed(given["key_random"])

    if case["kind"] == "keygen":
        results = scheme.expand_seed(given["random"])._asdict()
    elif case["kind"] == "encaps":
        with scheme.drawing_from(FixedRandom(given["random"])):
            results = dict(zip(("ct", "ss"), scheme.encaps(given["pk"]), strict=True))
    elif case["kind"] == "decaps":
        results = {"ss": scheme.decaps(given["sk"], given["ct"])}
    elif scheme.backend == "model":
        with pytest.raises(BadKey):
            scheme.check_pk(given["pk"]) if "pk" in given else scheme.check_sk(given["sk"])
        return
    else:
        command, stream = (Command.LOAD_PK, "pdi") if "pk" in given else (Command.LOAD_SK, "sdi")
        code = scheme.design.command_code(command, scheme.parameters)
        status = scheme.core.execute(code, **{stream: list(given.values())}).status
        assert status is (Status.BAD_LENGTH if case["rule"] == "L1" else Status.BAD_KEY), case["name"]
        return
    digests = {name: hashlib.sha256(value).hexdigest() for name, value in results.items()}
    assert digests == case["sha256"], f"{case['kind']} {case['name']}"


def test_edge_cases(vectors, kem):
    cases = json.loads((vectors / "ml-kem" / "edge-cases.json").read_text())[kem.design.name]
    assert cases
    for scheme in (kem.on_model(), kem):
        for case in cases:
            with scheme.trusting_keys():  # some keys have a made-up e
                check_edge_case(scheme, case)


def test_openssls_ciphertext_opens_with_each_form_of_its_key(vectors, kem):
    def read(suffix):
        return (vectors / "ml-kem" / "openssl" / f"{kem.design.name}.{suffix}").read_bytes()

    for form in ("seed.pem", "expanded.pem", "both.pem", "both.der"):
        assert kem.decaps(read(form), read("ct")) == read("ss"), form
