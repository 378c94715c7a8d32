# SPDX-License-Identifier: Apache-2.0
"""A core under Verilator whose register bits can be flipped, and whose countermeasures can be switched off.

A countermeasure is a statement `assign defence_<name> = <value>;`. Switched off, it gives zero, or the expression of a
comment `// without: <expression>` on the line where it ends. All get their switch in one copy of the sources.
"""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import jinja2

from pqgates import cache, hdl
from pqgates.errors import InputError, SimulationError
from pqgates.flow.faults import targets
from pqgates.flow.faults.targets import Register
from pqgates.flow.source import Source
from pqgates.formats.randomness import FixedRandom
from pqgates.hdl import Top
from pqgates.masking import Exchange, Run, matches
from pqgates.sim import Core, Simulation, Status
from pqgates.sim.commands import command_name
from pqgates.sim.core import WIPE_LIMIT, send_packet

MODULE = "pqg_fault_bench"
_DEFENCE = re.compile(
    r"^(?P<start> *assign\s+defence_(?P<name>\w+)(?:\[[^=]*\])?\s*=)(?P<value>[^;]+);(?: *// without:(?P<other>.*))?",
    re.MULTILINE,
)
_TEMPLATE = Path(__file__).with_name("bench.sv.jinja")


def _word(register: Register) -> str:
    """The word of a register that holds the bit `bit_i`."""
    selects, stride = "", register.width
    for indices in reversed(register.indices):
        selects = f"[{indices.start} + bit_i / {stride} % {len(indices)}]{selects}"
        stride *= len(indices)
    return f"u_core.{register.path}{selects}"


class Bench:
    """The sources, read once for all campaigns."""

    def __init__(self, top: Top, decisive: Sequence[str]) -> None:
        self.source = Source(top)
        self.registers, self.reveals = targets.registers(self.source), targets.reveals(self.source)
        texts = {path: hdl.text_of(path) for path in top.sources()}
        self.defences = sorted({found["name"] for text in texts.values() for found in _DEFENCE.finditer(text)})
        watched = self.matching(decisive)
        if array := next((register for register in watched if register.indices), None):
            raise InputError(f"{array.path} is an unpacked array, and so cannot mark the decisive cycles")
        template = jinja2.Template(_TEMPLATE.read_text(encoding="utf-8"), trim_blocks=True)
        facts = {"ports": top.ports(), "registers": self.registers, "reveals": self.reveals, "decisive": watched}
        files = {
            f"{number}/{path.name}": _DEFENCE.sub(self._with_switch, text)
            for number, (path, text) in enumerate(texts.items())
            if path in top.extra_files or _DEFENCE.search(text)
        }
        files[f"{MODULE}.sv"] = template.render(facts, module=MODULE, top=top, defences=len(self.defences), word=_word)

        def make(folder: Path) -> None:
            for name, text in files.items():
                (folder / name).parent.mkdir(exist_ok=True)
                (folder / name).write_text(text, encoding="utf-8")

        folder = cache.entry("faults", top.module, [*files, *files.values()], make)
        self.top = Top(MODULE, {}, tuple(folder / name for name in files), top.foreign)

    def _with_switch(self, found: re.Match[str]) -> str:
        switch = f"{MODULE}.without_i[{self.defences.index(found['name'])}]"
        other = found["other"] or "'0"
        return f"{found['start']} {switch} ? ({other}) : ({found['value']});"

    def matching(self, patterns: Sequence[str]) -> list[Register]:
        """The registers that some patterns name. Each must name one."""
        for pattern in patterns:
            if not any(matches(register.path, [pattern]) for register in self.registers):
                raise InputError(f"{self.source.top.module} has no register {pattern}")
        return [register for register in self.registers if matches(register.path, patterns)]

    def removed(self, names: Iterable[str]) -> list[str]:
        """The countermeasures with these names, among which `all` stands for every one."""
        names = [names] if isinstance(names, str) else list(names)
        if (names and not self.defences) or set(names) - {"all", *self.defences}:
            known = f"; it has {', '.join(self.defences)}" if self.defences else " to remove"
            raise InputError(f"{self.source.top.module} has no such countermeasure{known}")
        return [name for name in self.defences if name in names or "all" in names]


