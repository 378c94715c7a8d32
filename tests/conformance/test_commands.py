"""Commands in any order, with and without their keys, from any initial state."""

import itertools

import pytest
from conformance.exchanges import KEY_OF, LOADS

from pqgates.sim import Command, Status


def keyed(subject):
    return [exchange for exchange in subject.known.values() if exchange.key]


def assert_no_key(exchange, core, context):
    reply = exchange.run(core)
    assert (reply.status, reply.pdo, reply.sdo) == (Status.NO_KEY, [], []), f"{exchange.command.name} {context}"


def test_initial_state_changes_neither_bytes_nor_cycles(subject, core):
    wipe, exchanges = core.zeroize(), [known for known in subject.finished if not subject.users(known)]
    for exchange in exchanges:
        for seed in subject.sample(range(1, 13), wipe + exchange.cost, subject.budget // len(exchanges)):
            reply = exchange.check(subject.core(seed), f"from initial state {seed}")
            assert reply.cycles == exchange.reply.cycles, f"{exchange.command.name} from initial state {seed}"


def test_every_ordered_pair_of_commands(subject, core):
    for first, second in itertools.product(subject.finished, repeat=2):
        context = f"after {first.command.name}"
        second.load_key(core)
        if first.key and first.key is not second.key:
            first.load_key(core)
        first.expect(first.run(core), f"before {second.command.name}")
        reply = second.run(core)
        last_load = first if first.command in LOADS else first.key
        if second.key and first.command is Command.KEYGEN:
            assert reply.status is Status.NO_KEY, f"{second.command.name} {context}"
        elif second.key and last_load and last_load is not second.key:
            # Another key came in between, which may have replaced or evicted this one.
            if last_load.command is second.key.command or reply.status is Status.NO_KEY:
                second.check(core, context)
            else:
                second.expect(reply, context)
        elif second.command in LOADS:
            second.expect(reply, context)
            subject.use_key(core, second, context)
        else:
            second.expect(reply, context)


def test_an_operation_needs_its_key(subject, core):
    if not keyed(subject):
        pytest.skip("this core holds no key")
    for exchange in keyed(subject):
        assert_no_key(exchange, core, "after reset")
        for load in set(LOADS) & set(subject.known) - {KEY_OF[exchange.command]}:
            subject.known[load].check(core)
            assert_no_key(exchange, core, "with the other key only")
        for wipe in (core.zeroize, core.reset):
            exchange.load_key(core)
            wipe()
            assert_no_key(exchange, core, f"after {wipe.__name__}")
    subject.finished[0].check(core, "after NO_KEY")


def test_other_codes_consume_nothing_and_keep_the_key(subject, core):
    supported = set(subject.known)
    if len(subject.finished) < len(subject.known):  # the recording stopped before the later commands
        supported |= {Command.LOAD_PK, *(Command[name.upper()] for name in subject.design.in_rtl)}
    exchange = next((known for known in subject.finished if known.key), subject.finished[0])
    exchange.load_key(core)
    streams = [core.simulation[name] for name in ("pdi", "sdi", "rdi_req", "pdo", "sdo")]
    before = [stream.moved for stream in streams]
    for code in set(range(256)) - supported:
        status = core.execute(code, pdi=[b"public"], sdi=[b"secret"]).status
        assert status is Status.UNKNOWN_COMMAND, f"command {code} is supported, and `bench` does not use it"
    assert [stream.moved for stream in streams] == before
    exchange.expect(exchange.run(core), "after unknown commands")
