# SPDX-License-Identifier: Apache-2.0
import pytest

import pqgates
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes import kat
from pqgates.schemes.kat import layout as kat_layout

# SHA-256 of the reference code's response files for NIST's first 20 requests
DIGESTS = {
    "lac-128": "8ed9a5f530c0a5d973e0046472c05c6115e08bd7927ab6a84986377eedf97789",
    "lac-192": "a53a543d020ebbc734d1edff2b13bd374f38cda16b1ebc0d97811c9b94e12ec8",
    "lac-256": "5f23f7b706d5230216a4ffa715676753fab5346874eaad4589b48027de0e6b87",
}
# For the first request, with bit 0 of the ciphertext inverted
REJECTION_KEYS = {
    "lac-128": "1572dfe8d9449decb18295817f06f385",
    "lac-192": "37d9cb7f9eba9d972f3817e85f56ef458eab03ce7c1a60e95ea5d1c6fc12f499",
    "lac-256": "ac6b8c92faba9394303d002d7fa99aae0ddcfb19b8c0ea589ff2f19f700d2751",
}


@pytest.mark.parametrize("backend", ["rtl", "model"])
@pytest.mark.parametrize("name", DIGESTS)
def test_known_answers(name, backend):
    assert kat.digest(pqgates.open(name, backend=backend), 20) == DIGESTS[name]


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("lac-128", {"POSITIONS": 4, "COEFFS": 8}),
        ("lac-128", {"DENSE": 1}),
        pytest.param("lac-192", {"DENSE": 1}, marks=pytest.mark.full),
        pytest.param("lac-256", {"DENSE": 1}, marks=pytest.mark.full),
    ],
)
def test_known_answers_on_other_settings_with_stalls(name, parameters):
    assert kat.digest(pqgates.open(name, parameters=parameters, stalls=0.6), 20) == DIGESTS[name]


def test_the_filter_refuses_a_key_that_repeats_a_position():
    scheme = pqgates.open("lac-128", parameters={"DENSE": 1}, random=ShakeStream(b"keys"))
    pk, sk = scheme.keygen()
    ciphertext, secret = scheme.encaps(pk)
    with scheme.trusting_keys(), pytest.raises(pqgates.BadKey, match="a position twice"):
        scheme.decaps(sk[2:4] + sk[2:], ciphertext)
    assert scheme.decaps(sk, ciphertext) == secret


@pytest.mark.parametrize("name", DIGESTS)
def test_implicit_rejection(name):
    scheme = pqgates.open(name)
    entry = scheme.kat_answer(0, next(iter(kat_layout.requests(scheme.design, 1))).fields)
    ciphertext, accepted_cycles = entry["ct"], scheme.cycles["decaps"]
    assert scheme.decaps(entry["sk"], bytes([ciphertext[0] ^ 1]) + ciphertext[1:]).hex() == REJECTION_KEYS[name]
    assert scheme.cycles["decaps"] == accepted_cycles


def test_an_unreduced_ciphertext_is_rejected_as_received():
    scheme = pqgates.open("lac-128", random=ShakeStream(b"unreduced"))
    pk, sk = scheme.keygen()
    ciphertext, secret = scheme.encaps(pk)
    place = next(index for index in range(512) if ciphertext[index] < 5)
    same_residue = ciphertext[:place] + bytes([ciphertext[place] + 251]) + ciphertext[place + 1 :]
    assert (
        secret != scheme.decaps(sk, same_residue) == pqgates.open("lac-128", backend="model").decaps(sk, same_residue)
    )


def test_cycles_count_the_products_whatever_the_key():
    scheme = pqgates.open("lac-128", random=ShakeStream(b"timing"))
    whole = scheme.bench().cycles["multiply"]
    short = whole - (512 - 384) * 256 // 32
    cycles = {"multiply": whole, "multiply_short": short}
    for _ in range(20):
        pk, sk = scheme.keygen()
        ciphertext, secret = scheme.encaps(pk)
        assert scheme.decaps(sk, ciphertext) == secret
        assert scheme.cycles == cycles | {"keygen": whole, "encaps": whole + short, "decaps": whole + 2 * short}


@pytest.mark.parametrize("backend", ["rtl", "model"])
def test_malformed_keys_are_refused(backend):
    scheme = pqgates.open("lac-128", backend=backend, random=ShakeStream(b"keys"))
    pk, sk = scheme.keygen()
    ciphertext, secret = scheme.encaps(pk)
    with pytest.raises(pqgates.BadKey, match="coefficient above 250"):
        scheme.encaps(pk[:-1] + b"\xfb")
    with pytest.raises(pqgates.BadKey, match="coefficient above 250"):
        scheme.decaps(sk[:-1] + b"\xfb", ciphertext)
    with pytest.raises(pqgates.BadKey, match="position above 511"):
        scheme.decaps(b"\x00\x02" + sk[2:], ciphertext)
    with pytest.raises(pqgates.BadKey, match="544 bytes"):
        scheme.encaps(pk[:-1])
    assert scheme.decaps(sk, ciphertext) == secret
