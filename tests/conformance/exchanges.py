# SPDX-License-Identifier: Apache-2.0
"""Valid commands and their replies, learnt by watching a core's own host side."""

import math
import warnings
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from pqgates.formats.message import chunks
from pqgates.formats.randomness import ShakeStream
from pqgates.formats.shares import Shares, joined
from pqgates.packets import MU_BYTES, Operand, Packets
from pqgates.schemes.scheme import BENCH_MESSAGE, BrokenSchemeWarning
from pqgates.sim import Command, Core, Reply, Status
from pqgates.sim.commands import base_command

LOADS = {Command.LOAD_PK: "pk", Command.LOAD_SK: "sk", Command.LOAD_SEED: "sk", Command.LOAD_SEED_SHARED: "sk"}
"""The kind of key that each load leaves."""

ANY_LENGTH = (Operand.PREFIX, Operand.MESSAGE)


class SeededCore(Core):
    """A core that, if it is masked, gets its masks whenever it lacks them. `Core.execute` leaves that out."""

    masks = b"masks"

    def __init__(self, simulation, cycle_bound, masked):
        super().__init__(simulation, cycle_bound)
        self.masked = masked

    def seed_masks(self):
        if self.masked:
            assert super().execute(Command.SEED_MASKS, random=ShakeStream(self.masks)).status is Status.DONE

    def execute(self, command, **options):
        reply = super().execute(command, **options)
        if reply.status is Status.NO_MASKS:
            self.seed_masks()
            reply = super().execute(command, **options)
        return reply


@dataclass(frozen=True)
class Exchange:
    """One command with its packets, the load of the key that it needs, and its reply if it was run to the end."""

    code: int
    """The command's byte, which may name a parameter set."""
    pdi: tuple[bytes, ...] = field(default=(), repr=False)
    sdi: tuple[bytes, ...] = field(default=(), repr=False)
    rdi: tuple[bytes, ...] = field(default=(), repr=False)
    key: "Exchange | None" = field(default=None, repr=False)
    reply: Reply | None = field(default=None, repr=False)
    packets: Packets = field(default=Packets(), repr=False)

    @property
    def command(self):
        return base_command(self.code)

    @property
    def refusal(self):
        """The status for a packet of the wrong length or framing."""
        return Status.REJECTED if self.packets.gives_verdict else Status.BAD_LENGTH

    @property
    def cost(self):
        """Cycles, its key load included."""
        return (self.reply.cycles if self.reply else math.inf) + (self.key.cost if self.key else 0)

    @property
    def has_secrets(self):
        return bool(self.sdi or self.rdi or (self.key and self.key.sdi))

    def random(self):
        """A source that repeats the recorded packets, and invents more if the core asks for them."""
        packets, more = iter(self.rdi), ShakeStream(b"".join(self.rdi))
        return lambda count: (next(packets, None) or more(count))[:count].ljust(count, b"\1")

    def with_packet(self, stream, index, packet):
        packets = list(getattr(self, stream))
        packets[index] = packet
        return replace(self, **{stream: tuple(packets)}, reply=None)

    def with_secrets_of(self, other):
        """The same public input with another secret key, secret operand and randomness."""
        key = other.key if other.key and other.key.sdi else self.key
        return replace(self, sdi=other.sdi, rdi=other.rdi, key=key, reply=None)

    def with_bytes_of(self, other, places):
        """These secrets, but with `other`'s bytes at the `places` that a `Variation` names."""

        def spliced(packets, others, place):
            first = bytearray(packets[0])
            size = len(first) // (2 if self.packets.in_shares else 1)
            for start in range(0, len(first), size):
                memoryview(first)[start : start + size][place] = others[0][start : start + size][place]
            return (bytes(first), *packets[1:])

        result = self
        if "random" in places:
            result = replace(result, rdi=spliced(self.rdi, other.rdi, places["random"]))
        if "key" in places and self.key:
            result = replace(result, key=self.key.with_bytes_of(other.key, {"key": places["key"]}))
        elif "key" in places:
            result = replace(result, sdi=spliced(self.sdi, other.sdi, places["key"]))
        return result

    def run(self, core, **options):
        """Run the command alone, without loading its key."""
        return core.execute(self.code, pdi=self.pdi, sdi=self.sdi, **{"random": self.random(), **options})

    def load_key(self, core):
        """Seed any masks, too."""
        if isinstance(core, SeededCore):
            core.seed_masks()
        if self.key:
            assert self.key.run(core).status is Status.DONE

    def result(self, reply):
        """The status and the bytes of a reply, with any shares joined, since those depend on the masks."""
        return reply.status, reply.pdo, [joined(packet) if self.packets.in_shares else packet for packet in reply.sdo]

    def expect(self, reply, context=""):
        """Assert that `reply` has the recorded status and bytes, and drew the same randomness."""
        what = f"{self.command.name} {context}"
        assert reply.status is self.reply.status, f"{what}: {reply.status.name}, not {self.reply.status.name}"
        given, recorded = ((*self.result(each)[1:], each.random) for each in (reply, self.reply))
        other = [name for name, a, b in zip(("pdo", "sdo", "random"), given, recorded, strict=True) if a != b]
        assert not other, f"{what}: other bytes in {other}"

    def check(self, core, context=""):
        """Load the key, run the command and expect the recorded reply."""
        self.load_key(core)
        reply = self.run(core)
        self.expect(reply, context)
        return reply

    def timing(self, core):
        """The command's cycles and, for each stream, its number of beats and the sum of their cycles."""
        streams = [core.simulation[name] for name in ("pdi", "sdi", "rdi_req", "rdi", "pdo", "sdo")]
        before = [(stream.moved, stream.cycle_sum) for stream in streams]
        cycles = self.run(core).cycles
        start = core.simulation["cmd"].last_cycle
        return cycles, *(
            (stream.moved - moved, stream.cycle_sum - total - (stream.moved - moved) * start)
            for stream, (moved, total) in zip(streams, before, strict=True)
        )


