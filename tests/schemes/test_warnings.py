# SPDX-License-Identifier: Apache-2.0
"""One line of warning, at the caller's line, for whatever protects data less than its name suggests."""

import warnings

import pytest

import pqgates
from pqgates.formats.signed import PREHASHES


def warned(call, *arguments, **options):
    with warnings.catch_warnings(record=True, action="always") as caught:
        result = call(*arguments, **options)
    assert all(each.filename == __file__ and "\n" not in str(each.message) for each in caught)
    return result, [each.category for each in caught]


@pytest.mark.parametrize(
    ("name", "is_broken"),
    [("rainbow-80", True), ("ledakem-15013", True), ("ledapkc-15013", True), ("ml-kem-512", False)],
)
def test_every_use_of_a_broken_scheme_warns(name, is_broken):
    core = pqgates.open(name, backend="model")

    def run(operation, *arguments):
        result, categories = warned(getattr(core, operation), *arguments)
        assert categories == [pqgates.BrokenSchemeWarning] * is_broken, operation
        return result

    pk, sk = run("keygen")
    if "sign" in core.operations:
        assert run("verify", pk, run("sign", sk, b"text"), b"text")
    elif "encaps" in core.operations:
        ciphertext, secret = run("encaps", pk)
        assert run("decaps", sk, ciphertext) == secret
    else:
        assert run("decrypt", sk, run("encrypt", pk, b"text")) == b"text"


BELOW_128 = {"SHA2-224", "SHA2-512/224", "SHA3-224"}
BELOW_192 = BELOW_128 | {"SHA2-256", "SHA2-512/256", "SHA3-256", "SHAKE-128"}
BELOW_256 = BELOW_192 | {"SHA2-384", "SHA3-384"}


@pytest.mark.parametrize(
    ("name", "weak"),
    [
        ("ml-dsa-44", BELOW_128),
        ("ml-dsa-65", BELOW_192),
        ("ml-dsa-87", BELOW_256),
        ("slh-dsa-shake-128s", BELOW_128),
        ("slh-dsa-shake-192f", BELOW_192),
        ("slh-dsa-shake-256f", BELOW_256),
    ],
)
def test_a_verifier_is_warned_of_a_pre_hash_weaker_than_the_set(name, weak):
    core = pqgates.open(name, backend="model")
    for prehash in (None, *PREHASHES):
        _, categories = warned(core.verify, bytes(core.sizes.pk), b"", b"text", prehash=prehash)
        assert categories == [pqgates.WeakPrehashWarning] * (prehash in weak), prehash


def test_so_is_a_signer():
    dsa = pqgates.open("ml-dsa-65", backend="model")
    assert warned(dsa.sign, bytes(32), b"text", prehash="sha384")[1] == []
    with pytest.warns(
        pqgates.WeakPrehashWarning, match="SHA2-256 lowers the strength of ml-dsa-65 from 192 bits to 128"
    ):
        dsa.sign(bytes(32), b"text", prehash="sha256")
