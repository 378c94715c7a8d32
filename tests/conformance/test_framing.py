# SPDX-License-Identifier: Apache-2.0
"""A packet may end in a beat without bytes. Any other missing byte makes it malformed."""

from conformance.exchanges import LOADS

from pqgates.formats.randomness import ShakeStream
from pqgates.sim import Status
from pqgates.sim.core import Beats

NULL = b"\xa5" * 8  # what a lane without its keep bit carries


def with_beat(beats, index, keep):
    """With one more beat before the one at `index`."""
    at = 8 * index
    return Beats(beats.data[:at] + NULL + beats.data[at:], [*beats.keep[:index], keep, *beats.keep[index:]])


def with_keep(beats, index, keep):
    return Beats(beats.data, [*beats.keep[:index], keep, *beats.keep[index + 1 :]])


def malformed(packet):
    """Framings that would pass if null bytes were dropped, or if `keep` were ignored."""
    plain = Beats.of(packet)
    count = len(plain.keep)
    for index in sorted({0, count // 2, count - 1}):
        yield f"an empty beat before beat {index}", with_beat(plain, index, 0)
        if plain.keep[index] > 1:
            yield f"a gap in beat {index}", with_keep(plain, index, plain.keep[index] & 0xFE)
        if index < count - 1:
            yield f"beat {index} partial", with_keep(plain, index, 0x7F)
            head, rest = Beats.of(packet[: 8 * index + 4]), Beats.of(packet[8 * index + 4 :])
            yield f"beat {index} split in two", Beats(head.data + rest.data, [*head.keep, *rest.keep])
    if plain.keep[-1] == 0xFF:
        yield "two empty beats at the end", with_beat(with_beat(plain, count, 0), count, 0)
    else:
        yield "a partial beat, then an empty one", with_beat(plain, count, 0)
    if plain.keep[-1] < 0x7F:
        yield "a stray byte in the last beat", with_keep(plain, count - 1, plain.keep[-1] | 0x80)


def ended_empty(packet):
    plain = Beats.of(packet)
    if plain.keep[-1] == 0xFF:
        yield "an empty last beat", with_beat(plain, len(plain.keep), 0)


def reframed(valid, framings):
    """The exchange in each framing of each of its operands and of its first random packet, with a name."""
    for stream in ("pdi", "sdi", "rdi"):
        packets = getattr(valid, stream)
        for index in range(len(packets)) if stream != "rdi" else range(len(packets))[:1]:
            for name, beats in framings(packets[index]):
                yield valid.with_packet(stream, index, beats), f"{valid.command.name}, {stream} packet {index}: {name}"


def run(exchange, core):
    packets, more = iter(exchange.rdi), ShakeStream(b"more")
    core.seed_masks()  # to a malformed packet, a core without masks does not say that it lacks them
    return core.execute(
        exchange.code, pdi=exchange.pdi, sdi=exchange.sdi, random=lambda count: next(packets, None) or more(count)
    )


def test_a_malformed_packet_is_refused_and_gives_no_result(subject, core):
    for valid, (bad, name) in subject.trials(core, lambda valid: reframed(valid, malformed), runs=2):
        if valid.command in LOADS:
            valid.run(core)
        reply = run(bad, core)
        assert (reply.status, reply.pdo, reply.sdo) == (valid.refusal, [], []), name
        for user in subject.users(valid):
            assert user.run(core).status is Status.NO_KEY, f"a key outlived {name}"
        subject.confirm(core, valid, f"after {name}")


def test_a_packet_may_end_in_an_empty_beat(subject, core):
    for valid, (other, name) in subject.trials(core, lambda valid: reframed(valid, ended_empty)):
        reply = run(other, core)
        assert valid.result(reply) == valid.result(valid.reply), name
        subject.use_key(core, valid, name)
