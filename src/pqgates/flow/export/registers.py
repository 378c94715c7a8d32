"""The register map of the AXI4-Lite wrapper, stated once. After a change, run the module register_files."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

ADDRESS_BITS = 12
MAGIC = int.from_bytes(b"PQGT", "big")
MAJOR, MINOR = 1, 0
"""The version of the map. An addition raises MINOR; anything that would break a driver raises MAJOR."""


@dataclass(frozen=True)
class Field:
    """Some bits of a register."""

    name: str
    low: int
    bits: int
    meaning: str

    @property
    def mask(self) -> int:
        """Its bits, in place."""
        return ((1 << self.bits) - 1) << self.low


@dataclass(frozen=True)
class Register:
    """A 32-bit register. Bits outside its fields read as zero and are ignored when written."""

    name: str
    offset: int
    access: Literal["R", "W", "RW"]
    meaning: str
    fields: Sequence[Field] = ()


_EVENTS = (
    Field("DONE", 0, 1, "a command has ended"),
    Field("RANDOM", 1, 1, "`RDI_REQUEST` is not zero"),
    Field("RESULT", 2, 1, "`PDO_LEVEL` or `SDO_LEVEL` is not zero"),
)


def _input(name: str, offset: int, what: str) -> list[Register]:
    tail = [Field("TAIL", 0, 24, "the last bytes"), Field("COUNT", 24, 2, "how many they are, 0 to 3")]
    return [
        Register(f"{name}_DATA", offset, "W", f"The next four {what} bytes, the first in bits 7:0."),
        Register(f"{name}_END", offset + 4, "W", "Ends the packet.", tail),
        Register(f"{name}_ROOM", offset + 8, "R", f"Writes that `{name}_DATA` and `{name}_END` will now accept."),
    ]


def _output(name: str, offset: int, what: str) -> list[Register]:
    return [
        Register(f"{name}_DATA", offset, "R", f"Takes the next four {what} result bytes, or fewer at the end."),
        Register(f"{name}_LEVEL", offset + 4, "R", f"Bytes that can now be read from `{name}_DATA`."),
    ]


REGISTERS = (
    Register("ID", 0x00, "R", f"Always `{MAGIC:#010x}`."),
    Register(
        "VERSION",
        0x04,
        "R",
        "The version of this map.",
        [Field("MINOR", 0, 16, f"now {MINOR}"), Field("MAJOR", 16, 16, f"now {MAJOR}")],
    ),
    Register("DESIGN", 0x08, "R", "The CRC-32 of the design's name."),
    Register(
        "CONFIG",
        0x0C,
        "R",
        "The wrapper's parameters.",
        [
            Field("PUBLIC_STREAMS", 0, 1, "`pdi` and `pdo` are AXI4-Stream ports"),
            Field("SECRET_STREAMS", 1, 1, "`sdi` and `sdo` are AXI4-Stream ports"),
            Field("RANDOM_STREAMS", 2, 1, "`rdi_req` and `rdi` are AXI4-Stream ports"),
            Field("FIFO_WORDS", 16, 16, "the depth of each FIFO"),
        ],
    ),
    Register("COMMAND", 0x10, "W", "Starts a command, if `READY`.", [Field("CODE", 0, 8, "the command")]),
    Register(
        "STATUS",
        0x14,
        "R",
        "Where the command stands.",
        [
            Field("CODE", 0, 8, "the last command's status; 0 while `BUSY`, and after a zeroise between commands"),
            Field("BUSY", 8, 1, "a command is under way; it ends only after its results have been read"),
            Field("READY", 9, 1, "neither a command nor a wipe is under way"),
            Field("RANDOM", 10, 1, _EVENTS[1].meaning),
            Field("RESULT", 11, 1, _EVENTS[2].meaning),
            Field("FAULT", 12, 1, "an access got an error response since the last command started"),
        ],
    ),
    Register("IRQ_ENABLE", 0x18, "RW", "The events that raise `irq_o`; none after reset.", _EVENTS),
    Register("IRQ_PENDING", 0x1C, "RW", "The events that stand. Writing 1 clears `DONE`, as a command does.", _EVENTS),
    Register("CYCLES", 0x20, "R", "Cycles from the last command to its status, stalls included; it saturates."),
    Register("ZEROIZE", 0x24, "W", "Any write aborts the command, drops the keys and wipes the core and the FIFOs."),
    *_input("PDI", 0x40, "public"),
    *_input("SDI", 0x50, "secret"),
    *_input("RDI", 0x60, "random"),
    Register("RDI_REQUEST", 0x6C, "R", "The length of the random packet that the core wants; 0 once it has begun."),
    *_output("PDO", 0x70, "public"),
    *_output("SDO", 0x80, "secret"),
)


def design_id(name: str) -> int:
    """What the DESIGN register holds."""
    return zlib.crc32(name.encode())


def markdown_table() -> str:
    """The map as a table."""
    lines = ["| Offset | Register | Access | Meaning |", "|---|---|---|---|"]
    for entry in REGISTERS:
        parts = [entry.meaning]
        for field in entry.fields:
            bits = f"{field.low + field.bits - 1}:{field.low}" if field.bits > 1 else field.low
            parts.append(f"[{bits}] `{field.name}`: {field.meaning}")
        lines.append(f"| `0x{entry.offset:02X}` | `{entry.name}` | {entry.access} | {'<br>'.join(parts)} |")
    return "\n".join([*lines, ""])
