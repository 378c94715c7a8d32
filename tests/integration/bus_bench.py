# SPDX-License-Identifier: Apache-2.0
"""cocotb tests of a wrapper around the toy core, on the bus that MASTER names. test_wrapper.py runs them.

Every channel and stream pauses at random, so address and data come in either order and responses are held up.
"""

import itertools
import os

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge
from cocotbext.axi import AxiStreamBus, AxiStreamFrame, AxiStreamSink, AxiStreamSource
from integration import toy
from integration.bus_masters import MASTERS, pause_at_random

from pqgates.flow.export import registers
from pqgates.flow.export.driver import design_id
from pqgates.formats.randomness import FixedRandom, ShakeStream
from pqgates.sim import Command, Status

MAP = {register.name: register for register in registers.REGISTERS}
FIFO_WORDS = 16
ENTROPY = ShakeStream(b"entropy")(toy.RANDOM_BYTES)
PK, SK = toy.keygen(FixedRandom(ENTROPY))
MESSAGE = ShakeStream(b"message")(83)
SIGNATURE = toy.sign(SK, MESSAGE, FixedRandom(ENTROPY))

test = cocotb.test(timeout_time=80_000, timeout_unit="step")


def bits(register, name):
    return next(field for field in MAP[register].fields if field.name == name).mask


class Host:
    """A CPU with DMA. Each stream goes the way that CONFIG names, so one test serves every setting."""

    def __init__(self, dut, pauses):
        self.dut, clocking = dut, (dut.clk_i, dut.rst_ni, False)
        self.bus = MASTERS[os.environ["MASTER"]](dut, pauses)
        sources = {name: AxiStreamBus.from_prefix(dut, f"s_axis_{name.lower()}") for name in ("PDI", "SDI", "RDI")}
        sinks = {name: AxiStreamBus.from_prefix(dut, f"m_axis_{name.lower()}") for name in ("PDO", "SDO", "RDI_REQ")}
        self.axis = {name: AxiStreamSource(bus, *clocking) for name, bus in sources.items()}
        self.axis |= {name: AxiStreamSink(bus, *clocking) for name, bus in sinks.items()}
        pause_at_random(self.axis.values() if pauses else [])

    @classmethod
    async def start(cls, dut, pauses=True):
        dut.rst_ni.value = dut.zeroize_i.value = 0
        Clock(dut.clk_i, 2, "step").start()
        await ClockCycles(dut.clk_i, 2)
        host = cls(dut, pauses)
        await ClockCycles(dut.clk_i, 2)
        dut.rst_ni.value = 1
        config = await host.read("CONFIG")
        groups = {"PUBLIC": ("PDI", "PDO"), "SECRET": ("SDI", "SDO"), "RANDOM": ("RDI",)}
        host.outside = {
            name for group in groups if config & bits("CONFIG", f"{group}_STREAMS") for name in groups[group]
        }
        await host.until("READY")
        return host

    async def read(self, name, refused=False):
        return await self.bus.read(MAP[name].offset, refused)

    async def write(self, name, value, refused=False, strobes=0xF):
        await self.bus.write(MAP[name].offset, int(value), refused, strobes)

    async def flag(self, name):
        return bool(await self.read("STATUS") & bits("STATUS", name))

    async def until(self, name):
        while not await self.flag(name):
            pass

    async def code(self):
        await self.until("READY")
        return await self.read("STATUS") & bits("STATUS", "CODE")

    async def send(self, stream, packets):
        for packet in packets:
            if stream in self.outside:
                await self.axis[stream].send(AxiStreamFrame(packet or b"\0", tkeep=None if packet else [0]))
                continue
            whole = len(packet) // 4 * 4
            writes = [("DATA", packet[at : at + 4]) for at in range(0, whole, 4)]
            writes.append(("END", packet[whole:].ljust(3, b"\xff") + bytes([len(packet) - whole])))
            while writes:
                room = await self.read(f"{stream}_ROOM")
                batch, writes = writes[:room], writes[room:]
                # Issued together, so that each waits behind the response to the one before.
                posted = [self.write(f"{stream}_{to}", int.from_bytes(data, "little")) for to, data in batch]
                for write in list(map(cocotb.start_soon, posted)):
                    await write

    async def serve_random(self):
        if "RDI" in self.outside:
            count = int.from_bytes((await self.axis["RDI_REQ"].recv()).tdata, "little")
        else:
            await self.until("RANDOM")
            count = await self.read("RDI_REQUEST")
        await self.send("RDI", [ENTROPY[:count]])

    async def receive(self, stream, size):
        if stream in self.outside and size:
            return bytes((await self.axis[stream].recv()).tdata)
        packet = b""
        while len(packet) < size:
            level = await self.read(f"{stream}_LEVEL")
            posted = [cocotb.start_soon(self.read(f"{stream}_DATA")) for _ in range(0, level, 4)]
            packet += b"".join([(await read).to_bytes(4, "little") for read in posted])[:level]
        return packet

    async def run(self, command, pdi=(), sdi=(), pdo=0, sdo=0):
        """The status and both results. Each stream is a task of its own, so reads and writes overlap."""
        await self.write("COMMAND", command)
        feeds = [self.send("PDI", pdi), self.send("SDI", sdi), *([self.serve_random()] if pdo else [])]
        tasks = [cocotb.start_soon(job) for job in [self.receive("PDO", pdo), self.receive("SDO", sdo), *feeds]]
        public, secret, *_ = [await task for task in tasks]
        return await self.code(), public, secret


