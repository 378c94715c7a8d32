# SPDX-License-Identifier: Apache-2.0
"""`image sign` and `image check`, and their Python calls."""

import hashlib
import random
import struct
from pathlib import Path

import bincopy
import pyhsslms
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ed25519, mldsa
from pqcrypto.sign import falcon_512

import pqgates
from pqgates import InputError, OperationFailed
from pqgates.formats import der

CODE = bytes.fromhex("b70200401303400423a0620073001000")
SIGNED = b"PQGI" + struct.pack("<3I", 7, len(CODE), 0) + CODE
KEY = mldsa.MLDSA44PrivateKey.from_seed_bytes(bytes(range(32)))
PUBLIC_KEY = KEY.public_key().public_bytes_raw()
IMAGE = KEY.sign(SIGNED) + bytes(4) + SIGNED
SIGN = "image sign app.bin --version 7"


def pem_of(key):
    return key.public_key().public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")  # so there is no simulator
    secret = KEY.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    contents = {"app.bin": CODE, "key.pem": secret, "pk.pem": pem_of(KEY), "good.img": IMAGE, "seed": bytes(range(32))}
    contents |= {
        "app.sig": IMAGE[:2420],
        "other.pk": PUBLIC_KEY[::-1],
        "ed.pem": pem_of(ed25519.Ed25519PrivateKey.generate()),
    }
    for name, data in contents.items():
        (tmp_path / name).write_bytes(data)


@pytest.mark.parametrize("form", ["binary", "ihex", "srec"])
@pytest.mark.parametrize(("base", "option"), [(0x1000_0010, ""), (0x0800_4000, "--base 0x08004000")])
def test_each_form_of_firmware_gives_the_same_signed_bytes(cli, form, base, option):
    memory = bincopy.BinFile()
    memory.add_binary(CODE, base)
    data = getattr(memory, f"as_{form}")()
    Path("app").write_bytes(data.encode() if form != "binary" else data)
    made = cli(f"image sign app --version 7 --sk key.pem -o out --json {option}").json
    image = Path("out").read_bytes()
    KEY.public_key().verify(image[:2420], SIGNED)
    assert image[2420:] == bytes(4) + SIGNED
    assert made.pop("outputs") == {"image": {"path": "out", "bytes": len(image)}}
    assert made == cli("image check out --pk pk.pem --json").json
    assert made == {
        "valid": True,
        "design": "ml-dsa-44",
        "version": 7,
        "firmware_bytes": len(CODE),
        "firmware_sha256": hashlib.sha256(CODE).hexdigest(),
        "key_sha256": hashlib.sha256(PUBLIC_KEY).hexdigest(),
    }


def test_an_elf_file_of_another_cpu_needs_that_said(cli):
    ident, arm, base = b"\x7fELF\1\1\1".ljust(16, b"\0"), 40, 0x0800_0000
    header = ident + struct.pack("<2H5I6H", 2, arm, 1, base + 9, 52, 0, 0, 52, 32, 1, 40, 0, 0)
    Path("arm.elf").write_bytes(header + struct.pack("<8I", 1, 84, base, base, len(CODE), len(CODE), 5, 4) + CODE)
    line = f"image sign arm.elf --version 7 --to-sign out --base {base}"
    assert "not for RV32I" in cli(line).error(2)
    assert cli(f"{line} --cpu any").status == 0 and Path("out").read_bytes() == SIGNED


def test_an_outside_signer_gets_the_bytes_and_its_signature_may_be_text(cli):
    assert cli(f"{SIGN} --to-sign app.tbs").status == 0 and Path("app.tbs").read_bytes() == SIGNED
    Path("hex.sig").write_text(IMAGE[:2420].hex("\n", 32))
    assert cli(f"{SIGN} --pk pk.pem --sig hex.sig -o out").status == 0 and Path("out").read_bytes() == IMAGE


@pytest.mark.parametrize(("name", "form"), [("ml-dsa-65", "raw"), ("ml-dsa-87", "der"), ("slh-dsa-shake-128f", "pem")])
def test_a_secret_key_gives_its_scheme_and_its_public_key(name, form):
    raw, saved = (pqgates.open(name, backend="model", random=bytes(64)).keygen(format=each) for each in ("raw", form))
    made = pqgates.sign_image(CODE, version=7, sk=saved.sk)
    assert (made.scheme, made.public_key, made.firmware) == (name, raw.pk, CODE)
    assert pqgates.check_image(made.data, raw.pk) == pqgates.check_image(made.data, saved.pk) == made


