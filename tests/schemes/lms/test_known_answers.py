# SPDX-License-Identifier: Apache-2.0
"""Pinned answers, and the published vectors where PQGATES_VECTORS names their folder."""

import gzip
import hashlib
import json

import pytest

import pqgates
from pqgates.formats import acvp
from pqgates.schemes.lms import model
from pqgates.schemes.lms.samples import BENCH_CASES, bench_sample
from pqgates.sim import Command, Status

NAMES = ["lms-sha256", "lms-shake256"]
BENCH_DIGESTS = {
    "lms-sha256": "5f854ef22293dfa46dbfdb7337e674a4499ea9f9d3642aafe7b54a18b0fff73e",
    "lms-shake256": "b29dad681b66a6804fdaade9a81b09182127ee07abd9c795ca1629335b25d917",
}
"""Of both keys and signatures, which Bouncy Castle and pyhsslms accept."""


@pytest.mark.parametrize("name", NAMES)
def test_the_signatures_of_bench(name):
    family = pqgates.open(name, backend="model").family
    data = b"".join(b"".join(bench_sample(family, case)) for case in BENCH_CASES.values())
    assert hashlib.sha256(data).hexdigest() == BENCH_DIGESTS[name]


@pytest.mark.parametrize("name", NAMES)
def test_the_edge_cases_in_their_order(vectors, name):
    cases = json.loads(gzip.decompress((vectors / "lms/edge-cases.json.gz").read_bytes()))[name]
    assert cases
    with pqgates.open(name) as core:
        for case in cases:
            pk, signature, message = (bytes.fromhex(case[part]) for part in ("pk", "sig", "msg"))
            check = case.get("check") or 14
            loaded = Status.BAD_LENGTH if check == 1 else Status.BAD_KEY if check <= 5 else Status.DONE
            assert core.core.execute(Command.LOAD_PK, pdi=[pk]).status is loaded, case["name"]
            if loaded is Status.DONE:
                status = core.core.execute(Command.VERIFY, pdi=[signature, message]).status
                assert status is (Status.ACCEPTED if case["valid"] else Status.REJECTED), case["name"]
                assert model.verify(core.family, pk, signature, message) == case["valid"], case["name"]


def test_the_signatures_of_nists_signing_tests_verify(vectors):
    prompt = acvp.read(vectors / "lms/sigGen-SP800-208.prompt.json.gz", "prompt")
    expected = acvp.read(vectors / "lms/sigGen-SP800-208.expectedResults.json.gz", "expected")
    with pqgates.open("lms-sha256") as core:
        verdicts = [
            core.verify(
                group.fields.data("publicKey"),
                test.data("signature"),
                prompt.groups[number].tests[case].data("message"),
            )
            for number, group in expected.groups.items()
            for case, test in group.tests.items()
        ]
    assert verdicts == [True] * 8


@pytest.mark.parametrize(("name", "n"), [("lms-sha256", 24), ("lms-shake256", 32)])
def test_key_files_of_other_software(vectors, name, n):
    stem = f"{name}-n{n}"
    signature, message = ((vectors / "lms/x509" / file).read_bytes() for file in (f"{stem}.sig", "message.bin"))
    with pqgates.open(name) as core:
        for form in ("der", "pem"):
            assert core.verify((vectors / f"lms/x509/{stem}.pk.{form}").read_bytes(), signature, message)
