# SPDX-License-Identifier: Apache-2.0
"""Boot images: a signature, zeros up to a multiple of 8 bytes, and what was signed, a header and the firmware."""

import struct
from dataclasses import dataclass

from pqgates.errors import InputError

MAGIC = b"PQGI"
_HEADER = struct.Struct("<4sIII")  # the magic, the firmware's version, its length, and 0
HEADER_BYTES = _HEADER.size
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
    if not 0 <= version < 2**32:
        raise InputError(f"a version is a number from 0 to {2**32 - 1}, not {version}")
    if not 0 < len(firmware) < 2**32:
        raise InputError(f"firmware has 1 to {2**32 - 1:,} bytes, not {len(firmware):,}")
    return _HEADER.pack(MAGIC, version, len(firmware), 0) + firmware


def _header_at(signature_bytes: int) -> int:
    return -(-signature_bytes // _ALIGNMENT) * _ALIGNMENT


def assemble(signature: bytes, signed: bytes) -> bytes:
    """What goes into flash."""
    return signature.ljust(_header_at(len(signature)), b"\0") + signed


def parse(image: bytes, signature_bytes: int) -> BootImage:
    """Take an image apart. Like the ROM, this ignores the padding, and the rest of the flash after the firmware."""
    start = _header_at(signature_bytes)
    if len(image) < start + HEADER_BYTES or not image.startswith(MAGIC, start):
        raise InputError(f"this is no boot image: no header follows a signature of {signature_bytes:,} bytes")
    _, version, length, zero = _HEADER.unpack_from(image, start)
    if zero or not length:
        raise InputError("the boot image's header is damaged")
    firmware = image[start + HEADER_BYTES :][:length]
    if len(firmware) < length:
        raise InputError(f"the boot image is cut short: it has {len(firmware):,} of its {length:,} bytes of firmware")
    return BootImage(image[:signature_bytes], version, firmware)