def test_falcon_signs_with_a_key_file_or_takes_an_unpadded_signature():
    pk, sk = falcon_512.generate_keypair()
    for way in ({"sk": sk}, {"signature": lambda signed: falcon_512.sign(sk, signed)}):
        made = pqgates.sign_image(CODE, version=7, pk=pk, **way)
        assert made.data[672:] == SIGNED and pqgates.check_image(made.data, pk).scheme == "falcon-512"
    with pytest.raises(InputError, match="public key"):
        pqgates.sign_image(CODE, version=7, sk=sk)
    with pytest.raises(OperationFailed):
        pqgates.sign_image(CODE, version=7, sk=sk, pk=falcon_512.generate_keypair()[0])


@pytest.mark.parametrize(
    ("name", "kind", "n", "levels"), [("lms-sha256", "sha256", 32, 2), ("lms-shake256", "shake", 24, 1)]
)
def test_lms_takes_an_outside_signers_signature_with_its_key_in_any_form(cli, name, kind, n, levels):
    types = {"lms_type": f"lms_{kind}_m{n}_h5", "lmots_type": f"lmots_{kind}_n{n}_w2"}
    signer = pyhsslms.HssPrivateKey(levels=levels, **{key: getattr(pyhsslms, value) for key, value in types.items()})
    pk, signature = signer.publicKey().serialize(), signer.sign(SIGNED)
    forms = [(pk, signature), (der.write_key(der.Key("1.2.840.113549.1.9.16.3.17", False, pk)), signature)]
    for key, theirs in forms + [(pk[4:], signature[4:])] * (levels == 1):
        Path("lms.pk").write_bytes(key)
        Path("lms.sig").write_bytes(theirs)
        made = cli(f"{SIGN} --pk lms.pk --sig lms.sig -o out --force --json").json
        assert (made["design"], made["key_sha256"]) == (name, hashlib.sha256(pk).hexdigest())
        image = Path("out").read_bytes()
        assert image == struct.pack("<Q", len(signature)) + signature + bytes(-len(signature) % 8) + SIGNED
        assert cli("image check out --pk lms.pk").status == 0
        assert "already a boot image" in cli("image sign out --version 8 --to-sign bad").error(2)
        assert "not valid" in cli("image sign app.bin --version 8 --pk lms.pk --sig lms.sig -o bad").error(1)
    for bit in [*range(64), 8 * len(image) - 1]:
        with pytest.raises(OperationFailed):
            pqgates.check_image((int.from_bytes(image, "little") ^ 1 << bit).to_bytes(len(image), "little"), pk)
    assert "outside signer" in cli(f"{SIGN} --scheme {name} --sk seed -o bad").error(2)


def test_firmware_may_carry_another_image_inside():
    assert pqgates.image_to_sign(CODE + IMAGE, version=7)[16:] == CODE + IMAGE


