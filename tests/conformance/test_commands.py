# SPDX-License-Identifier: Apache-2.0
"""Commands in any order, with and without their keys, from any initial state."""

import itertools
from dataclasses import replace

import pytest
from conformance.exchanges import LOADS

from pqgates import schemes
from pqgates.sim import Command, Status
from pqgates.sim.commands import CHOOSE_A_SET, SET_SHIFT


def keyed(subject):
    return [exchange for exchange in subject.known.values() if exchange.key]


def assert_no_key(exchange, core, context):
    reply = exchange.run(core)
    assert (reply.status, reply.pdo, reply.sdo) == (Status.NO_KEY, [], []), f"{exchange.command.name} {context}"


def sets(subject):
    """The designs that an `ALL_SETS` core serves."""
    if not subject.design.resolve(subject.setting).get("ALL_SETS"):
        return []
    known = [*schemes.designs(), *(declare() for declare in subject.design.conformance.small_siblings)]
    return [design for design in known if design.set_group == subject.design.set_group]


def affordable_pairs(subject):
    """Each command before and after the cheapest, and as many other pairs as twice the budget allows."""
    left = 2 * subject.budget
    for pair in sorted(itertools.product(subject.finished, repeat=2), key=lambda pair: pair[0].cost + pair[1].cost):
        left -= pair[0].cost + pair[1].cost
        if left > 0 or any(exchange is subject.finished[0] for exchange in pair):
            yield pair


def test_the_commands_and_their_packets_are_the_declared_ones(subject):
    assert set(subject.known) == set(subject.commands) or subject.slow
    for known in subject.finished:
        seen = {"pdi": known.pdi, "sdi": known.sdi, "pdo": known.reply.pdo, "sdo": known.reply.sdo}
        for stream, packets in seen.items():
            assert len(packets) == len(getattr(known.packets, stream)), f"{stream} of {known.command.name}"
        assert known.packets.gives_verdict == (known.reply.status is Status.ACCEPTED)
        if subject.design.signing and known.command in (Command.SIGN, Command.SIGN_MU):
            assert [len(packet) for packet in known.rdi] == [subject.design.signing.random_bytes]


def test_initial_state_changes_neither_bytes_nor_cycles(subject, core):
    wipe, exchanges = core.zeroize(), [known for known in subject.finished if not subject.users(known)]
    for exchange in exchanges:
        for seed in subject.sample(range(1, 13), wipe + exchange.cost, subject.budget // len(exchanges)):
            reply = exchange.check(subject.core(seed), f"from initial state {seed}")
            assert reply.cycles == exchange.reply.cycles, f"{exchange.command.name} from initial state {seed}"


def test_every_ordered_pair_of_commands(subject, core):
    for first, second in affordable_pairs(subject):
        context = f"after {first.command.name}"
        second.load_key(core)
        if first.key and first.key is not second.key:
            first.load_key(core)
        first.expect(first.run(core), f"before {second.command.name}")
        reply = second.run(core)
        last_load = first if first.command in LOADS else first.key
        if second.key and first.command in (Command.KEYGEN, Command.KEYGEN_SHARED):
            assert reply.status is Status.NO_KEY, f"{second.command.name} {context}"
        elif second.key and last_load and last_load is not second.key:
            # Another key came in between, which may have replaced or evicted this one.
            if LOADS[last_load.command] == second.packets.key or reply.status is Status.NO_KEY:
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
        for load in (load for load in subject.finished if LOADS.get(load.command) not in (None, exchange.packets.key)):
            load.check(core)
            assert_no_key(exchange, core, "with the other key only")
        for wipe in (core.zeroize, core.reset):
            exchange.load_key(core)
            wipe()
            assert_no_key(exchange, core, f"after {wipe.__name__}")
    subject.finished[0].check(core, "after NO_KEY")


def test_other_codes_consume_nothing_and_keep_the_key(subject, core):
    choosing = [command for command in subject.commands if command in CHOOSE_A_SET]
    supported = {
        *subject.commands,
        *(code | each.set_number << SET_SHIFT for code in choosing for each in sets(subject)),
    }
    exchange = next((known for known in subject.finished if known.key), subject.finished[0])
    exchange.load_key(core)
    streams = [core.simulation[name] for name in ("pdi", "sdi", "rdi_req", "pdo", "sdo")]
    before = [stream.moved for stream in streams]
    for code in set(range(256)) - supported:
        status = core.execute(code, pdi=[b"public"], sdi=[b"secret"]).status
        assert status is Status.UNKNOWN_COMMAND, f"command {code} is supported, and not declared"
    assert [stream.moved for stream in streams] == before
    exchange.expect(exchange.run(core), "after unknown commands")


def test_one_core_serves_each_set_of_its_family(subject, core):
    if not sets(subject):
        pytest.skip("this core has one parameter set")
    for exchange in subject.finished:
        key = exchange.key and replace(exchange.key, code=exchange.key.command)
        replace(exchange, code=exchange.command, key=key).check(core, "with no set named")
    with subject.device() as device:
        for design in [*sets(subject), subject.design]:
            device.as_set(design).bench()
