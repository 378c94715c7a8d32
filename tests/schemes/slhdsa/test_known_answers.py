# SPDX-License-Identifier: Apache-2.0
import pytest
from schemes.slhdsa.slhdsa_cases import full, sets

import pqgates
from pqgates.formats import acvp
from pqgates.options import Options
from pqgates.schemes import kat
from pqgates.schemes.acvp.session import Session

# SHA-256 of the response to NIST's first standard request, in the pure form. FIPS 205 has no official file of this
# kind, so these come from the model, which the tests below compare with NIST's ACVP files.
DIGESTS = {
    "slh-dsa-shake-128s": "18fc27dbaae9d581790f8104329ec04906a7690c8f5debca791ec6f6a446ca92",
    "slh-dsa-shake-128f": "b42041aabc7f8a746e4e2cf320d4cc4c9549aa0d922c019ba9caf059b6e3f8fa",
    "slh-dsa-shake-192s": "9d841e1dc3e5712620cee4b42af8bbb072c54a644244499ba04644069c04e49f",
    "slh-dsa-shake-192f": "f67d60c13be2d631c6302e329ea7bbb6beca53db020b7ea95130098bf34f5cbf",
    "slh-dsa-shake-256s": "9a529083b58a4ecd918e2f47594a81901fd62f289ac4c176216620e5ea603136",
    "slh-dsa-shake-256f": "d6bca1ce290fa651c870f077db44bf506d751038362d21950cebfa726500c383",
    "slh-dsa-sha2-128s": "a93165d206141d1e3d7a094e1d273483bc88e727b6ec5f4c5ac7919c971fb2eb",
    "slh-dsa-sha2-128f": "219d8e048e704e4a8d27b544034a80b6ccfbe704c10fcd6ec7a0bc9e6713b7c9",
    "slh-dsa-sha2-192s": "00abe58492a2e98f341de3b25b247ac1c0ff76ff52642db58217875a167da2ef",
    "slh-dsa-sha2-192f": "f8b42bbed6a7c847208a168aa12f41016b358efe7ea965b12ef3b663362e9d48",
    "slh-dsa-sha2-256s": "1d9a5688f60d60f55f26bfc1f57bc20305b7c73f3586f0877078fb180ed38c0c",
    "slh-dsa-sha2-256f": "d4081d800194bb0814e48e9695e764db9c73dc01241338940aa29e2df056dd4d",
}

QUICK = "*shake*f", "*sha2-128f"
"""The sets that sign on the RTL in a few seconds."""


def folder(vectors, name):
    return vectors / pqgates.find(name).family


def openssl_files(vectors, name, *endings):
    """The set's files with these endings, and the message."""
    files = [*(f"{name}.{ending}" for ending in endings), "message.txt"]
    return [(folder(vectors, name) / "openssl" / file).read_bytes() for file in files]


def answer(vectors, file, name, count=None, **options):
    """Run the first `count` tests of each of the set's groups, and return how many passed."""
    prompt = acvp.read(folder(vectors, name) / f"{file}.prompt.json.gz", "prompt")
    expected = acvp.read(folder(vectors, name) / f"{file}.expectedResults.json.gz", "expected")
    groups = list(Session(prompt, expected, Options(**options), only=[name], count=count).run())
    assert [str(mismatch) for group in groups for mismatch in group.mismatches] == []
    return sum(group.passed for group in groups)


@pytest.mark.parametrize("name", sets(*QUICK))
def test_the_first_entry_on_the_rtl(name):
    assert kat.digest(pqgates.open(name), 1) == DIGESTS[name]


@pytest.mark.parametrize("name", sets(among="*shake*f"))
def test_the_first_entry_on_the_narrow_form(name):
    assert kat.digest(pqgates.open(name, parameters={"SLICES": 16}), 1) == DIGESTS[name]


@pytest.mark.parametrize("name", sets("*f"))
def test_the_first_entry_on_the_model(name):
    assert kat.digest(pqgates.open(name, backend="model"), 1) == DIGESTS[name]


@pytest.mark.parametrize("backend", ["rtl", "model"])
@pytest.mark.parametrize("name", sets(*QUICK))
def test_acvp_key_generation(name, backend, vectors):
    count = 10 if name.endswith("f") else 2
    assert answer(vectors, "keyGen", name, count, backend=backend) == count


