# SPDX-License-Identifier: Apache-2.0
import pytest

import pqgates
from pqgates.formats.randomness import ShakeStream
from pqgates.sim import Command, Status

PAIR, BINARY = bytes(range(256)) * 2, bytes(range(32))
PACKETS = {
    Command.LOAD_PK: ("pdi", PAIR),
    Command.LOAD_SK: ("sdi", BINARY),
    Command.ENCRYPT: ("sdi", BINARY),
    Command.DECRYPT: ("pdi", PAIR),
}
USER_OF = {Command.LOAD_PK: Command.ENCRYPT, Command.LOAD_SK: Command.DECRYPT}


@pytest.fixture
def core():
    with pqgates.open("rblwe-256") as scheme:
        yield scheme.core


def run(core, command, extra=0, random=None):
    stream, packet = PACKETS[command]
    return core.execute(command, **{stream: [(packet * 2)[: len(packet) + extra]]}, random=random or ShakeStream(b""))


@pytest.mark.parametrize(("load", "other"), [(Command.LOAD_PK, Command.LOAD_SK), (Command.LOAD_SK, Command.LOAD_PK)])
def test_no_key_before_a_load_or_after_an_eviction(core, load, other):
    assert run(core, USER_OF[load]).status is Status.NO_KEY
    for evict in (lambda: run(core, other), lambda: core.execute(Command.KEYGEN)):
        assert run(core, load).status is run(core, USER_OF[load]).status is evict().status is Status.DONE
        assert run(core, USER_OF[load]).status is Status.NO_KEY


@pytest.mark.parametrize("extra", [-32, -8, -1, 1, 8])
@pytest.mark.parametrize("load", USER_OF)
def test_length_of_a_key_or_an_operand(core, load, extra):
    run(core, load)
    before = run(core, USER_OF[load])
    failed = run(core, USER_OF[load], extra)
    assert (failed.status, failed.pdo, failed.sdo) == (Status.BAD_LENGTH, [], [])
    assert run(core, USER_OF[load]) == before
    assert run(core, load, extra).status is Status.BAD_LENGTH
    assert run(core, USER_OF[load]).status is Status.NO_KEY


@pytest.mark.parametrize("short_request", range(3))
def test_length_of_a_random_packet(core, short_request):
    def random():
        missing = iter(int(request == short_request) for request in range(3))
        return lambda count: bytes(count - next(missing))

    run(core, Command.LOAD_PK)
    for reply in (run(core, Command.ENCRYPT, random=random()), core.execute(Command.KEYGEN, random=random())):
        assert (reply.status, reply.pdo, reply.sdo) == (Status.BAD_LENGTH, [], [])


def test_no_masks_refuses_each_secret_and_still_evicts_the_key():
    with pqgates.open("rblwe-256", parameters={"MASKED": 1}) as scheme:
        core = scheme.core
        assert core.execute(Command.SEED_MASKS).status is run(core, Command.LOAD_SK).status is Status.DONE
        assert core.execute(Command.SEED_MASKS, random=bytes).status is Status.BAD_KEY
        for command in (Command.DECRYPT, Command.ENCRYPT, Command.LOAD_SK):
            assert run(core, command).status is Status.NO_MASKS
        assert not any(any(words) for name, words in core.simulation.state().items() if name.endswith("u_key.words"))
        assert core.execute(Command.SEED_MASKS).status is Status.DONE
        assert run(core, Command.DECRYPT).status is Status.NO_KEY
