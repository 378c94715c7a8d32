# SPDX-License-Identifier: Apache-2.0
"""Step 5 of the leakage check under Verilator, which is fast enough for every official vector."""

from collections import Counter
from contextlib import contextmanager

from pqgates.flow.faults.bench import Bench, Victim
from pqgates.masking import Exchange, matches
from pqgates.schemes import find
from pqgates.sim import Command, Simulation, Status

_OF_ONE_SHARE = ["*.u_xof.u_reveal", "u_arithmetic.u_public"]
_PATIENCE = 5_000_000


@contextmanager
def reveal_log(name):
    """Gives a function that runs commands from reset, and demands that the last one joins just the values listed."""
    design = find(name)
    values = design.resolve({"MASKED": 1})
    campaigns = design.at(values).faults(values).values()
    bench = Bench(design.top(values), [pattern for campaign in campaigns for pattern in campaign.decisive])
    seeding = next(iter(campaigns)).commands[0]
    assert seeding.command == Command.SEED_MASKS

    def check(commands: list[Exchange], expected):
        run = Victim(bench, simulation, [seeding, *commands], [], _PATIENCE).finish(_PATIENCE)
        assert run.status == Status.DONE
        for pattern, revealed in expected.items():
            given = Counter(value for path, log in run.reveals.items() if matches(path, [pattern]) for _, value in log)
            assert given == Counter(revealed.words), pattern
        assert not [path for path, log in run.reveals.items() if log and not matches(path, [*expected, *_OF_ONE_SHARE])]

    with Simulation(bench.top) as simulation:
        yield check


def calls_of(monkeypatch, model, method):
    """A list that collects the model, the arguments and the random bytes of each call of a method that returns."""
    calls, original = [], getattr(model, method)

    def spy(self, *arguments):
        drawn = []

        def noting(random):
            return lambda count: drawn.append(random(count)) or drawn[-1]

        result = original(self, *(noting(each) if callable(each) else each for each in arguments))
        given = [bytes(each) for each in arguments if not callable(each)]
        calls.append((self, *given, b"".join(drawn)) if drawn else (self, *given))
        return result

    monkeypatch.setattr(model, method, spy)
    return calls
