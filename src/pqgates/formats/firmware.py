# SPDX-License-Identifier: Apache-2.0
"""Firmware as toolchains write it: ELF, Intel HEX, Motorola S-records or a raw binary."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import Literal, get_args

import bincopy
from elftools.common.exceptions import ELFError
from elftools.construct.core import ConstructError
from elftools.elf.constants import E_FLAGS, SH_FLAGS
from elftools.elf.elffile import ELFFile

from pqgates.errors import InputError
from pqgates.formats import boot_image
from pqgates.formats.operands import as_text, hex_digits
from pqgates.formats.source import Source, read_source

FILE_LIMIT = 64 << 20
"""Leaves room for an ELF file's debugging information."""

Cpu = Literal["rv32i", "any"]

_Piece = tuple[int, bytes]
"""Bytes, and the address that they are loaded at."""

_NOT_CODE = {
    boot_image.MAGIC: "a boot image's header with firmware",
    b"UF2\nWQ]\x9e": "a UF2 file",
    b"\x27\x05\x19\x56": "a U-Boot image",
    b"!<arch>\n": "an archive",
    b"PK\x03\x04": "a ZIP archive",
    b"\x1f\x8b\x08": "compressed",
    b"\xfd7zXZ\0": "compressed",
    b"\x28\xb5\x2f\xfd": "compressed",
    b"BZh9": "compressed",
}
_HEAD_BYTES = 4096
_RECORD = re.compile(r"(?:^|[\r\n])[^\S\r\n]*(:|S[0-9])[0-9A-F]{8}", re.IGNORECASE)
_COMMENT = ("#", ";", "//")
_END_OF_TEXT = "\0\x1a"  # DOS and XMODEM pad a file with these
_IHEX_ADDRESS_SHIFTS = {bincopy.IHEX_EXTENDED_SEGMENT_ADDRESS: 4, bincopy.IHEX_EXTENDED_LINEAR_ADDRESS: 16}


def read_firmware(source: Source, base: int, limit: int, cpu: Cpu = "rv32i") -> bytes:
    """What the memory holds from `base` on, in at most `limit` bytes. The firmware must start at `base`.

    The content decides the format, never the name. Gaps become zeros, so each format gives `objcopy -O binary`'s bytes.
    With the CPU "any", neither an ELF file's instruction set nor an entry point is checked.
    """
    if cpu not in get_args(Cpu):
        raise InputError(f"the CPU is {' or '.join(get_args(Cpu))}, not {cpu!r}")
    if not 0 < limit <= FILE_LIMIT:
        raise InputError(f"the most bytes of firmware are from 1 to {FILE_LIMIT:,}, not {limit:,}")
    if base < 0:
        raise InputError(f"the firmware's address cannot be {base}")
    name, data = read_source(source, "firmware", FILE_LIMIT)
    try:
        return _flatten(_pieces(data, base if cpu == "rv32i" else None, base), base, limit)
    except InputError as error:
        raise InputError(f"{name} {error}") from error


def _pieces(data: bytes, entry: int | None, base: int) -> Iterable[_Piece]:
    """`entry` is where an RV32I CPU starts; None stands for any other CPU."""
    if data.startswith(b"\x7fELF"):
        try:
            return _elf(data, entry)
        except (ELFError, ConstructError, OverflowError) as error:
            raise InputError("is an ELF file that is damaged or cut short") from error
    head = as_text(data[:_HEAD_BYTES])
    what = next((what for magic, what in _NOT_CODE.items() if data.startswith(magic)), None)
    if what is None and (record := _RECORD.search(head.partition("\0")[0])):
        return (_intel_hex if record[1] == ":" else _s_records)(_lines(as_text(data)), entry)
    if what is None and _is_text(head):
        what = "text"
    if what:
        raise InputError(f"is {what}; firmware is ELF, Intel HEX, S-records or a raw binary")
    return [(base, data)]


def _is_text(head: str) -> bool:
    """Lines or a dump in hex. A few instructions may decode as printable characters too, but as neither of those."""
    if not (head[:8].isascii() and all(c.isspace() or c.isprintable() for c in head[:256])):
        return False
    return "\n" in head or "\r" in head or len(hex_digits(head) or "") >= 8


def _flatten(pieces: Iterable[_Piece], base: int, limit: int) -> bytes:
    memory, filled, end = bytearray(limit), bytearray(limit), 0
    for address, data in pieces:
        if not data:
            continue
        start, stop = address - base, address - base + len(data)
        if not 0 <= start < limit:
            raise InputError(f"has bytes at {address:#x}; link it to lie from {base:#x} to {base + limit - 1:#x}")
        if stop > limit:
            raise InputError(f"is too long: firmware has 1 to {limit:,} bytes")
        if any(filled[start:stop]):
            raise InputError(f"gives the bytes from {address:#x} on twice")
        memory[start:stop], filled[start:stop], end = data, b"\1" * len(data), max(end, stop)
    if not end:
        raise InputError(f"is empty: firmware has 1 to {limit:,} bytes")
    if not filled[0]:
        raise InputError(f"begins at {base + filled.index(1):#x}; link it to begin at {base:#x}")
    return bytes(memory[:end])


