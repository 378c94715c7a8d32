# SPDX-License-Identifier: Apache-2.0
"""Each operation against independent software, and each refusal."""

import hashlib
import io

import pytest
from cryptography.hazmat.primitives.asymmetric import mldsa, mlkem
from schemes.vault.vault_cases import DSA, KEM, NAMES, SECRET, holders, seed_of

import pqgates
from pqgates import BadKey, InputError
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.vault.keys import KINDS
from pqgates.sim import Command, Status

PEERS = {
    "ml-kem-768": mlkem.MLKEM768PrivateKey,
    "ml-kem-1024": mlkem.MLKEM1024PrivateKey,
    "ml-dsa-44": mldsa.MLDSA44PrivateKey,
    "ml-dsa-65": mldsa.MLDSA65PrivateKey,
    "ml-dsa-87": mldsa.MLDSA87PrivateKey,
}
TEXT = ShakeStream(b"text")(300)


def refusal(operation, *arguments, **options):
    with pytest.raises(pqgates.PqgatesError) as error:
        operation(*arguments, **options)
    return next(status for status in Status if f" {status.name}:" in str(error.value))


def test_every_command_gives_the_models_bytes(vault, model):
    assert vault.tour(b"tour") == model.tour(b"tour")


@pytest.mark.parametrize("name", [name for name in NAMES if "dsa" in name])
def test_derived_keys_and_quotes_agree_with_cryptography(vault, name):
    vault.provision(SECRET)
    measurement = vault.extend(TEXT)
    assert measurement == hashlib.sha512(bytes(64) + TEXT).digest()
    peer = PEERS[name].from_seed_bytes(seed_of(name, b"identity", 3, measurement))
    assert vault.derive(7, name, b"identity", bound=True, quote_only=True) == peer.public_key().public_bytes_raw()
    peer.public_key().verify(vault.quote(7, b"nonce"), measurement + b"nonce", b"pqgates quote")
    pk = peer.public_key().public_bytes_raw()
    assert vault.verify(name, pk, peer.sign(TEXT, b"ctx"), io.BytesIO(TEXT), b"ctx")


@pytest.mark.parametrize("name", [name for name in NAMES if "kem" in name])
def test_derived_keys_and_secrets_agree_with_a_peer(vault, name):
    """`cryptography` has no ML-KEM-512, so there the peer is the core's own model."""
    label = bytes(range(1, 65))
    vault.provision(SECRET)
    pk, seed = vault.derive(0, name, label, to_host=True), seed_of(name, label, 4)
    ciphertext, secret = vault.encaps(name, pk)
    if name in PEERS:
        peer = PEERS[name].from_seed_bytes(seed)
        assert (pk, secret) == (peer.public_key().public_bytes_raw(), peer.decapsulate(ciphertext))
        secret, ciphertext = peer.public_key().encapsulate()
    else:
        peer = pqgates.open(name, backend="model")
        assert (pk, secret) == (peer.expand_seed(seed).pk, peer.decaps(seed, ciphertext))
    assert vault.decaps(0, ciphertext) == secret


def test_messages_of_any_length(vault):
    measurement = bytes(64)
    for length in [*range(18), 47, 48, 63, 64, 111, 112, 127, 128, 129, 300]:
        measurement = hashlib.sha512(measurement + TEXT[:length]).digest()
        assert vault.extend(TEXT[:length]) == measurement
        assert vault.digest(TEXT[:length]) == hashlib.sha512(TEXT[:length]).digest()


def test_contexts_of_any_length(vault):
    pk = vault.generate(0, DSA)
    for context in (TEXT[:6], TEXT[:255]):
        signature = vault.sign(0, b"", context)
        mldsa.MLDSA44PublicKey.from_public_bytes(pk).verify(signature, b"", context)
    verdicts = [vault.verify(DSA, pk, tried, b"", context) for tried in (signature, signature[:-1], b"")]
    assert verdicts == [True, False, False]


@pytest.mark.parametrize("to_host", [False, True])
def test_a_shared_secret_leaves_on_the_stream_that_the_rules_name(vault, to_host):
    pk = vault.generate(0, KEM, to_host=to_host)
    made = vault.core.execute(Command.ENCAPS, pdi=[bytes([0, 1, 4 * to_host]), pk])
    opened = vault.core.execute(Command.DECAPS, pdi=[bytes(3), made.pdo[0]])
    (secret,) = made.pdo[1:] if to_host else made.sdo
    assert len(made.pdo + made.sdo) == 2
    assert (opened.pdo, opened.sdo) == (([secret], []) if to_host else ([], [secret]))
    assert holders(vault, secret) == []


