# SPDX-License-Identifier: Apache-2.0
"""The C driver on the toy core: working without blocking, and the self-test."""

import pytest
from integration import host, toy
from integration.test_driver import (
    ENTROPY,
    MESSAGE,
    MISUSE,
    NO_DEVICE,
    OK,
    PK,
    PUBLIC,
    SECRET,
    SIGNATURE,
    SK,
    Fault,
    accesses_of,
)

from pqgates.flow.export import export
from pqgates.formats.randomness import FixedRandom
from pqgates.sim import Command, Status

WRONG_ANSWER = MISUSE + 1
FIFO_WORDS = 16


@pytest.fixture(scope="module")
def with_bench(tmp_path_factory):
    return export(toy.TOY, tmp_path_factory.mktemp("export"))


@pytest.fixture(scope="module")
def program(with_bench, tmp_path_factory):
    return host.build(with_bench, host.HERE / "driver_shell.c", tmp_path_factory.mktemp("driver"))


@pytest.fixture
def driver(program, with_bench):
    with host.Driver(program) as driver:
        assert driver.init(host.macros(with_bench)["ID"], 200) == OK
        yield driver


def run_to_the_end(driver, interrupts):
    """Counts the polls. None of them may do more than fill or empty each FIFO once."""
    for polls in range(1, 500):
        driver.fault(Fault.NONE)
        busy = driver.poll()
        assert driver.fault(Fault.NONE) < 3 * FIFO_WORDS + 10
        if not busy:
            assert not driver.await_irq(1) or not driver.await_irq(1)
            return polls
        assert not interrupts or driver.await_irq(1000), "nothing would wake the CPU"
    pytest.fail("the command never ended")


@pytest.mark.parametrize("interrupts", [False, True])
@pytest.mark.parametrize("length", [0, 3, 63, 64, 65, 201])
def test_a_command_runs_on_polls_alone(driver, interrupts, length):
    message = MESSAGE[:length]
    signature = toy.sign(SK, message, FixedRandom(ENTROPY))
    driver.entropy(ENTROPY)
    assert driver.use_interrupts(interrupts) == driver.begin(Command.LOAD_SK) == driver.queue(SECRET, SK) == OK
    run_to_the_end(driver, interrupts)
    assert driver.finish() == driver.begin_into(Command.SIGN, len(signature)) == driver.queue(PUBLIC, message) == OK
    polls = run_to_the_end(driver, interrupts)
    assert not interrupts or polls < 30, "an event stands that a poll does not clear"
    driver.fault(Fault.NONE)
    assert driver.finish_into() == (OK, signature)
    assert driver.fault(Fault.NONE) <= 2, "nothing is left to wait for"
    for sent, verdict in [(message, Status.ACCEPTED), (message + b"!", Status.REJECTED)]:
        assert driver.begin(Command.VERIFY) == driver.queue(PUBLIC, signature) == driver.queue(PUBLIC, sent) == OK
        run_to_the_end(driver, interrupts)
        assert driver.verdict_of() == verdict
    assert driver.errors() == 0


def test_finishing_sends_what_is_still_queued(driver):
    assert driver.load_pk(PK) == driver.begin(Command.VERIFY) == OK
    assert driver.queue(PUBLIC, SIGNATURE) == driver.queue(PUBLIC, MESSAGE) == OK
    assert driver.poll()
    assert driver.verdict_of() == Status.ACCEPTED


def test_a_queue_that_is_misused_or_never_read_gives_an_error(driver):
    assert (driver.poll(), driver.queue(PUBLIC, PK)) == (False, MISUSE)
    assert driver.begin(Command.ENCAPS) == driver.queue(PUBLIC, PK) == OK
    run_to_the_end(driver, False)
    assert driver.finish() == Status.UNKNOWN_COMMAND
    assert driver.begin(Command.LOAD_PK) == driver.queue(PUBLIC, PK) == OK
    assert (driver.send(PUBLIC, PK), driver.poll(), driver.finish()) == (MISUSE, False, MISUSE)
    assert driver.begin(Command.LOAD_PK) == OK
    assert [driver.queue(PUBLIC, PK) for _ in range(6)] == [OK] * 5 + [MISUSE]
    driver.show_minor(1)
    assert driver.use_interrupts(True) == NO_DEVICE


def test_the_self_test_needs_no_random_source_and_leaves_no_key(driver):
    assert driver.self_test() == driver.self_test() == driver.self_test(True) == OK
    assert (driver.random_calls(), driver.errors(), driver.verify(SIGNATURE, MESSAGE)) == (0, 0, Status.NO_KEY)


def test_the_self_test_notices_a_wrong_word(driver):
    results = set()
    for access in range(0, accesses_of(driver, driver.self_test), 5):
        driver.fault(Fault.LOST_WRITE, access)
        results.add(driver.self_test())
        driver.fault(Fault.WRONG_READ, access, 1)
        results.add(driver.self_test())
    driver.fault(Fault.NONE)
    assert WRONG_ANSWER in results
    assert not results & {Status.ACCEPTED, Status.REJECTED}
    assert driver.self_test() == OK


def test_beside_a_key_store_only_the_public_answers_run(with_bench, tmp_path):
    with host.opened(with_bench, tmp_path, SECRET_STREAMS=1, RANDOM_STREAMS=0, FIFO_WORDS=2) as driver:
        assert (driver.self_test(), driver.self_test(True)) == (MISUSE, OK)
