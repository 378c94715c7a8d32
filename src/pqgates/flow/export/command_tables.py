# SPDX-License-Identifier: Apache-2.0
"""The commands and statuses of sim/commands.py, as SystemVerilog and as Markdown."""

from collections.abc import Sequence

from pqgates.packets import USUAL, Operand, Packets
from pqgates.schemes import designs
from pqgates.sim import Command, Status

_NAMES = {Operand.PK: "public key", Operand.SK: "secret key", Operand.MU: "μ", Operand.OTHER: "see the core's page"}


def camel(name: str) -> str:
    """A C name in the RTL's spelling."""
    return name.title().replace("_", "")


def rtl_members(prefix: str, codes: type[Command] | type[Status], number: str) -> str:
    """The members of an enum, each value formatted as `number`."""
    names = {prefix + camel(code.name): code.value for code in codes}
    width = max(map(len, names))
    return ",\n".join(f"    {name:<{width}} = {number.format(value)}" for name, value in names.items()) + "\n"


def _packets(packets: Packets, streams: Sequence[str]) -> str:
    named = {
        stream: [_NAMES.get(operand, operand.name.lower().replace("_", " ")) for operand in getattr(packets, stream)]
        for stream in streams
    }
    if packets.in_shares:
        named |= {stream: [f"{name} in shares" for name in named[stream]] for stream in streams if stream[0] == "s"}
    return "; ".join(f"`{stream}`: {', '.join(names)}" for stream, names in named.items() if names)


def command_table() -> str:
    """Each command with its usual packets, or with those of the cores that declare it as their own."""
    own = {code: packets for design in designs() for code, packets in (design.own_commands or {}).items()}
    lines = ["| Command | Code | Meaning | Packets in, in order | Packets out |", "|---|---|---|---|---|"]
    for code in Command:
        packets = USUAL.get(code) or own[code]
        inputs, outputs = _packets(packets, ("sdi", "pdi")), _packets(packets, ("pdo", "sdo"))
        lines.append(f"| `{code.name}` | {code.value} | {code.description} | {inputs} | {outputs} |")
    return "\n".join([*lines, ""])


def status_table() -> str:
    """Each status."""
    rows = [f"| `{code.name}` | 0x{code.value:02X} | {code.description} |" for code in Status]
    return "\n".join(["| Status | Code | Meaning |", "|---|---|---|", *rows, ""])
