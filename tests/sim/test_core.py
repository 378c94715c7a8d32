# SPDX-License-Identifier: Apache-2.0
import io
import random
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

from pqgates.errors import SimulationError
from pqgates.formats.message import CHUNK_BYTES
from pqgates.hdl import Top
from pqgates.sim import Command, Core, Simulation, Status

KEY = bytes(range(1, 9))


def opened(stalls=0, key=KEY, bound=200, **parameters):
    top = Top("pqg_checksum_core", parameters, (Path(__file__).with_name("pqg_checksum_core.sv"),))
    core = Core(Simulation(top, stalls=stalls), bound)
    assert core.execute(Command.LOAD_SK, sdi=[key]).status is Status.DONE
    return core


def checksum(message):
    words = np.frombuffer(KEY + message + bytes(-len(message) % 8), dtype="<u8")
    return words.sum().tobytes()


class Ones(io.RawIOBase):
    """A file of `size` bytes that is never in memory, and gives at most `step` bytes a read."""

    def __init__(self, size, step):
        self.left, self.step = size, step

    def read(self, count):
        count = min(count, self.step, self.left)
        self.left -= count
        return b"\1" * count


@pytest.mark.parametrize("stalls", [0, 0.5])
def test_packets_of_every_length_cross(stalls):
    core = opened(stalls)
    for length in range(40):
        message = random.Random(length).randbytes(length)
        reply = core.execute(Command.SIGN, pdi=[message])
        assert (reply.status, reply.pdo, reply.sdo) == (Status.DONE, [checksum(message)], [])


@pytest.mark.parametrize("stalls", [0, 0.5])
def test_randomness_is_drawn_on_request(stalls):
    reply = opened(stalls).execute(Command.KEYGEN, random=lambda count: KEY[:count])
    assert (reply.pdo, reply.sdo, reply.random) == ([(KEY * 3)[:19]], [KEY], [KEY])


@pytest.mark.parametrize("stalls", [0, 0.5])
def test_a_failed_command_leaves_the_next_one_working(stalls):
    core = opened(stalls)
    for length in (0, 7, 9, 16, 100):
        assert core.execute(Command.LOAD_SK, sdi=[bytes(length)]).status is Status.BAD_LENGTH
        assert core.execute(Command.SIGN, pdi=[bytes(length)]).status is Status.NO_KEY
        assert core.execute(Command.KEYGEN, random=lambda count, n=length: bytes(n)).status is Status.BAD_LENGTH
        assert core.execute(Command.VERIFY, pdi=[b"a", b"b"]).status is Status.UNKNOWN_COMMAND
        assert core.execute(Command.LOAD_SK, sdi=[KEY]).status is Status.DONE
        assert core.execute(Command.SIGN, pdi=[b"x"]).pdo == [checksum(b"x")]


@pytest.mark.parametrize("stalls", [0, 0.5])
@pytest.mark.parametrize(
    ("command", "packets"),
    [(Command.SIGN, {"pdi": [bytes(30)]}), (Command.KEYGEN, {}), (Command.LOAD_SK, {"sdi": [bytes(30)]}), (99, {})],
)
def test_zeroize_works_in_every_cycle(command, packets, stalls):
    core = opened(stalls)
    length = core.execute(command, **packets).cycles
    for cycle in range(length):
        core.execute(Command.LOAD_SK, sdi=[KEY])
        reply = core.execute(command, **packets, zeroize_after=cycle)
        # A status that is taken in the cycle of the pulse stands.
        assert stalls or (reply.status is Status.ABORTED) == (cycle < length - 1)
        if reply.status is Status.ABORTED or not stalls:
            assert core.execute(Command.SIGN, pdi=[b""]).status is Status.NO_KEY
        core.execute(Command.LOAD_SK, sdi=[KEY])
        assert core.execute(Command.SIGN, pdi=[b"x"]).pdo == [checksum(b"x")]


@pytest.mark.parametrize(("size", "step"), [(24 * CHUNK_BYTES + 3, CHUNK_BYTES), (1001, 1), (1000, 13), (1024, 8)])
def test_a_file_streams_in_constant_memory_and_never_stalls_the_core(size, step):
    core = opened()
    overhead = core.execute(Command.SIGN, pdi=[b""]).cycles - 1
    tracemalloc.start()
    reply = core.execute(Command.SIGN, pdi=[Ones(size, step)])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert reply.pdo == [checksum(b"\1" * size)]
    assert reply.cycles == overhead + -(-size // 8)
    assert peak < 16 * CHUNK_BYTES


def test_a_missing_packet_is_reported_at_the_cycle_bound():
    with pytest.raises(SimulationError, match="SIGN gave no status within 200 cycles"):
        opened().execute(Command.SIGN)


def test_a_packet_too_many_is_reported():
    with pytest.raises(SimulationError, match="without consuming its packets"):
        opened().execute(Command.SIGN, pdi=[b"one", b"two"])


def test_a_failing_random_source_leaves_the_core_usable_and_without_keys():
    def exhausted(count):
        raise OSError("no entropy")

    core = opened()
    with pytest.raises(OSError, match="no entropy"):
        core.execute(Command.KEYGEN, random=exhausted)
    assert core.execute(Command.SIGN, pdi=[b""]).status is Status.NO_KEY
