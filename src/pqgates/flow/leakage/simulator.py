# SPDX-License-Identifier: Apache-2.0
"""Simulates a circuit for a batch of 256 traces at once, with one trace in each bit of a word.

The circuit becomes a program for the loop in simulator.cpp: runs of gates, with the RAMs' ports and the forced
Reveals between them. A word is used again once its net is dead, so that a core's working set fits the cache.
"""

import ctypes
import functools
import math
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pqgates import cache, tools
from pqgates.flow.leakage.circuit import ONE, ZERO, Circuit, Gate, Memory, Port

BATCH = 256
PARTS = BATCH // 64
"""A word is so many `uint64`. The first half are the traces with the fixed secret."""
ONES = np.uint64(2**64 - 1)

Words = NDArray[np.uint64]
Counts = NDArray[np.uint32]

_HERE = Path(__file__).parent
_SOURCES = [_HERE / f"{name}.cpp" for name in ("simulator", "unroller", "tables")]
_FLAGS = ("-std=c++17", "-O3", "-march=native", "-fno-math-errno", "-fno-strict-aliasing", "-Wno-psabi")
_XORS, _ANDS, _CHOICES, _GATES, _READ, _WRITE, _FORCE, _END = range(8)
_CHUNK = 8192
"""So many neighbouring gates are sorted by depth and form, so that the processor neither waits nor branches much."""
_KEPT_IN_MEMORY = 256 << 20
_LINE = 8


@functools.cache
def _library() -> ctypes.CDLL:
    def make(folder: Path) -> None:
        tools.run(["g++", *_FLAGS, "-shared", "-fPIC", "-o", folder / "simulator.so", *_SOURCES])

    processor = tools.run(["g++", *_FLAGS, "-dM", "-E", "-x", "c++", "-"])
    code = [path.read_bytes() for path in (*_SOURCES, _HERE / "words.h")]
    inputs: list[str | bytes] = [*_FLAGS, *sorted(processor.splitlines()), *code]
    return ctypes.CDLL(str(cache.entry("leakage", "simulator", inputs, make) / "simulator.so"))


def call(function: str, *arguments: NDArray[Any] | int | float | None) -> int:
    """Run a function of the C++ files, and return its result if it has one."""

    def converted(value: NDArray[Any] | int | float | None) -> Any:
        if isinstance(value, np.ndarray):
            assert value.flags.c_contiguous
            return ctypes.c_void_p(value.ctypes.data)
        return None if value is None else ctypes.c_double(value) if isinstance(value, float) else ctypes.c_int64(value)

    compiled = getattr(_library(), function)
    compiled.restype = ctypes.c_int64
    return int(compiled(*map(converted, arguments)))


def words(*shape: int, zeroed: bool = True) -> Words:
    """An array of words that starts on a cache line."""
    size = math.prod(shape) * PARTS
    room = (np.zeros if zeroed else np.empty)(size + _LINE, np.uint64)
    start = -room.ctypes.data // 8 % _LINE
    return room[start : start + size].reshape(*shape, PARTS)


def sliced(bits: NDArray[Any]) -> Words:
    """Words from an array whose last axis has a truth value for each trace."""
    return np.ascontiguousarray(np.packbits(bits, axis=-1, bitorder="little")).view(np.uint64)


def unsliced(values: Words) -> NDArray[np.bool_]:
    """The inverse of `sliced`."""
    return np.unpackbits(np.ascontiguousarray(values).view(np.uint8), axis=-1, bitorder="little").view(np.bool_)