class TooSlow(Exception):
    """A command was cut short by `recording`."""


@contextmanager
def recording(device, longest=None):
    """Collect the exchanges of the `with` block, which ends early if a command exceeds `longest` cycles."""
    core, exchanges, keys = device.core, [], {}
    execute, declared = core.execute, device.design.commands(device.parameters)

    def spy(code, *, pdi=(), sdi=(), **options):
        pdi, sdi = (tuple(b"".join(chunks(packet)) for packet in packets) for packets in (pdi, sdi))
        reply = execute(code, pdi=pdi, sdi=sdi, zeroize_after=longest, **options)
        finished = reply.status is not Status.ABORTED
        command = base_command(code)
        assert command in declared, f"the host sends {command.name}, which the design does not declare"
        packets, kept = declared[command], reply if finished else None
        exchanges.append(Exchange(code, pdi, sdi, tuple(reply.random), keys.get(packets.key), kept, packets))
        if command in LOADS:
            keys[LOADS[command]] = exchanges[-1]
        if not finished:
            raise TooSlow
        return reply

    core.execute = spy
    try:
        with suppress(TooSlow), warnings.catch_warnings(action="ignore", category=BrokenSchemeWarning):
            yield exchanges
    finally:
        del core.execute


def use_every_operation(device, seed):
    """Make a key from `seed`, and use it once in each way that involves a secret. Returns the key pair.

    An operation that is too slow does not keep the later ones from running.
    """
    design, offered, random = device.design, device.operations, ShakeStream(b"conformance %d" % seed)
    device.mask_random, keys = ShakeStream(b"masks %d" % seed), None
    with suppress(TooSlow), device.drawing_from(random):
        keys = device.keygen() if "keygen" in offered else None
    if keys is None:
        with (model := device.on_model()).drawing_from(random):
            keys = model.keygen()

    uses = {
        "sign": lambda pk, sk: device.sign(sk, BENCH_MESSAGE),
        "encaps": lambda pk, sk: device.decaps(sk, device.encaps(pk).ciphertext),
        "encrypt": lambda pk, sk: device.decrypt(sk, device.encrypt(pk, random(device.sizes.plaintext or 16))),
    }
    steps = [use for name, use in uses.items() if name in offered]
    further = {
        Command.SIGN_MU: lambda pk, sk: device.sign(sk, bytes(MU_BYTES), mu=True),
        Command.LOAD_SEED: lambda pk, sk: device.check_sk(random(design.seed_bytes)),
        Command.KEYGEN_SHARED: lambda pk, sk: device.keygen_shared(),
        Command.ENCAPS_SHARED: lambda pk, sk: device.encaps_shared(pk),
        Command.LOAD_SEED_SHARED: lambda pk, sk: device.check_sk(seed_shares),
        Command.DECAPS_SHARED: lambda pk, sk: device.decaps_shared(seed_shares, bytes(device.sizes.ciphertext)),
    }
    seed_shares = Shares(device.mask_random(2 * (design.seed_bytes or 0)))
    steps += [use for command, use in further.items() if command in design.commands(device.parameters)]
    for step in steps:
        with suppress(TooSlow), device.drawing_from(random):
            step(*keys)
    return keys


def by_command(exchanges):
    """The first exchange of each command that did not fail."""
    first = {}
    for exchange in exchanges:
        if not exchange.reply or exchange.reply.status in (Status.DONE, Status.ACCEPTED):
            first.setdefault(exchange.command, exchange)
    return first
