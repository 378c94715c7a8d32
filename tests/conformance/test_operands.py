"""Bad operands end in one fitting status within the cycle bound, and the next command works."""

import random
from dataclasses import dataclass

import pytest
from conformance.exchanges import LOADS, MESSAGE_AT, Exchange

from pqgates.sim import Command, Status

FILLER = b"\xa5"  # not zero, which some formats allow as padding


@dataclass
class Case:
    valid: Exchange
    bad: Exchange
    name: str


def wrong_lengths(packet):
    beats = -(-len(packet) // 8)
    # A power of two more beats brings a counter that wraps back to the expected value.
    wrapping = [8 << (beats.bit_length() + more) for more in (0, 1)]
    for change in (-len(packet), 1 - len(packet), -9, -8, -1, 1, 8, 3 * len(packet) + 1, *wrapping):
        if change and (length := len(packet) + change) >= 0:
            yield f"{length} bytes in place of {len(packet)}", packet[:length].ljust(length, FILLER)


def wrong_contents(packet):
    yield "all zeros", bytes(len(packet))
    yield "all ones", b"\xff" * len(packet)
    noise = random.Random(len(packet)).randbytes(len(packet))
    yield "random bytes", noise
    yield "a random second half", packet[: len(packet) // 2] + noise[len(packet) // 2 :]


def spoilt(subject, spoil):
    """Every known exchange with each of its operands in turn replaced by the results of `spoil`."""
    for valid in subject.finished:
        operands = [("pdi", index) for index in range(len(valid.pdi)) if index != MESSAGE_AT.get(valid.command)]
        for stream, index in operands + [("sdi", index) for index in range(len(valid.sdi))]:
            for name, packet in spoil(getattr(valid, stream)[index]):
                yield Case(valid, valid.with_packet(stream, index, packet), f"{valid.command.name}, {stream}: {name}")


def users(subject, load):
    return [exchange for exchange in subject.known.values() if exchange.key and exchange.key.command is load.command]


def assert_key_is_gone(subject, core, case):
    for user in users(subject, case.valid):
        assert user.run(core).status is Status.NO_KEY, f"a key outlived {case.name}"


def test_a_wrong_length_is_refused(subject, core):
    for case in subject.sample(spoilt(subject, wrong_lengths), lambda case: 3 * case.valid.cost):
        case.valid.load_key(core)
        if case.valid.command in LOADS:
            case.valid.check(core)
        reply = case.bad.run(core)
        assert reply.status is (Status.REJECTED if case.bad.command is Command.VERIFY else Status.BAD_LENGTH), case.name
        if case.valid.command in LOADS:
            assert_key_is_gone(subject, core, case)
        case.valid.expect(case.valid.run(core), f"after {case.name}")


def test_randomness_of_a_wrong_length_is_refused(subject, core):
    drawing = [exchange for exchange in subject.finished if exchange.rdi]
    if not drawing:
        pytest.skip("this core draws no randomness")
    cases = [
        (valid, index, name, packet)
        for valid in drawing
        for index in sorted({0, len(valid.rdi) // 2, len(valid.rdi) - 1})
        for name, packet in wrong_lengths(valid.rdi[index])
    ]
    for valid, index, name, packet in subject.sample(cases, lambda case: 2 * case[0].cost):
        valid.load_key(core)
        packets = iter(valid.with_packet("rdi", index, packet).rdi)
        reply = valid.run(core, random=lambda count, packets=packets: next(packets))
        context = f"{valid.command.name}, rdi packet {index}: {name}"
        assert reply.status is Status.BAD_LENGTH, context
        valid.expect(valid.run(core), f"after {context}")


def test_extreme_and_random_operands_are_never_accepted(subject, core):
    def cost(case):
        return 2 * sum(exchange.cost for exchange in [case.valid, *users(subject, case.valid)])

    for case in subject.sample(spoilt(subject, wrong_contents), cost, least=0):
        case.valid.load_key(core)
        status = case.bad.run(core).status
        if case.valid.command is Command.VERIFY:
            assert status is Status.REJECTED, case.name
        elif case.valid.command not in LOADS:
            assert status in (Status.DONE, Status.FAILED, Status.BAD_KEY), case.name
        elif status is Status.DONE:
            for user in users(subject, case.valid):
                assert user.run(core).status in (Status.DONE, Status.FAILED, Status.REJECTED), f"after {case.name}"
                user.check(core, f"after {case.name}")
        else:
            assert status is Status.BAD_KEY, case.name
            assert_key_is_gone(subject, core, case)
        case.valid.expect(case.valid.run(core), f"after {case.name}")


def test_one_flipped_bit_of_a_signature_or_message_is_rejected(subject, core):
    valid = subject.known.get(Command.VERIFY)
    if not valid:
        pytest.skip("this core does not verify, or too slowly")
    flips = [
        (index, bit)
        for index, packet in enumerate(valid.pdi)
        for bit in {0, 8 * len(packet) - 1, *random.Random(0).sample(range(8 * len(packet)), min(len(packet), 60))}
    ]
    valid.load_key(core)
    for index, bit in subject.sample(flips, lambda flip: valid.reply.cycles):
        packet = bytearray(valid.pdi[index])
        packet[bit // 8] ^= 1 << bit % 8
        reply = valid.with_packet("pdi", index, bytes(packet)).run(core)
        assert reply.status is Status.REJECTED, f"bit {bit} of pdi packet {index}"
