# SPDX-License-Identifier: Apache-2.0
"""The cores and the model against other implementations."""

import hashlib
import json

import pytest
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import mldsa
from schemes.mldsa.mldsa_cases import MESSAGE, seed

import pqgates
from pqgates.formats import acvp
from pqgates.formats.kat import Entry, format_entry, standard_requests
from pqgates.formats.randomness import FixedRandom
from pqgates.options import Options
from pqgates.schemes.acvp.session import Session
from pqgates.schemes.mldsa.parameters import SETS

# SHA-256 of the answer to NIST's first standard request, without a heading, as PQClean publishes it.
DIGESTS = {
    "ml-dsa-44": "9a196e7fb32fbc93757dc2d8dc1924460eab66303c0c08aeb8b798fb8d8f8cf3",
    "ml-dsa-65": "7cb96242eac9907a55b5c84c202f0ebd552419c50b2e986dc2e28f07ecebf072",
    "ml-dsa-87": "4537905d2aabcf302fab2f242baed293459ecda7c230e6a67063b02c7e2840ed",
}
ACVP_TESTS = {"keyGen-FIPS204": 75, "sigGen-FIPS204": 96, "sigGen-FIPS204-tr1": 24, "sigVer-FIPS204": 180}


def first_entry(scheme):
    (request,) = standard_requests([33])
    entry = Entry(0, {**request.fields, **scheme.kat_answer(0, request.fields)})
    return hashlib.sha256(format_entry(entry).removesuffix(b"\n")).hexdigest()


def test_the_first_entry_on_the_rtl(verifier):
    assert first_entry(verifier) == DIGESTS[verifier.design.name]


@pytest.mark.parametrize("name", SETS)
def test_the_first_entry_on_the_model(name):
    assert first_entry(pqgates.open(name, backend="model")) == DIGESTS[name]


def their_key(core, number):
    return getattr(mldsa, f"MLDSA{core.design.fixed['SET']}PrivateKey").from_seed_bytes(seed(number))


@pytest.mark.parametrize("context", [b"", bytes(range(255))], ids=["plain", "context"])
def test_cryptography_accepts_our_signatures(signer, context):
    theirs = their_key(signer, 7).public_key()
    pk, sk = signer.expand_seed(seed(7))
    assert pk == theirs.public_bytes_raw()
    for key in (sk, seed(7)):
        signature = signer.sign(key, MESSAGE, context=context)
        theirs.verify(signature, MESSAGE, context)
        with pytest.raises(InvalidSignature):
            theirs.verify(signature, MESSAGE, b"another")


@pytest.mark.parametrize("context", [b"", bytes(range(255))], ids=["plain", "context"])
def test_we_accept_the_signatures_of_cryptography(verifier, context):
    theirs = their_key(verifier, 8)
    pk, signature = theirs.public_key().public_bytes_raw(), theirs.sign(MESSAGE, context)
    assert verifier.verify(pk, signature, MESSAGE, context=context)
    assert not verifier.verify(pk, signature, MESSAGE + b"!", context=context)


@pytest.mark.parametrize(
    "options",
    [
        pytest.param(Options(backend="model"), id="model"),
        pytest.param(Options(), id="rtl", marks=pytest.mark.full),
    ],
)
@pytest.mark.parametrize("folder", ACVP_TESTS)
def test_acvp(folder, options, vectors):
    prompt = acvp.read(vectors / f"ml-dsa/ML-DSA-{folder}/prompt.json.gz", "prompt")
    expected = acvp.read(vectors / f"ml-dsa/ML-DSA-{folder}/expectedResults.json.gz", "expected")
    groups = list(Session(prompt, expected, options).run())
    assert [str(mismatch) for group in groups for mismatch in group.mismatches] == []
    assert sum(group.passed for group in groups) == ACVP_TESTS[folder]


def check_edge_case(core, case):
    print(case["name"])  # shown if it fails

    def given(name):
        return bytes.fromhex(case[name])

    def key(name):
        return given(name) if name in case else getattr(core.on_model().expand_seed(given("key_random")), name)

    if case["kind"] == "verify":
        assert core.verify(key("pk"), given("sig"), given("msg"), context=given("context")) == case["valid"]
    elif case["kind"] in ("bad_pk", "bad_sk"):
        kind = case["kind"].removeprefix("bad_")
        with pytest.raises(pqgates.BadKey):
            getattr(core, f"check_{kind}")(key(kind))
    else:
        with core.drawing_from(FixedRandom(given("random"))):
            if case["kind"] == "keygen":
                results = core.keygen()._asdict()
            else:
                results = {"sig": core.sign(key("sk"), given("msg"), context=given("context"))}
        assert {name: hashlib.sha256(value).hexdigest() for name, value in results.items()} == case["sha256"]


def test_the_edge_cases(verifier, vectors):
    cases = json.loads((vectors / "ml-dsa/edge-cases.json").read_text())[verifier.design.name]
    for case in cases:
        if "sign" in verifier.operations or case["kind"] in ("verify", "bad_pk"):
            with verifier.trusting_keys():  # two keys have a made-up t0
                check_edge_case(verifier, case)


def test_the_keys_and_signatures_of_openssl(verifier, vectors):
    def read(suffix):
        return (vectors / f"ml-dsa/openssl/{verifier.design.name}.{suffix}").read_bytes()

    message = (vectors / "ml-dsa/openssl/message.txt").read_bytes()
    assert verifier.verify(read("pub.pem"), read("sig"), message)
    assert verifier.verify(read("pub.der"), read("context.sig"), message, context=b"pqgates")
    assert not verifier.verify(read("pub.der"), read("context.sig"), message)
    for form in ("seed.pem", "expanded.pem", "both.pem", "both.der") if "sign" in verifier.operations else ():
        assert verifier.sign(read(form), message, context=b"pqgates", deterministic=True) == read("context.sig")