@pytest.mark.parametrize("name", sets(among="*sha2*s"))
def test_acvp_key_generation_of_every_case_with_eight_stages(name, vectors):
    assert answer(vectors, "keyGen", name, parameters={"STAGES": 8}) == 10


@pytest.mark.parametrize("backend", ["rtl", "model"])
@pytest.mark.parametrize("name", sets("*f", among="*shake*"))
def test_acvp_verification(name, backend, vectors):
    assert answer(vectors, "sigVer-2024", name, backend=backend) == 9


@pytest.mark.parametrize("backend", ["rtl", "model"])
@pytest.mark.parametrize("name", sets(*QUICK, among="*sha2*"))
def test_acvp_verification_in_every_form(name, backend, vectors):
    assert answer(vectors, "sigVer", name, backend=backend) >= 4


@pytest.mark.parametrize("backend", [full("rtl"), "model"])
@pytest.mark.parametrize("name", sets("*128f", among="*f"))
def test_acvp_signing_in_every_form(name, backend, vectors):
    assert answer(vectors, "sigGen", name, backend=backend) >= 6


@pytest.mark.parametrize("name", ["slh-dsa-shake-128f", full("slh-dsa-shake-256f")])
def test_acvp_signing_in_the_layout_of_2024(name, vectors):
    assert answer(vectors, "sigGen-2024", name) == 2


@pytest.mark.parametrize("name", sets(among="*s"))
def test_acvp_signing_of_one_case_with_a_small_set(name, vectors):
    prompt = acvp.read(folder(vectors, name) / "sigGen.prompt.json.gz", "prompt")
    expected = acvp.read(folder(vectors, name) / "sigGen.expectedResults.json.gz", "expected")
    first = next(group for group in Session(prompt, expected, only=[name], count=1).run() if group.tests)
    assert (first.passed, first.mismatches) == (1, [])


@pytest.mark.parametrize("name", sets(among="*sha2*s"))
def test_acvps_signatures_with_a_small_set_verify(name, vectors):
    prompt = acvp.read(folder(vectors, name) / "sigGen.prompt.json.gz", "prompt")
    expected = acvp.read(folder(vectors, name) / "sigGen.expectedResults.json.gz", "expected")
    cases = [
        (test, expected.groups[number].tests[case].data("signature"))
        for number, group in prompt.groups.items()
        if group.fields.text("parameterSet").lower() == name
        for case, test in group.tests.items()
    ]
    assert cases
    with pqgates.open(name) as core:
        for test, signature in cases:
            pk = test.data("sk")[-core.design.sizes.pk :]
            assert core.verify(pk, signature, test.data("message"), context=test.data("context"))


@pytest.mark.parametrize("name", [*sets("*f", among="*shake*"), full("slh-dsa-sha2-128s"), full("slh-dsa-sha2-192f")])
def test_openssl_signatures_verify(name, vectors):
    pk, signature, message = openssl_files(vectors, name, "pk.pem", "sig")
    with pqgates.open(name) as core:
        assert core.verify(pk, signature, message)
        assert not core.verify(pk, signature, message, context=b"pqgates")


@pytest.mark.parametrize("name", ["slh-dsa-shake-128f", full("slh-dsa-sha2-128s")])
def test_openssl_signatures_with_a_context_verify(name, vectors):
    pk, signature, message = openssl_files(vectors, name, "pk.der", "context.sig")
    with pqgates.open(name) as core:
        assert core.verify(pk, signature, message, context=b"pqgates")
        assert not core.verify(pk, signature, message)


@pytest.mark.parametrize(
    ("name", "form", "stages"),
    [("slh-dsa-shake-128f", "pem", 1), full("slh-dsa-sha2-192f", "pem", 1), full("slh-dsa-sha2-128s", "der", 8)],
)
def test_deterministic_signatures_equal_openssls(name, form, stages, vectors):
    sk, signature, message = openssl_files(vectors, name, f"sk.{form}", "deterministic.sig")
    with pqgates.open(name, parameters={"STAGES": stages}) as core:
        assert core.sign(sk, message, deterministic=True) == signature
