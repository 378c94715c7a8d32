"""Valid commands and their replies, learnt by watching a core's own host side."""

import math
import warnings
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from pqgates.formats.message import chunks
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.scheme import BENCH_MESSAGE, BrokenSchemeWarning
from pqgates.sim import Command, Reply, Status

LOADS = (Command.LOAD_PK, Command.LOAD_SK)
KEY_OF = {
    **dict.fromkeys((Command.VERIFY, Command.ENCAPS, Command.ENCRYPT), Command.LOAD_PK),
    **dict.fromkeys((Command.SIGN, Command.DECAPS, Command.DECRYPT, Command.DECODE), Command.LOAD_SK),
}
MESSAGE_AT = {Command.SIGN: 0, Command.VERIFY: 1}
"""Which `pdi` packet may have any length."""


@dataclass(frozen=True)
class Exchange:
    """One command with its packets, the load of the key that it needs, and its reply if it was run to the end."""

    command: Command
    pdi: tuple[bytes, ...] = field(default=(), repr=False)
    sdi: tuple[bytes, ...] = field(default=(), repr=False)
    rdi: tuple[bytes, ...] = field(default=(), repr=False)
    key: "Exchange | None" = field(default=None, repr=False)
    reply: Reply | None = field(default=None, repr=False)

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

    def run(self, core, **options):
        """Run the command alone, without loading its key."""
        return core.execute(self.command, pdi=self.pdi, sdi=self.sdi, **{"random": self.random(), **options})

    def load_key(self, core):
        if self.key:
            assert self.key.run(core).status is Status.DONE

    def expect(self, reply, context=""):
        """Assert that `reply` has the recorded status and bytes, and drew the same randomness."""
        what = f"{self.command.name} {context}"
        assert reply.status is self.reply.status, f"{what}: {reply.status.name}, not {self.reply.status.name}"
        for name in ("pdo", "sdo", "random"):
            same = getattr(reply, name) == getattr(self.reply, name)
            assert same, f"{what}: other bytes in {name}"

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


class _TooSlow(Exception):
    pass


@contextmanager
def recording(device, longest=None):
    """Collect the exchanges of the `with` block, which ends early if a command exceeds `longest` cycles."""
    core, exchanges, keys = device.core, [], {}
    execute = core.execute

    def spy(command, *, pdi=(), sdi=(), **options):
        pdi, sdi = (tuple(b"".join(chunks(packet)) for packet in packets) for packets in (pdi, sdi))
        reply = execute(command, pdi=pdi, sdi=sdi, zeroize_after=longest, **options)
        finished = reply.status is not Status.ABORTED
        key = keys.get(KEY_OF.get(command))
        exchanges.append(Exchange(Command(command), pdi, sdi, tuple(reply.random), key, reply if finished else None))
        if command in LOADS:
            keys[command] = exchanges[-1]
        if not finished:
            raise _TooSlow
        return reply

    core.execute = spy
    try:
        with suppress(_TooSlow), warnings.catch_warnings(action="ignore", category=BrokenSchemeWarning):
            yield exchanges
    finally:
        del core.execute


def use_every_operation(device, seed, load_pk=False):
    """Make a key from `seed` and use it once in each way that involves a secret."""
    offered, random = device.design.operations, ShakeStream(b"conformance %d" % seed)
    with device.drawing_from(random):
        pk, sk = device.keygen()
        if load_pk:
            device.verify(pk, b"", b"")
        if "sign" in offered:
            device.sign(sk, BENCH_MESSAGE)
        if "encaps" in offered:
            device.decaps(sk, device.encaps(pk).ciphertext)
        if "encrypt" in offered:
            device.decrypt(sk, device.encrypt(pk, random(device.sizes.plaintext or 16)))


def by_command(exchanges):
    """The first exchange of each command that did not fail."""
    first = {}
    for exchange in exchanges:
        if not exchange.reply or exchange.reply.status in (Status.DONE, Status.ACCEPTED):
            first.setdefault(exchange.command, exchange)
    return first
