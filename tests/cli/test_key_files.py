# SPDX-License-Identifier: Apache-2.0
"""Keys in PEM, DER and base64, against OpenSSL's files and `cryptography`'s."""

import base64
import datetime
import textwrap
from contextlib import suppress
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization as forms
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, mldsa, mlkem
from cryptography.hazmat.primitives.serialization import pkcs12
from hypothesis import given
from hypothesis import strategies as st

import pqgates
from pqgates.formats import der, pem
from pqgates.schemes import keys

MODEL = "--backend model"
KEM = "ml-kem-768"
SEED = bytes(range(64))
PEM, DER = forms.Encoding.PEM, forms.Encoding.DER
LATTICE_SETS = [*(f"ml-kem-{size}" for size in (512, 768, 1024)), *(f"ml-dsa-{size}" for size in (44, 65, 87))]


def private(key, encoding=PEM, layout=forms.PrivateFormat.PKCS8, password=None):
    encryption = forms.BestAvailableEncryption(password) if password else forms.NoEncryption()
    return key.private_bytes(encoding, layout, encryption)


def public(key, encoding=PEM, layout=forms.PublicFormat.SubjectPublicKeyInfo):
    return key.public_key().public_bytes(encoding, layout)


def certificate(encoding):
    name, day = x509.Name.from_rfc4514_string("CN=test"), datetime.datetime(2026, 1, 1)
    return (
        x509.CertificateBuilder(name, name, EDWARDS.public_key(), 1, day, day)
        .sign(EDWARDS, None)
        .public_bytes(encoding)
    )


THEIRS = mlkem.MLKEM768PrivateKey.from_seed_bytes(SEED)
EDWARDS = ed25519.Ed25519PrivateKey.from_private_bytes(SEED[:32])
CURVE = ec.derive_private_key(5, ec.SECP256R1())
TRADITIONAL = forms.PrivateFormat.TraditionalOpenSSL


@pytest.fixture(scope="module")
def pair():
    return pqgates.open(KEM, backend="model").expand_seed(SEED)


def decaps(cli, key):
    """Decapsulates what `cryptography` has sent to THEIRS, and gives the outcome."""
    secret, ciphertext = THEIRS.public_key().encapsulate()
    Path("key").write_bytes(key)
    Path("ct").write_bytes(base64.encodebytes(ciphertext))
    outcome = cli(f"decaps {KEM} --sk key --ct ct --ss ss {MODEL}")
    assert Path("ss").read_bytes() == secret if outcome.status == 0 else not Path("ss").exists()
    return outcome


@pytest.mark.parametrize(("name", "encoding"), [("pem", PEM), ("der", DER)])
def test_written_keys_are_those_of_cryptography(cli, folder, name, encoding):
    assert cli(f"keygen {KEM} --pk pk --sk sk --format {name} --seed-only --random {SEED.hex()} {MODEL}").status == 0
    assert folder() == {"pk": public(THEIRS, encoding), "sk": private(THEIRS, encoding)}


def test_a_name_that_promises_another_form_gets_a_warning(cli):
    assert "warning: a.pem is not PEM but raw" in cli(f"keygen {KEM} --pk a.pem --sk a.key {MODEL}").err
    assert cli(f"keygen {KEM} --pk b.pem --sk b.key --format PEM {MODEL}").err == ""


