# SPDX-License-Identifier: Apache-2.0
"""An expanded secret key whose parts disagree is refused before any back end sees it."""

import functools
import hashlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pqgates
from pqgates.formats.bits import pack
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.mlkem import ring

# The bytes of a secret key that follow from others, or that others follow from. The rest are free secrets.
BOUND = {
    "ml-kem-512": range(1632 - 32),
    "ml-kem-1024": range(3168 - 32),
    "ml-dsa-44": [*range(32), *range(64, 2560)],
    "ml-dsa-65": [*range(32), *range(64, 4032)],
    "slh-dsa-shake-128f": [*range(16), *range(32, 64)],
    "lac-128": range(512 + 32),  # a step of 1 in a coefficient of b may give another sound key
}


@functools.cache
def pair(name, seed=b"parts"):
    return pqgates.open(name, backend="model", random=ShakeStream(seed)).keygen()


def flipped(data, at, bit=0):
    return data[:at] + bytes([data[at] ^ 1 << bit]) + data[at + 1 :]


def use(core, sk):
    return core.sign(sk, b"") if "sign" in core.operations else core.decaps(sk, bytes(core.sizes.ciphertext))


@pytest.mark.parametrize("name", BOUND)
@settings(max_examples=25, deadline=None, derandomize=True)
@given(data=st.data())
def test_any_wrong_bit_is_refused(name, data):
    at, bit = data.draw(st.sampled_from(BOUND[name])), data.draw(st.integers(0, 7))
    with pytest.raises(pqgates.BadKey):
        use(pqgates.open(name, backend="model"), flipped(pair(name).sk, at, bit))


@pytest.mark.parametrize("backend", ["model", "rtl"])
@pytest.mark.parametrize(
    ("name", "at", "cause"),
    [
        ("ml-kem-512", 0, "does not belong to the public key"),
        ("ml-dsa-44", 0, "its t0 does not follow"),
        ("ml-dsa-44", 70, "its tr is not"),
        ("ml-dsa-44", 2559, "its t0 does not follow"),
        ("slh-dsa-shake-128f", 63, "its root does not belong"),
        ("lac-128", 0, "does not belong to the public key"),
        ("lac-128", 512, "does not belong to the public key"),
        ("uov-is", 0, "do not follow from its seed"),
        ("uov-is", 300_000, "do not follow from its seed"),
    ],
)
def test_the_refusal_names_its_cause_and_comes_each_time(name, at, cause, backend):
    core = pqgates.open(name, backend=backend)
    for _ in range(2):
        with pytest.raises(pqgates.BadKey, match=cause):
            use(core, flipped(pair(name).sk, at))
    assert core.simulated_cycles == 0


@pytest.mark.parametrize("name", BOUND)
def test_every_generated_key_passes(name):
    for seed in range(8):
        pqgates.open(name, backend="model").check_sk(pair(name, b"%d" % seed).sk)


@pytest.mark.parametrize(("step", "is_sound"), [(3, True), (-3, True), (4, False), (-4, False)])
def test_ml_kems_error_is_bounded_where_a_trial_encapsulation_would_pass(step, is_sound):
    kem = pqgates.open("ml-kem-512", backend="model")
    secret, pk, _, z = kem.model.split(pair("ml-kem-512").sk)
    error = 0 * ring.decode(secret, 12)
    error[1, 255] = step
    pk = pack((ring.dot(ring.matrix(pk[-32:], 2), ring.decode(secret, 12)) + ring.ntt(error)) % 3329, 12) + pk[-32:]
    sk, (ciphertext, shared) = secret + pk + hashlib.sha3_256(pk).digest() + z, kem.encaps(pk)
    with kem.trusting_keys():
        assert kem.decaps(sk, ciphertext) == shared
    if is_sound:
        kem.check_sk(sk)
    else:
        with pytest.raises(pqgates.BadKey):
            kem.check_sk(sk)


def test_a_key_is_checked_once_and_a_new_one_never(monkeypatch):
    dsa, checked = pqgates.open("ml-dsa-44", backend="model"), []
    monkeypatch.setattr(dsa.model, "check_parts", checked.append)
    one, other = (pair("ml-dsa-44", seed).sk for seed in (b"1", b"2"))
    for sk in (one, other, dsa.keygen().sk, bytes(32), one, other):
        dsa.sign(sk, b"")
    assert checked == [one, other]
