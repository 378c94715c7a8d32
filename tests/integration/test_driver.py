# SPDX-License-Identifier: Apache-2.0
"""The C driver on the toy core: every call, and everything that can go wrong around it."""

import re
import subprocess
from enum import IntEnum

import pytest
from integration import host, toy
from integration.toy import PUBLIC_BYTES, RANDOM_BYTES, SECRET_BYTES

from pqgates import tools
from pqgates.flow.export.driver import design_id
from pqgates.flow.export.registers import REGISTERS
from pqgates.formats.randomness import FixedRandom, ShakeStream
from pqgates.sim import Command, Status

OK = 0
NO_DEVICE, TIMEOUT, NO_RANDOM, BAD_BUFFER, BUS_FAULT, MISUSE = range(0x100, 0x106)
PUBLIC, SECRET = 0, 1
POLLS = 200
READY = 1 << 9
OFFSET = {register.name: register.offset for register in REGISTERS}

ENTROPY = ShakeStream(b"entropy")(RANDOM_BYTES)
OTHER, THIRD = (ShakeStream(name)(RANDOM_BYTES) for name in (b"other", b"third"))
PK, SK = toy.keygen(ShakeStream(b"key"))
MESSAGE = ShakeStream(b"message")(201)
SIGNATURE = toy.sign(SK, MESSAGE, FixedRandom(ENTROPY))


class Fault(IntEnum):
    NONE = 0
    WRONG_READ = 1
    WRONG_FROM_THEN = 2
    LOST_WRITE = 3
    EXTRA_WRITE = 4
    ZEROIZE_PIN = 5
    LATE_WRITES = 6
    WIDE_READS = 7


@pytest.fixture(scope="session")
def program(exported, tmp_path_factory):
    return host.build(exported("toy-1"), host.HERE / "driver_shell.c", tmp_path_factory.mktemp("driver"))


@pytest.fixture
def driver(program):
    with host.Driver(program) as driver:
        assert driver.init(design_id("toy-1"), POLLS) == OK
        driver.entropy(ENTROPY)
        yield driver


def accesses_of(driver, action):
    driver.fault(Fault.NONE)
    action()
    return driver.fault(Fault.NONE)


def test_every_operation_matches_the_model_without_a_bus_error(driver):
    pk, sk = toy.keygen(FixedRandom(OTHER))
    driver.entropy(OTHER + ENTROPY + THIRD)
    assert driver.keygen(PUBLIC_BYTES, SECRET_BYTES) == (OK, pk, sk)
    assert driver.load_sk(SK) == OK
    assert driver.sign(PUBLIC_BYTES, MESSAGE) == (OK, SIGNATURE)
    assert driver.decrypt(SECRET_BYTES, MESSAGE) == (OK, toy.decrypt(SK, MESSAGE))
    assert driver.decode(SECRET_BYTES, MESSAGE) == (OK, toy.decrypt(SK, MESSAGE))
    assert driver.multiply(SECRET_BYTES, sk, MESSAGE[:90]) == (OK, toy.multiply(MESSAGE[:90], sk))
    assert driver.load_pk(PK) == OK
    assert driver.encrypt(PUBLIC_BYTES, MESSAGE) == (OK, toy.encrypt(PK, MESSAGE, FixedRandom(THIRD)))
    assert driver.verify(SIGNATURE, MESSAGE) == Status.ACCEPTED
    assert driver.cycles() > len(SIGNATURE + MESSAGE) // 2
    assert driver.verify(SIGNATURE, MESSAGE + b"\0") == Status.REJECTED
    assert driver.verify(SIGNATURE[:-1], MESSAGE) == Status.REJECTED
    assert driver.verify(b"", b"") == Status.REJECTED
    assert (driver.random_calls(), driver.errors()) == (3, 0)
    held, device = driver.device(4096)
    drawn = OTHER + ENTROPY + THIRD
    assert not held and not any(drawn[at : at + 4] in device for at in range(len(drawn) - 3)), "random bytes stay"


