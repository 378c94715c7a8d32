# SPDX-License-Identifier: Apache-2.0
"""Steps 1 to 3 on a unit whose ports carry shares."""

import dataclasses
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from pqgates.errors import InputError
from pqgates.flow import yosys
from pqgates.flow.leakage import gadgets, mapped, tables
from pqgates.flow.leakage.circuit import Circuit
from pqgates.flow.leakage.domains import Domains
from pqgates.flow.leakage.fresh import FreshBits
from pqgates.flow.leakage.marks import Marks
from pqgates.flow.leakage.probes import Probes
from pqgates.flow.leakage.report import Report, Step, choose_steps
from pqgates.flow.leakage.simulator import BATCH, Simulator
from pqgates.flow.leakage.stimulus import FIRST_CYCLE, Stimulus
from pqgates.hdl import Top
from pqgates.masking import Drive, Unit

_MOST_TRACES = 1 << 30


def whole_batches(traces: int, fewest: int) -> int:
    """A count of traces, checked and rounded up."""
    if not isinstance(traces, int) or traces > _MOST_TRACES:
        raise InputError(f"the traces are a whole number up to {_MOST_TRACES:,}")
    if traces < fewest:
        raise InputError(f"{traces:,} traces are too few to tell whether it leaks; use at least {fewest:,}")
    return -(-traces // BATCH) * BATCH


def check_seed(seed: int) -> None:
    """Refuse what is no seed."""
    if not isinstance(seed, int) or seed < 0:
        raise InputError("a seed is a whole number that is not negative")


def _rehearse(marks: Marks, probes: Probes, stimulus: Stimulus, fresh: FreshBits) -> list[int]:
    """Run a batch beside one whose shares are zero. Returns the registers for shares in which the two never differ."""
    simulator = Simulator(marks.circuit, [*probes.secret_registers, *fresh.watch], marks.revealed)
    states, count = simulator.power_up(2), len(probes.secret_registers)
    reached = np.zeros(count, np.bool_)
    for cycle in range(FIRST_CYCLE, stimulus.cycles):
        tape = stimulus.tape(simulator.rows, cycle, 0, 1).repeat(2, axis=0)
        tape[1, :, [simulator.rows[net] for mark in stimulus.shares for net in mark.nets]] = 0
        shared, blank = simulator.run(states, tape)[:, 0]
        reached |= (shared[:count] != blank[:count]).any(axis=1)
        fresh.observe(cycle, shared[None, count:])
    return [q for q, is_reached in zip(probes.secret_registers, reached, strict=True) if not is_reached]


def check_unit(
    top: Top,
    *,
    shares: Sequence[str] = (),
    fresh: Sequence[str] = (),
    gadget: bool = False,
    drive: Drive | None = None,
    cycles: int | None = None,
    traces: int | None = None,
    steps: Iterable[int | str] | None = None,
    if_possible: bool = False,
    netlists: Iterable[str] = (),
    seed: int = 0,
) -> Report:
    """Run steps 1 to 3 on a module. One that cannot be judged raises InputError.

    Args:
        top: the module.
        shares: ports that carry shares, beside those marked in the source: `x` with share 0 in its low half, or
            `x0,x1`, and then `:MODULUS` unless the sharing is Boolean.
        fresh: inputs that take new random bits in each cycle, or with `:MODULUS` a value below that.
        gadget: demand that it composes with others (PINI), as a module marked `gadget` must.
        drive: values for public inputs. The others are random, apart from resets, which act only before cycle 0.
        cycles: the length of a trace. By default three times the latency, or more.
        traces: for step 3.
        steps: their numbers or names. By default all that apply; a step that is named must run.
        if_possible: skip step 1 where it has too many cases, even if it is named.
        netlists: repeat step 2 on these: xc7, ecp5 or asic.
        seed: decides the secrets, the masks and the public inputs.
    """
    chosen = choose_steps(steps, [Step.GADGETS, Step.DOMAINS, Step.UNITS], "a unit")
    traces = whole_batches(tables.TRACES if traces is None else traces, tables.FEWEST_TRACES)
    check_seed(seed)
    if (netlists := mapped.choose_netlists(netlists, mapped.TARGETS)) and Step.DOMAINS not in chosen:
        raise InputError("other netlists are for step 2")
    circuit = Circuit(top)
    marks = Marks(circuit, shares, fresh, gadget=gadget)
    stimulus, probes, bits = Stimulus(marks, drive or {}, cycles, seed), Probes(marks), FreshBits(marks)
    if not stimulus.shares:
        raise circuit.refusal('no input carries shares; name them with --shares, or mark them (* masking = "shares" *)')
    if not probes.all:
        raise circuit.refusal("no secret reaches any register")
    free = [name for name in stimulus.public if stimulus.is_free(name)]
    report = Report(notes=[f"Public inputs, driven at random: {', '.join(free)}."] if free else [])
    unreached = _rehearse(marks, probes, stimulus, bits)
    if Step.GADGETS in chosen and (obstacle := gadgets.check(report, marks, probes, stimulus)):
        if steps is not None and not if_possible:
            raise circuit.refusal(f"step 1 cannot run, since {obstacle}")
        report.notes.append(f"Step 1 did not run, since {obstacle}.")
    # A unit with no marked module inside is one gadget, in which the shares may meet.
    has_parts = any(each.kind and each.path for each in marks.instances.values())
    if Step.DOMAINS in chosen and (steps is not None or has_parts or netlists):
        domains = Domains(marks)
        report.add(marks, Step.DOMAINS, [*domains.findings(), *bits.findings(), *bits.observed()])
        report.ran(Step.DOMAINS, f"{len(circuit.registers):,} register bits and {len(bits.watch):,} fresh bits.")
        for netlist in netlists:
            mapped.check(report, marks, domains, netlist, mapped.synthesised(top, netlist, dsp=yosys.wants_dsp(top)))
    if Step.UNITS in chosen:
        tables.check(report, marks, probes, stimulus, traces)
    if not report.leaks and len(unreached) == len(probes.secret_registers):
        hint = f" in {stimulus.cycles} cycles; see --drive and --cycles" if unreached else ""
        raise circuit.refusal(f"no secret reaches any register{hint}")
    if unreached:
        names = f"{len(unreached):,} register bits that could hold one, such as {circuit.name(unreached[0])}"
        report.notes.append(f"In these cycles no share reached {names}; see --drive and --cycles.")
    return report


def top_of(unit: Unit) -> Top:
    """The module of a declared unit."""
    return Top(unit.module, unit.parameters, tuple(unit.files))


def check_declared(unit: Unit, *, traces: int | None = None, seed: int = 0) -> Report:
    """Check a unit as a design declares it."""
    return check_unit(top_of(unit), drive=unit.drive, cycles=unit.cycles, traces=traces, steps=unit.steps, seed=seed)


def check_part(unit: Unit, steps: Sequence[Step], traces: int, seed: int) -> Report | None:
    """Run those of the steps that a core declares for one of its units, if any. The leaks name the unit."""
    if not (wanted := [step for step in steps if unit.steps is None or step.number in unit.steps]):
        return None
    options: dict[str, Any] = {"drive": unit.drive, "cycles": unit.cycles, "if_possible": unit.steps is None}
    report = check_unit(top_of(unit), traces=traces, steps=wanted, seed=seed, **options)
    name = " ".join([unit.module, *(f"{key}={value}" for key, value in unit.parameters.items())])
    report.leaks = [dataclasses.replace(leak, during=name) for leak in report.leaks]
    return report