class Victim:
    """A running core that has taken the last of some commands, and has all its packets on offer."""

    def __init__(
        self, bench: Bench, simulation: Simulation, commands: Sequence[Exchange], without: Sequence[str], bound: int
    ) -> None:
        self.simulation, self._bench = simulation, bench
        simulation.poke("without_i", sum(1 << bench.defences.index(name) for name in without))
        core = Core(simulation, bound)
        self.wipe_cycles = core.reset()
        for exchange in commands[:-1]:
            random = FixedRandom(b"".join(exchange.rdi))
            reply = core.execute(exchange.command, pdi=exchange.pdi, sdi=exchange.sdi, random=random)
            if reply.status is not Status.DONE:
                raise SimulationError(f"{command_name(exchange.command)} ended in {reply.status.name} without a fault")
        last = commands[-1]
        self.beats = sum(send_packet(simulation[s], each) for s in ("pdi", "sdi", "rdi") for each in getattr(last, s))
        simulation["cmd"].send(data=int(last.command))
        simulation.transfer("cmd", WIPE_LIMIT)
        for stream in simulation.streams.values():
            if not stream.is_source:
                stream.receive()
        self._start, self._end = simulation.cycle, {"status": simulation["status"].moved + 1}
        self._sent_before = self._beats_sent

    @property
    def cycle(self) -> int:
        """Since the command."""
        return self.simulation.cycle - self._start

    @property
    def has_ended(self) -> bool:
        """Whether it has given its status."""
        return self.simulation["status"].moved >= self._end["status"]

    @property
    def _beats_sent(self) -> int:
        return self.simulation["pdo"].moved + self.simulation["sdo"].moved

    def advance_to(self, cycle: int) -> None:
        """Run up to a cycle, or to the status."""
        self.simulation.advance(max(cycle - self.cycle, 0), self._end)

    def flip(self, register: int, bit: int) -> None:
        """Flip a bit now. The design's assertions no longer hold after that."""
        self.simulation.call("sim_assertions", False)
        for values in ((register, bit, 1), (0, 0, 0)):
            for port, value in zip(("register_i", "bit_i", "strike_i"), values, strict=True):
                self.simulation.poke(port, value)
            self.simulation.call("sim_settle")

    def _sent(self, stream: str) -> bytes:
        beats = self.simulation[stream].receive()
        pairs = zip(beats["data"], beats["keep"], strict=True)
        return b"".join(data.to_bytes(8, "little")[: keep.bit_length()] for data, keep in pairs)

    def finish(self, patience: int) -> Run:
        """Run to the status, and collect all that the command gave.

        A run that has begun to send gets as long again, since half a sound result cannot be told from a wrong one.
        """
        self.advance_to(patience)
        if self._beats_sent > self._sent_before:
            self.advance_to(2 * patience)
        return self.collect(self.cycle)

    def collect(self, cycles: int) -> Run:
        """All that the command has given, as a run of this length."""
        shown = [self.simulation[f"shown{number}"].receive() for number in range(len(self._bench.reveals))]
        joins = (sum(map(all, zip(beats["open"], beats["value"], strict=True))) for beats in shown)
        logs = (list(zip(beats["cycle"], beats["value"], strict=True)) for beats in shown)
        return Run(
            status=next(iter(self.simulation["status"].receive()["data"]), None),
            cycles=cycles,
            pdo=self._sent("pdo"),
            sdo=self._sent("sdo"),
            reveals={reveal.path: log for reveal, log in zip(self._bench.reveals, logs, strict=True)},
            joins={reveal.path: count for reveal, count in zip(self._bench.reveals, joins, strict=True)},
        )
