"""The C driver on each family's own core."""

import pytest
from conformance.subjects import Subject, subjects
from integration import host
from pqcrypto.sign import falcon_512, falcon_padded_512

import pqgates
from pqgates.flow.export import export
from pqgates.sim import Command, Status

QUICK = ("pqg_falcon", "pqg_lac", "pqg_rblwe")
FAMILIES = {subject.design.module: subject for subject in reversed(subjects()) if subject.first}
FAMILIES["pqg_rblwe"] = Subject(pqgates.find("rblwe-512"))  # it has the longest random packet


def opened(done, folder):
    driver, macros = host.Driver(host.build(done, host.HERE / "driver_shell.c", folder)), host.macros(done)
    assert driver.init(macros["ID"], macros["MAX_POLLS"]) == 0
    return driver


def replay(driver, exchange, design):
    """Make the call that an application would for this command, and expect the recorded reply."""
    reply, inputs = exchange.reply, [*exchange.pdi, *exchange.sdi]
    results = [*reply.pdo, *reply.sdo]
    call = exchange.command.name.lower()
    if exchange.command is Command.LOAD_SK and design.module == "pqg_ledacrypt":
        call = "load_positions"
    driver.entropy(b"".join(exchange.rdi))
    code = 0 if reply.status is Status.DONE else reply.status
    assert getattr(driver, call)(*map(len, results), *inputs) == ((code, *results) if results else code), call
    assert (driver.random_calls(), driver.errors()) == (len(exchange.rdi), 0)
    assert reply.cycles <= driver.cycles()


@pytest.mark.parametrize(
    "subject",
    [pytest.param(FAMILIES[module], marks=() if module in QUICK else pytest.mark.full) for module in sorted(FAMILIES)],
    ids=str,
)
def test_every_command_gives_the_models_bytes(tmp_path, subject):
    done, known = export(subject.design, tmp_path / "export", bench=False), subject.known
    with opened(done, tmp_path) as driver:
        for exchange in subject.finished:
            if exchange.key:
                replay(driver, exchange.key, subject.design)
            replay(driver, exchange, subject.design)

        if Command.SIGN in known and Command.KEYGEN in known:
            pair = (*known[Command.KEYGEN].reply.pdo, *known[Command.KEYGEN].reply.sdo)
            driver.entropy(b"".join(known[Command.KEYGEN].rdi))
            assert driver.crypto_sign_keypair(*map(len, pair)) == (0, *pair)
        if Command.SIGN in known:
            signing = known[Command.SIGN]
            signed = signing.pdi[0] + signing.reply.pdo[0]
            driver.entropy(b"".join(signing.rdi))
            assert driver.crypto_sign(signing.pdi[0].ljust(len(signed)), 0, signing.key.sdi[0]) == (0, signed)
            assert driver.crypto_sign_open(signed, known[Command.LOAD_PK].pdi[0]) == (0, signing.pdi[0])


def test_falcons_signed_messages(exported, tmp_path):
    pk, sk = falcon_512.generate_keypair()
    with opened(exported("falcon-512"), tmp_path) as driver:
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
        assert driver.crypto_sign_open(sealed, b"\x0a" + pk[1:]) == (-1, b"")
