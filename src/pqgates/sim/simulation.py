# SPDX-License-Identifier: Apache-2.0
"""One running module: its ports, its valid/ready streams and its clock."""

import ctypes
import functools
import os
import re
import uuid
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from pqgates.errors import InputError, SimulationError
from pqgates.formats.files import OutputFile
from pqgates.hdl import Top
from pqgates.sim.build import Port, build

Column = int | Sequence[int] | NDArray[Any]

_NEVER = 2**64 - 1
_CYCLES_PER_CALL = 100_000  # Python sees Ctrl-C only between calls
_POINTER, _INT, _U64 = ctypes.c_void_p, ctypes.c_int, ctypes.c_uint64
_SIGNATURES: dict[str, tuple[Any, list[Any]]] = {
    "sim_open": (_POINTER, [_INT, _INT, ctypes.c_char_p, _U64, _U64]),
    "sim_close": (None, [_POINTER]),
    "sim_port": (_POINTER, [_POINTER, _INT]),
    "sim_cycle": (_U64, [_POINTER]),
    "sim_error": (ctypes.c_char_p, [_POINTER]),
    "sim_assertions": (None, [_POINTER, _INT]),
    "sim_check_idle_data": (None, [_POINTER, _INT]),
    "sim_watch": (None, [_POINTER, _POINTER, _INT]),
    "sim_end_watch": (_U64, [_POINTER]),
    "sim_settle": (None, [_POINTER]),
    "sim_coverage_to": (None, [_POINTER, ctypes.c_char_p]),
    "sim_variable_bytes": (_U64, [_POINTER, _INT]),
    "sim_read_state": (None, [_POINTER, _POINTER]),
    "sim_push": (None, [_POINTER]),
    "sim_pop": (None, [_POINTER]),
    "sim_run": (_INT, [_POINTER, _U64, _POINTER, _POINTER, _INT]),
    "stream_add": (None, [_POINTER, _INT, _POINTER, _POINTER]),
    "stream_add_field": (None, [_POINTER, _POINTER, _INT, _INT]),
    "stream_stall": (None, [_POINTER, _INT, ctypes.c_uint32]),
    "stream_noise": (None, [_POINTER, _INT, _INT]),
    "stream_delay": (None, [_POINTER, _INT, _U64, _U64]),
    "stream_send": (None, [_POINTER, _INT, ctypes.c_char_p, _U64]),
    "stream_queued_bytes": (_U64, [_POINTER, _INT]),
    "stream_receive": (None, [_POINTER, _INT, _POINTER]),
    "stream_flush": (None, [_POINTER, _INT, _INT]),
    "stream_counters": (None, [_POINTER, _INT, _POINTER]),
}


@dataclass(frozen=True)
class Trace:
    """A VCD waveform of the cycles from `start` up to `stop`, counted from the start of the simulation.

    It holds the run's secrets, so only its owner can read it.
    """

    path: Path
    start: int = 0
    stop: int | None = None

    def __post_init__(self) -> None:
        suffix = Path(self.path).suffix.lower()
        if suffix in (".fst", ".ghw", ".lxt", ".lxt2", ".vzt", ".fsdb", ".wlf", ".vpd", ".saif", ".gz", ".xz", ".zst"):
            hint = "; GTKWave's vcd2fst converts it" if suffix == ".fst" else ""
            raise InputError(f"a waveform is written as VCD, not as {suffix}: end its name in .vcd{hint}")


def _private_file(trace: Trace) -> bytes:
    """A name for Verilator, which would make a file that everyone can read, or keep the mode of an old one."""
    path = Path(trace.path).absolute()
    if not path.is_fifo():  # whose reader would take the closing for the end
        with OutputFile(path, secret=True, replace=True):
            pass
    return os.fsencode(path)


@functools.cache
def _load(path: Path) -> ctypes.CDLL:
    library = ctypes.CDLL(str(path))
    for name, (result, arguments) in _SIGNATURES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


