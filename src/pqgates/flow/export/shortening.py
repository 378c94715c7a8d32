# SPDX-License-Identifier: Apache-2.0
"""Cuts a recording down to what a four-state simulator plays in a minute or two."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pqgates.flow.export.recording import Recording
from pqgates.packets import Packets
from pqgates.sim.commands import LOADS, Command, Status, base_command

# Icarus takes about a second for this product of cycles and lines of Verilog.
_WORK_PER_SECOND = 15_000_000
_SECONDS = 35
_LINES_FOR_KECCAK = 45_000  # its few lines are 64 bits wide, and every bit toggles


def cycle_budget(lines_of_verilog: int, has_keccak: bool) -> int:
    """The cycles that a design of this size can afford, counting each module once for each instance."""
    return _SECONDS * _WORK_PER_SECOND // (lines_of_verilog + _LINES_FOR_KECCAK * has_keccak)


def _cycles(lines: Iterable[str]) -> int:
    return sum(int(line.removeprefix("run ")) for line in lines if line.startswith("run "))


@dataclass(frozen=True, eq=False)
class _Exchange:
    """The lines of one command, from its first packet to its last result."""

    command: Command
    lines: list[str]


def _split(lines: list[str]) -> tuple[list[str], list[_Exchange]]:
    """The reset, and the commands. Each begins at the first `send` after the status of the one before."""
    parts: list[list[str]] = [[]]
    ended = True
    for line in lines:
        if ended and line.startswith("send "):
            parts.append([])
            ended = False
        ended = ended or line.startswith("expect status ")
        parts[-1].append(line)
    codes = [next(line for line in part if line.startswith("send cmd ")).split()[2] for part in parts[1:]]
    return parts[0], [_Exchange(base_command(int(code, 16)), part) for code, part in zip(codes, parts[1:], strict=True)]


def _with_keys(exchanges: list[_Exchange], commands: Mapping[Command, Packets]) -> list[list[_Exchange]]:
    """The first use of each command that is no load, after the load of its key; the shortest first."""
    loaded: dict[str | None, _Exchange] = {}
    uses: dict[Command, list[_Exchange]] = {}
    for exchange in exchanges:
        if exchange.command in LOADS:
            loaded["pk" if exchange.command is Command.LOAD_PK else "sk"] = exchange
        else:
            key = loaded.get(commands[exchange.command].key)
            uses.setdefault(exchange.command, [key, exchange] if key else [exchange])
    return sorted(uses.values(), key=lambda use: sum(_cycles(exchange.lines) for exchange in use))


def _patient(lines: Iterable[str]) -> list[str]:
    """A command may take longer when it follows another than the recorded one."""
    patient = []
    for line in lines:
        if line.startswith(("expect status ", "expect rdi_req ")):
            patient.append(f"await {line.split()[1]}")
        patient.append(line)
    return patient


def _first(lines: list[str], cycles: int) -> list[str]:
    """The lines that fall within so many cycles."""
    for index, line in enumerate(lines):
        if (length := _cycles([line])) > cycles:
            return [*lines[:index], f"run {max(cycles, 1)}"]
        cycles -= length
    return lines


def shortened(recording: Recording, commands: Mapping[Command, Packets] | None, budget: int) -> list[str]:
    """The whole script if it fits `budget`, and otherwise a part of it.

    A core gets the operations that fit. If none does, the start of its shortest one is cut off by a zeroise.
    A kernel gets the start of the script, and its first results at least.
    """
    script = recording.lines[:-1]
    if recording.cycles <= budget:
        return recording.lines
    if commands is None:
        first_result = next(index for index, line in enumerate(script) if line.startswith("expect "))
        lines = _first(script, max(budget, _cycles(script[:first_result])))
        return [*lines, *(f"drop {stream.name}" for stream in recording.streams), "end"]

    reset, exchanges = _split(script)
    if seeding := next((each for each in exchanges if each.command is Command.SEED_MASKS), None):
        reset += seeding.lines
        exchanges.remove(seeding)
        # The masks run on with every command, so a result in shares is the recorded one only after the same commands.
        exchanges = [
            each for each in exchanges if not (commands[each.command].in_shares and commands[each.command].sdo)
        ]
    if Command.SELF_TEST in commands:
        exchanges = exchanges[:1]  # any command that came first would wait for the self-test
    uses, chosen = _with_keys(exchanges, commands), set[_Exchange]()
    for use in uses:
        if sum(_cycles(exchange.lines) for exchange in chosen.union(use)) <= budget:
            chosen.update(use)
    if chosen:
        return [*reset, *_patient(line for each in exchanges if each in chosen for line in each.lines), "end"]

    begun = _patient(_first([line for exchange in uses[0] for line in exchange.lines], budget))
    drops = [f"drop {stream.name}" for stream in recording.streams]
    aborted = ["await status", f"expect status {Status.ABORTED:02x}"]
    return [*reset, *begun, "set zeroize_i 1", "run 1", "set zeroize_i 0", *drops, *aborted, "end"]
