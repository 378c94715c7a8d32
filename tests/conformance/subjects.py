# SPDX-License-Identifier: Apache-2.0
"""The cores under test, and how much of each test a core can afford."""

import functools
import random
from dataclasses import dataclass, field

from conformance.exchanges import LOADS, SeededCore, by_command, recording, use_every_operation

from pqgates import schemes
from pqgates.design import Design
from pqgates.formats.randomness import ShakeStream
from pqgates.options import Options, Values
from pqgates.schemes.scheme import BENCH_MESSAGE
from pqgates.sim import Simulation


def assert_quiet_outputs(core):
    """Every output stream, the status too, showed only zeros while it was not valid."""
    assert not [name for name, stream in core.simulation.streams.items() if stream.idle_data_cycles]


def outputs(core):
    return [name for name, port in core.simulation.ports.items() if not port.is_input]


@dataclass(frozen=True, eq=False)
class Subject:
    """A core at one setting. `first` marks the cheapest one of its top module, at its defaults."""

    design: Design
    first: bool = False
    setting: Values = field(default_factory=dict)
    fast_form: bool = True

    def __str__(self):
        setting = [f"{name}={value}" for name, value in self.setting.items()]
        return ",".join([self.design.name, *setting, *([] if self.fast_form else ["synthesised"])])

    def device(self, **options):
        device = self.design.device(self.design, Options(parameters=self.setting, fast_form=self.fast_form, **options))
        device.mask_random = ShakeStream(b"masks")
        return device

    def core(self, seed=0):
        """A fresh core after a reset of one cycle."""
        simulation = Simulation(self.design.top(self.setting, fast=self.fast_form), seed=seed)
        core = SeededCore(simulation, self.cycle_bound, self.design.is_masked(self.setting))
        simulation.watch_idle_data()
        return core

    @property
    def cycle_bound(self):
        return self.design.cycle_bound(self.design.resolve(self.setting))

    @property
    def commands(self):
        return self.design.commands(self.setting)

    @functools.cached_property
    def slow(self):
        """The operations that are sure to take longer than `longest_run`."""
        floor = self.design.floor(self.design.resolve(self.setting))
        return {name for name in self.design.operations_for(self.setting) if floor.get(name, 0) > self.longest_run}

    @functools.cached_property
    def recorded(self):
        """Valid exchanges from `bench`, which checks its results against the model, as far as that is affordable."""
        found = []
        if not self.slow:
            with self.device() as device, recording(device, self.longest_run) as found:
                device.bench()
        if self.design.conformance.signed:  # its model makes no keys, so bench's exchanges are all that there are
            return found
        if self.slow or not all(exchange.reply for exchange in found):
            with self.device() as device, recording(device, self.longest_run) as more:
                pk, sk = use_every_operation(device, 0)
                if "verify" in self.slow:  # the model would be slow to sign, too
                    device.verify(pk, b"", b"")
                elif "verify" in device.operations:
                    model = self.device(backend="model", random=ShakeStream(b"signature"))
                    device.verify(pk, model.sign(sk, BENCH_MESSAGE), BENCH_MESSAGE)
            found = [*found, *more]
        return found

    @functools.cached_property
    def known(self):
        """A valid exchange for each command."""
        return by_command(self.recorded)

    @property
    def finished(self):
        """The known exchanges that are short enough to run to their end, cheapest first."""
        return sorted((exchange for exchange in self.known.values() if exchange.reply), key=lambda known: known.cost)

    @functools.cache  # noqa: B019 (subjects live as long as the process)
    def with_key(self, seed):
        """The exchanges that involve secrets, for another key and other randomness."""
        with self.device() as device, recording(device, self.longest_run) as exchanges:
            use_every_operation(device, seed)
        return by_command(exchanges)

    @property
    def budget(self):
        """The cycles that one test may spend. All but the cheapest core of a top module get a third."""
        return self.design.conformance.budget // (1 if self.first else 3)

    @property
    def longest_run(self):
        """A command that takes more cycles is known by its inputs only."""
        return max(2 * self.budget, 500_000)

    def users(self, load):
        """The known exchanges that need the kind of key that `load` loads."""
        return [known for known in self.known.values() if known.key and known.packets.key == LOADS.get(load.command)]

    def witnesses(self, load):
        """One exchange whose reply shows that this very key is loaded, if there is one that is short enough."""
        users = [user for user in self.recorded if user.reply and user.key is load]
        return sorted(users, key=lambda user: user.reply.cycles)[:1]

    def confirm(self, core, exchange, context):
        """Expect the recorded reply, and of a key load also that the key works."""
        exchange.expect(exchange.run(core), context)
        self.use_key(core, exchange, context)

    def use_key(self, core, load, context):
        for user in self.witnesses(load):
            user.expect(user.run(core), f"after {load.command.name} {context}")

    def cycles(self, exchange):
        """What `confirm` costs."""
        return sum(each.reply.cycles for each in [exchange, *self.witnesses(exchange)])

    def sample(self, cases, cycles, budget=None):
        """All `cases` if they fit the budget at `cycles` each, and otherwise a fixed choice of at least one."""
        cases = list(cases)
        count = min(max((self.budget if budget is None else budget) // cycles, 1), len(cases))
        return [cases[index] for index in sorted(random.Random(self.design.name).sample(range(len(cases)), count))]

    def trials(self, core, cases_of, runs=1, extra=0, among=None):
        """Yields a sample of (exchange, case) for every command, with its key loaded. Each trial is undone afterwards.

        A case costs `runs` of its command and `extra` cycles. What cheap commands leave of the budget goes to the rest.
        """
        exchanges, left = sorted(self.finished if among is None else among, key=self.cycles), self.budget
        for index, exchange in enumerate(exchanges):
            cycles = runs * self.cycles(exchange) + extra
            chosen = self.sample(cases_of(exchange), cycles, left // (len(exchanges) - index))
            left -= cycles * len(chosen)
            if chosen:
                exchange.load_key(core)
            for case in chosen:
                with core.simulation.excursion():
                    yield exchange, case
                    assert_quiet_outputs(core)


def hardware(design):
    top = design.top(fast=True)
    return top.module, *sorted(top.parameters.items())


@functools.cache
def subjects():
    """Each distinct piece of hardware among the declared cores.

    The cheapest of each top module also runs under each of its names, whose packets may differ, and in the form that
    is synthesised, both at its defaults and at its `other_settings`.
    """
    cores = [design for design in schemes.designs() if design.kind == "core" and design.operations]
    small = {design.module: design.conformance.small for design in cores if design.conformance.small}
    cores = [*(declare() for declare in small.values()), *cores]
    cheapest, distinct = {}, {}
    for design in sorted(cores, key=lambda design: design.cycle_bound(design.resolve())):
        distinct.setdefault(hardware(design), design)
        cheapest.setdefault(design.module, design)
    found = [
        Subject(design, first=design is cheapest[design.module])
        for design in cores
        if design is distinct[hardware(design)] or hardware(design) == hardware(cheapest[design.module])
    ]
    for design in cheapest.values():
        if design.fast_form:
            found.append(Subject(design, fast_form=False))
        for setting in design.conformance.other_settings:
            found.append(Subject(design, setting=setting, fast_form=not design.fast_form))
    return found