class Stream:
    """The ports `x_valid`, `x_ready` and `x_<field>`. The harness drives an input stream and takes from an output."""

    def __init__(self, simulation: "Simulation", name: str, is_source: bool, fields: Mapping[str, Port]) -> None:
        self._simulation, self.index = weakref.proxy(simulation), len(simulation.streams)
        self.name, self.is_source, self.fields = name, is_source, fields
        self._beat = np.dtype([(name, self._storage(port)) for name, port in fields.items()] or [("", "u1")])

    @staticmethod
    def _storage(port: Port) -> str:
        return f"<u{port.bytes}" if port.bytes <= 8 else f"V{port.bytes}"

    def _call(self, function: str, *arguments: object) -> Any:
        return self._simulation.call(function, self.index, *arguments)

    def send(self, **columns: Column) -> None:
        """Queue beats. Each field is one value for all beats, or one for each; a field not named is zero."""
        lengths = [len(column) for column in columns.values() if not isinstance(column, int)]
        beats = np.zeros(max(lengths, default=1), dtype=self._beat)
        for name, column in columns.items():
            port = self.fields[name]
            values = [column] if isinstance(column, int) else column
            if port.bytes > 8:
                values = [int(value) for value in values]
                fits = all(0 <= value < 1 << port.bits for value in values)
            else:
                values = np.asarray(values, dtype=np.uint64)
                fits = int(values.max(initial=0)) < 1 << port.bits
            if not fits:
                raise InputError(f"a value does not fit the {port.bits} bits of {port.name}")
            beats[name] = [value.to_bytes(port.bytes, "little") for value in values] if port.bytes > 8 else values
        self._call("stream_send", beats.tobytes(), beats.nbytes)

    def receive(self) -> dict[str, list[int]]:
        """The beats taken since the last call, field by field."""
        beats = np.zeros(self.queued, dtype=self._beat)
        self._call("stream_receive", beats.ctypes.data)
        return {
            name: [int.from_bytes(raw, "little") if port.bytes > 8 else raw for raw in beats[name].tolist()]
            for name, port in self.fields.items()
        }

    @property
    def queued(self) -> int:
        """Beats not yet sent, or taken and not yet collected by `receive`."""
        return int(self._call("stream_queued_bytes")) // self._beat.itemsize

    def _counter(self, which: int) -> int:
        counters = (_U64 * 4)()
        self._call("stream_counters", counters)
        return int(counters[which])

    @property
    def moved(self) -> int:
        """Beats that have crossed since the simulation began."""
        return self._counter(0)

    @property
    def last_cycle(self) -> int:
        """The value of `Simulation.cycle` just after the latest beat crossed."""
        return self._counter(1)

    @property
    def idle_data_cycles(self) -> int:
        """Cycles in which an output showed anything but zero without valid; see `Simulation.watch_idle_data`."""
        return self._counter(2)

    @property
    def cycle_sum(self) -> int:
        """The sum of `last_cycle` over all beats so far: a checksum of when they crossed."""
        return self._counter(3)

    def stall(self, probability: float) -> None:
        """Stall each cycle with this probability. An input that may stall carries noise while it is not valid."""
        if not isinstance(probability, Real) or not 0 <= probability < 1:
            raise InputError(f"a stall probability is at least 0 and below 1, not {probability!r}")
        self._call("stream_stall", int(probability * 2**32))
        self.noise(probability > 0)

    def noise(self, on: bool) -> None:
        """Whether an input's fields change at random while it is not valid. Otherwise they keep their last values."""
        self._call("stream_noise", bool(on))

    def delay(self, beat: int, cycles: int) -> None:
        """Hold back one beat, counted from 0 at the next one to cross."""
        self._call("stream_delay", self.moved + beat, cycles)

    def flush(self, *, drop: bool = True) -> None:
        """Allow the beat on offer to be withdrawn, and with `drop` forget the beats not yet sent."""
        self._call("stream_flush", drop)


