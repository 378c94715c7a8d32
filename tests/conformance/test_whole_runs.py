"""The commands that are too long for the other tests, a few times from start to end."""

import functools

import pytest
from conformance.exchanges import by_command, recording
from conformance.particulars import WHOLE_RUNS
from conformance.subjects import Subject
from conformance.wiping import moments, residue

from pqgates import schemes

pytestmark = [pytest.mark.full, pytest.mark.parametrize("name", WHOLE_RUNS)]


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
