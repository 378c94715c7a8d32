# SPDX-License-Identifier: Apache-2.0
"""Runs a design's campaigns. Each faulty run branches from the one without a fault, in the cycle of its flip."""

import dataclasses
import functools
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Final, Literal

from pqgates import progress
from pqgates.design import Design
from pqgates.errors import InputError, SimulationError, Unsupported
from pqgates.flow.faults import plan
from pqgates.flow.faults.bench import Bench, Victim
from pqgates.flow.faults.shortcuts import Shortcuts
from pqgates.formats.randomness import ShakeStream
from pqgates.masking import Campaign, Exchange, Run, joined
from pqgates.options import Values
from pqgates.sim import Command, Simulation, Status
from pqgates.sim.commands import IN_SHARES, base_command
from pqgates.sim.core import CYCLES_PER_BEAT

RUNS = 2000
ALL: Final = "all"
CLASSES = ("correct", "detected", "hung", "wrong", "critical")
_MOST_RUNS = 10_000_000
_KEPT, _SHOWN = 1000, 10
_AROUND_A_CHANGE, _BEFORE_OUTPUT = range(-3, 2), range(-16, 1)
"""The decisive cycles."""


@dataclass(frozen=True, kw_only=True)
class CriticalRun:
    """A flip that gave a key away."""

    operation: str
    register: str
    source: str
    cycle: int

    def __str__(self) -> str:
        return f"{self.source}: {self.register} in cycle {self.cycle:,} of {self.operation}"


@dataclass
class Outcome:
    """The runs of each class."""

    correct: int = 0
    detected: int = 0
    """Those that ended in FAULT."""
    hung: int = 0
    wrong: int = 0
    """Those with another result or status, which give no key away at once."""
    critical: int = 0
    critical_runs: list[CriticalRun] = field(default_factory=list)
    """The first thousand."""
    without: list[str] = field(default_factory=list)
    """The countermeasures that were removed."""
    runs_for_all: int = 0
    """The runs with which each verdict and control bit is flipped in 100 cycles."""
    covers_all: bool = True
    """Whether each was."""
    notes: list[str] = field(default_factory=list)

    @property
    def runs(self) -> int:
        """Of all classes."""
        return sum(getattr(self, name) for name in CLASSES)

    def fields(self) -> dict[str, Any]:
        """What `faults --json` gives."""
        return {"runs": self.runs, **dataclasses.asdict(self)}

    def describe(self) -> str:
        """The report for people."""
        lines = [*self.notes, *([f"Removed: {', '.join(self.without)}."] if self.without else [])]
        if not self.covers_all:
            lines.append(
                f"To flip each verdict and control bit in 100 cycles, use --runs {ALL}: {self.runs_for_all:,} runs."
            )
        lines += ["", f"{self.runs:,} runs: {', '.join(f'{getattr(self, name):,} {name}' for name in CLASSES)}"]
        lines += map(str, self.critical_runs[:_SHOWN])
        return "\n".join([*lines, *([f"and {self.critical - _SHOWN:,} more"] if self.critical > _SHOWN else [])])


def _class_of(run: Run, intact: Run, campaign: Campaign) -> str:
    def result(each: Run) -> object:
        in_shares = base_command(campaign.commands[-1].command) in IN_SHARES.values()
        return each.status, each.pdo, len(each.sdo), joined(each.sdo) if in_shares else each.sdo

    if campaign.critical(run):
        return "critical"
    if run.status is None:
        return "hung"
    return "detected" if run.status == Status.FAULT else "correct" if result(run) == result(intact) else "wrong"


def _decisive_cycles(victim: Victim) -> Iterator[int]:
    """Of a run that has just finished."""
    beats = victim.simulation["decisive"].receive()
    for cycle, sends in zip(beats["cycle"], beats["sends"], strict=True):
        near = (cycle + offset for offset in (_BEFORE_OUTPUT if sends else _AROUND_A_CHANGE))
        yield from (each for each in near if 0 <= each < victim.cycle)


def _with_other_masks(commands: Iterable[Exchange]) -> list[Exchange]:
    stream = ShakeStream(b"other masks")
    return [
        dataclasses.replace(each, rdi=[stream(len(packet)) for packet in each.rdi])
        if each.command == Command.SEED_MASKS
        else each
        for each in commands
    ]


