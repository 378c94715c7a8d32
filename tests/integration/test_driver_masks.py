# SPDX-License-Identifier: Apache-2.0
"""The C driver on masked cores, whose masks it seeds by itself."""

import pytest
from conformance.subjects import subjects
from integration import host

import pqgates
from pqgates.flow.export import export
from pqgates.flow.export.recording import record
from pqgates.flow.export.shortening import shortened
from pqgates.formats.randomness import ShakeStream
from pqgates.formats.shares import joined
from pqgates.packets import Operand
from pqgates.sim import Command, Status

NO_RANDOM = 0x102
SK, CIPHERTEXT, SEEDS = bytes(range(32)), ShakeStream(b"ciphertext")(512), ShakeStream(b"seeds")(240)
DECRYPTED = (0, pqgates.open("rblwe-256", backend="model").decrypt(SK, CIPHERTEXT))
MASKED = {each.design.module: each for each in subjects() if each.design.is_masked(each.setting)}


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("masked")
    with host.opened(export(pqgates.find("rblwe-256"), folder / "export", {"MASKED": 1}), folder) as driver:
        yield driver


@pytest.fixture
def driver(program):
    assert program.zeroize() == 0
    program.entropy(SEEDS)
    return program


@pytest.mark.parametrize("wipe", ["zeroize", "pulse_zeroize"])
def test_one_draw_after_each_wipe_and_none_for_a_public_key(driver, wipe):
    for wipes in range(2):
        assert (driver.load_pk(CIPHERTEXT), driver.random_calls()) == (0, wipes)
        assert driver.load_sk(SK) == 0
        assert driver.decrypt(32, CIPHERTEXT) == driver.decrypt(32, CIPHERTEXT) == DECRYPTED
        assert driver.random_calls() == wipes + 1
        getattr(driver, wipe)()
    assert (driver.decrypt(32, CIPHERTEXT)[0], driver.errors()) == (Status.NO_KEY, 0)


@pytest.mark.parametrize("dead", [b"", bytes(24)])
def test_a_dead_source_fails_the_call_and_the_next_one_tries_again(driver, dead):
    driver.entropy(dead)
    assert driver.load_sk(SK) == NO_RANDOM
    assert driver.decrypt(32, CIPHERTEXT) == (NO_RANDOM, bytes(32))
    driver.entropy(SEEDS)
    assert (driver.load_sk(SK), driver.decrypt(32, CIPHERTEXT)) == (0, DECRYPTED)


def test_a_new_seed_keeps_the_key(driver):
    assert (driver.load_sk(SK), driver.seed_masks(), driver.decrypt(32, CIPHERTEXT)) == (0, 0, DECRYPTED)
    assert driver.random_calls() == 2


def test_the_self_test_passes(driver):
    assert driver.self_test() == 0


@pytest.mark.full
@pytest.mark.parametrize("subject", MASKED.values(), ids=str)
def test_every_command_gives_the_models_bytes_with_the_masks_from_another_hook(tmp_path, subject):
    with host.opened(export(subject.design, tmp_path / "export", subject.setting), tmp_path) as driver:
        driver.masks_apart()
        assert driver.self_test() == 0
        operations = [known for known in subject.finished if known.command is not Command.SEED_MASKS]
        for exchange in (each for known in operations for each in (known.key, known) if each):
            reply, operands = exchange.reply, zip(exchange.packets.pdi, exchange.pdi, strict=True)
            inputs = [packet for operand, packet in operands if operand is not Operand.PREFIX] + list(exchange.sdi)
            if exchange.command is Command.SIGN_MU:
                driver.form(b"", 0, 0, 0, b"")
            driver.entropy(b"".join(exchange.rdi))
            answer = getattr(driver, exchange.command.name.lower())(*map(len, reply.pdo + reply.sdo), *inputs)
            code, *results = answer if reply.pdo or reply.sdo else [answer]
            if exchange.packets.in_shares and reply.sdo:
                results[-1] = joined(results[-1])
            status, pdo, sdo = exchange.result(reply)
            assert (code or Status.DONE, results) == (status, pdo + sdo), exchange


def test_the_short_vectors_seed_the_masks_first():
    design = pqgates.find("rblwe-256")
    recording = record(design, {"MASKED": 1})
    assert recording.lines == record(design, {"MASKED": 1}).lines
    lines = shortened(recording, design.commands({"MASKED": 1}), budget=6000)
    codes = [int(line.split()[2], 16) for line in lines if line.startswith("send cmd ")]
    assert codes == [Command.SEED_MASKS, Command.LOAD_SK, Command.DECRYPT]