def test_a_message_may_have_any_length_and_come_in_any_pieces(driver):
    assert driver.load_sk(SK) == OK
    for length in [*range(18), 63, 64, 65, 200]:
        message = MESSAGE[:length]
        signature = toy.sign(SK, message, FixedRandom(ENTROPY))
        for piece in (1, 3, 4, 13, 200):
            pieces = [b"", *(message[start : start + piece] for start in range(0, length, piece))]
            driver.entropy(ENTROPY)
            assert {driver.sign_begin(PUBLIC_BYTES), *map(driver.update, pieces)} == {OK}
            assert driver.sign_finish() == (OK, signature)
            assert {driver.verify_begin(signature), *map(driver.update, pieces)} == {OK}
            assert driver.verify_finish() == Status.ACCEPTED
    assert driver.errors() == 0


def test_the_cores_errors_come_back_and_the_next_command_works(driver):
    assert driver.verify(SIGNATURE, MESSAGE) == Status.NO_KEY
    assert driver.sign(PUBLIC_BYTES, MESSAGE) == (Status.NO_KEY, bytes(PUBLIC_BYTES))
    assert driver.load_pk(PK[:-1]) == driver.load_sk(SK + b"\0") == driver.load_pk(b"") == Status.BAD_LENGTH
    assert driver.load_pk(PK) == OK
    assert driver.begin(Command.ENCAPS) == OK
    assert driver.send(PUBLIC, SIGNATURE) == driver.end_packet(PUBLIC) == driver.finish() == Status.UNKNOWN_COMMAND
    assert driver.verify(SIGNATURE, MESSAGE) == Status.ACCEPTED
    assert driver.zeroize() == OK
    assert driver.verify(SIGNATURE, MESSAGE) == Status.NO_KEY
    assert driver.errors() == 0


@pytest.mark.parametrize("size", [0, 1, PUBLIC_BYTES - 1, PUBLIC_BYTES + 1])
def test_a_buffer_of_the_wrong_size_is_refused_and_left_zero(driver, size):
    assert driver.load_sk(SK) == OK
    assert driver.sign(size, MESSAGE) == (BAD_BUFFER, bytes(size))


def test_a_failed_random_source_aborts_the_command_and_drops_the_key(driver):
    driver.entropy(ENTROPY[:-1])
    assert driver.load_sk(SK) == OK
    assert driver.sign(PUBLIC_BYTES, MESSAGE) == (NO_RANDOM, bytes(PUBLIC_BYTES))
    assert driver.sign(PUBLIC_BYTES, MESSAGE)[0] == Status.NO_KEY


@pytest.mark.parametrize(
    "stuck",
    [b"\0", b"\xff", b"\x07", b"\xde\xad", b"word", ENTROPY[:8], ENTROPY[:4].ljust(RANDOM_BYTES, b"\0")],
    ids=lambda stuck: stuck[:8].hex(),
)
def test_a_stuck_random_source_gives_no_key_and_no_signature(driver, stuck):
    driver.entropy(stuck * 2 * RANDOM_BYTES)
    assert driver.keygen(PUBLIC_BYTES, SECRET_BYTES) == (NO_RANDOM, bytes(PUBLIC_BYTES), bytes(SECRET_BYTES))
    driver.entropy(stuck * 2 * RANDOM_BYTES)
    assert (driver.load_sk(SK), driver.sign(PUBLIC_BYTES, MESSAGE)) == (OK, (NO_RANDOM, bytes(PUBLIC_BYTES)))


@pytest.mark.parametrize("between", range(4))
def test_random_bytes_that_come_again_are_refused_even_after_a_zeroise(driver, between):
    fresh = ShakeStream(b"fresh")
    driver.entropy(ENTROPY + fresh(between * RANDOM_BYTES) + ENTROPY + fresh(20 * RANDOM_BYTES))
    results = [driver.crypto_sign_keypair(PUBLIC_BYTES, SECRET_BYTES)[0] for _ in range(between + 22)]
    assert results == [0] * (between + 1) + [-1] + [0] * 20


@pytest.mark.parametrize("command", [Command.LOAD_SEED, Command.LOAD_PK | 1 << 5, Command.LOAD_SK | 7 << 5])
def test_a_load_that_the_core_does_not_know_leaves_no_key(driver, command):
    assert driver.load_pk(PK) == driver.begin(command) == OK
    assert driver.finish() == Status.UNKNOWN_COMMAND
    assert driver.verify(SIGNATURE, MESSAGE) == Status.NO_KEY


