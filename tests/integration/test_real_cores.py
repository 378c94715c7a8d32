# SPDX-License-Identifier: Apache-2.0
"""The C driver on each family's own core."""

import re

import pytest
from conformance.subjects import Subject, subjects
from integration import host
from pqcrypto.sign import falcon_512, falcon_padded_512

import pqgates
from pqgates.flow.export import export
from pqgates.flow.export.driver import nist_calls
from pqgates.formats.randomness import FixedRandom, ShakeStream
from pqgates.formats.signed import PREHASHES, frame
from pqgates.packets import Operand
from pqgates.sim import Command, Status
from pqgates.sim.commands import LOADS

QUICK = ("pqg_rblwe",)
FAMILIES = {subject.design.module: subject for subject in reversed(subjects()) if subject.first}
FAMILIES["pqg_rblwe"] = Subject(pqgates.find("rblwe-512"))  # it has the longest random packet
WITH_ALL_SETS = {
    design.module: design
    for design in pqgates.designs()
    if design.set_number == 1
    and design.seed_bytes
    and any(parameter.name == "ALL_SETS" for parameter in design.parameters)
}


def replay(driver, exchange, design):
    """Make the call that an application would for this command, and expect the recorded reply."""
    reply, call = exchange.reply, exchange.command.name.lower()
    # The driver adds the prefix, and repeats the message if need be.
    operands = dict(zip(exchange.packets.pdi, exchange.pdi, strict=True))
    inputs = [packet for operand, packet in operands.items() if operand is not Operand.PREFIX] + list(exchange.sdi)
    results = [*reply.pdo, *reply.sdo]
    if exchange.command is Command.LOAD_SK and Command.DECODE in design.commands():
        call = "load_positions"
    driver.entropy(b"".join(exchange.rdi))
    code = 0 if reply.status is Status.DONE else reply.status
    assert getattr(driver, call)(*map(len, results), *inputs) == ((code, *results) if results else code), call
    assert (driver.random_calls(), driver.errors()) == (len(exchange.rdi), 0)
    assert exchange.command in LOADS or reply.cycles <= driver.cycles()  # a load may first evict another key


def check_nist_signatures(driver, design, known):
    if Command.KEYGEN in known:
        pair = (*known[Command.KEYGEN].reply.pdo, *known[Command.KEYGEN].reply.sdo)
        driver.entropy(b"".join(known[Command.KEYGEN].rdi))
        assert driver.crypto_sign_keypair(*map(len, pair)) == (0, *pair)
    signing = known[Command.SIGN]
    message = signing.pdi[-1]
    signed = design.signed_message(signing.reply.pdo[0], message)
    driver.entropy(b"".join(signing.rdi))
    assert driver.crypto_sign(message.ljust(len(signed)), 0, signing.key.sdi[0]) == (0, signed)
    assert driver.crypto_sign_open(signed, known[Command.LOAD_PK].pdi[0]) == (0, message)


def check_nist_kem(driver, design):
    sizes, entropy = design.sizes, ShakeStream(b"kem")(256)
    model = pqgates.open(design, backend="model", random=ShakeStream(b"kem"))
    pk, sk = model.keygen()
    ciphertext, secret = model.encaps(pk)
    driver.entropy(entropy)
    assert driver.crypto_kem_keypair(sizes.pk, sizes.sk) == (0, pk, sk)
    assert driver.crypto_kem_enc(sizes.ciphertext, sizes.shared_secret, pk) == (0, ciphertext, secret)
    assert driver.crypto_kem_dec(sizes.shared_secret, ciphertext, sk) == (0, secret)
    assert driver.decaps(sizes.shared_secret, ciphertext)[0] == Status.NO_KEY
    assert driver.crypto_kem_dec(sizes.shared_secret, ciphertext[::-1], sk) == (0, model.decaps(sk, ciphertext[::-1]))


def check_forms(driver, design):
    """A context, a pre-hash and the internal form, hedged and deterministic, against the model."""
    model, message = pqgates.open(design, backend="model", random=ShakeStream(b"forms")), b"firmware" * 30
    pk, sk = model.keygen()
    drawn = ShakeStream(b"hedge")(design.signing.random_bytes)
    for context, prehash, internal, fixed in [(b"ctx", None, 0, 1), (bytes(255), "SHAKE-128", 0, 0), (b"", None, 1, 1)]:
        with model.drawing_from(FixedRandom(drawn)):
            options = {"context": context, "prehash": prehash, "internal": bool(internal), "deterministic": bool(fixed)}
            signature = model.sign(sk, message, **options)
        sent = frame(message, context, prehash).message
        driver.form(context, [None, *PREHASHES].index(prehash), internal, fixed, pk)
        driver.entropy(b"" if fixed else drawn)
        assert (driver.load_sk(sk), driver.sign_as(len(signature), sent)) == (0, (0, signature))
        assert (driver.load_pk(pk), driver.verify_as(signature, sent)) == (0, Status.ACCEPTED)
        assert driver.verify(signature, sent) == Status.REJECTED
    if design.signing.passes == 2:  # the key's root is wrong, which shows only after the whole signature has left
        driver.entropy(drawn)
        assert driver.load_sk(sk[:-1] + bytes([sk[-1] ^ 1])) == 0
        assert driver.sign(len(signature), message) == (Status.BAD_KEY, bytes(len(signature)))