@test
async def any_setting_runs_every_kind_of_packet(dut):
    host = await Host.start(dut)
    assert await host.run(Command.KEYGEN, pdo=len(PK), sdo=len(SK)) == (Status.DONE, PK, SK)
    assert await host.run(Command.LOAD_SK, sdi=[SK[:-1]]) == (Status.BAD_LENGTH, b"", b"")
    assert await host.run(Command.LOAD_SK, sdi=[SK]) == (Status.DONE, b"", b"")
    assert await host.run(Command.SIGN, [MESSAGE], pdo=len(SIGNATURE)) == (Status.DONE, SIGNATURE, b"")
    assert (await host.run(Command.VERIFY, [SIGNATURE, MESSAGE]))[0] == Status.ACCEPTED
    for packet in (b"", MESSAGE[:3], MESSAGE[:4], MESSAGE[:8]):
        assert (await host.run(Command.DECRYPT, [packet], sdo=len(SK)))[2] == toy.decrypt(SK, packet)
    assert not await host.flag("FAULT")
    for name in host.axis.keys() - host.outside - {"RDI_REQ"}:
        assert host.axis[name].empty(), f"{name} is behind the registers, yet its port moved"


@test
async def any_setting_never_shows_a_loaded_secret_key(dut):
    host = await Host.start(dut, pauses=False)
    secret_words = {SK[at : at + 4] for at in range(0, len(SK) - 3, 4)}
    await host.write("COMMAND", Command.LOAD_SK)
    sending = cocotb.start_soon(host.send("SDI", [SK]))
    for _ in ("while it loads", "afterwards"):
        for name in [name for name, register in MAP.items() if "R" in register.access]:
            assert (await host.read(name, refused=name.endswith("_DATA"))).to_bytes(4, "little") not in secret_words
        await sending
    assert await host.code() == Status.DONE


@test
async def any_setting_keeps_streams_that_are_brought_out_off_the_bus(dut):
    host = await Host.start(dut)
    await host.write("COMMAND", Command.KEYGEN)
    await host.serve_random()
    await host.receive("PDO", len(PK))
    for name in host.outside:
        if name.endswith("I"):
            assert await host.read(f"{name}_ROOM") == 0
            await host.write(f"{name}_DATA", 0, refused=True)
        else:
            assert await host.read(f"{name}_LEVEL") == await host.read(f"{name}_DATA", refused=True) == 0
    assert await host.receive("SDO", len(SK)) == SK


@test
async def identity_is_as_the_map_says(dut):
    host = await Host.start(dut)
    assert await host.read("ID") == registers.MAGIC
    assert await host.read("VERSION") == registers.MAJOR << 16 | registers.MINOR
    assert await host.read("DESIGN") == design_id("toy-1")
    assert await host.read("CONFIG") == FIFO_WORDS << 16