@pytest.mark.parametrize(("chosen", "error"), [(1, Status.UNKNOWN_COMMAND), (8, MISUSE), (1 << 27, MISUSE)])
def test_after_a_set_that_the_core_lacks_a_load_fails_and_leaves_no_key(driver, chosen, error):
    assert driver.load_pk(PK) == OK
    driver.choose_set(chosen)
    assert (driver.load_pk(PK), driver.verify(SIGNATURE, MESSAGE)) == (error, Status.NO_KEY)


def test_a_lost_zeroise_is_made_up_for_before_the_next_command(driver):
    assert driver.load_pk(PK) == OK
    driver.fault(Fault.LOST_WRITE, 1 << 30, OFFSET["ZEROIZE"])
    assert (driver.load_seed(SK), driver.verify(SIGNATURE, MESSAGE)) == (Status.UNKNOWN_COMMAND, TIMEOUT)
    driver.fault(Fault.NONE)
    assert driver.verify(SIGNATURE, MESSAGE) == Status.NO_KEY


@pytest.mark.parametrize("command", [Command.SIGN, Command.SIGN_MU, Command.ENCRYPT, Command.DECAPS, Command.MULTIPLY])
def test_a_result_never_takes_the_place_of_its_input(driver, command):
    assert driver.in_place(MESSAGE, command) == (MISUSE, MESSAGE)


def test_init_takes_a_later_register_map_but_no_earlier_one(driver):
    for minor, result in [(0, NO_DEVICE), (1, OK), (2, OK)]:
        driver.show_minor(minor)
        assert driver.init(design_id("toy-1"), POLLS) == result


def test_no_mask_is_inverted_at_the_width_of_an_int():
    """The header's constants are unsigned int, so where that has 16 bits their inverse has lost its top half."""
    for source in (host.CHECKOUT / "driver").rglob("*.*c"):
        assert not re.findall(r"~\(?(?:PQG_|\d)\w*", source.read_text()), source.name


def test_a_wait_is_bounded(driver):
    assert driver.begin(Command.LOAD_PK) == OK
    driver.fault(Fault.NONE)
    assert driver.finish() == TIMEOUT, "the core still waits for its packet"
    assert POLLS < driver.fault(Fault.NONE) < POLLS + 5
    assert driver.load_pk(PK) == OK


def test_calls_out_of_order_give_no_verdict(driver):
    assert driver.load_pk(PK) == OK
    assert driver.verify(SIGNATURE, MESSAGE) == Status.ACCEPTED
    assert driver.update(MESSAGE) == driver.verify_finish() == driver.finish() == MISUSE

    assert driver.verify_begin(SIGNATURE) == OK
    assert driver.verify_begin(bytes(PUBLIC_BYTES)) == driver.update(MESSAGE) == driver.verify_finish() == MISUSE

    assert driver.load_pk(PK) == driver.verify_begin(SIGNATURE) == driver.end_packet(PUBLIC) == OK
    assert driver.finish() == MISUSE, "a rejected signature must never read as PQG_OK"

    assert driver.begin(Command.MULTIPLY) == driver.send(SECRET, b"1") == OK
    assert driver.send(PUBLIC, b"2") == driver.finish() == MISUSE
    assert driver.begin(0) == driver.finish() == driver.begin(256 + Command.KEYGEN) == driver.finish() == MISUSE


def test_init_refuses_another_design_and_clears_a_command_left_over(driver):
    assert driver.load_pk(PK) == driver.init(design_id("toy-1"), POLLS) == OK
    assert driver.verify(SIGNATURE, MESSAGE) == Status.ACCEPTED
    assert driver.verify_begin(SIGNATURE) == OK
    assert driver.init(design_id("toy-2"), POLLS) == NO_DEVICE
    assert driver.verify(SIGNATURE, MESSAGE) == driver.load_pk(PK) == driver.zeroize() == NO_DEVICE
    assert driver.init(design_id("toy-1"), POLLS) == OK
    assert driver.verify(SIGNATURE, MESSAGE) == Status.NO_KEY


