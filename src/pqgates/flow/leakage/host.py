# SPDX-License-Identifier: Apache-2.0
"""A host for a core in the sliced simulator. It offers a command with all its packets at once, and never stalls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pqgates.errors import InputError
from pqgates.flow.leakage.circuit import Circuit
from pqgates.flow.leakage.simulator import BATCH, ONES, PARTS, Simulator, Words, sliced, unsliced, words
from pqgates.flow.leakage.unroller import Symbols, constants
from pqgates.masking import Exchange
from pqgates.sim.commands import Status, command_name
from pqgates.sim.core import WIPE_LIMIT, Beats

_SOURCES = ("cmd", "pdi", "sdi", "rdi")
_HIGH = ("rst_ni", *(f"{sink}_ready_i" for sink in ("status", "rdi_req", "pdo", "sdo")))
HANDSHAKES = (*(f"{source}_ready_o" for source in _SOURCES), "status_valid_o", "pdo_valid_o", "sdo_valid_o", "idle_o")
_STATUS_VALID, _IDLE = HANDSHAKES.index("status_valid_o"), HANDSHAKES.index("idle_o")
_STATUS = slice(len(HANDSHAKES), len(HANDSHAKES) + 8)
_REST = 4
"""The idle cycles after each command."""
_BLOCK = 512
"""The cycles that are shown to an observer at once."""


def _packets(exchange: Exchange, source: str) -> Sequence[bytes]:
    return [bytes([exchange.command])] if source == "cmd" else getattr(exchange, source)


class Script:
    """The beats of some commands, which are numbered through all of them. Only their secrets differ between traces."""

    def __init__(self, commands: Sequence[Exchange]) -> None:
        self.commands, self._shape = commands, self._shape_of(commands)
        self.spans = np.zeros((len(commands), len(_SOURCES), 2), np.int64)
        """For each command and source, its first beat and the one after its last."""
        framing: list[list[int]] = []
        for number, exchange in enumerate(commands):
            for index, source in enumerate(_SOURCES):
                start = len(framing)
                for keeps in (Beats.of(packet).keep for packet in _packets(exchange, source)):
                    framing += [[1, *(keep >> bit & 1 for bit in range(8)), 0] for keep in keeps]
                    framing[-1][-1] = 1
                self.spans[number, index] = start, len(framing)
        self.framing = np.array(framing, np.uint64) * ONES
        """For each beat: valid, keep and last."""

    @staticmethod
    def _shape_of(commands: Sequence[Exchange]) -> list[object]:
        return [(each.command, list(each.pdi), [*map(len, each.sdi)], [*map(len, each.rdi)]) for each in commands]

    def data(self, traces: Sequence[Sequence[Exchange]]) -> Words:
        """The beats of a batch, not yet sliced."""
        if any(self._shape_of(commands) != self._shape for commands in traces):
            raise InputError("an experiment's commands, public packets and lengths must be the same in every trace")
        packets = (packet for commands in traces for each in commands for s in _SOURCES for packet in _packets(each, s))
        joined = b"".join(packet.ljust(-(-len(packet) // 8) * 8 or 8, b"\0") for packet in packets)
        return np.ascontiguousarray(np.frombuffer(joined, np.uint64).reshape(BATCH, -1).T).reshape(-1, 64, PARTS)

    def beats(self, data: Words, chosen: NDArray[np.int64]) -> Words:
        """Some beats as words: valid, keep, last and the data."""
        bits = np.unpackbits(data[chosen].view(np.uint8).reshape(-1, BATCH, 8), axis=2, bitorder="little")
        framing = np.broadcast_to(self.framing[chosen, :, None], (len(chosen), 10, PARTS))
        return np.concatenate([framing, sliced(bits.swapaxes(1, 2))], axis=1)


@dataclass(frozen=True)
class Schedule:
    """What crossed the ports in trace 0 during one command."""

    offered: NDArray[np.int64]
    """By cycle and source, the beat or -1."""
    handshakes: NDArray[np.bool_]


class Host:
    """Drives the common ports. `simulator` watches the handshakes, the status, and then `watch`."""

    def __init__(self, circuit: Circuit, watch: Sequence[int] = (), forced: frozenset[int] = frozenset()) -> None:
        try:
            own = [net for name in (*HANDSHAKES, "status_data_o") for net in circuit.outputs[name]]
            self.simulator = Simulator(circuit, [*own, *watch], forced)
            self._high = self._rows(*_HIGH)
            self._pins = [self._rows("cmd_valid_i", "cmd_data_i")]
            self._pins += [self._rows(*(f"{s}_{p}_i" for p in ("valid", "keep", "last", "data"))) for s in _SOURCES[1:]]
        except KeyError as missing:
            raise circuit.refusal(f"it lacks the port {missing.args[0]} of the common interface") from None
        self._fields = [[0, *range(10, 18)], *[list(range(74))] * 3]

    def _rows(self, *ports: str) -> list[int]:
        return [self.simulator.rows[net] for port in ports for net in self.simulator.circuit.inputs[port]]

    def _idle_tape(self, cycles: int) -> Words:
        tape = words(1, cycles, len(self.simulator.rows))
        tape[:, :, self._high] = ONES
        return tape

    def reset(self) -> Words:
        """The state of a batch after its reset and wipe."""
        state, tape = self.simulator.power_up(), self._idle_tape(2)
        tape[:, :, self._high[0]] = 0
        self.simulator.run(state, tape)
        tape = self._idle_tape(32)
        for _ in range(WIPE_LIMIT // tape.shape[1]):
            if self.simulator.run(state, tape)[0, -1, _IDLE, 0]:
                return state
        raise self.simulator.circuit.refusal("it is never idle after a reset")

    def tape(self, script: Script, data: Words, offered: NDArray[np.int64]) -> Words:
        """The inputs of a batch that keeps to a part of a schedule."""
        tape = self._idle_tape(len(offered))
        self._offer(tape[0], offered, lambda chosen: script.beats(data, chosen))
        return tape

    def symbolic_tape(self, beats: Symbols, offered: NDArray[np.int64]) -> Symbols:
        """The same for all batches at once, from the symbols of all beats."""
        tape = constants(self._idle_tape(1)[0]).repeat(len(offered), axis=0)
        self._offer(tape, offered, beats.__getitem__)
        return tape

    def _offer(
        self, tape: NDArray[Any], offered: NDArray[np.int64], beats: Callable[[NDArray[np.int64]], NDArray[Any]]
    ) -> None:
        for pins, fields, column in zip(self._pins, self._fields, offered.T, strict=True):
            cycles = np.flatnonzero(column >= 0)
            chosen, places = np.unique(column[cycles], return_inverse=True)
            if len(chosen):
                tape[cycles[:, None], pins] = beats(chosen)[:, fields][places]

    def execute(
        self,
        state: Words,
        script: Script,
        data: Words,
        number: int,
        *,
        bound: int,
        observe: Callable[[int, Words], None],
    ) -> tuple[Schedule, bool]:
        """Run a command in which each trace keeps its own pace. Returns whether all ended within the `bound`.

        `observe` takes a cycle, and the watched nets from there on.
        """
        starts, ends = script.spans[number].T
        at = starts[:, None].repeat(BATCH, axis=1)
        tape, running = self._idle_tape(1), np.full(PARTS, ONES)
        valid = [pins[0] for pins in self._pins]
        offered, handshakes, block = list[NDArray[np.int64]](), list[Words](), list[Words]()
        stale, rest, own_rest = list(range(len(_SOURCES))), _REST, _REST
        for cycle in range(bound):
            for source in stale:
                chosen = np.unique(at[source][at[source] < ends[source]])
                beats = script.beats(data, chosen)[:, self._fields[source]] if len(chosen) else words(0, 1)
                beats &= sliced(at[source] == chosen[:, None])[:, None]
                tape[0, 0, self._pins[source]] = np.bitwise_or.reduce(beats, axis=0)
            seen = self.simulator.run(state, tape)[0, 0]
            if own_rest:
                own_rest -= not running[0] & np.uint64(1)
                offered.append(np.where(at[:, 0] < ends, at[:, 0], -1))
                handshakes.append(seen[: len(HANDSHAKES), 0].copy())
            moves = tape[0, 0, valid] & seen[: len(_SOURCES)]
            if stale := np.flatnonzero(moves.any(axis=1)).tolist():
                at += unsliced(moves)
            rest -= not running.any()
            if seen[_STATUS_VALID].any():
                self._check_status(script.commands[number], seen)
                running &= ~seen[_STATUS_VALID]
            block.append(seen[_STATUS.stop :])
            if len(block) == _BLOCK or not rest:
                observe(cycle + 1 - len(block), np.array(block))
                block.clear()
            if not rest:
                break
        return Schedule(np.array(offered), np.array(handshakes) & np.uint64(1) != 0), not rest

    def _check_status(self, exchange: Exchange, seen: Words) -> None:
        codes = np.packbits(unsliced(seen[_STATUS]), axis=0, bitorder="little")[0]
        for code in set(codes[unsliced(seen[_STATUS_VALID])].tolist()) - {Status.DONE, Status.ACCEPTED}:
            name = Status(code).name if code in set(Status) else f"the status {code}"
            raise self.simulator.circuit.refusal(f"{command_name(exchange.command)} ended in {name}")
