# SPDX-License-Identifier: Apache-2.0
"""All five steps on a core."""

import functools
from collections.abc import Iterable, Sequence

import numpy as np

from pqgates import progress
from pqgates.design import Design
from pqgates.errors import InputError, Unsupported
from pqgates.flow.leakage import mapped, plain, tables, ttest
from pqgates.flow.leakage.circuit import Circuit
from pqgates.flow.leakage.domains import Domains
from pqgates.flow.leakage.fresh import FreshBits
from pqgates.flow.leakage.host import Host, Script
from pqgates.flow.leakage.marks import Marks
from pqgates.flow.leakage.report import Finding, Report, Step, choose_steps
from pqgates.flow.leakage.reveals import Reveals, unrefreshed
from pqgates.flow.leakage.simulator import BATCH, Words
from pqgates.flow.leakage.unit import check_part, check_seed, top_of, whole_batches
from pqgates.formats.randomness import Random
from pqgates.masking import Experiment, Masking, Unit
from pqgates.options import Values
from pqgates.sim.commands import command_name
from pqgates.sim.core import CYCLES_PER_BEAT

UNIT_STEPS = (Step.GADGETS, Step.UNITS)
_FEWEST_SECRETS, _MOST_SECRETS, _TRACES_A_SECRET = 4, 32, 512


def _chosen(given: Iterable[str] | None, possible: Sequence[str], usual: Sequence[str], design: Design) -> list[str]:
    names = list(usual) if given is None else [given] if isinstance(given, str) else list(dict.fromkeys(given))
    if not names or set(names) - set(possible):
        raise InputError(f"the operations to test on {design.name} are {', '.join(possible)}")
    return names


def _random(seed: int, name: str) -> Random:
    return np.random.default_rng([seed, *name.encode()]).bytes