@pytest.mark.parametrize("seed_only", [False, True])
@pytest.mark.parametrize("format", ["raw", "pem", "der"])
def test_python_takes_every_form_that_it_gives(pair, format, seed_only):
    kem = pqgates.open(KEM, backend="model", random=SEED + bytes(32))
    pk, sk = kem.keygen(format=format, seed_only=seed_only)
    ciphertext, secret = kem.encaps(pk)
    assert kem.decaps(sk, ciphertext) == THEIRS.decapsulate(ciphertext) == secret
    assert keys.read(kem.design, sk, secret=True) == (SEED if seed_only else pair.sk)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.strip().encode("utf-8-sig"),
        lambda text: text.replace("\n", " ").encode(),
        lambda text: text.replace("\n", "\\n").encode(),
        lambda text: textwrap.indent(f"key: |\n{text}seed:\n  00:01:02\n", "  ").encode(),
        lambda text: certificate(PEM) + public(THEIRS) + text.encode(),
        lambda text: "\n".join(text.splitlines()[1:-1]).encode(),
        lambda text: private(THEIRS, DER) + b"\n",
        lambda text: private(THEIRS, DER).hex().encode(),
        lambda text: base64.urlsafe_b64encode(SEED).rstrip(b"="),
        lambda text: SEED.hex(":").encode(),
        lambda text: SEED,
    ],
)
def test_a_key_is_read_however_it_was_saved(cli, saved):
    assert decaps(cli, saved(private(THEIRS).decode())).status == 0


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: private(mlkem.MLKEM1024PrivateKey.generate()), "a secret key of ml-kem-1024, not a secret key of"),
        (lambda: private(mldsa.MLDSA65PrivateKey.generate(), DER), "is a secret key of ml-dsa-65"),
        (lambda: public(THEIRS), f"is a public key of {KEM}, not a secret key"),
        (lambda: private(EDWARDS), "is a secret key of Ed25519"),
        (lambda: base64.b64encode(private(EDWARDS, DER)), "is a secret key of Ed25519"),  # as long as a seed
        (lambda: private(CURVE), "elliptic curve"),
        (lambda: private(CURVE, PEM, TRADITIONAL), "EC PRIVATE KEY"),
        (lambda: private(CURVE, DER, TRADITIONAL), "an elliptic-curve key"),
        (lambda: private(CURVE, PEM, TRADITIONAL, b"word"), "is an encrypted secret key"),
        (lambda: private(THEIRS, PEM, password=b"word"), "is an encrypted secret key"),
        (lambda: private(THEIRS, DER, password=b"word"), "is an encrypted secret key"),
        (lambda: certificate(PEM), "is a certificate"),
        (lambda: certificate(DER), "is a certificate"),
        (lambda: pkcs12.serialize_key_and_certificates(b"a", CURVE, None, None, forms.NoEncryption()), "PKCS #12"),
        (lambda: public(EDWARDS, forms.Encoding.OpenSSH, forms.PublicFormat.OpenSSH), "OpenSSH"),
        (lambda: private(THEIRS) + private(EDWARDS), "holds 2 secret keys"),
        (lambda: private(THEIRS)[:-30], "no END PRIVATE KEY line"),
        (lambda: private(THEIRS).replace(b"Q", b"!"), "something other than whole base64"),
        (lambda: private(THEIRS, DER)[:-1], "its DER is cut short"),
        (lambda: keys.write_secret(pqgates.find(KEM), "pem", seed=SEED[1:]), "the seed in it has 63 bytes, not 64"),
        (lambda: base64.b64encode(SEED[1:]), "has 2,400 bytes, or 64 as a seed, but key is base64 for 63"),
    ],
)
def test_what_is_not_the_wanted_key_is_named(cli, make, message):
    assert message in decaps(cli, make()).error(2)


@pytest.mark.parametrize("at", [0, 63])
def test_a_seed_that_contradicts_its_key_is_refused(cli, pair, at):
    other = SEED[:at] + b"\xff" + SEED[at + 1 :]
    key = keys.write_secret(pqgates.find(KEM), "der", seed=other, expanded=pair.sk)
    assert "its seed does not give the expanded key" in decaps(cli, key).error(2)
    with pytest.raises(pqgates.BadKey, match="its seed does not give"):
        pqgates.open(KEM, backend="model").decaps(key, bytes(1088))


def test_a_key_whose_parts_disagree_gives_no_secret(cli, pair):
    assert "the secret key is damaged" in decaps(cli, bytes(3) + pair.sk[3:]).error(2)


def test_a_key_file_for_hash_ml_dsa_needs_its_pre_hash(cli, folder):
    Path("sk").write_bytes(der.write_key(der.Key("2.16.840.1.101.3.4.3.32", True, SEED[:32])))
    Path("message").touch()
    assert "with the pre-hash SHA2-512" in cli(f"sign ml-dsa-44 --sk sk --sig sig message {MODEL}").error(2)
    assert "sig" not in folder()
    assert cli(f"sign ml-dsa-44 --sk sk --sig sig message --prehash SHA2-512 {MODEL}").status == 0


