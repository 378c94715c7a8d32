# SPDX-License-Identifier: Apache-2.0
"""A simulated device: what a factory programs into it, its power switch, and its link and UART."""

import hashlib
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import soc

from pqgates import InputError
from pqgates.hdl import Top
from pqgates.sim import Simulation

CYCLE_LIMIT = 2_000_000
_ROM_CYCLES = 20_000_000  # ample for two full slots with the slowest signature
_BYTE_CYCLES = 11 * 4  # at the board's 4 cycles a bit
KEYS, SLOT_BYTES, SECTOR_BYTES, ERASED = 4, 4 << 20, 4096, 0xFFFF_FFFF  # as in software/soc.h and slots.h


@dataclass(frozen=True)
class Boot:
    """What the UART sent, whether any firmware ran, and the version floor and the revoked keys afterwards."""

    uart: str
    started: bool
    floor: int
    revoked: frozenset[int]


def fuses(public_keys: Sequence[bytes]) -> bytes:
    """What the fuses hold. Those that are left blank match no key."""
    if len(public_keys) > KEYS:
        raise InputError(f"the fuses hold {KEYS} keys, not {len(public_keys)}")
    return b"".join(hashlib.sha256(key).digest() for key in public_keys).ljust(32 * KEYS, b"\0")


def slot(public_key: bytes, image: bytes, *, confirmed: bool = True) -> bytes:
    """What a slot of the flash holds. A factory's image counts as confirmed; any other starts on trial."""
    mark = 0 if confirmed else ERASED
    return (struct.pack("<4I", len(public_key), mark, mark, ERASED) + public_key).ljust(SECTOR_BYTES, b"\xff") + image


def update(public_key: bytes, image: bytes) -> bytes:
    """What `install` in software/update.h reads."""
    padded = (part + b"\xff" * (-len(part) % 4) for part in (public_key, image))
    return struct.pack("<2I", len(public_key), len(image)) + b"".join(padded)


class Device:
    """It comes switched off, with these keys' hashes in its fuses and both slots empty."""

    def __init__(self, board: Top, public_keys: Sequence[bytes], floor: int = 0, revoked: Sequence[int] = ()) -> None:
        self.sim = Simulation(board)
        self.cut_power()
        self.sim["state"].send(floor=floor, revoked=sum(1 << key for key in set(revoked)))
        self._write("fuse", 0, fuses(public_keys))
        for number in range(2):
            self.program(number, b"\xff" * SECTOR_BYTES)

    def _write(self, memory: str, address: int, data: bytes) -> None:
        words = soc.words(data)
        self.sim[memory].send(addr=range(address // 8, address // 8 + len(words)), word=words)
        self.sim.transfer(memory, len(words))

    def program(self, number: int, contents: bytes) -> None:
        """Write slot 0 or 1 from outside, as a flash programmer does."""
        if len(contents) > SLOT_BYTES:
            raise InputError(f"a slot holds {SLOT_BYTES:,} bytes, not {len(contents):,}")
        self._write("flash", number * SLOT_BYTES, contents)

    def cut_power(self) -> None:
        """Stop at once. What was still on the link or the UART is lost."""
        self.sim.poke("power_i", 0)
        self.sim.reset(cycles=8)

    def power_up(self, link: bytes = b"") -> None:
        """Start from cold, with these bytes waiting on the link."""
        self.cut_power()
        self.send(link)
        self.sim.poke("power_i", 1)

    def send(self, data: bytes) -> None:
        """Offer bytes on the link, in words of 4."""
        if data:
            self.sim["link"].send(word=soc.words(data, 4))

    def run(self, cycles: int = CYCLE_LIMIT) -> Boot:
        """Run until the CPU halts for good, or for so many cycles after the ROM's: real firmware never halts."""
        self.sim.wait("decided_o", _ROM_CYCLES)
        if self.sim.advance(cycles, flag="halted_o"):
            self.sim.advance(_BYTE_CYCLES)  # the UART may still be sending
        uart = bytes(self.sim["terminal"].receive()["byte"]).decode(errors="replace")
        revoked = frozenset(key for key in range(KEYS) if self.sim.peek("revoked_o") >> key & 1)
        return Boot(uart, bool(self.sim.peek("started_o")), self.sim.peek("version_floor_o"), revoked)

    def boot(self, link: bytes = b"", cycles: int = CYCLE_LIMIT) -> Boot:
        """Power up, and run."""
        self.power_up(link)
        return self.run(cycles)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.sim.close()


def boot(board: Top, public_key: bytes, image: bytes, floor: int = 0, cycles: int = CYCLE_LIMIT) -> Boot:
    """The first start of a device with one key and one image."""
    with Device(board, [public_key], floor) as device:
        device.program(0, slot(public_key, image))
        return device.boot(cycles=cycles)
