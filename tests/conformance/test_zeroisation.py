# SPDX-License-Identifier: Apache-2.0
"""After a wipe, no bit of the simulator's state tells two secrets apart, and the core works."""

import pytest
from conformance.exchanges import LOADS
from conformance.wiping import differences, hold, moments, places_of_masks, residue, run_to, state_of, wipe, without

from pqgates.sim import Command, Simulation, Status
from pqgates.sim.core import WIPE_LIMIT

MOST_WIPES = 150
HELD = {"zeroize": {"zeroize_i": 1}, "zeroize_and_reset": {"zeroize_i": 1, "rst_ni": 0}}


def secret_pairs(subject):
    """For each command that handles secrets, two exchanges that differ in the secrets alone."""
    known = [exchange for exchange in subject.known.values() if exchange.has_secrets]
    if not known:
        pytest.skip("this core handles no secret")
    return [(exchange, exchange.with_secrets_of(subject.with_key(1)[exchange.command])) for exchange in known]


def test_no_secret_outlives_a_wipe_at_any_cycle(subject, core):
    pairs = secret_pairs(subject)
    count = min(max(subject.budget // (len(pairs) * core.zeroize()), 12), MOST_WIPES)
    left = {}
    for one, other in pairs:
        length = one.reply.cycles if one.reply else subject.budget
        found = residue(core, one, other, moments(length, count))
        if one.reply and (one.reply.pdo or one.reply.sdo) and length < subject.budget:
            found = residue(core, one, other, [length + 100], stalled=("pdo", "sdo")) | found  # with full queues
        left = {name: f"{one.command.name}, cycle {cycle}" for name, cycle in found.items()} | left
    assert not left, "these depend on a secret after the wipe:\n" + "\n".join(f"{n} ({w})" for n, w in left.items())


@pytest.mark.parametrize("pins", HELD)
def test_no_secret_outlives_a_zeroise_that_is_held(subject, core, pins):
    for one, other in secret_pairs(subject):
        length = min(one.reply.cycles if one.reply else subject.budget, subject.budget // 4)
        left = residue(core, one, other, [length // 3, length], held=HELD[pins])
        assert not left, f"in {one.command.name}, these still depend on a secret: {left}"


@pytest.mark.parametrize("pins", HELD)
def test_a_held_zeroise_takes_no_command_and_the_core_works_after_it(subject, core, pins):
    exchange, simulation = subject.finished[0], core.simulation
    exchange.load_key(core)
    (running,) = run_to(core, exchange, [min(3, exchange.reply.cycles - 3)])
    hold(core, HELD[pins])
    assert running and not any(
        simulation.peek(name) for name in ("idle_o", "cmd_ready_o", "pdo_valid_o", "sdo_valid_o")
    )
    simulation.poke("zeroize_i", 0)
    simulation.poke("rst_ni", 1)
    simulation.wait("idle_o", WIPE_LIMIT)
    assert simulation["status"].receive()["data"] == ([] if "rst_ni" in HELD[pins] else [Status.ABORTED])
    for name in ("pdo", "sdo", "rdi_req"):
        simulation[name].receive()
    exchange.check(core, "after a held zeroise")


def test_the_core_works_after_a_wipe_at_any_cycle(subject, core):
    def cycles(exchange):
        return moments(exchange.reply.cycles, 40)

    reload = core.zeroize() + max((known.cost for known in subject.finished if subject.users(known)), default=0)
    for exchange, cycle in subject.trials(core, cycles, runs=2, extra=reload):
        (running,) = run_to(core, exchange, [cycle])
        wipe(core, running, by_reset=cycle % 3 == 2)
        context = f"after a wipe in its cycle {cycle}"
        if exchange.key:
            assert exchange.run(core).status is Status.NO_KEY, f"{exchange.command.name} {context}"
        exchange.load_key(core)
        subject.confirm(core, exchange, context)


@pytest.mark.parametrize("reset_from", [0, 8, 2000])
def test_no_assertion_stops_a_bench_that_starts_from_zeros(subject, reset_from):
    with Simulation(subject.design.top(subject.setting, fast=subject.fast_form), seed=None) as simulation:
        for level, cycles in [(1, reset_from), (0, 1)]:
            simulation.poke("rst_ni", level)
            simulation.advance(cycles)
        simulation.poke("rst_ni", 1)
        assert 0 < simulation.wait("idle_o", WIPE_LIMIT) < WIPE_LIMIT


def test_a_wipe_may_be_interrupted_by_another(subject, core):
    exchange, length = subject.finished[0], core.zeroize()
    for cycle in sorted({0, 1, length // 2, length - 1}):
        core.simulation.pulse("zeroize_i")
        core.simulation.advance(cycle)
        assert core.zeroize() <= length
        exchange.check(core, f"after a second zeroise in cycle {cycle} of a wipe")


def test_loading_a_key_wipes_the_secret_key_that_it_evicts(subject, core):
    if Command.LOAD_SK not in subject.known:
        pytest.skip("this core holds no secret key")
    keys = [subject.known[Command.LOAD_SK], subject.with_key(1)[Command.LOAD_SK]]
    user = next(known for known in subject.known.values() if known.key and known.key.sdi)
    for load in (known for known in subject.finished if known.command in LOADS):
        states, places = [], places_of_masks(core, lambda load=load: load.check(core))
        for key in keys:
            with core.simulation.excursion():
                key.run(core)
                load.run(core)
                states.append(without(places, state_of(core)))
                evicted = load.sdi or user.run(core, zeroize_after=10_000).status is Status.NO_KEY
        assert not (evicted and differences(*states)), f"left by {load.command.name}: {differences(*states)}"