@pytest.mark.parametrize(
    ("fault", "value"),
    [
        (Fault.WRONG_READ, READY | Status.ACCEPTED),
        (Fault.WRONG_FROM_THEN, 0),
        (Fault.WRONG_FROM_THEN, 0xFFFFFFFF),
        (Fault.WRONG_FROM_THEN, 0xA5A5A5A5),
        (Fault.LOST_WRITE, 0),
        (Fault.ZEROIZE_PIN, 0),
    ],
)
def test_no_bus_fault_at_any_access_accepts_a_forgery_after_a_valid_signature(driver, fault, value):
    assert driver.load_pk(PK) == OK
    verdicts = set()
    for access in range(accesses_of(driver, lambda: driver.verify(SIGNATURE, MESSAGE[1:]))):
        assert driver.zeroize() == driver.load_pk(PK) == OK
        assert driver.verify(SIGNATURE, MESSAGE) == Status.ACCEPTED
        driver.fault(fault, access, value)
        verdicts.add(driver.verify(SIGNATURE, MESSAGE[1:]))
        driver.fault(Fault.NONE)
    assert not verdicts & {OK, Status.ACCEPTED}
    assert verdicts - {Status.REJECTED}, "the fault never struck"


@pytest.fixture(scope="session")
def dma_program(exported, tmp_path_factory):
    return host.build(exported("toy-1"), host.HERE / "driver_shell.c", tmp_path_factory.mktemp("dma"), PUBLIC_STREAMS=1)


@pytest.mark.parametrize("mode", ["registers", "dma"])
def test_a_late_or_lost_command_never_gets_the_status_before_it(program, dma_program, mode):
    def run(command, *packets):
        started = driver.begin(command)
        for packet in packets:
            if mode == "registers":
                driver.send(PUBLIC, packet), driver.end_packet(PUBLIC)
            elif started == OK:
                driver.offer_public(packet)
        return driver.verdict_of() if command is Command.VERIFY else driver.finish()

    faults = [(Fault.LATE_WRITES, reads) for reads in (0, 1, 2, 3, 9, 3 * POLLS)]
    with host.Driver(dma_program if mode == "dma" else program) as driver:
        for fault, value in [*faults, (Fault.LOST_WRITE, OFFSET["COMMAND"])]:
            for command, good, bad, verdict in [
                (Command.VERIFY, [SIGNATURE, MESSAGE], [SIGNATURE, MESSAGE[1:]], Status.REJECTED),
                (Command.LOAD_PK, [PK], [PK[1:]], Status.BAD_LENGTH),
            ]:
                assert driver.init(design_id("toy-1"), 9 * POLLS) == driver.zeroize() == driver.zeroize() == OK
                assert driver.init(design_id("toy-1"), POLLS) == run(Command.LOAD_PK, PK) == OK
                assert run(command, *good) in (OK, Status.ACCEPTED)
                driver.fault(fault, 1 << 30, value)
                result = run(command, *bad)
                driver.fault(Fault.NONE)
                if fault is Fault.LOST_WRITE or value > POLLS:
                    assert result == TIMEOUT
                else:  # a read of ROOM that overtakes data may overfill the FIFO
                    assert result in ([verdict] if mode == "dma" else [verdict, BUS_FAULT, TIMEOUT])
                for _ in range(3 * POLLS):
                    driver.cycles()  # reads, so that all that is posted lands


def test_a_late_zeroise_is_waited_for_and_a_lost_one_reported(driver):
    assert driver.load_pk(PK) == OK
    driver.fault(Fault.LOST_WRITE, 1 << 30, OFFSET["ZEROIZE"])
    assert driver.zeroize() == TIMEOUT
    driver.fault(Fault.LATE_WRITES, 0, 20)
    assert driver.zeroize() == OK
    driver.fault(Fault.NONE)
    assert driver.verify(SIGNATURE, MESSAGE) == Status.NO_KEY


