# SPDX-License-Identifier: Apache-2.0
"""Commands on a core's common ports. This side only moves bytes."""

import itertools
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from pqgates import progress
from pqgates.errors import SimulationError
from pqgates.formats.message import Message, chunks
from pqgates.formats.randomness import Random
from pqgates.sim.commands import Command, Status, command_name
from pqgates.sim.simulation import Simulation, Stream

WIPE_LIMIT = 1 << 20
CYCLES_PER_BEAT = 64
"""What each input beat adds to a command's cycle bound: more than any hash needs for 8 bytes."""

_REPORT_EVERY = 100_000


@dataclass
class Reply:
    """How a command ended."""

    status: Status
    cycles: int
    pdo: list[bytes] = field(repr=False)
    sdo: list[bytes] = field(repr=False)
    random: list[bytes] = field(repr=False)
    """The `rdi` packets that the core asked for."""


@dataclass(frozen=True)
class Beats:
    """A packet beat by beat, for framings other than the plain one: 8 bytes of `data` for each `keep`."""

    data: bytes = field(repr=False)
    keep: Sequence[int]

    @classmethod
    def of(cls, data: bytes) -> "Beats":
        """The plain framing."""
        count = max(-(-len(data) // 8), 1)
        return cls(data.ljust(8 * count, b"\0"), [0xFF] * (count - 1) + [(1 << (len(data) - 8 * (count - 1))) - 1])


def send_packet(stream: Stream, data: bytes | Beats, *, last: bool = True) -> int:
    """Queue bytes on a data stream and return the number of beats. Without `last` they must fill whole beats."""
    beats = data if isinstance(data, Beats) else Beats.of(data)
    ends = np.zeros(len(beats.keep), dtype=np.uint8)
    ends[-1] = last
    stream.send(data=np.frombuffer(beats.data, dtype="<u8"), keep=beats.keep, last=ends)
    return len(ends)


def _pieces(packets: Sequence[Message | Beats]) -> Iterator[tuple[bytes | Beats, bool]]:
    """The packets in pieces of whole beats, with a flag on the piece that ends each."""
    for packet in packets:
        if isinstance(packet, Beats):
            yield packet, True
            continue
        held = b""
        for chunk in chunks(packet):
            if whole := len(held) // 8 * 8:
                yield held[:whole], False
            held = held[whole:] + chunk
        yield held, True


def _collect(stream: Stream, name: str, *, cut_short: bool) -> list[bytes]:
    beats = stream.receive()
    packets, packet = [], bytearray()
    for data, keep, last in zip(beats["data"], beats["keep"], beats["last"], strict=True):
        if keep & (keep + 1) or (keep != 0xFF and not last):
            raise SimulationError(f"{name} sent a beat with keep = {keep:#04x}")
        packet += data.to_bytes(8, "little")[: keep.bit_length()]
        if last:
            packets.append(bytes(packet))
            packet.clear()
    if packet and not cut_short:
        raise SimulationError(f"the status came before the last beat of {name}")
    return packets


class Core:
    """A simulated core, reset and idle. `cycle_bound` is the longest that a command takes, beyond its input beats."""

    def __init__(self, simulation: Simulation, cycle_bound: int) -> None:
        self.simulation, self.cycle_bound = simulation, cycle_bound
        self.wipes = 0
        """Counts the resets, zeroises and faults, each of which drops all keys and masks."""
        self.has_masks = False
        self.reset()

    def reset(self) -> int:
        """Reset the core, and return the cycles that its wipe took."""
        self._note_wipe()
        self.simulation.reset()
        return self.simulation.wait("idle_o", WIPE_LIMIT) + 1

    def zeroize(self) -> int:
        """Zeroise the core between commands, and return the cycles that its wipe took."""
        self._raise_zeroize()
        return self.simulation.wait("idle_o", WIPE_LIMIT)

    def _note_wipe(self) -> None:
        self.wipes, self.has_masks = self.wipes + 1, False

    def _raise_zeroize(self) -> None:
        self._note_wipe()
        self.simulation.pulse("zeroize_i")
        for stream in self.simulation.streams.values():
            stream.flush()

    def execute(
        self,
        command: int,
        *,
        pdi: Sequence[Message | Beats] = (),
        sdi: Sequence[Message | Beats] = (),
        random: Random = os.urandom,
        zeroize_after: int | None = None,
    ) -> Reply:
        """Run one command to its status. `zeroize_after` raises `zeroize_i` so many cycles after the command."""
        try:
            reply = self._execute(command, {"pdi": _pieces(pdi), "sdi": _pieces(sdi)}, random, zeroize_after)
        except SimulationError:
            raise
        except BaseException:
            self.reset()  # a file or the random source failed mid-command; leave the core usable, without keys
            raise
        if reply.status is Status.FAULT:
            self._note_wipe()
        elif command == Command.SEED_MASKS or reply.status is Status.NO_MASKS:
            self.has_masks = reply.status is Status.DONE
        return reply

    def _execute(
        self,
        command: int,
        inputs: dict[str, Iterator[tuple[bytes | Beats, bool]]],
        random: Random,
        zeroize_after: int | None,
    ) -> Reply:
        sim = self.simulation
        bound = self.cycle_bound
        drawn: list[bytes] = []

        def refill() -> int:
            """Keep two pieces queued, so that reading a long message never stalls the core."""
            beats = 0
            for name, pieces in list(inputs.items()):
                batch = list(itertools.islice(pieces, 2)) if sim[name].queued <= 1 else None
                beats += sum(send_packet(sim[name], data, last=last) for data, last in batch or [])
                if batch == []:
                    del inputs[name]
            return beats * CYCLES_PER_BEAT

        bound += refill()
        sim["cmd"].send(data=int(command))
        sim.transfer("cmd", WIPE_LIMIT)
        start = sim.cycle
        name = command_name(command)
        with progress.job(f"Simulating {name}") as update:
            while not sim["status"].queued:
                elapsed = sim.cycle - start
                if elapsed > bound:
                    raise SimulationError(f"{name} gave no status within {bound} cycles")
                if elapsed == zeroize_after:
                    inputs.clear()
                    self._raise_zeroize()
                    sim["rdi_req"].receive()
                    zeroize_after, bound = None, elapsed + WIPE_LIMIT
                    continue
                bound += refill()
                events = {other: sim[other].moved + 1 for other in ("status", "rdi_req")}
                events |= {other: sim[other].moved + sim[other].queued - 1 for other in inputs}
                stop = bound + 1 if zeroize_after is None else min(bound + 1, zeroize_after)
                sim.advance(min(_REPORT_EVERY, stop - elapsed), events)
                for count in sim["rdi_req"].receive()["data"]:
                    drawn.append(random(count))
                    bound += send_packet(sim["rdi"], drawn[-1]) * CYCLES_PER_BEAT
                update(sim.cycle - start)
        return self._reply(name, sim.cycle - start, drawn, unsent=any(next(rest, None) for rest in inputs.values()))

    def _reply(self, name: str, cycles: int, drawn: list[bytes], *, unsent: bool) -> Reply:
        sim = self.simulation
        code = sim["status"].receive()["data"][0]
        if code not in set(Status):
            raise SimulationError(f"{name} ended in the undefined status {code:#04x}")
        status = Status(code)
        wiped = status in (Status.ABORTED, Status.FAULT)
        unread = unsent or any(sim[stream].queued for stream in ("pdi", "sdi", "rdi"))
        if unread and status not in (Status.UNKNOWN_COMMAND, Status.FAULT):
            raise SimulationError(f"{name} ended in {status.name} without consuming its packets")
        for stream in ("pdi", "sdi", "rdi"):
            sim[stream].flush()
        for stream in ("sdi", "rdi"):
            sim.poke(f"{stream}_data_i", 0)  # a source holds its last beat, which is secret
        pdo, sdo = (_collect(sim[stream], stream, cut_short=wiped) for stream in ("pdo", "sdo"))
        return Reply(status, cycles, pdo, sdo, drawn)