@test
async def every_access_outside_the_map_gets_an_error(dut):
    host = await Host.start(dut)
    access = {register.offset: register.access for register in MAP.values()}
    for offset in [*range(0, 0x94, 4), 0x110, 0x224, 0x410, 0x800, 0xFFC]:
        if "R" not in access.get(offset, ""):
            assert await host.bus.read(offset, refused=True) == 0
        if "W" not in access.get(offset, ""):
            await host.bus.write(offset, Command.KEYGEN, refused=True)
    await host.write("COMMAND", Command.KEYGEN, refused=True, strobes=1)
    await host.bus.read(MAP["ID"].offset + 2, refused=True)
    assert await host.read("STATUS") == bits("STATUS", "READY") | bits("STATUS", "FAULT")
    assert (await host.run(Command.ENCAPS))[0] == Status.UNKNOWN_COMMAND
    assert not await host.flag("FAULT")


@test
async def a_full_or_empty_fifo_gets_an_error_and_loses_nothing(dut):
    host = await Host.start(dut)
    for name in ("PDI_DATA", "SDI_END", "RDI_DATA"):
        await host.write(name, 0, refused=True)  # no command is under way
    await host.run(Command.LOAD_SK, sdi=[SK])
    await host.write("COMMAND", Command.SIGN)  # it reads no message until it has its random bytes
    await host.write("COMMAND", Command.KEYGEN, refused=True)
    await host.read("PDO_DATA", refused=True)
    sent = 0
    while await host.read("PDI_ROOM"):
        await host.write("PDI_DATA", int.from_bytes(MESSAGE[sent : sent + 4], "little"))
        sent += 4
    assert sent >= 4 * FIFO_WORDS
    await host.write("PDI_DATA", 0xBAD, refused=True)
    await host.write("PDI_END", 0, refused=True)
    await host.serve_random()
    await host.write("RDI_DATA", 0xBAD, refused=True)  # nothing is asked for
    await host.send("PDI", [MESSAGE[sent:]])
    await ClockCycles(dut.clk_i, 100)
    assert await host.read("PDO_LEVEL") == 4 * FIFO_WORDS
    assert await host.receive("PDO", len(SIGNATURE)) == SIGNATURE
    await host.read("PDO_DATA", refused=True)
    assert await host.code() == Status.DONE


@test
async def a_packet_too_many_does_not_reach_the_next_command(dut):
    host = await Host.start(dut)
    await host.run(Command.LOAD_SK, sdi=[SK])
    assert (await host.run(Command.SIGN, [MESSAGE, b"left over"], [b"this too"], pdo=len(SIGNATURE)))[1] == SIGNATURE
    assert (await host.run(Command.MULTIPLY, [b"a"], [b"b"], sdo=len(SK)))[2] == toy.multiply(b"b", b"a")


@test
async def interrupts_follow_their_events(dut):
    host = await Host.start(dut)

    async def raises_irq(event):
        await host.write("IRQ_ENABLE", bits("IRQ_ENABLE", event))
        await ClockCycles(dut.clk_i, 30)
        assert bool(await host.read("IRQ_PENDING") & bits("IRQ_PENDING", event)) == bool(dut.irq_o.value)
        return bool(dut.irq_o.value)

    async def standing():
        return [event for event in ("DONE", "RANDOM", "RESULT") if await raises_irq(event)]

    await host.write("COMMAND", Command.KEYGEN)
    await host.until("RANDOM")
    assert not dut.irq_o.value, "nothing is enabled yet"
    assert await standing() == ["RANDOM"]
    await host.serve_random()
    await host.receive("PDO", len(PK))
    assert await standing() == ["RESULT"]
    await host.receive("SDO", len(SK))
    assert await standing() == ["DONE"]
    await host.write("IRQ_PENDING", bits("IRQ_PENDING", "DONE"))
    assert await standing() == []


@test
async def cycles_run_from_the_command_to_its_status(dut):
    host = await Host.start(dut, pauses=False)
    await host.run(Command.ENCAPS)
    assert await host.read("CYCLES") == 1
    counts = []
    for wait in (100, 337):
        await host.write("COMMAND", Command.LOAD_PK)
        await ClockCycles(dut.clk_i, wait)
        await host.send("PDI", [b""])
        await host.code()
        counts.append(await host.read("CYCLES") - wait)
    assert 0 < counts[0] == counts[1] < 20


