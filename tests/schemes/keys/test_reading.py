# SPDX-License-Identifier: Apache-2.0
"""Key files as other libraries write them. The DER is put together here, without the package's encoder."""

import pytest

import pqgates
from pqgates.formats import pem
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes import keys

ENDINGS = {"ml-kem-768": (4, 2), "ml-dsa-44": (3, 17), "slh-dsa-shake-128f": (3, 27)}


def der(tag, *parts):
    body = b"".join(parts)
    size = len(body).to_bytes(1 + (len(body) > 255))
    return bytes([tag]) + (bytes([0x80 + len(size)]) if len(body) > 127 else b"") + size + body


def algorithm(ending):
    return der(0x30, der(6, bytes([0x60, 0x86, 0x48, 1, 0x65, 3, 4, *ending])))


def public_file(ending, pk):
    return der(0x30, algorithm(ending), der(3, b"\0", pk))


def secret_file(ending, content, attached=None):
    end = [] if attached is None else [der(0x81, b"\0", attached)]
    return der(0x30, der(2, bytes([len(end)])), algorithm(ending), der(4, content), *end)


def made(name, word=b"own"):
    core = pqgates.open(name, backend="model", random=ShakeStream(word))
    return ShakeStream(word)(core.design.seed_bytes or 0), *core.keygen()


def read(name, data, secret=True):
    return keys.read(pqgates.find(name), data, secret=secret)


@pytest.mark.parametrize("name", ENDINGS)
def test_a_public_key_beside_a_secret_one_must_be_its_own(name):
    (seed, pk, sk), (_, other, _) = made(name), made(name, b"other")
    contents = [(sk, sk), (der(4, sk), sk)]
    if seed:
        contents += [(seed, seed), (der(0x80, seed), seed), (der(0x30, der(4, seed), der(4, sk)), sk)]
    for content, raw in contents:
        assert read(name, secret_file(ENDINGS[name], content, pk)) == raw
        for wrong in (other, pk[:-1], b""):
            with pytest.raises(pqgates.BadKey, match="the public key in it does not belong"):
                read(name, secret_file(ENDINGS[name], content, wrong))


@pytest.mark.parametrize("name", ENDINGS)
def test_oqs_providers_key_pair(name):
    (_, pk, sk), (_, other, _) = made(name), made(name, b"other")
    assert read(name, pem.encode("PRIVATE KEY", secret_file(ENDINGS[name], der(4, sk, pk)))) == sk
    for content, attached in ((der(4, sk, other), None), (der(4, sk, other), pk), (der(4, sk, pk), other)):
        with pytest.raises(pqgates.BadKey, match="the public key in it does not belong"):
            read(name, secret_file(ENDINGS[name], content, attached))
    with pytest.raises(pqgates.BadKey, match=f"the key in it has {len(sk + pk) - 1:,} bytes"):
        read(name, secret_file(ENDINGS[name], der(4, sk, pk[1:])))


@pytest.mark.parametrize(
    ("name", "number", "prehash"),
    [
        ("ml-dsa-44", 32, "SHA2-512"),
        ("ml-dsa-65", 33, "SHA2-512"),
        ("ml-dsa-87", 34, "SHA2-512"),
        ("slh-dsa-sha2-128s", 35, "SHA2-256"),
        ("slh-dsa-sha2-128f", 36, "SHA2-256"),
        ("slh-dsa-sha2-192s", 37, "SHA2-512"),
        ("slh-dsa-sha2-256f", 40, "SHA2-512"),
        ("slh-dsa-shake-128s", 41, "SHAKE-128"),
        ("slh-dsa-shake-128f", 42, "SHAKE-128"),
        ("slh-dsa-shake-192s", 43, "SHAKE-256"),
        ("slh-dsa-shake-192f", 44, "SHAKE-256"),
        ("slh-dsa-shake-256s", 45, "SHAKE-256"),
        ("slh-dsa-shake-256f", 46, "SHAKE-256"),
    ],
)
def test_the_identifiers_of_the_pre_hash_forms(name, number, prehash):
    design = pqgates.find(name)
    pk = bytes(design.sizes.pk)
    assert keys.parse(design, public_file((3, number), pk), secret=False) == (pk, prehash)
    with pytest.raises(pqgates.BadKey, match=f"only for signatures with the pre-hash {prehash}"):
        read(name, public_file((3, number), pk), secret=False)
    with pytest.raises(pqgates.BadKey, match=f"is a public key of {name}, not"):
        read("ml-kem-512", public_file((3, number), pk), secret=False)


def test_a_key_of_a_pre_hash_form_serves_that_form_alone():
    dsa, (seed, raw_pk, _) = pqgates.open("ml-dsa-44", backend="model"), made("ml-dsa-44")
    pk, sk = public_file((3, 32), raw_pk), secret_file((3, 32), der(0x80, seed))
    signature = dsa.sign(sk, b"text", prehash="sha512")
    assert dsa.verify(pk, signature, b"text", prehash="SHA2-512")
    assert dsa.verify(raw_pk, signature, b"text", prehash="SHA2-512")
    assert dsa.verify(pk, dsa.sign(sk, bytes(64), mu=True), bytes(64), mu=True)
    for prehash in (None, "SHA3-512"):
        with pytest.raises(pqgates.BadKey, match="only for signatures with the pre-hash SHA2-512"):
            dsa.sign(sk, b"text", prehash=prehash)
        with pytest.raises(pqgates.BadKey, match="only for signatures with the pre-hash SHA2-512"):
            dsa.verify(pk, dsa.sign(seed, b"text", prehash=prehash), b"text", prehash=prehash)


@pytest.mark.parametrize("prefix", ["ML_DSA_LEVEL2", "ML-DSA-44", "ML-DSA", "mldsa44"])
def test_a_label_may_name_the_algorithm(prefix):
    seed, pk, _ = made("ml-dsa-44")
    public = pem.encode(f"{prefix} PUBLIC KEY", public_file((3, 17), pk))
    secret = pem.encode(f"{prefix} PRIVATE KEY", secret_file((3, 17), der(0x80, seed)))
    both = pem.encode("EC PRIVATE KEY", b"other") + public + secret
    assert (read("ml-dsa-44", both, secret=False), read("ml-dsa-44", both)) == (pk, seed)
    with pytest.raises(pqgates.BadKey, match="is a secret key of ml-dsa-44, not"):
        read("ml-dsa-65", secret)
    with pytest.raises(pqgates.BadKey, match="is a public key of ml-dsa-44, not"):
        read("ml-dsa-44", public)


def test_raw_bytes_in_pem_are_taken_only_under_the_sets_own_name():
    assert read("ml-dsa-44", pem.encode("ML-DSA-44 PRIVATE KEY", bytes(32))) == bytes(32)
    for label in ("ML-DSA-65 PRIVATE KEY", "ML-DSA-44 PUBLIC KEY", "ED25519_X PRIVATE KEY"):
        with pytest.raises(pqgates.BadKey, match=f"PEM of the kind {label}"):
            read("ml-dsa-44", pem.encode(label, bytes(32)))
