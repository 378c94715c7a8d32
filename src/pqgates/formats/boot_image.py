# SPDX-License-Identifier: Apache-2.0
"""Boot images: a signature, zeros up to a multiple of 8 bytes, and what was signed, a header and the firmware.

Where a scheme's signatures differ in length, as LMS's do, that length comes first, in 8 bytes. It only says where the
header is, and needs no protection: with a wrong one, the signature is not valid.
"""

import struct
from dataclasses import dataclass

from pqgates.errors import InputError

MAGIC = b"PQGI"
_HEADER = struct.Struct("<4sIII")  # the magic, the firmware's version, its length, and 0
HEADER_BYTES = _HEADER.size
_LENGTH = struct.Struct("<Q")
_ALIGNMENT = 8  # a beat of the DMA engine


@dataclass(frozen=True)
class BootImage:
    """The parts of an image. Nothing here says that the signature is valid."""

    signature: bytes
    version: int
    firmware: bytes

    @property
    def signed(self) -> bytes:
        """What the signature must cover."""
        return payload(self.firmware, self.version)


def payload(firmware: bytes, version: int) -> bytes:
    """What gets signed."""
    if not isinstance(version, int) or not 0 <= version < 2**32:
        raise InputError(f"a version is a number from 0 to {2**32 - 1}, not {version!r}")
    if not 0 < len(firmware) < 2**32:
        raise InputError(f"firmware has 1 to {2**32 - 1:,} bytes, not {len(firmware):,}")
    return _HEADER.pack(MAGIC, version, len(firmware), 0) + firmware


def _header_at(signature_bytes: int) -> int:
    return -(-signature_bytes // _ALIGNMENT) * _ALIGNMENT


def assemble(signature: bytes, signed: bytes, *, with_length: bool = False) -> bytes:
    """What goes into flash."""
    length = _LENGTH.pack(len(signature)) if with_length else b""
    return length + signature.ljust(_header_at(len(signature)), b"\0") + signed


def parse(image: bytes, signature_bytes: int | None) -> BootImage:
    """Take an image apart; None stands for one that gives its signature's length. Blank flash may follow it."""
    if signature_bytes is None:
        signature_bytes, image = int.from_bytes(image[: _LENGTH.size], "little"), image[_LENGTH.size :]
        if signature_bytes > len(image):
            raise InputError("this is no boot image of this scheme: it does not start with its signature's length")
    start = _header_at(signature_bytes)
    if len(image) < start + HEADER_BYTES or not image.startswith(MAGIC, start):
        raise InputError(f"this is no boot image: no header follows a signature of {signature_bytes:,} bytes")
    _, version, length, zero = _HEADER.unpack_from(image, start)
    if zero or not length or any(image[signature_bytes:start]):
        raise InputError("the boot image's header, or the padding before it, is damaged")
    firmware, rest = image[start + HEADER_BYTES :][:length], image[start + HEADER_BYTES + length :]
    if len(firmware) < length:
        raise InputError(f"the boot image is cut short: it has {len(firmware):,} of its {length:,} bytes of firmware")
    if rest.strip(b"\xff") and rest.strip(b"\0"):
        raise InputError(f"{len(rest):,} bytes follow the firmware, which are neither signed nor blank flash")
    return BootImage(image[:signature_bytes], version, firmware)