def _run(
    outcome: Outcome, bench: Bench, name: str, campaign: Campaign, bound: int, count: Callable[[int], int], seed: int
) -> None:
    """Add one campaign's runs. `count` gives their number, from the one that covers all verdict and control bits."""
    verdicts, control = (set(bench.matching(patterns)) for patterns in (campaign.verdicts, campaign.control))
    bits: list[list[plan.Bit]] = [[], [], []]
    for number, register in enumerate(bench.registers):
        group = 0 if register in verdicts else 1 if register in control else 2
        bits[group] += [(number, bit) for bit in range(register.bits)]
    with Simulation(bench.top, seed=seed) as simulation:
        simulation.reset()  # an excursion cannot return to before the first cycle
        begin = functools.partial(Victim, bench, simulation, without=outcome.without, bound=bound)
        with simulation.excursion():
            victim = begin(campaign.commands)
            patience = (campaign.patience or bound + CYCLES_PER_BEAT * victim.beats) + victim.wipe_cycles
            intact = victim.finish(patience)
            decisive = sorted(set(_decisive_cycles(victim)))
        if intact.status not in (Status.DONE, Status.ACCEPTED, Status.REJECTED) or campaign.critical(intact):
            raise SimulationError(f"even without a fault, {name} fails or counts as critical")
        shortcuts = Shortcuts(simulation)
        with simulation.excursion():
            other = shortcuts.sample(victim := begin(_with_other_masks(campaign.commands)), intact.cycles)
            keeps_time = victim.finish(patience).cycles == intact.cycles
        victim = begin(campaign.commands)
        with simulation.excursion():
            if keeps_time:
                shortcuts.set_masks_aside(shortcuts.sample(victim, intact.cycles), other)
        with simulation.excursion():
            shortcuts.learn(victim, intact.cycles, "correct")
        needed = plan.runs_for_all(len(bits[0]) + len(bits[1]), intact.cycles)
        runs = count(needed)
        outcome.runs_for_all += needed
        outcome.covers_all &= runs >= needed
        flips = plan.flips(bits[0], bits[1], bits[2], intact.cycles, decisive, runs, random.Random(f"{seed} {name}"))
        with progress.job(f"Flipping bits in {name}", runs) as update:
            for done, flip in enumerate(flips, start=1):
                victim.advance_to(flip.cycle)
                with simulation.excursion():
                    victim.flip(flip.register, flip.bit)
                    found = shortcuts.finish(victim, patience, lambda run: _class_of(run, intact, campaign))
                setattr(outcome, found, getattr(outcome, found) + 1)
                if found == "critical" and outcome.critical <= _KEPT:
                    register = bench.registers[flip.register]
                    place = {"register": register.name(flip.bit), "source": bench.source.line(register.path)}
                    outcome.critical_runs.append(CriticalRun(operation=name, cycle=flip.cycle, **place))
                update(done)
    sizes = f"{len(bits[0]):,} verdict, {len(bits[1]):,} control and {len(bits[2]):,} other bits"
    outcome.notes.append(f"{name}: {runs:,} runs of {intact.cycles:,} cycles, on {sizes}.")


def run_campaigns(
    design: Design,
    values: Values,
    *,
    runs: int | Literal["all"] | None = None,
    operations: Iterable[str] | None = None,
    without: Iterable[str] = (),
    seed: int = 0,
    percent: int = 100,
) -> Outcome:
    """Flip one register bit in one cycle of each run, and class the runs.

    Args:
        design: a core that declares its campaigns.
        values: its parameters.
        runs: in all, which the operations share evenly; or `all`, to give each verdict and control bit its cycles.
        operations: those to strike. By default all that it declares.
        without: the countermeasures to remove, or `all`.
        seed: decides the flips.
        percent: with `all`, the share of those runs to make.
    """
    values, runs = design.resolve(values), RUNS if runs is None else runs
    declared = design.at(values).faults(values)
    if not declared:
        raise Unsupported(f"{design.name} declares no fault campaign at this setting")
    names = list(
        dict.fromkeys([operations] if isinstance(operations, str) else declared if operations is None else operations)
    )
    if not names or set(names) - set(declared):
        raise InputError(f"the operations to strike on {design.name} are {', '.join(declared)}")
    if runs != ALL and not (isinstance(runs, int) and len(names) <= runs <= _MOST_RUNS):
        raise InputError(f"the runs are a whole number from {len(names)} to {_MOST_RUNS:,}, or {ALL}")
    if percent not in range(1, 101):
        raise InputError("a percentage is a whole number from 1 to 100")
    if not isinstance(seed, int) or seed < 0:
        raise InputError("a seed is a whole number that is not negative")
    bench = Bench(design.top(values), [pattern for campaign in declared.values() for pattern in campaign.decisive])
    outcome, bound = Outcome(without=bench.removed(without)), design.at(values).cycle_bound(values)

    def count(index: int, needed: int) -> int:
        return (runs + index) // len(names) if isinstance(runs, int) else max(needed, RUNS) * percent // 100

    for index, name in enumerate(names):
        _run(outcome, bench, name, declared[name], bound, functools.partial(count, index), seed)
    return outcome