def secrets_for(traces: int) -> int:
    """How many secrets step 5 takes, beside so many traces of step 4."""
    return min(max(traces // _TRACES_A_SECRET, _FEWEST_SECRETS), _MOST_SECRETS)


def units_of(marks: Marks, masking: Masking) -> list[Unit]:
    """The small copies of a core's parts for steps 1 and 3. They must hold every gadget that it trusts."""
    held = {path.stem for path in marks.circuit.top.sources()}
    units = [unit for unit in masking.units if unit.files or unit.module in held]
    tested = [unit for unit in units if unit.steps is None or {1, 3} & set(unit.steps)]
    trusted = {marks.source.module(each.path) for each in marks.instances.values() if each.kind == "gadget"}
    covered = {name for unit in tested for name in (unit.module, *(path.stem for path in top_of(unit).sources()))}
    if missing := trusted - covered:
        raise marks.circuit.refusal(f"it trusts the gadget {min(missing)}, which none of its declared units holds")
    return tested


def _check_units(report: Report, marks: Marks, masking: Masking, steps: Sequence[Step], traces: int, seed: int) -> None:
    passed: dict[Step, list[str]] = {step: [] for step in steps}
    for unit in units_of(marks, masking):
        if own := check_part(unit, steps, traces, seed):
            report.leaks += own.leaks
            report.more_leaks += own.more_leaks
            for step in own.steps:
                passed[step].append(unit.module)
    for step, names in passed.items():
        if not names:
            raise marks.circuit.refusal(f"it declares no unit for step {step.number}")
        extent = "exactly" if step is Step.GADGETS else f"with {traces:,} traces each"
        report.ran(step, f"{len(names)} units, {extent}: {', '.join(dict.fromkeys(names))}.")


class _MaskedCore:
    """Steps 2, 4 and 5."""

    def __init__(self, report: Report, marks: Marks, steps: Sequence[Step], bound: int) -> None:
        self._report, self._marks, self._steps, self._bound = report, marks, steps, bound
        self.domains = Domains(marks)
        if not self.domains.seeds:
            raise marks.circuit.refusal('none of its registers is marked (* masking = "shares" *)')
        self._fresh, self._reveals = FreshBits(marks), Reveals(marks, self.domains)

    def check_structure(self) -> None:
        """Step 2, as far as it needs no simulation."""
        circuit = self._marks.circuit
        public = [name for name in circuit.outputs if name != "sdo_data_o"]
        self._report.add(self._marks, Step.DOMAINS, [*self.domains.findings(public), *self._fresh.findings()])
        size = f"{len(circuit.registers):,} register bits, {len(circuit.memories)} memories"
        self._report.ran(Step.DOMAINS, f"{size} and {len(self._fresh.watch):,} fresh bits.")

    @functools.cached_property
    def _host(self) -> Host:
        return Host(self._marks.circuit, [*self._fresh.watch, *self._reveals.watch])

    @functools.cached_property
    def _start(self) -> Words:
        return self._host.reset()

    def _observe(self, command: str, update: progress.Update, cycle: int, watched: Words) -> None:
        count = len(self._fresh.watch)
        if Step.DOMAINS in self._steps:
            self._fresh.observe(cycle, watched[:, :count])
        if Step.REVEALS in self._steps:
            self._reveals.observe(command, cycle, watched[:, count:])
        update(cycle)

    def run(self, name: str, experiment: Experiment, traces: int, random: Random) -> None:
        """One batch with nothing forced, for steps 2 and 5 and to learn the schedule; then step 4."""
        report, marks = self._report, self._marks
        count = secrets_for(traces) if Step.REVEALS in self._steps else 1
        fixed = experiment.secret(random) if experiment.fixed is None else experiment.fixed
        secrets = [fixed, *(experiment.secret(random) for _ in range(count - 1))]
        runs = [experiment.commands(secrets[trace % count], random) for trace in range(BATCH)]
        if not any(exchange.tested for exchange in runs[0]):
            raise marks.circuit.refusal(f"its experiment {name} tests no command")
        script, schedules = Script(runs[0]), []
        data, state = script.data(runs), self._start.copy()
        self._reveals.begin(count)
        for number, exchange in enumerate(script.commands):
            before, during = state.copy(), command_name(exchange.command)
            bound = self._bound + CYCLES_PER_BEAT * int(np.ptp(script.spans[number]))
            with progress.job(f"Simulating the gates of {during}") as update:
                observe = functools.partial(self._observe, during, update)
                schedule, ended = self._host.execute(state, script, data, number, bound=bound, observe=observe)
            if not ended:
                raise marks.circuit.refusal(f"{during} gave no status within {bound:,} cycles")
            schedules.append(schedule)
            report.add(marks, Step.DOMAINS, self._fresh.observed(), during)
        if Step.CORE in self._steps:
            host = Host(marks.circuit, forced=self._reveals.forced(list(experiment.reveals(fixed))))
            test = ttest.TTest(marks, host, script, schedules, traces)
            test.run(report, name, experiment, fixed, random, timed=True)
        if Step.REVEALS in self._steps:
            first: dict[int | str, tuple[str, Finding]] = {}
            for command, finding in self._reveals.findings([experiment.reveals(secret) for secret in secrets]):
                first.setdefault(finding[0], (command or name, finding))
            for command, finding in first.values():
                report.add(marks, Step.REVEALS, [finding], command)
            stale = unrefreshed(self._host.simulator, self.domains, (before, state), count, experiment.unused)
            report.add(marks, Step.REVEALS, stale, during)
            report.ran(
                Step.REVEALS, f"{name}: {self._reveals.count:,} values for {count} secrets, and the stored shares."
            )


def _check_plain(report: Report, marks: Marks, name: str, experiment: Experiment, traces: int, random: Random) -> None:
    assert experiment.fixed is not None
    host, commands = Host(marks.circuit), experiment.commands(experiment.fixed, random)
    script, schedules = Script(commands), []
    data, state = script.data([commands] * BATCH), host.reset()
    with progress.job(f"Simulating the gates of {name}"):
        for number in range(len(commands)):
            schedule, ended = host.execute(state, script, data, number, bound=plain.LONGEST, observe=lambda *_: None)
            schedules.append(schedule)
    ttest.TTest(marks, host, script, schedules, traces).run(report, name, experiment, experiment.fixed, random, False)
    cut = "" if ended else f", and the run was cut short after {plain.LONGEST:,} cycles"
    report.notes.append(f"This core has no masks. Its random secrets were drawn among {plain.SECRETS - 1}{cut}.")


def check_core(
    design: Design,
    values: Values,
    *,
    traces: int | None = None,
    unit_traces: int | None = None,
    steps: Iterable[int | str] | None = None,
    operations: Iterable[str] | None = None,
    netlists: Iterable[str] | None = None,
    seed: int = 0,
) -> Report:
    """Run steps 1 to 5 on a masked core, or step 4 on a plain one. One that cannot be judged raises InputError.

    Args:
        design: the core.
        values: its parameters.
        traces: for step 4, of each operation.
        unit_traces: for step 3, of each unit.
        steps: their numbers or names. By default all that apply.
        operations: those to run. By default all of a masked core's, and a plain core's main one.
        netlists: repeat step 2 on these: xc7, which is the default, ecp5, asic, or verilog for the Verilog-2005 form.
        seed: decides the secrets and the masks.
    """
    values = design.resolve(values)
    if design.kind != "core":
        raise Unsupported(f"{design.name} is a kernel, which has no commands; check it as a unit, with --shares")
    masking = design.at(values).masking(values)
    if design.is_masked(values) and masking is None:
        raise Unsupported(f"{design.name} is masked, but declares nothing to test")
    chosen = choose_steps(steps, list(Step) if masking else [Step.CORE], design.name if masking else "a plain core")
    netlists = mapped.choose_netlists(["xc7"] * (Step.DOMAINS in chosen) if netlists is None else netlists)
    if netlists and Step.DOMAINS not in chosen:
        raise InputError("other netlists are for step 2 of a masked design")
    traces = whole_batches(ttest.TRACES if traces is None else traces, BATCH)
    unit_traces = whole_batches(tables.TRACES if unit_traces is None else unit_traces, tables.FEWEST_TRACES)
    check_seed(seed)
    possible = list(masking.experiments) if masking else plain.operations(design, values)
    if not possible:
        raise Unsupported(f"{design.name} has no operation in which its RTL handles a secret")
    names = _chosen(operations, possible, possible if masking else possible[:1], design)
    report, marks = Report(), Marks(Circuit(design.top(values)))
    if masking is None:
        for name in names:
            _check_plain(report, marks, name, plain.experiment(design, values, name), traces, _random(seed, name))
        if not report.leaks:
            raise marks.circuit.refusal("it declares no masking, and yet no secret showed")
        return report
    if on_units := [step for step in chosen if step in UNIT_STEPS]:
        _check_units(report, marks, masking, on_units, unit_traces, seed)
    core = _MaskedCore(report, marks, chosen, design.at(values).cycle_bound(values))
    if Step.DOMAINS in chosen:
        core.check_structure()
    for name in netlists:
        mapped.check(report, marks, core.domains, name, mapped.of_core(design, values, name))
    for name in names if set(chosen) - set(UNIT_STEPS) else ():
        core.run(name, masking.experiments[name], traces, _random(seed, name))
    report.leaks.sort(key=lambda leak: leak.step.number)
    report.notes.sort(key=lambda note: note.partition(",")[0])
    return report