class Simulation:
    """A module under Verilator. Inputs start at zero, and all state starts with random bits drawn from `seed`."""

    stream_class: ClassVar[type[Stream]] = Stream

    def __init__(self, top: Top, *, seed: int = 0, stalls: float = 0, trace: Trace | None = None) -> None:
        coverage = os.environ.get("PQGATES_COVERAGE")  # a folder that collects Verilator's line counts
        self._built = built = build(top, trace=trace is not None, coverage=bool(coverage))
        self._library = _load(built.library)
        self.ports = {port.name: port for port in built.ports}
        clock = list(self.ports).index("clk_i") if "clk_i" in self.ports else -1
        window = (_private_file(trace), trace.start, _NEVER if trace.stop is None else trace.stop) if trace else None
        # Verilator takes seed 0 to mean the time of day.
        self._handle = self._library.sim_open(seed % (2**31 - 1) + 1, clock, *(window or (None, 0, 0)))
        self._finalizer = weakref.finalize(self, self._library.sim_close, self._handle)
        self.streams: dict[str, Stream] = {}
        self._check()
        if coverage:
            self.call("sim_coverage_to", os.fsencode(Path(coverage).absolute() / f"{uuid.uuid4()}.dat"))
        self._address = {name: self.call("sim_port", index) for index, name in enumerate(self.ports)}
        for port in built.ports:
            if port.is_input:
                self.poke(port.name, 0)
        self._find_streams()
        for stream in self.streams.values():
            stream.stall(stalls)

    def _find_streams(self) -> None:
        valids = [found for name in self.ports if (found := re.fullmatch(r"(\w+)_valid_([io])", name))]
        for valid in valids:
            name, way = valid.groups()
            ready = f"{name}_ready_{'o' if way == 'i' else 'i'}"
            if ready not in self.ports:
                continue
            longer = tuple(f"{other[1]}_" for other in valids if other[1].startswith(f"{name}_"))
            fields = {
                port.name[len(name) + 1 : -2]: port
                for port in self.ports.values()
                if re.fullmatch(rf"{name}_(?!valid_)\w+_{way}", port.name) and not port.name.startswith(longer)
            }
            self.call("stream_add", way == "i", self._address[valid[0]], self._address[ready])
            for port in fields.values():
                self.call("stream_add_field", self._address[port.name], port.bytes, port.bits)
            self.streams[name] = self.stream_class(self, name, way == "i", fields)

    def call(self, function: str, *arguments: object) -> Any:
        """Call a function of harness.cpp on this simulation."""
        if not self._finalizer.alive:
            raise InputError("the simulation is closed")
        return getattr(self._library, function)(self._handle, *arguments)

    def _check(self) -> None:
        if message := self.call("sim_error").decode(errors="replace").strip():
            names = list(self.streams)
            line = re.sub(r"^stream (\d+)", lambda found: f"stream {names[int(found[1])]}", message.splitlines()[0])
            raise SimulationError(f"cycle {self.cycle}: {line}")

    def __getitem__(self, name: str) -> Stream:
        return self.streams[name]

    @property
    def cycle(self) -> int:
        """Rising clock edges so far."""
        return int(self.call("sim_cycle"))

    def poke(self, name: str, value: int) -> None:
        """Set an input that is not part of a stream."""
        port = self.ports[name]
        if not self._finalizer.alive or not 0 <= value < 1 << port.bits:
            raise InputError(f"cannot set {name}: the simulation is closed, or the value exceeds {port.bits} bits")
        ctypes.memmove(self._address[name], int(value).to_bytes(port.bytes, "little"), port.bytes)

    def peek(self, name: str) -> int:
        """The value of a port, once the logic has settled."""
        self.call("sim_settle")
        self._check()
        return int.from_bytes(ctypes.string_at(self._address[name], self.ports[name].bytes), "little")

    def advance(
        self, limit: int, moved: Mapping[str, int] | None = None, flag: str | None = None, level: int = 1
    ) -> bool:
        """Run `limit` cycles. Stop early, and return True, once a stream has `moved` so many or `flag` is `level`."""
        targets = (_U64 * len(self.streams))(*((moved or {}).get(name, _NEVER) for name in self.streams))
        while True:
            cycles = min(limit, _CYCLES_PER_CALL)
            reached = bool(self.call("sim_run", cycles, targets, flag and self._address[flag], level))
            self._check()
            limit -= cycles
            if reached or limit == 0:
                return reached

    def wait(self, flag: str, limit: int, level: int = 1) -> int:
        """Run until a one-bit output is at `level`, and return the cycles that took."""
        start = self.cycle
        if not self.advance(limit, flag=flag, level=level):
            raise SimulationError(f"{flag} did not become {level} within {limit} cycles")
        return self.cycle - start

    def transfer(self, name: str, limit: int, beats: int | None = None) -> int:
        """Run until an input's queue is empty, or an output has `beats` to collect. Return the cycles that took."""
        stream, start = self.streams[name], self.cycle
        remaining = stream.queued if beats is None else max(beats - stream.queued, 0)
        if not self.advance(limit, {name: stream.moved + remaining}):
            raise SimulationError(f"stream {name} did not move its beats within {limit} cycles")
        return self.cycle - start

    def pulse(self, name: str, level: int = 1) -> None:
        """Hold a one-bit input at `level` for one cycle."""
        self.poke(name, level)
        self.advance(1)
        self.poke(name, 1 - level)

    def reset(self, cycles: int = 1) -> None:
        """Assert `rst_ni` and `clear_i`, whichever exist, and forget all beats under way."""
        levels = {name: level for name, level in (("rst_ni", 0), ("clear_i", 1)) if name in self.ports}
        # State is arbitrary until the reset has crossed a core's shell, so assertions wait for one more cycle.
        self.call("sim_assertions", False)
        for step in range(cycles + 1):
            for name, level in levels.items():
                self.poke(name, level if step < cycles else 1 - level)
            for stream in self.streams.values():
                stream.flush()
            self.advance(1)
        self.call("sim_assertions", True)
        for stream in self.streams.values():
            if not stream.is_source:
                stream.receive()

    def watch_idle_data(self) -> None:
        """Start counting `Stream.idle_data_cycles`, which slows the simulation."""
        self.call("sim_check_idle_data", True)

    def history(self, ports: Iterable[str], action: Callable[[], object]) -> int:
        """Run `action`, and return a hash of what these ports showed in each of its cycles."""
        for name in ports:
            self.call("sim_watch", self._address[name], self.ports[name].bytes)
        try:
            action()
        finally:
            hashed = int(self.call("sim_end_watch"))
        return hashed

    @functools.cached_property
    def _layout(self) -> tuple[dict[str, slice], int]:
        places, end = {}, 0
        for index, name in enumerate(self._built.variables()):
            start, end = end, end + self.call("sim_variable_bytes", index)
            if "__V" not in name:
                places[name] = slice(start, end)
        return places, end

    def state(self) -> dict[str, bytes]:
        """The contents of every register and RAM, and of the wires that Verilator stores, by hierarchical name."""
        self.call("sim_settle")
        places, size = self._layout
        buffer = ctypes.create_string_buffer(size)
        self.call("sim_read_state", buffer)
        contents = buffer.raw
        return {name: contents[place] for name, place in places.items()}

    @contextmanager
    def excursion(self) -> Iterator[None]:
        """Undo whatever the `with` block does to the design, the streams and the cycle count."""
        self.call("sim_push")
        try:
            yield
        finally:
            if self._finalizer.alive:
                self.call("sim_pop")

    def close(self) -> None:
        """Free the model and finish the waveform."""
        self._finalizer()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
