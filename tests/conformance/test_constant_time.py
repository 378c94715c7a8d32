"""With the public input fixed, no secret changes the cycle in which any beat crosses a port."""

from collections import Counter
from dataclasses import replace

import pytest
from conformance.particulars import RETRIES, SAMPLES

from pqgates.formats.randomness import ShakeStream

KEYS = 6
DRAWS = 8


def timings(subject, core, exchange):
    """The timing of the exchange, then with each of several other keys, and each of those with other randomness."""
    share = subject.budget // len(subject.finished)
    exchange.load_key(core)
    yield exchange.timing(core)
    keys = subject.sample(range(KEYS), exchange.cost, share)
    for seed in range(1, len(keys) + 1):
        other = exchange.with_secrets_of(subject.with_key(seed)[exchange.command])
        other.load_key(core)
        yield other.timing(core)
        for draw in subject.sample(range(DRAWS), exchange.reply.cycles, share // len(keys)) if other.rdi else ():
            random = ShakeStream(bytes([seed, draw]))
            yield replace(other, rdi=tuple(random(len(packet)) for packet in other.rdi)).timing(core)


def test_timing_does_not_depend_on_secrets(subject, core):
    module = subject.design.module
    secret = [known for known in subject.finished if known.has_secrets and known.command not in SAMPLES.get(module, ())]
    if not secret:
        pytest.skip("no command of this core both handles a secret and promises one cycle count")
    for exchange in secret:
        seen = Counter(timings(subject, core, exchange))
        if exchange.command in RETRIES.get(module, ()):
            fastest, *slower = sorted(seen)
            assert 2 * seen[fastest] >= seen.total(), f"{exchange.command.name}: {seen}"
            assert all(run[0] > 1.1 * fastest[0] for run in slower), f"{exchange.command.name}: {seen}"
        else:
            assert len(seen) == 1, f"{exchange.command.name}: {seen}"