def test_a_raw_key_that_fits_several_schemes_gets_the_verdict_of_the_images_own():
    pk, sk = pqgates.open("slh-dsa-sha2-128f", backend="model").keygen()
    image = pqgates.sign_image(CODE, version=7, sk=sk, scheme="slh-dsa-sha2-128f").data
    assert pqgates.check_image(image, pk).scheme == "slh-dsa-sha2-128f"
    with pytest.raises(OperationFailed, match="signature is not valid"):
        pqgates.check_image(image, pk[::-1])


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("image sign app.bin --version 8 --pk pk.pem --sig app.sig -o good.img --force", 1, "not valid"),
        (f"{SIGN} --pk other.pk --sk key.pem -o good.img --force", 1, "not valid"),
        (f"{SIGN} --sk key.pem -o good.img", 2, "add --force"),
        (f"{SIGN} --to-sign key.pem", 2, "add --force"),
        (f"{SIGN} --sk key.pem -o key.pem --force", 2, "both the secret key and the image"),
        (f"{SIGN} --sk seed -o out", 2, "fits ml-dsa-44, ml-dsa-65, ml-dsa-87"),
        (f"{SIGN} --sk pk.pem -o out", 2, "is a public key"),
        (f"{SIGN} --sk key.pem --scheme ml-kem-512 -o out", 2, "does not sign boot images"),
        (f"{SIGN} --sk key.pem --max-bytes 15 -o out", 2, "is too long"),
        (f"{SIGN} --sk key.pem --base zero -o out", 2, "--base"),
        (f"{SIGN} --sk key.pem", 2, "-o is missing"),
        (f"{SIGN} -o out", 2, "give one of"),
        (f"{SIGN} --sig app.sig -o out", 2, "needs --pk"),
        (f"{SIGN} --pk pk.pem --sig app.bin -o out", 2, "has 2,420 bytes"),
        ("image sign app.bin --version -1 --sk key.pem -o out", 2, "a version is a number"),
        ("image sign key.pem --version 1 --sk key.pem -o out", 2, "is text"),
        ("image sign good.img --version 8 --sk key.pem -o out", 2, "already a boot image"),
        ("image sign good.img --version 8 --to-sign out", 2, "already a boot image"),
        ("image check good.img --pk /dev/zero", 2, "may have 1 MiB"),
        ("image check good.img --pk other.pk", 1, "not valid"),
        ("image check app.bin --pk pk.pem", 1, "no boot image"),
        ("image check good.img --pk ed.pem", 2, "a key of Ed25519"),
        ("image check good.img --pk app.bin", 2, "is no public key"),
        ("image check missing --pk pk.pem", 2, "cannot read"),
        ("image check /dev/zero --pk pk.pem", 2, "is too long"),
    ],
)
def test_a_failure_is_named_and_writes_nothing(cli, folder, line, status, cause):
    before = folder()
    assert cause in cli(line).error(status) and folder() == before


def test_no_changed_missing_or_added_byte_passes_but_blank_flash_does(cli):
    places = [*range(2416, len(IMAGE)), *random.Random(0).sample(range(2416), 8)]
    changed = [IMAGE[:place] + bytes([IMAGE[place] ^ 1]) + IMAGE[place + 1 :] for place in places]
    for image in [*changed, IMAGE[:-1], IMAGE + b"more", b""]:
        with pytest.raises(OperationFailed):
            pqgates.check_image(image, PUBLIC_KEY)
    assert pqgates.check_image(IMAGE + b"\xff" * 100, PUBLIC_KEY).firmware == CODE
    assert cli("image check good.img --pk other.pk --json").json["valid"] is False


@pytest.mark.parametrize(
    "text", ["-----BEGIN PRIVATE KEY-----\nsecret\n", "ab" * 32, "ab" * 2560, "/" + "Q" * 42, "Qk/9" * 11]
)
def test_a_key_given_in_place_of_its_files_name_is_not_quoted(cli, text):
    cause = "cannot read the secret key: there is no such file; give a file's name, not its text"
    with pytest.raises(InputError, match=f"^{cause}$"):
        pqgates.sign_image(CODE, version=7, sk=text)
    for line in (f"{SIGN} -o out", "sign ml-dsa-44 app.bin --sig out", "decaps ml-kem-512 --ct app.bin --ss out"):
        assert cli(f"{line} --sk '{text}'").error(2) == f"error: {cause}"


@pytest.mark.parametrize(
    "line",
    [
        "sign ml-dsa-44 app.bin --sig out --sk KEY",
        "sign ml-dsa-44 --sig out --sk KEY",
        "sign --sig out --sk KEY",
        "decaps ml-kem-512 --ct app.bin --ss out --json --sk KEY",
        "image sign app.bin --version 1 -o out --sk KEY",
    ],
)
@pytest.mark.parametrize("lines", [["Qk/9" * 16, "Zm+3" * 16, "c2Vj9w=="], ["Qk/9" * 16, "c2Vj9w=="], ["ab" * 32] * 2])
def test_nor_is_a_key_that_the_shell_has_split(cli, line, lines):
    result = cli(line.replace("KEY", " ".join(lines)))
    assert result.status == 2
    assert not [each for each in lines if each in result.out + result.err]


def test_a_long_name_that_is_missing_is_still_quoted(cli, tmp_path):
    for name in (tmp_path / "missing", f"{'absent/' * 8}key.pem"):
        assert str(name) in cli(f"{SIGN} -o out --sk {name}").error(2)
