# SPDX-License-Identifier: Apache-2.0
"""With the public input fixed, no secret changes the cycle in which any beat crosses a port."""

from collections import Counter
from dataclasses import replace

import pytest
from conformance.subjects import outputs

from pqgates.formats.randomness import ShakeStream
from pqgates.sim.commands import IN_SHARES

PLAIN_TWINS = {shared: plain for plain, shared in IN_SHARES.items()}
KEYS = 6
DRAWS = 8
MOST_DRAWS = 100
"""Where attempts are discarded, how long the search for runs of one attempt may go on."""


def other_secrets(subject, exchange):
    """The exchange with each of several other keys, and each of those with other randomness."""
    share = subject.budget // len(subject.finished)
    keys = subject.sample(range(KEYS), exchange.cost, share)
    for seed in range(1, len(keys) + 1):
        other = exchange.with_secrets_of(subject.with_key(seed)[exchange.command])
        yield other
        for draw in subject.sample(range(DRAWS), exchange.cost, share // len(keys)) if other.rdi else ():
            yield redrawn(other, bytes([seed, draw]))


def redrawn(exchange, seed):
    random = ShakeStream(seed)
    return replace(exchange, rdi=tuple(random(len(packet)) for packet in exchange.rdi))


def timings(core, exchanges):
    loaded = None
    for exchange in exchanges:
        if not exchange.key:
            core.zeroize()  # a command may first have to wipe the key that it evicts, which is no secret
            core.seed_masks()
        elif exchange.key is not loaded:
            exchange.load_key(core)
        loaded = exchange.key
        yield exchange.timing(core)


def assert_retries_explain(subject, core, exchange, spread):
    """Runs of one attempt agree, and every other run is longer by a good part of an attempt."""
    seen = Counter(timings(core, [exchange, *other_secrets(subject, exchange)]))

    def single():
        return [run for run in seen.elements() if run[0] <= min(seen)[0] * (1 + spread)]

    other = exchange.with_secrets_of(subject.with_key(1)[exchange.command])
    more = timings(core, (redrawn(other, b"more %d" % draw) for draw in range(MOST_DRAWS)))
    while len(single()) < 3:
        seen[run := next(more, None)] += 1
        assert run, f"{exchange.command.name}: no three runs agree: {sorted(run[0] for run in seen if run)}"
    assert spread or len(set(single())) == 1, f"{exchange.command.name}: {seen}"
    between = [run[0] for run in seen if run not in single() and run[0] < min(seen)[0] * (1.1 + spread)]
    assert not between, f"{exchange.command.name}: {between} cycles, where one attempt takes {min(seen)[0]}"


def test_timing_does_not_depend_on_secrets(subject, core):
    secret = [known for known in subject.finished if known.has_secrets]
    if not secret:
        pytest.skip("this core handles no secret")
    for exchange in secret:
        name, allowed = (
            exchange.command.name,
            subject.design.timing.get(PLAIN_TWINS.get(exchange.command, exchange.command)),
        )
        if allowed and allowed.retries:
            assert_retries_explain(subject, core, exchange, allowed.spread)
            continue
        others = list(other_secrets(subject, exchange))
        if not allowed or allowed.decided_by:
            held = [other.with_bytes_of(exchange, allowed.decided_by) for other in others] if allowed else others
            seen = Counter(timings(core, [exchange, *held]))
            assert len(seen) == 1, f"{name}: {seen}"
        if allowed and (allowed.spread or not allowed.decided_by):
            cycles = [run[0] for run in timings(core, [exchange, *others])]
            assert max(cycles) <= min(cycles) * (1 + allowed.spread), f"{name}: {sorted(cycles)} cycles"


@pytest.mark.filterwarnings("ignore::pqgates.schemes.scheme.BrokenSchemeWarning")
def test_a_rejected_ciphertext_looks_like_a_valid_one(subject):
    if "decaps" not in subject.design.operations:
        pytest.skip("this core is no KEM")
    random = ShakeStream(b"rejection")
    model = subject.device(backend="model", random=random)
    pk, sk = model.keygen()
    valid, secret = model.encaps(pk)
    first, last = bytes([valid[0] ^ 0x40]) + valid[1:], valid[:-1] + bytes([valid[-1] ^ 1])
    with subject.device() as device:
        assert device.decaps(sk, valid) == secret
        ports = [name for name in outputs(device.core) if name != "sdo_data_o"]
        if subject.design.conformance.shows_failure:
            ports = ["status_valid_o", "pdi_ready_o", "idle_o"]

        def observed(ciphertext):
            results = []
            history = device.simulation.history(ports, lambda: results.append(device.decaps(sk, ciphertext)))
            assert results == [model.decaps(sk, ciphertext)]
            return device.cycles["decaps"], history

        rejected = [random(len(valid)), first, last, bytes(len(valid))]
        expected = observed(valid)
        for ciphertext in rejected[: max(subject.budget // expected[0], 2)]:
            assert observed(ciphertext) == expected