@pytest.mark.parametrize(
    "subject",
    [pytest.param(FAMILIES[module], marks=() if module in QUICK else pytest.mark.full) for module in sorted(FAMILIES)],
    ids=str,
)
def test_every_command_gives_the_models_bytes(tmp_path, subject):
    design = subject.design
    with host.opened(export(design, tmp_path / "export"), tmp_path) as driver:
        assert driver.self_test() == 0
        for exchange in subject.finished:
            if exchange.key:
                replay(driver, exchange.key, design)
            replay(driver, exchange, design)
        if Command.SIGN in subject.known:
            check_nist_signatures(driver, design, subject.known)
        if nist_calls(design)["KEM"]:
            check_nist_kem(driver, design)
        if design.signing:
            check_forms(driver, design)


@pytest.mark.full
@pytest.mark.parametrize("design", WITH_ALL_SETS.values(), ids=lambda design: design.family)
def test_one_core_serves_each_set_at_the_sizes_of_its_header(tmp_path, design):
    done = export(design, tmp_path / "export", {"ALL_SETS": 1}, bench=False)
    with host.opened(done, tmp_path) as driver:
        for other in [other for other in pqgates.designs() if other.set_group == design.set_group]:
            model = pqgates.open(other, backend="model", random=ShakeStream(b"sets"))
            pk, sk = model.keygen()
            sizes = {
                name.removeprefix(f"SET{other.set_number}_"): size
                for name, size in host.macros(done).items()
                if name.startswith(f"SET{other.set_number}_")
            }
            seed = ShakeStream(b"sets")(sizes["SEED_BYTES"])
            driver.entropy(seed)
            assert driver.choose_set(other.set_number) == 0
            assert driver.keygen(sizes["PK_BYTES"], sizes["SK_BYTES"]) == (0, pk, sk)
            assert driver.load_seed(seed) == 0
            if other.signing:
                driver.form(b"", 0, False, True)
                assert driver.sign_as(sizes["SIGNATURE_BYTES"], b"m") == (0, model.sign(sk, b"m", deterministic=True))
            else:
                ciphertext, secret = model.encaps(pk)
                assert driver.decaps(sizes["SHARED_SECRET_BYTES"], ciphertext) == (0, secret)


def falcon_in_ct_format(signature):
    """Each coefficient is a sign, seven low bits and the rest in unary; the CT format gives it twelve bits."""
    bits = "".join(f"{byte:08b}" for byte in signature[41:])
    coded = re.findall("(.)(.{7})(0*)1", bits)
    values = [(-1) ** int(sign) * (int(low, 2) + 128 * len(high)) for sign, low, high in coded]
    return b"\x59" + signature[1:41] + int("".join(f"{value % 4096:012b}" for value in values), 2).to_bytes(768)


def test_falcons_signed_messages(exported, tmp_path):
    pk, sk = falcon_512.generate_keypair()
    with host.opened(exported("falcon-512"), tmp_path) as driver:
        for message in (b"", bytes(range(200))):
            sealed = host.falcon_envelope(falcon_512.sign(sk, message), message)
            padded = falcon_padded_512.sign(sk, message) + message
            for signed in (sealed, padded):
                assert driver.crypto_sign_open(signed, pk) == (0, message)
                forgeries = [signed[:cut] for cut in (0, 1, 41, 42, 43, 665, -1) if signed[:cut] != signed]
                for at in (0, 1, 2, 42, 42 + len(message), len(signed) - 1):
                    for bit in (0x01, 0x10, 0x80):
                        forgeries.append(signed[:at] + bytes([signed[at] ^ bit]) + signed[at + 1 :])
                for forged in [*forgeries, signed + b"\1", b"\0\1" + signed[2:], b"\0\0" + signed[2:]]:
                    assert driver.crypto_sign_open(forged, pk) == (-1, b"")
        fixed = falcon_in_ct_format(falcon_512.sign(sk, message))
        assert (driver.load_pk(pk), driver.verify(fixed, message)) == (0, Status.ACCEPTED)
        for signed in (host.falcon_envelope(fixed, message), fixed + message):
            assert driver.crypto_sign_open(signed, pk) == (-1, b""), "no signed message has the CT format"
        assert driver.crypto_sign_open(sealed, b"\x0a" + pk[1:]) == (-1, b"")