def test_the_verdict_of_another_masters_command_is_not_returned(dma_program):
    with host.Driver(dma_program) as driver:
        assert driver.init(design_id("toy-1"), POLLS) == driver.begin(Command.LOAD_PK) == OK
        driver.offer_public(PK)
        assert driver.finish() == driver.begin(Command.VERIFY) == OK
        for packet in (SIGNATURE, MESSAGE[1:], SIGNATURE, MESSAGE):
            driver.offer_public(packet)
        for _ in range(POLLS):
            driver.cycles()
        driver.other_master(OFFSET["COMMAND"], Command.VERIFY)
        assert (driver.verdict_of(), driver.errors()) == (BUS_FAULT, 0)


def test_a_converter_that_reads_both_halves_fails_every_command(driver):
    assert driver.load_pk(PK) == OK
    driver.fault(Fault.WIDE_READS)
    assert driver.verify(SIGNATURE, MESSAGE) not in (OK, Status.ACCEPTED, Status.REJECTED)
    assert OK not in (driver.load_pk(PK), driver.keygen(PUBLIC_BYTES, SECRET_BYTES)[0])


def test_a_core_without_a_prefix_refuses_a_context(driver):
    for form in [(b"context",), (b"", 1), (b"", 0, True)]:
        driver.form(*form)
        assert driver.load_pk(PK) == OK
        assert driver.verify_as(SIGNATURE, MESSAGE) == MISUSE


def test_a_refused_access_spoils_the_verdict_even_if_the_cpu_ignores_responses(driver):
    assert driver.load_pk(PK) == driver.verify_begin(SIGNATURE) == OK
    driver.fault(Fault.EXTRA_WRITE, 2, OFFSET["ID"])
    assert driver.update(MESSAGE) == OK
    assert (driver.verify_finish(), driver.errors()) == (BUS_FAULT, 1)


def test_a_zeroise_at_any_access_leaves_no_part_of_a_secret_key(driver):
    pair = toy.keygen(FixedRandom(ENTROPY))
    outcomes = set()
    for access in range(accesses_of(driver, lambda: driver.keygen(PUBLIC_BYTES, SECRET_BYTES))):
        driver.entropy(ENTROPY)
        driver.fault(Fault.ZEROIZE_PIN, access)
        outcomes.add(driver.keygen(PUBLIC_BYTES, SECRET_BYTES))
    assert outcomes - {(OK, *pair)} == {(Status.ABORTED, bytes(PUBLIC_BYTES), bytes(SECRET_BYTES))}


@pytest.mark.parametrize("offset", [0, 7, PUBLIC_BYTES])
def test_nist_calls_work_in_place_and_leave_no_key(driver, offset):
    driver.entropy(OTHER + ENTROPY)
    assert driver.crypto_sign_keypair(PUBLIC_BYTES, SECRET_BYTES) == (0, *toy.keygen(FixedRandom(OTHER)))
    buffer = bytes(offset) + MESSAGE + bytes(PUBLIC_BYTES - offset)
    assert driver.crypto_sign(buffer, offset, SK) == (0, MESSAGE + SIGNATURE)
    assert driver.sign(PUBLIC_BYTES, MESSAGE)[0] == Status.NO_KEY
    assert driver.crypto_sign(buffer, offset, SK) == (-1, b""), "the entropy is used up"
    result, left = driver.crypto_sign(buffer, offset, SK, True)
    assert (result, left[offset:][: len(MESSAGE)]) == (-1, MESSAGE), "a second try must sign the same bytes"
    assert driver.crypto_sign_open(MESSAGE + SIGNATURE, PK) == (0, MESSAGE)
    for forged in (MESSAGE[1:] + SIGNATURE, SIGNATURE[1:], b""):
        assert driver.crypto_sign_open(forged, PK) == (-1, b"")