@test
async def zeroise_aborts_by_register_and_by_pin(dut):
    host = await Host.start(dut)
    for by_pin in (False, True):
        await host.run(Command.LOAD_SK, sdi=[SK])
        await host.write("COMMAND", Command.DECRYPT)
        await host.send("PDI", [MESSAGE])
        await host.until("RESULT")
        flushed = cocotb.start_soon(RisingEdge(dut.flush_o))
        if by_pin:
            dut.zeroize_i.value = 1
            await ClockCycles(dut.clk_i, 1)
            dut.zeroize_i.value = 0
        else:
            await host.write("ZEROIZE", 0, strobes=1)
        await flushed
        assert await host.code() == Status.ABORTED
        assert await host.read("SDO_DATA", refused=True) == 0
        assert (await host.run(Command.DECRYPT, [b""]))[0] == Status.NO_KEY
    await host.write("ZEROIZE", 0)
    assert await host.code() == 0


@test
async def a_write_without_strobes_does_nothing_anywhere(dut):
    host = await Host.start(dut)

    async def pad_every_word():
        for offset in [*range(0, 0x90, 4), 0xFFC]:
            await host.bus.write(offset, 0xFFFFFF00 | Command.KEYGEN, strobes=0)

    await host.run(Command.LOAD_SK, sdi=[SK])
    names = ("STATUS", "STARTED", "IRQ_ENABLE", "IRQ_PENDING")
    before = [await host.read(name) for name in names]
    await pad_every_word()
    assert [await host.read(name) for name in names] == before
    await host.write("COMMAND", Command.DECRYPT)
    await pad_every_word()
    await host.send("PDI", [MESSAGE])
    assert await host.receive("SDO", len(SK)) == toy.decrypt(SK, MESSAGE)
    assert (await host.code(), await host.flag("FAULT")) == (Status.DONE, False)


@test
async def started_counts_only_writes_that_took_effect(dut):
    host = await Host.start(dut)
    assert await host.read("STARTED") == 0
    await host.write("COMMAND", Command.LOAD_PK)
    await host.write("COMMAND", Command.VERIFY, refused=True)
    assert await host.read("STARTED") == 1 << 8 | Command.LOAD_PK
    await host.write("ZEROIZE", 0)
    assert await host.code() == Status.ABORTED
    await host.run(Command.ENCAPS)
    assert await host.read("STARTED") == 1 << 16 | 2 << 8 | Command.ENCAPS


@test
async def any_setting_ends_a_command_only_when_its_whole_result_has_left(dut):
    host = await Host.start(dut, pauses=False)
    if "SDO" not in host.outside:
        return
    await host.write("COMMAND", Command.MULTIPLY)
    host.axis["SDO"].set_pause_generator(itertools.cycle([1] * 30 + [0]))
    await host.send("SDI", [b"b"])
    await host.send("PDI", [b"a"])
    assert await host.code() == Status.DONE
    assert bytes(host.axis["SDO"].recv_nowait().tdata) == toy.multiply(b"b", b"a")


@test
async def any_setting_refuses_or_drops_null_bytes(dut):
    """At 64 bits a gap makes a packet malformed, and a narrower port closes it. Neither reads it as zeros."""
    host = await Host.start(dut)
    if "PDI" not in host.outside:
        return
    padded = b"HEAD\0\0\0\0body"
    await host.run(Command.LOAD_SK, sdi=[SK])
    drops = len(dut.s_axis_pdi_tdata) < 64
    for signed, keep, verdict in [
        (padded, [1] * 4 + [0] * 4 + [1] * 4, Status.REJECTED),
        (b"HEADbody", [1] * 4 + [0] * 4 + [1] * 4, Status.ACCEPTED if drops else Status.REJECTED),
        (padded[:8], [1] * 8 + [0] * 4, Status.ACCEPTED),  # an empty last beat
    ]:
        await host.write("COMMAND", Command.VERIFY)
        await host.send("PDI", [toy.sign(SK, signed, FixedRandom(ENTROPY))])
        await host.axis["PDI"].send(AxiStreamFrame(padded, tkeep=keep))
        assert await host.code() == verdict
    await host.write("COMMAND", Command.LOAD_PK)
    await host.axis["PDI"].send(AxiStreamFrame(b"\0" + PK, tkeep=[0] + [1] * len(PK)))
    assert await host.code() == (Status.DONE if drops else Status.BAD_LENGTH)
