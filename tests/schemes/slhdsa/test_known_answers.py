# SPDX-License-Identifier: Apache-2.0
import pytest
from schemes.slhdsa.slhdsa_cases import full, sets

import pqgates
from pqgates.formats import acvp
from pqgates.options import Options
from pqgates.schemes import kat
from pqgates.schemes.acvp.session import Session
from pqgates.schemes.slhdsa.parameters import SETS

# SHA-256 of the response to NIST's first standard request, in the pure form. FIPS 205 has no official file of this
# kind, so these come from the model, which the tests below compare with NIST's ACVP files.
DIGESTS = {
    "slh-dsa-shake-128s": "18fc27dbaae9d581790f8104329ec04906a7690c8f5debca791ec6f6a446ca92",
    "slh-dsa-shake-128f": "b42041aabc7f8a746e4e2cf320d4cc4c9549aa0d922c019ba9caf059b6e3f8fa",
    "slh-dsa-shake-192s": "9d841e1dc3e5712620cee4b42af8bbb072c54a644244499ba04644069c04e49f",
    "slh-dsa-shake-192f": "f67d60c13be2d631c6302e329ea7bbb6beca53db020b7ea95130098bf34f5cbf",
    "slh-dsa-shake-256s": "9a529083b58a4ecd918e2f47594a81901fd62f289ac4c176216620e5ea603136",
    "slh-dsa-shake-256f": "d6bca1ce290fa651c870f077db44bf506d751038362d21950cebfa726500c383",
}


def answer(vectors, file, name, count=None, **options):
    """Run the first `count` tests of each of the set's groups, and return how many passed."""
    prompt = acvp.read(vectors / f"slh-dsa/{file}.prompt.json.gz", "prompt")
    expected = acvp.read(vectors / f"slh-dsa/{file}.expectedResults.json.gz", "expected")
    groups = list(Session(prompt, expected, Options(**options), only=[name], count=count).run())
    assert [str(mismatch) for group in groups for mismatch in group.mismatches] == []
    return sum(group.passed for group in groups)


@pytest.mark.parametrize("name", sets("f"))
def test_the_first_entry_on_the_rtl(name):
    assert kat.digest(pqgates.open(name), 1) == DIGESTS[name]


@pytest.mark.full
@pytest.mark.parametrize("name", [name for name in SETS if name.endswith("f")])
def test_the_first_entry_on_the_narrow_form(name):
    assert kat.digest(pqgates.open(name, parameters={"SLICES": 16}), 1) == DIGESTS[name]


@pytest.mark.parametrize("name", sets("f"))
def test_the_first_entry_on_the_model(name):
    assert kat.digest(pqgates.open(name, backend="model"), 1) == DIGESTS[name]


@pytest.mark.parametrize("backend", ["rtl", "model"])
@pytest.mark.parametrize("name", sets("f"))
def test_acvp_key_generation(name, backend, vectors):
    count = 10 if name.endswith("f") else 2
    assert answer(vectors, "keyGen", name, count, backend=backend) == count


@pytest.mark.parametrize("backend", ["rtl", "model"])
@pytest.mark.parametrize("name", sets("f"))
def test_acvp_verification(name, backend, vectors):
    assert answer(vectors, "sigVer-2024", name, backend=backend) == 9


@pytest.mark.parametrize("backend", [full("rtl"), "model"])
@pytest.mark.parametrize("name", ["slh-dsa-shake-128f", full("slh-dsa-shake-192f"), full("slh-dsa-shake-256f")])
def test_acvp_signing_in_every_form(name, backend, vectors):
    assert answer(vectors, "sigGen", name, backend=backend) >= 6


@pytest.mark.parametrize("name", ["slh-dsa-shake-128f", full("slh-dsa-shake-256f")])
def test_acvp_signing_in_the_layout_of_2024(name, vectors):
    assert answer(vectors, "sigGen-2024", name) == 2


@pytest.mark.full
@pytest.mark.parametrize("name", [name for name in SETS if name.endswith("s")])
def test_acvp_signing_of_one_case_with_a_small_set(name, vectors):
    prompt = acvp.read(vectors / "slh-dsa/sigGen.prompt.json.gz", "prompt")
    expected = acvp.read(vectors / "slh-dsa/sigGen.expectedResults.json.gz", "expected")
    first = next(group for group in Session(prompt, expected, only=[name], count=1).run() if group.tests)
    assert (first.passed, first.mismatches) == (1, [])


@pytest.mark.parametrize("name", sets("f"))
def test_openssl_signatures_verify(name, vectors):
    pk, signature, message = (
        (vectors / "slh-dsa/openssl" / file).read_bytes() for file in (f"{name}.pk.pem", f"{name}.sig", "message.txt")
    )
    with pqgates.open(name) as core:
        assert core.verify(pk, signature, message)
        assert not core.verify(pk, signature, message, context=b"pqgates")


def test_openssl_context_and_deterministic_signatures(vectors):
    def read(suffix):
        return (vectors / f"slh-dsa/openssl/slh-dsa-shake-128f.{suffix}").read_bytes()

    message = (vectors / "slh-dsa/openssl/message.txt").read_bytes()
    with pqgates.open("slh-dsa-shake-128f") as core:
        assert core.verify(read("pk.der"), read("context.sig"), message, context=b"pqgates")
        assert not core.verify(read("pk.der"), read("context.sig"), message)
        assert core.sign(read("sk.pem"), message, deterministic=True) == read("deterministic.sig")