def test_a_refusal_names_its_cause_and_changes_nothing(either):
    assert refusal(either.derive, 0, KEM) is Status.NO_SECRET
    assert {refusal(either.provision, wrong) for wrong in (b"", SECRET[1:], SECRET + b"!")} == {Status.BAD_LENGTH}
    either.provision(SECRET)
    pk = either.derive(0, KEM)
    ciphertext, secret = either.encaps(KEM, pk)
    for status, *call in [
        (Status.PROVISIONED, either.provision, bytes(64)),
        (Status.BAD_SLOT, either.derive, 8, KEM),
        (Status.BAD_SLOT, either.erase, -1),
        (Status.BAD_LABEL, either.derive, 0, KEM, b"a\0b"),
        (Status.BAD_LENGTH, either.derive, 0, KEM, b"a" * 65),
        (Status.BAD_RULES, either.generate, 0, KEM, True),
        (Status.BAD_KIND, either.sign, 0, b""),
        (Status.NO_KEY, either.public_key, 1),
        (Status.BAD_LENGTH, either.decaps, 0, ciphertext[1:]),
        (Status.BAD_LENGTH, either.decaps, 0, ciphertext * 9),
    ]:
        assert refusal(*call) is status
    with pytest.raises(BadKey):
        either.encaps(KEM, b"\xff" * len(pk))
    with pytest.raises(InputError, match="BAD_KIND"):
        either.generate(0, "falcon-512")
    assert (either.decaps(0, ciphertext), either.derive(1, KEM)) == (secret, pk)


def test_only_a_reset_undoes_the_lock_and_the_measurement(either):
    either.provision(SECRET)
    either.derive(0, KEM)
    measurement = either.extend(b"firmware")
    either.lock()
    either.generate(1, KEM)
    either.erase(1)
    for _ in range(2):
        calls = [(either.provision, SECRET), (either.derive, 1, KEM), (either.erase, 0), (either.generate, 0, KEM)]
        assert {refusal(*call) for call in calls} == {Status.LOCKED}
        either.zeroize()
    assert refusal(either.public_key, 0) is Status.NO_KEY
    assert either.extend(b"") == hashlib.sha512(measurement).digest()
    either.reset()
    either.provision(SECRET)
    assert either.extend(b"firmware") == measurement
    either.zeroize()
    assert (refusal(either.provision, SECRET), refusal(either.derive, 0, KEM)) == (Status.PROVISIONED, Status.NO_SECRET)


def test_a_self_test_on_demand_disturbs_nothing(vault, model):
    def session(device):
        device.provision(SECRET)
        before = [device.extend(b"boot"), device.generate(0, KEM), device.random(9)]
        device.self_test()
        return [*before, device.extend(b""), device.public_key(0), device.random(9), device.derive(1, KEM, bound=True)]

    assert session(vault) == session(model)


def test_the_drivers_sizes_are_those_of_the_sets():
    header = (pqgates.hdl.root().parent / "driver" / "pqg_vault_calls.h").read_text()
    for operand in ("pk", "ciphertext", "signature"):
        sizes = ", ".join(f"{getattr(design.sizes, operand) or 0}u" for design in KINDS.values())
        assert f"PQG_BY_KIND(kind, {sizes})" in next(
            row for row in header.splitlines() if f"{operand.upper()}_B" in row
        )


@pytest.mark.parametrize("seed", [1, 2])
def test_nothing_depends_on_the_state_at_power_up(seed, model):
    with pqgates.open("vault", seed=seed, random=ShakeStream(b"noise")) as vault:
        assert (vault.extend(b""), vault.random(8)) == (model.extend(b""), model.random(8))
        assert (refusal(vault.public_key, seed), refusal(vault.derive, 0, KEM)) == (Status.NO_KEY, Status.NO_SECRET)


def test_other_codes_consume_nothing(vault):
    for code in set(range(256)) - set(vault.design.commands()):
        assert vault.core.execute(code, pdi=[b"public"], sdi=[b"secret"]).status is Status.UNKNOWN_COMMAND


def test_time_shows_neither_the_noise_nor_a_rejected_ciphertext(vault):
    counts = []
    for noise in (b"one", b"other"):
        with vault.simulation.excursion(), vault.drawing_from(ShakeStream(noise)):
            vault.provision(ShakeStream(noise)(64))
            vault.random(100)
            counts.append((vault.cycles["provision"], vault.cycles["random"]))
    ciphertext = vault.encaps(KEM, vault.generate(0, KEM)).ciphertext
    for tried in (ciphertext, ciphertext[::-1]):
        vault.decaps(0, tried)
        counts.append(vault.cycles["decaps"])
    assert counts[0::2] == counts[1::2]
