# SPDX-License-Identifier: Apache-2.0
"""A secret as a masked core takes and gives it."""

import os
from typing import Self

from pqgates.errors import InputError
from pqgates.formats.randomness import Random


def shared(secret: bytes, random: Random) -> bytes:
    """A packet with a new sharing of these bytes."""
    mask = random(len(secret))
    return mask + joined(mask + secret)


def joined(packet: bytes) -> bytes:
    """The bytes that a packet holds in shares."""
    half = len(packet) // 2
    return (int.from_bytes(packet[:half]) ^ int.from_bytes(packet[half : 2 * half])).to_bytes(half)


class Shares(bytes):
    """All of share 0 and then all of share 1, whose XOR is the secret."""

    def __new__(cls, packet: bytes) -> Self:
        """Take a packet as it was stored. Any even number of random bytes is one."""
        if not isinstance(packet, bytes | bytearray | memoryview):
            raise InputError(f"shares are bytes, not {type(packet).__name__}")
        if len(packet := bytes(packet)) % 2:
            raise InputError(f"{len(packet)} bytes are not two shares of one length")
        return super().__new__(cls, packet)

    @classmethod
    def of(cls, secret: bytes, random: Random = os.urandom) -> Self:
        """A new sharing of a secret."""
        return cls(shared(secret, random))

    def joined(self) -> bytes:
        """The secret."""
        return joined(self)
