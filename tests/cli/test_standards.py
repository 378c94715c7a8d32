# SPDX-License-Identifier: Apache-2.0
"""The operations of NIST's standards from the command line, against `cryptography` and OpenSSL's files."""

import base64
import hashlib
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization as forms
from cryptography.hazmat.primitives.asymmetric import mldsa, mlkem

MODEL = "--backend model"
MESSAGE = b"A letter.\n"
SIGNERS = ["ml-dsa-44", "slh-dsa-shake-128f"]


def save_keys(key):
    Path("sk").write_bytes(key.private_bytes(forms.Encoding.PEM, forms.PrivateFormat.PKCS8, forms.NoEncryption()))
    Path("pk").write_bytes(key.public_key().public_bytes(forms.Encoding.PEM, forms.PublicFormat.SubjectPublicKeyInfo))
    return key


@pytest.fixture(autouse=True)
def letter(cli):
    Path("m").write_bytes(MESSAGE)


def test_the_rtl_exchanges_secrets_with_cryptography_under_its_fresh_keys(cli, folder):
    theirs = save_keys(mlkem.MLKEM768PrivateKey.generate())
    assert cli("encaps ml-kem-768 --pk pk --ct ct --ss ss --json").json["cycles"]
    assert theirs.decapsulate(folder()["ct"]) == folder()["ss"]
    secret, ciphertext = theirs.public_key().encapsulate()
    Path("ct").write_bytes(base64.b64encode(ciphertext))
    assert "load_seed" in cli("decaps ml-kem-768 --sk sk --ct ct --ss ss --force --json").json["load_cycles"]
    assert folder()["ss"] == secret


def test_cryptography_opens_the_keys_that_the_rtl_makes(cli, folder):
    assert cli("keygen ml-kem-768 --pk pk --sk sk --format pem --seed-only --json").json["cycles"]
    secret, ciphertext = forms.load_pem_public_key(folder()["pk"]).encapsulate()
    assert forms.load_pem_private_key(folder()["sk"], None).decapsulate(ciphertext) == secret


def test_the_rtl_exchanges_signatures_with_cryptography_under_its_fresh_keys(cli, folder):
    theirs = save_keys(mldsa.MLDSA44PrivateKey.generate())
    assert "load_seed" in cli("sign ml-dsa-44 --sk sk --sig sig m --context 'café' --json").json["load_cycles"]
    theirs.public_key().verify(folder()["sig"], MESSAGE, "café".encode())
    Path("sig").write_bytes(base64.encodebytes(theirs.sign(MESSAGE)))
    assert cli("verify ml-dsa-44 --pk pk --sig sig m").status == 0
    assert "not valid" in cli("verify ml-dsa-44 --pk pk --sig sig m --context-hex 00").error(1)


def test_the_rtl_signs_and_verifies_slh_dsa_with_its_own_pem_keys(cli):
    name = "slh-dsa-shake-128f"
    assert cli(f"keygen {name} --pk pk --sk sk --format pem").status == 0
    assert cli(f"sign {name} --sk sk --sig sig - --context c --json", stdin="m").json["cycles"]
    assert [cli(f"verify {name} --pk pk --sig sig m {more}").status for more in ("--context c", "")] == [0, 1]


@pytest.mark.parametrize("name", SIGNERS)
def test_a_signature_is_valid_with_its_own_options_alone(cli, name):
    assert cli(f"keygen {name} --pk pk --sk sk --format der {MODEL}").status == 0
    assert cli(f"sign {name} --sk sk --sig sig m --context ab --prehash SHA2-256 {MODEL}").status == 0
    for options, status in [
        ("--context-hex 6162 --prehash sha256", 0),
        ("--context ab", 1),
        ("--prehash sha256", 1),
        ("--context ab --prehash SHA3-256", 1),
    ]:
        assert cli(f"verify {name} --pk pk --sig sig m {options} {MODEL}").status == status


def test_signing_is_hedged_unless_it_is_told_otherwise(cli):
    def sign(options):
        assert cli(f"sign ml-dsa-44 --sk sk --sig sig --force {options} {MODEL}").status == 0
        return Path("sig").read_bytes()

    pk = save_keys(mldsa.MLDSA44PrivateKey.generate()).public_key().public_bytes_raw()
    mu = hashlib.shake_256(hashlib.shake_256(pk).digest(64) + b"\0\0" + MESSAGE).digest(64)
    Path("mu").write_bytes(mu)
    Path("mu.txt").write_text(f"{mu.hex()}\n")
    assert sign("m") != sign("m")
    assert sign("m --deterministic") == sign(f"m --random {'00' * 32}") == sign("mu --mu --deterministic")
    assert cli(f"verify ml-dsa-44 --pk pk --sig sig mu.txt --mu {MODEL}").status == 0


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("ml-dsa-44", f"--context {'x' * 256}", "at most 255 bytes, not 256"),
        ("ml-dsa-44", "--context a --context-hex 61", "not both"),
        ("ml-dsa-44", "--context-hex 6", "even number of hex digits"),
        ("ml-dsa-44", "--prehash md5", "use one of SHA2-256"),
        ("ml-dsa-44", "--mu", "mu has 64 bytes, not 10"),
        ("ml-dsa-44", "--mu --context a", "already holds the context"),
        ("slh-dsa-shake-128f", "--mu", "has no mu"),
        ("uov-is-pkc-skc", "--context a", "has no context option"),
    ],
    ids=lambda value: value[:30],
)
def test_options_that_cannot_be_met_are_bad_usage_and_no_verdict(cli, folder, name, options, message):
    assert cli(f"keygen {name} --pk pk --sk sk {MODEL}").status == 0
    assert message in cli(f"sign {name} --sk sk --sig sig m {options} {MODEL}").error(2)
    assert message in cli(f"verify {name} --pk pk --sig m m {options} {MODEL}").error(2)
    assert "sig" not in folder()


@pytest.mark.parametrize("form", ["seed.pem", "expanded.pem", "both.pem", "both.der"])
def test_the_rtl_gives_openssls_results_from_each_form_of_its_keys(cli, vectors, form):
    kem, dsa = vectors / "ml-kem/openssl/ml-kem-768", vectors / "ml-dsa/openssl/ml-dsa-44"
    assert cli(f"decaps ml-kem-768 --sk '{kem}.{form}' --ct '{kem}.ct' --ss ss").status == 0
    assert Path("ss").read_bytes() == Path(f"{kem}.ss").read_bytes()
    options = f"'{dsa.with_name('message.txt')}' --context pqgates --deterministic"
    assert cli(f"sign ml-dsa-44 --sk '{dsa}.{form}' --sig sig {options}").status == 0
    assert Path("sig").read_bytes() == Path(f"{dsa}.context.sig").read_bytes()


@pytest.mark.parametrize(("name", "pk"), [("ml-dsa-44", "pub.pem"), ("slh-dsa-shake-128f", "pk.der")])
def test_the_rtl_verifies_openssls_signatures(cli, vectors, name, pk):
    [key] = vectors.glob(f"*/openssl/{name}.{pk}")
    for kind, options, status in [("sig", "", 0), ("context.sig", "--context pqgates", 0), ("context.sig", "", 1)]:
        files = f"--pk '{key}' --sig '{key.with_name(f'{name}.{kind}')}' '{key.with_name('message.txt')}'"
        assert cli(f"verify {name} {files} {options}").status == status