def test_a_pem_file_of_a_raw_keys_size_is_not_taken_for_one():
    design, key = pqgates.find("slh-dsa-shake-256f"), private(mldsa.MLDSA44PrivateKey.generate())
    assert len(key) == design.sizes.sk
    with pytest.raises(pqgates.BadKey, match="is a secret key of ml-dsa-44"):
        keys.read(design, key, secret=True)


def test_a_key_with_attributes_and_its_public_half_is_read(pair):
    body = b"\x02\x01\x01" + private(THEIRS, DER)[5:] + b"\xa0\x00" + b"\x81\x82\x04\xa1\x00" + pair.pk
    assert keys.read(pqgates.find(KEM), b"\x30\x82" + len(body).to_bytes(2) + body, secret=True) == SEED


@given(st.sampled_from([private(THEIRS, DER), public(EDWARDS, DER), certificate(DER)]), st.data())
def test_damaged_der_gives_bytes_or_a_bad_key(whole, data):
    start = data.draw(st.integers(0, 30))
    damaged = whole[:start] + data.draw(st.binary(max_size=9)) + whole[start + data.draw(st.integers(0, 3)) :]
    for key in (damaged, pem.encode("PRIVATE KEY", damaged)):
        with suppress(pqgates.BadKey):
            assert isinstance(keys.read(pqgates.find(KEM), key, secret=True), bytes)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("keygen lac-128 --pk a --sk b --format pem", "no standard gives the keys of lac-128 a PEM form"),
        ("keygen slh-dsa-shake-128f --pk a --sk b --seed-only", "no seed form"),
        ("keygen SLH-DSA-SHA2-128s --pk a --sk b", "did you mean slh-dsa-sha2-128s?"),
        ("encaps lac-128 --pk pk --ct a --ss b", f"pk is a public key of {KEM}, not a public key of lac-128"),
        (f"encaps {KEM} --pk sk --ct a --ss b", "-pubout` gives its public key"),
        (f"encaps {KEM} --pk pk --ct sk --ss b", "sk exists; add --force"),
    ],
)
def test_a_refusal_changes_no_file(cli, folder, line, message):
    Path("pk").write_bytes(public(THEIRS))
    Path("sk").write_bytes(private(THEIRS))
    before = folder()
    assert message in cli(f"{line} {MODEL}").error(2)
    assert folder() == before


@pytest.mark.parametrize("name", LATTICE_SETS)
def test_openssls_lattice_keys_are_written_back_byte_for_byte(cli, vectors, name):
    design = pqgates.find(name)
    theirs = {path.name[len(name) + 1 :]: path.read_bytes() for path in vectors.glob(f"*/openssl/{name}.*")}
    seed, expanded = (keys.read(design, theirs[f"{form}.pem"], secret=True) for form in ("seed", "expanded"))
    for options, pk, sk in [
        ("pem", "pub.pem", "both.pem"),
        ("der", "pub.der", "both.der"),
        ("pem --seed-only", "pub.pem", "seed.pem"),
    ]:
        assert (
            cli(f"keygen {name} --pk pk --sk sk --force --format {options} --random {seed.hex()} {MODEL}").status == 0
        )
        assert (Path("pk").read_bytes(), Path("sk").read_bytes()) == (theirs[pk], theirs[sk])
    assert keys.write_secret(design, "pem", expanded=expanded) == theirs["expanded.pem"]
    assert keys.read(design, theirs["both.der"], secret=True) == expanded


def test_openssls_slh_dsa_keys_are_written_back_byte_for_byte(vectors):
    paths = sorted(vectors.glob("slh-dsa*/openssl/*.[ps]k.*"))
    assert len(paths) >= 20
    for path in paths:
        name, kind, format = path.name.split(".")
        design, data = pqgates.find(name), path.read_bytes()
        raw = keys.read(design, data, secret=kind == "sk")
        assert len(raw) == getattr(design.sizes, kind)
        assert data == (
            keys.write_secret(design, format, expanded=raw) if kind == "sk" else keys.write_public(design, raw, format)
        )


def test_a_key_of_the_same_size_for_another_hash_is_named():
    key = der.write_key(der.Key("2.16.840.1.101.3.4.3.21", False, bytes(32)))
    with pytest.raises(pqgates.BadKey, match="is a public key of slh-dsa-sha2-128f"):
        keys.read(pqgates.find("slh-dsa-shake-128f"), key, secret=False)
