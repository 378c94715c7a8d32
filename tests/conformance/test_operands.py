# SPDX-License-Identifier: Apache-2.0
"""Bad operands end in one fitting status within the cycle bound, and the next command works."""

import random

import pytest
from conformance.exchanges import ANY_LENGTH, LOADS

from pqgates.sim import Status

FILLER = b"\xa5"  # not zero, which some formats allow as padding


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


def spoilt(valid, spoil):
    """The exchange with each of its operands in turn replaced by the results of `spoil`, and a name for each."""
    operands = [("pdi", index) for index, holds in enumerate(valid.packets.pdi) if holds not in ANY_LENGTH]
    for stream, index in operands + [("sdi", index) for index in range(len(valid.sdi))]:
        for name, packet in spoil(getattr(valid, stream)[index]):
            yield valid.with_packet(stream, index, packet), f"{valid.command.name}, {stream}: {name}"


def assert_key_is_gone(subject, core, load, name):
    for user in subject.users(load):
        assert user.run(core).status is Status.NO_KEY, f"a key outlived {name}"


def test_a_wrong_length_is_refused(subject, core):
    for valid, (bad, name) in subject.trials(core, lambda valid: spoilt(valid, wrong_lengths), runs=3):
        if valid.command in LOADS:
            valid.run(core)
        sizes = subject.design.sizes
        is_other_size = valid.command in LOADS and sizes.short_pk and len(bad.pdi[0]) in (sizes.pk, sizes.short_pk)
        assert bad.run(core).status is (Status.BAD_KEY if is_other_size else valid.refusal), name
        assert_key_is_gone(subject, core, valid, name)
        subject.confirm(core, valid, f"after {name}")


def test_randomness_of_a_wrong_length_is_refused(subject, core):
    def cases(valid):
        for index in sorted({0, len(valid.rdi) // 2, len(valid.rdi) - 1}):
            for name, packet in wrong_lengths(valid.rdi[index]):
                yield iter(valid.with_packet("rdi", index, packet).rdi), f"rdi packet {index}: {name}"

    drawing = [exchange for exchange in subject.finished if exchange.rdi]
    if not drawing:
        pytest.skip("this core draws no randomness")
    for valid, (packets, name) in subject.trials(core, cases, runs=2, among=drawing):
        reply = valid.run(core, random=lambda count, packets=packets: next(packets))
        assert reply.status is Status.BAD_LENGTH, f"{valid.command.name}, {name}"
        subject.confirm(core, valid, f"after {name}")


def test_extreme_and_random_operands_are_never_accepted(subject, core):
    for valid, (bad, name) in subject.trials(core, lambda valid: spoilt(valid, wrong_contents), runs=2):
        status = bad.run(core).status
        if valid.packets.gives_verdict:
            assert status is Status.REJECTED, name
        elif valid.command not in LOADS:
            assert status in (Status.DONE, Status.FAILED, Status.BAD_KEY), name
        elif status is Status.DONE:
            for user in [user for user in subject.users(valid) if user.reply][:1]:
                fitting = (Status.DONE, Status.FAILED, Status.REJECTED, Status.BAD_KEY)
                assert user.run(core).status in fitting, f"after {name}"
        else:
            assert status is Status.BAD_KEY, name
            assert_key_is_gone(subject, core, valid, name)
        subject.confirm(core, valid, f"after {name}")


def test_one_flipped_bit_of_a_signature_or_message_is_rejected(subject, core):
    def flips(valid):
        for index, packet in enumerate(valid.pdi):
            bits = 8 * len(packet)
            for bit in sorted({0, bits - 1, *random.Random(0).sample(range(bits), min(len(packet), 60))}):
                flipped = (int.from_bytes(packet, "little") ^ 1 << bit).to_bytes(len(packet), "little")
                yield valid.with_packet("pdi", index, flipped), f"bit {bit} of pdi packet {index}"

    verifying = [exchange for exchange in subject.finished if exchange.packets.gives_verdict]
    if not verifying:
        pytest.skip("this core does not verify, or too slowly")
    for valid, (bad, name) in subject.trials(core, flips, among=verifying):
        status = bad.run(core).status
        if status is Status.ACCEPTED and subject.design.conformance.malleable and bad.pdi[1:] == valid.pdi[1:]:
            assert subject.device(backend="model").verify(valid.key.pdi[0], *bad.pdi), name
        else:
            assert status is Status.REJECTED, name
