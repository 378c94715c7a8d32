# SPDX-License-Identifier: Apache-2.0
"""The commands that are too long for the other tests, a few times from start to end."""

import functools

import pytest
from conformance.exchanges import by_command, recording
from conformance.subjects import Subject
from conformance.wiping import moments, residue

from pqgates import schemes


def slow_cores():
    """Of each top module, the cheapest core with an operation that the other tests cut short."""
    cores = [design for design in schemes.designs() if design.kind == "core" and Subject(design).slow]
    by_cost = sorted(cores, key=lambda design: -design.cycle_bound(design.resolve()))
    return sorted({design.module: design.name for design in by_cost}.values())


pytestmark = [pytest.mark.full, pytest.mark.parametrize("name", slow_cores())]


@functools.cache
def long_exchanges(name):
    subject = Subject(schemes.find(name))
    with subject.device() as device, recording(device) as exchanges:
        device.bench()
    return subject, [known for known in by_command(exchanges).values() if known.cost > subject.longest_run]


def test_stalls_and_another_initial_state_change_no_byte(name):
    subject, exchanges = long_exchanges(name)
    core = subject.core(seed=1)
    for stream in core.simulation.streams.values():
        stream.stall(0.5)
    assert exchanges
    for exchange in exchanges:
        exchange.check(core, "with stalls")


def test_no_secret_outlives_a_wipe_late_in_a_run(name):
    subject, exchanges = long_exchanges(name)
    for one in (exchange for exchange in exchanges if exchange.has_secrets):
        other = one.with_secrets_of(subject.with_key(1)[one.command])
        assert not residue(subject.core(), one, other, moments(one.reply.cycles, 64))
