"""The cores under test, and how much of each test a core can afford."""

import functools
import random
from dataclasses import dataclass, field

from conformance.exchanges import by_command, recording, use_every_operation
from conformance.particulars import BUDGETS, SMALL_DESIGNS

from pqgates import schemes
from pqgates.design import Design, Values
from pqgates.schemes.device import Options
from pqgates.sim import Core, Simulation

BUDGET = 1_500_000
"""The cycles that one test may spend on the cheapest core of a top module. The other cores get a third."""


@dataclass(frozen=True, eq=False)
class Subject:
    """A core at one setting. `first` marks the cheapest one of its top module, at its defaults."""

    design: Design
    first: bool = False
    setting: Values = field(default_factory=dict)

    def __str__(self):
        return ",".join([self.design.name, *(f"{name}={value}" for name, value in self.setting.items())])

    def device(self, **options):
        return self.design.device(self.design, Options(parameters=self.setting, **options))

    def core(self, seed=0):
        """A fresh core after a reset of one cycle."""
        simulation = Simulation(self.design.top(self.setting, fast=True), seed=seed)
        return Core(simulation, self.cycle_bound)

    @property
    def cycle_bound(self):
        return self.design.cycle_bound(self.design.resolve(self.setting))

    @functools.cached_property
    def known(self):
        """A valid exchange for each command, from `bench`, which checks its results against the model."""
        with self.device() as device, recording(device, self.longest_run) as exchanges:
            if "sign" in self.design.operations and self.cycle_bound > 10 * self.longest_run:
                use_every_operation(device, 0, load_pk=True)  # `bench` would start with a slow signature on the model
            else:
                device.bench()
        return by_command(exchanges)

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
        return BUDGETS.get(self.design.module, BUDGET) // (1 if self.first else 3)

    @property
    def longest_run(self):
        """A command that takes more cycles is known by its inputs only."""
        return 2 * self.budget

    def sample(self, cases, cost, least=1):
        """All `cases` if their cycles fit the budget. Otherwise a fixed choice of them, and `least` in any case."""
        cases = list(cases)
        order = random.Random(self.design.name).sample(range(len(cases)), len(cases))
        chosen, left = [], self.budget
        for index in order:
            if cost(cases[index]) <= left or len(chosen) < least:
                chosen.append(index)
                left -= cost(cases[index])
        return [cases[index] for index in sorted(chosen)]


def unusual_setting(design):
    """The declared setting that is furthest from the defaults, or none."""
    defaults = design.resolve()
    changes = [
        {name: value for name, value in setting.items() if value != defaults[name]} for setting in design.settings
    ]
    return max(reversed(changes), key=len)


def hardware(design):
    top = design.top(fast=True)
    return top.module, *sorted(top.parameters.items())


@functools.cache
def subjects():
    """Each distinct piece of hardware among the declared cores.

    The cheapest of each top module runs at one more setting too, and under each of its names, whose packets may differ.
    """
    cores = [design for design in [*SMALL_DESIGNS, *schemes.designs()] if design.kind == "core"]
    cheapest, distinct = {}, {}
    for design in sorted(cores, key=lambda design: design.cycle_bound(design.resolve())):
        distinct.setdefault(hardware(design), design)
        cheapest.setdefault(design.module, design)
    found = [
        Subject(design, first=design is cheapest[design.module])
        for design in cores
        if design is distinct[hardware(design)] or hardware(design) == hardware(cheapest[design.module])
    ]
    return found + [
        Subject(design, setting=other) for design in cheapest.values() if (other := unusual_setting(design))
    ]