def _check_entry(given: int, entry: int | None) -> None:
    """Tools write 0 where they know no entry point."""
    if entry is not None and given not in (0, entry):
        raise InputError(f"has its entry point at {given:#x}, but the boot ROM jumps to {entry:#x}")


def _elf(data: bytes, entry: int | None) -> list[_Piece]:
    elf = ELFFile(io.BytesIO(data))
    if entry is not None and (elf["e_machine"], elf.elfclass, elf.little_endian) != ("EM_RISCV", 32, True):
        raise InputError(f"is an ELF file for {elf.elfclass}-bit {elf.get_machine_arch()}, not for RV32I")
    if elf["e_type"] != "ET_EXEC":
        raise InputError("is an ELF file that is not linked into a static executable")
    if entry is not None and elf["e_flags"] & (E_FLAGS.EF_RISCV_RVC | E_FLAGS.EF_RISCV_FLOAT_ABI):
        raise InputError("needs compressed or floating-point instructions; build it with -march=rv32i -mabi=ilp32")
    _check_entry(elf["e_entry"], entry)
    segments = [segment for segment in elf.iter_segments() if segment["p_type"] == "PT_LOAD"]
    # A segment may also cover the file's own headers, which are no part of the program.
    spans = [
        (section["sh_offset"], section["sh_size"])
        for section in elf.iter_sections()
        if section["sh_flags"] & SH_FLAGS.SHF_ALLOC and section["sh_type"] != "SHT_NOBITS"
    ] or [(segment["p_offset"], segment["p_filesz"]) for segment in segments]
    if sum(size for _, size in spans) > len(data):
        raise ELFError("more contents than the file has bytes")
    pieces = []
    for offset, size in (span for span in spans if span[1]):
        holder = next((each for each in segments if 0 <= offset - each["p_offset"] <= each["p_filesz"] - size), None)
        if holder is None or offset + size > len(data):
            raise ELFError("contents outside the file or its segments")
        pieces.append((holder["p_paddr"] + offset - holder["p_offset"], data[offset : offset + size]))
    return pieces


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that must be records, with their numbers."""
    for number, line in enumerate(io.StringIO(text.rstrip(_END_OF_TEXT), newline=None), 1):
        if (line := line.strip()) and not line.startswith(_COMMENT):
            yield number, line.upper()


def _damaged(number: int, kind: str) -> InputError:
    return InputError(f"is damaged: line {number} is no {kind} with the right length and checksum")


def _intel_hex(lines: Iterable[tuple[int, str]], entry: int | None) -> Iterator[_Piece]:
    upper, kind = 0, None
    for number, line in lines:
        try:
            kind, address, _, data = bincopy.unpack_ihex(line)
        except (bincopy.Error, ValueError):
            raise _damaged(number, "Intel HEX record") from None
        if kind == bincopy.IHEX_DATA:
            yield upper + address, bytes(data)
        elif kind == bincopy.IHEX_END_OF_FILE:
            upper = 0  # another file may have been appended
        elif kind in _IHEX_ADDRESS_SHIFTS:
            upper = int.from_bytes(data) << _IHEX_ADDRESS_SHIFTS[kind]
        elif kind == bincopy.IHEX_START_SEGMENT_ADDRESS:
            _check_entry(16 * int.from_bytes(data[:2]) + int.from_bytes(data[2:]), entry)
        elif kind == bincopy.IHEX_START_LINEAR_ADDRESS:
            _check_entry(int.from_bytes(data), entry)
        else:
            raise InputError(f"has a record of the unknown type {kind} in line {number}")
    if kind != bincopy.IHEX_END_OF_FILE:
        raise InputError("is cut short: it does not end with Intel HEX's end-of-file record")


def _s_records(lines: Iterable[tuple[int, str]], entry: int | None) -> Iterator[_Piece]:
    count, ended = 0, False
    for number, line in lines:
        try:
            kind, address, _, data = bincopy.unpack_srec(line)
        except (bincopy.Error, ValueError):
            raise _damaged(number, "S-record") from None
        ended = kind in "56789"
        if kind == "0":
            count = 0
        elif kind in "123":
            count += 1
            yield address, bytes(data)
        elif kind in "789":
            _check_entry(address, entry)
        elif address != count:
            raise InputError(f"is damaged: line {number} counts {address:,} records of data, and there are {count:,}")
    if not ended:
        raise InputError("is cut short: it ends with neither a count of its S-records nor an entry point")