def looks_random(values: Words) -> NDArray[np.bool_]:
    """For each word, whether over a quarter of its traces have each value."""
    ones: NDArray[np.int64] = np.bitwise_count(values).sum(axis=-1, dtype=np.int64)
    return np.abs(ones - BATCH // 2) < BATCH // 4


def _fused(circuit: Circuit, kept: Iterable[int], forced: frozenset[int]) -> dict[int, Gate]:
    """The gates, with each inverter, and each XOR or AND that has one reader, merged into its reader if it fits."""
    readers = Counter(kept)
    for net in reversed(circuit.order):
        if readers[net]:
            readers.update(set(circuit.behind(net)))
    gates: dict[int, Gate] = {}
    for net in filter(circuit.gates.__contains__, circuit.order):
        gates[net] = a, b, c, d = circuit.gates[net]
        is_xor, is_and = (c, d) == (ONE, ZERO), (b, d) == (ZERO, ZERO)
        for first, second in ((a, b), (b, a)) if is_xor else ((a, c), (c, a)) if is_and else ():
            inner = None if first in forced else gates.get(first)
            fits = inner and inner[3] == ZERO and (is_xor or inner[2] == ONE)
            if inner and fits and (readers[first] == 1 or inner[1:3] == (ONE, ONE)):
                gates[net] = (*inner[:3], second) if is_xor else (*inner[:2], second, ZERO)
                break
    return gates


def _form(gate: Gate) -> tuple[int, Sequence[int]]:
    """The step with the fewest operands that can run a gate, and those operands."""
    a, b, c, d = gate
    if (c, d) == (ONE, ZERO):
        return _XORS, (a, b)
    if (b, d) == (ZERO, ZERO):
        return _ANDS, (a, c)
    return (_CHOICES, (a, b, c)) if a == d else (_GATES, gate)


class Simulator:
    """A circuit's program. Each `forced` net takes in all traces the value that it has in the first."""

    def __init__(self, circuit: Circuit, watch: Sequence[int], forced: frozenset[int] = frozenset()) -> None:
        self.circuit = circuit
        inputs = [net for nets in circuit.inputs.values() for net in nets]
        self.rows = {net: row for row, net in enumerate(inputs)}
        """Each input's place in a cycle of the tape."""
        # The loop applies an enable and a reset to a whole run of registers, which spares a gate or two for each.
        self._controls = {
            q: (ONE, ZERO, ZERO) if each.next in forced else (each.enable, each.reset, each.reset_to)
            for q, each in circuit.registers.items()
        }
        self.registers = sorted(circuit.registers.values(), key=lambda each: self._controls[each.q])
        self.starts: dict[Memory, int] = {}
        """Each RAM's place in a state, which begins with the registers."""
        self.state_size = len(self.registers)
        for memory in circuit.memories:
            self.starts[memory] = self.state_size
            self.state_size += memory.size * memory.width
        if not forced <= circuit.gates.keys():
            raise circuit.refusal(f"a Reveal gives {circuit.name(min(forced - circuit.gates.keys()))} without logic")
        self._slots = {net: slot for slot, net in enumerate([ZERO, ONE, *inputs, *(each.q for each in self.registers)])}
        self.size = len(self._slots) + len(self.registers)
        """The words of its nets."""
        self.gates, self.watches = 0, len(watch)
        self._code = np.array(self._compile(watch, forced), np.uint32)
        runs = Counter(self._controls[each.q] for each in self.registers)
        self._runs = np.array(
            [[count, *(self._slots.get(net, ZERO) for net in nets)] for nets, count in runs.items()], np.uint32
        )
        self._watch = np.array([self._slots.get(net, ZERO) for net in watch], np.uint32)
        self._nets = words(self.size)
        self._nets[ONE] = ONES

    def _compile(self, watch: Sequence[int], forced: frozenset[int]) -> list[int]:
        circuit = self.circuit
        writes = [port for memory in circuit.memories for port in memory.writes]
        kept = [*watch, *(net for port in writes for net in (*port.address, *port.data, *port.enables))]
        kept += dict.fromkeys(net for nets in self._controls.values() for net in nets)
        roots = [each.next if each.next in forced else each.seen[0] for each in self.registers]
        gates = _fused(circuit, [*kept, *roots], forced)
        homes: dict[int, int] = {}
        for index, net in enumerate(roots):
            if net not in gates or net in homes:
                roots[index] = circuit.size + index
                gates[roots[index]] = (net, ZERO, ONE, ZERO)
            homes[roots[index]] = len(self._slots) + index
        order = list(self._schedule(gates, [*roots, *kept]))
        last_use = {net: step for step, target in enumerate(order) for net in self._needs(gates, target)}
        last_use |= dict.fromkeys([*kept, *homes, *self._slots], len(order))
        slots, free, code, run = self._slots, list[int](), list[int](), -1

        def place(net: int) -> int:
            slots[net] = homes.get(net) or (free.pop() if free else self.size)
            self.size = max(self.size, slots[net] + 1)
            return slots[net]

        for step, target in enumerate(order):
            if target in gates:
                form, operands = _form(gates[target])
                if run < 0 or code[run - 1] != form:
                    code += [form, 0]
                    run = len(code) - 1
                code[run] += 1
                self.gates += 1
                code += [PARTS * 8 * slot for slot in (place(target), *(slots.get(net, ZERO) for net in operands))]
                if target in forced:
                    code += [_FORCE, slots[target]]
                    run = -1
            else:
                for net in circuit.reads[target].data:
                    place(net)
                code += self._access(_READ, circuit.reads[target])
                run = -1
            free += [slots[net] for net in set(self._needs(gates, target)) if last_use[net] == step and net in slots]
        return [*code, *(word for port in writes for word in self._access(_WRITE, port)), _END]

    def _needs(self, gates: Mapping[int, Gate], net: int) -> Sequence[int]:
        return gates.get(net) or self.circuit.reads[net].address

    def _schedule(self, gates: Mapping[int, Gate], roots: Sequence[int]) -> Iterator[int]:
        """The gates that `roots` need, depth first. A read port stands as its first bit."""
        reads, stack, met = self.circuit.reads, list(roots)[::-1], set[int]()
        depths: dict[int, int] = {}

        def chunk() -> list[int]:
            return sorted(depths, key=lambda net: (depths[net], _form(gates[net])[0]))

        while stack:
            net = stack.pop()
            net = reads[net].data[0] if net in reads else net
            if net < 0:
                if ~net in gates:
                    depths[~net] = 1 + max(depths.get(source, 0) for source in gates[~net])
                if ~net in reads or len(depths) == _CHUNK:
                    yield from chunk()
                    depths.clear()
                if ~net in reads:
                    yield ~net
            elif net not in met and (net in gates or net in reads):
                met.add(net)
                stack += [~net, *self._needs(gates, net)]
        yield from chunk()

    def _access(self, step: int, port: Port) -> list[int]:
        memory = port.memory
        start = self.starts[memory] - len(self.registers)
        nets = [self._slots.get(net, ZERO) for net in (*port.address, *port.data, *port.enables)]
        return [step, start, memory.size, memory.offset, len(port.address), memory.width, *nets]

    def program(self, nets: NDArray[Any]) -> tuple[NDArray[Any] | int, ...]:
        """The first arguments of the loops that interpret it, with room for its nets."""
        sizes = len(self.rows), len(self.registers)
        return self._code, self._runs, len(self._runs), nets, *sizes, self._watch, self.watches

    def power_up(self, batches: int = 1) -> Words:
        """The state of some batches before the first cycle. What has no initial value is zero."""
        states = words(batches, self.state_size)
        states[:, np.flatnonzero([register.initial for register in self.registers])] = ONES
        for memory, start in self.starts.items():
            bits = np.frombuffer(memory.initial[::-1].encode(), np.uint8)
            states[:, start + np.flatnonzero(bits == ord("1"))] = ONES
        return states

    def run(self, states: Words, tape: Words, counts: Counts | None = None, *, by_net: bool = False) -> Words:
        """Advance `states` by a tape of inputs, and return the watched nets; both are by batch, cycle and net.

        `counts` gains, by cycle and register, the ones and then the toggles that the closing edge gives each class.
        With `by_net` the result is by net, batch and cycle.
        """
        batches, cycles = tape.shape[:2]
        assert tape.shape[2] == len(self.rows) and len(states) == batches and states.shape[1] >= self.state_size
        assert counts is None or counts.shape == (cycles, len(self.registers), 2, 2)
        shape = (self.watches, batches, cycles) if by_net else (batches, cycles, self.watches)
        watched, strides = words(*shape, zeroed=False), (1, batches * cycles) if by_net else (self.watches, 1)
        given = states, states.shape[1], batches, cycles, tape
        call("run", *self.program(self._nets), *given, watched, *strides, counts)
        return watched


class Store:
    """Holds the states of the batches that are not running. What exceeds its share of memory goes to a file."""

    def __enter__(self) -> Self:
        cache.root().mkdir(parents=True, exist_ok=True)
        self._file = tempfile.TemporaryFile(dir=cache.root())  # the usual temporary folder may itself be memory
        self._kept: dict[int, Words] = {}
        self._places: dict[int, range] = {}
        self._shapes: dict[int, tuple[int, ...]] = {}
        self._bytes = self._end = 0
        return self

    def __exit__(self, *exception: object) -> None:
        self._file.close()

    def __setitem__(self, key: int, state: Words) -> None:
        if key in self._kept:
            self._bytes -= self._kept.pop(key).nbytes
        if self._bytes + state.nbytes <= _KEPT_IN_MEMORY:
            self._kept[key], self._bytes = state, self._bytes + state.nbytes
            return
        if state.nbytes > len(self._places.get(key, ())):
            self._places[key] = range(self._end, self._end + 2 * state.nbytes)  # with room to grow, as a hole
            self._end = self._places[key].stop
        self._shapes[key] = state.shape
        self._file.seek(self._places[key].start)
        self._file.write(state.data)

    def __getitem__(self, key: int) -> Words:
        if key in self._kept:
            return self._kept[key]
        state = words(*self._shapes[key][:-1], zeroed=False)
        self._file.seek(self._places[key].start)
        self._file.readinto(state.data)
        return state
