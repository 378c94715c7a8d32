# SPDX-License-Identifier: Apache-2.0
"""Official vectors, through the cores and through the model."""

import gzip
import hashlib

import pytest
from schemes.ledacrypt.leda_cases import official_edge_cases

import pqgates
from pqgates.formats.randomness import NistDrbg
from pqgates.schemes import kat

pytestmark = pytest.mark.filterwarnings("ignore::pqgates.BrokenSchemeWarning")

# SHA-256 of each response file of the reference software, cut after its first entry.
DIGESTS = {
    "ledakem-15013": "d017ed14f9424b02ef6feda60bc138feb44c97d3397fb69016c7d335d15227e8",
    "ledapkc-15013": "43a000c5b78133b26d58a868f1c9677a5bcbc1c53fd3c290f1a263d32bd4d002",
    "ledakem-27779": "f86bfd602f51df5790748200bb672cd40c75fc69d57d2b3ba32efdd9a852dd0d",
    "ledapkc-27779": "bd3acf2b103bb4fa99a0447ddb41f9645de825bd18b8a0b1f782f48fe55283e0",
    "ledakem-18701": "4335dc2513a78beba5fc389b49a35a9bd5390c90e80077e2826404591eb25baa",
    "ledapkc-18701": "01f07f1ba6ac314ce0bc1f103a01db8ba60cf3d626cfeec19ae5658dcfdea8e1",
    "ledakem-17027": "f7d5e161860f6abc1a26f4106d26851a281f3eca66ac2a76662ce0b377704217",
    "ledapkc-17027": "b6d98319fb1627be8c8baed99f3b55b2ef005e73d0498159f879fe7f53091643",
    "ledakem-57557": "ac0b5f68a8aa30803f42839b50e5f3c2ce3e063c99186424db2793acd16f606c",
    "ledapkc-57557": "9f11a023162bcb1a95055ebfab34fe80ea98b4a99049fc54c310f5f6a89d36bf",
    "ledakem-41507": "9700a1d58926ae00c20e6c1ff8952e19765f2c6d4a5f6d21569f06b20db8a8ba",
    "ledapkc-41507": "c1e3df53660ecea47bc1e22eba34c145b8f85644005bb74360ea93acce9f2135",
    "ledakem-35027": "7199793a146454906578637a45217561860044c11646f12ec082b61e2692fb4d",
    "ledapkc-35027": "0b356d23d5acb1ef391f8d724037265626567089d3385022c6ec2e2f73c73e14",
    "ledakem-99053": "4e0f5ec841911e87537fbd1b0bebe661ec649c30531d950bbcb1df0e27ea6271",
    "ledapkc-99053": "4bdc8cd18abb59c2008d9997762f2ff09ae432c692d05ccf45105d99ea679be8",
    "ledakem-72019": "8c6221afc4547a1f620d0cb8a8d2d90838d41645e7611c29f71dd8769237d6b9",
    "ledapkc-72019": "01ed53d3390d943c27e28140f2c7a3ed57813087bd9e85bb0e7640c8a9c18646",
    "ledakem-60509": "4c936bd1bb328f3d6b45c09ce61888b47d6aa79bc144b2d2c07a4673419fcc43",
    "ledapkc-60509": "5eec26c9779a4227add5e787e73553dbe5d1b4d6b7b2869e6a9cf8e8d3e0a133",
}


def runs(names):
    """Every set on the model and the smallest on the RTL; the other builds are slow tests."""
    slow = {name: [] if name.endswith("15013") else [pytest.mark.full] for name in names}
    return [*((name, "model") for name in names), *(pytest.param(name, "rtl", marks=slow[name]) for name in names)]


@pytest.mark.parametrize(("name", "backend"), runs(DIGESTS))
def test_first_known_answer(name, backend):
    assert kat.digest(pqgates.open(name, backend=backend), 1) == DIGESTS[name]


@pytest.mark.full
@pytest.mark.parametrize("name", DIGESTS)
def test_official_response_file(vectors, name):
    result = kat.run(pqgates.open(name), vectors / f"ledacrypt/{name}.rsp.gz")
    assert (
        result.sha256
        == hashlib.sha256(gzip.decompress((vectors / f"ledacrypt/{name}.rsp.gz").read_bytes())).hexdigest()
    )


@pytest.mark.parametrize(("name", "backend"), runs([f"ledakem-{p}" for p in (15013, 27779, 18701, 17027)]))
def test_official_kem_edge_cases(vectors, name, backend):
    scheme = pqgates.open(name, backend=backend)
    for case in official_edge_cases(vectors)[name]:
        assert scheme.decaps(bytes.fromhex(case["sk"]), bytes.fromhex(case["ct"])).hex() == case["ss"], case["name"]


@pytest.mark.parametrize(("name", "backend"), runs(["ledapkc-15013", "ledapkc-27779"]))
def test_official_pkc_edge_cases(vectors, name, backend):
    scheme = pqgates.open(name, backend=backend)
    for case in official_edge_cases(vectors)[name]:
        sk, ciphertext = bytes.fromhex(case["sk"]), bytes.fromhex(case["ct"])
        if case["rc"]:
            with pytest.raises(pqgates.OperationFailed):
                scheme.decrypt(sk, ciphertext)
        else:
            assert scheme.decrypt(sk, ciphertext).hex() == case["msg"], case["name"]
        if "seed" in case:
            with scheme.drawing_from(NistDrbg(bytes.fromhex(case["seed"]))):
                assert scheme.encrypt(scheme.keygen().pk, bytes.fromhex(case["msg"])) == ciphertext, case["name"]
