"""With the public input fixed, no secret changes the cycle in which any beat crosses a port."""

from collections import Counter

import pytest
from conformance.particulars import RETRIES, SAMPLES

KEYS = 6
RUNS = 24


def variants(subject, exchange):
    """The exchange with each of several keys, and each of those with other randomness."""
    keys = min(max(subject.budget // sum(known.cost for known in subject.finished), 1), KEYS)
    others = [subject.with_key(seed)[exchange.command] for seed in range(1, keys + 1)]
    yield exchange
    for other in others:
        yield exchange.with_secrets_of(other)
        if other.rdi:
            for number in range(RUNS // KEYS):
                yield exchange.with_secrets_of(other.with_packet("rdi", 0, bytes([number]) + other.rdi[0][:0:-1]))


def test_timing_does_not_depend_on_secrets(subject, core):
    module = subject.design.module
    secret = [known for known in subject.finished if known.has_secrets and known.command not in SAMPLES.get(module, ())]
    if not secret:
        pytest.skip("no command of this core both handles a secret and promises one cycle count")
    for exchange in secret:
        runs = subject.sample(variants(subject, exchange), lambda run, cost=exchange.cost: cost, least=2)
        seen = Counter(run.timing(core) for run in runs)
        if exchange.command in RETRIES.get(module, ()):
            fastest, *slower = sorted(seen)
            assert 2 * seen[fastest] >= len(runs), f"{exchange.command.name}: {seen}"
            assert all(run[0] > 1.1 * fastest[0] for run in slower), f"{exchange.command.name}: {seen}"
        else:
            assert len(seen) == 1, f"{exchange.command.name}: {seen}"