@pytest.mark.parametrize("bits", [32, *(pytest.param(bits, marks=pytest.mark.full) for bits in (8, 16, 64))])
def test_what_a_lagging_source_still_sends_does_not_reach_the_next_command(exported, tmp_path, bits):
    streams = {"PUBLIC_STREAMS": 1, "SECRET_STREAMS": 1, "RANDOM_STREAMS": 0, "STREAM_BITS": bits}

    def run(command, offer, *packets):
        assert driver.begin(command) == OK
        for packet in packets:
            offer(packet)
        return driver.verdict_of() if command is Command.VERIFY else driver.finish()

    with host.opened(exported("toy-1"), tmp_path, **streams) as driver:
        for command, offer in [(Command.LOAD_PK, driver.offer_public), (Command.LOAD_SK, driver.offer_secret)]:
            for reads in range(12):
                assert driver.begin(command) == OK
                offer(MESSAGE)
                for _ in range(reads):
                    driver.cycles()
                assert driver.zeroize() == run(Command.LOAD_SK, driver.offer_secret, SK) == OK
                assert run(Command.VERIFY, driver.offer_public, SIGNATURE, MESSAGE) == Status.ACCEPTED
            assert run(Command.ENCAPS, offer, MESSAGE) == Status.UNKNOWN_COMMAND
            driver.drop_offers()
            assert run(Command.LOAD_SK, driver.offer_secret, SK) == OK
            assert run(Command.VERIFY, driver.offer_public, SIGNATURE, MESSAGE, b"one too many") == Status.ACCEPTED
            driver.drop_offers()


def test_a_key_store_and_the_smallest_fifos(exported, tmp_path):
    program = host.build(
        exported("toy-1"), host.HERE / "driver_shell.c", tmp_path, SECRET_STREAMS=1, RANDOM_STREAMS=0, FIFO_WORDS=2
    )
    with host.Driver(program) as driver:
        assert driver.init(design_id("toy-1"), POLLS) == OK
        assert driver.load_sk(SK) == MISUSE, "secrets have no way across the bus"
        assert driver.begin(Command.LOAD_SK) == OK
        driver.offer_secret(SK)
        assert driver.finish() == OK
        driver.entropy(ENTROPY)
        assert driver.sign(PUBLIC_BYTES, MESSAGE) == (OK, SIGNATURE)
        assert driver.errors() == 0


@pytest.mark.parametrize("level", ["-O0", "-Os", "-O3"])
def test_the_driver_needs_no_library_on_a_bare_cpu(exported, tmp_path, level):
    compiler = "riscv64-unknown-elf-gcc"
    own_headers = tools.run([compiler, "-print-file-name=include"]).strip()
    target = ["-march=rv32i", "-mabi=ilp32", "-ffreestanding", "-nostdinc", "-isystem", own_headers, "-nostdlib"]
    sources = (exported("toy-1").folder / "driver").glob("*.c")
    tools.run([compiler, *target, *host.STRICT_C, level, "-r", *sources, "-o", "all.o"], cwd=tmp_path)
    assert tools.run(["riscv64-unknown-elf-nm", "--undefined-only", "all.o"], cwd=tmp_path) == ""


def test_two_cores_nist_calls_link_into_one_program(exported, tmp_path):
    driver = exported("toy-1").folder / "driver"
    for prefix in ("a_", "b_"):
        tools.run(["gcc", f"-DPQG_NIST_PREFIX={prefix}", "-c", driver / "pqg_nist.c", "-o", f"{prefix}.o"], tmp_path)
    tools.run(["gcc", "-r", "a_.o", "b_.o", driver / "pqg.c", "-o", "all.o"], cwd=tmp_path)
    assert {"a_crypto_sign", "b_crypto_sign_open"} <= set(tools.run(["nm", "all.o"], cwd=tmp_path).split())


@pytest.mark.parametrize(("condition", "compiles"), [("pqg_accepted({})", True), ("{}", False), ("{} == 0", False)])
@pytest.mark.parametrize("language", ["c", "c++"])
def test_a_verdict_cannot_be_mistaken_for_a_truth_value(language, condition, compiles):
    test = condition.format("pqg_verify(device, 0, 0, 0, 0)")
    source = f'#include "pqg.h"\nint check(pqg_device *device) {{ return {test} ? 1 : 0; }}'
    command = ["gcc", "-fsyntax-only", f"-I{host.CHECKOUT / 'driver'}", "-x", language, "-"]
    assert (subprocess.run(command, input=source, text=True, capture_output=True).returncode == 0) == compiles
