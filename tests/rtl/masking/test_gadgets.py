# SPDX-License-Identifier: Apache-2.0
"""Each gadget against its plain formula, at pqg_mask_pkg's latency, and on every input where it is small."""

from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from pqgates.hdl import Top
from pqgates.sim import Simulation

AND, ADD, COMPRESS, EQUAL, BIT, LIFT, FIELD, NOISE_2, NOISE_3, WORD, REFRESH, REFRESH_MOD = range(12)
REVEAL, OPENED, UNIFORM, COARSE_UNIFORM, BOUND, NIBBLE, HIGH_16, HIGH_44 = range(12, 20)
Q, WIDE_Q, SCALE = 3329, 8380417, -4096
EQUAL_LATENCY, VALID, START = 7, 1 << 11, 1 << 12


@pytest.fixture(scope="module")
def sim():
    with Simulation(Top("pqg_gadgets_bench", {}, (Path(__file__).with_name("pqg_gadgets_bench.sv"),))) as sim:
        yield sim


@pytest.fixture
def draw():
    return np.random.default_rng(0)


def every(*sizes):
    """All combinations, in an order that makes neighbours in a pipeline differ."""
    return np.random.default_rng(1).permutation(np.indices(sizes).reshape(len(sizes), -1), axis=1)


def run(sim, unit, latency, **columns):
    """The result's two shares for each input. Fresh bits and masks that are not given are random."""
    count, draw = len(next(iter(columns.values()))), np.random.default_rng(2)
    columns = {name: np.pad(column, (0, latency)) for name, column in columns.items()}
    columns.setdefault("fresh", draw.integers(0, 2**64, count + latency, dtype=np.uint64))
    columns.setdefault("mask", draw.integers(0, WIDE_Q if unit == FIELD else Q, count + latency))
    sim.poke("unit_i", unit)
    sim.reset()
    sim["in"].send(**columns)
    sim.transfer("in", count + latency + 1)
    results = sim["out"].receive()
    return np.array(results["y0"][latency:]), np.array(results["y1"][latency:])


def modular_sum(shares, modulus):
    assert max(share.max() for share in shares) < modulus
    return sum(shares) % modulus


def scaled(values, chosen):
    return values * np.where(chosen, SCALE, 1) % Q


def test_and(sim):
    x0, x1, fresh = every(8, 8, 4)
    z0, z1 = run(sim, AND, 1, x0=x0, x1=x1, fresh=fresh)
    x = x0 ^ x1
    assert np.array_equal(z0 ^ z1, (x & x >> 1 ^ x >> 2) & 1)


def test_add(sim):
    x0, x1, fresh = every(16, 16, 64)
    sum0, sum1 = run(sim, ADD, 4, x0=x0, x1=x1, fresh=fresh)
    assert np.array_equal(sum0 ^ sum1, (x0 + x1) % 16)


def check_compress(sim, x, r0, bits):
    field0, field1 = run(sim, COMPRESS, 24, x0=r0, x1=(SCALE * x - r0) % Q, public=bits)
    assert np.array_equal(field0 ^ field1, ((x << bits) + Q // 2) // Q % (1 << bits) << 11 - bits)
    assert not np.any((field0 | field1) % (1 << 11 - bits))


def test_compress_of_every_value_to_every_width(sim, draw):
    x, bits, sharing = every(Q, 12, 5)
    r = SCALE * x % Q
    on_each_side_of_the_wrap = [0, r, (r + 1) % Q, Q - 1, draw.integers(0, Q, len(x))]
    check_compress(sim, x, np.choose(sharing, on_each_side_of_the_wrap), bits)


@pytest.mark.full
@pytest.mark.parametrize("bits", [1, 4, 5, 10, 11])
def test_compress_of_every_sharing(sim, bits):
    for values in np.array_split(np.arange(Q), 16):
        x, r0 = every(len(values), Q)
        check_compress(sim, values[x], r0, np.full(len(x), bits))


def test_equal_sees_any_one_bit_in_any_cycle(sim, draw):
    count = 20_000
    value, x0 = draw.integers(0, VALID, (2, count))
    wrong = (draw.random(count) < 0.1) << draw.integers(0, 11, count)
    valid, start = draw.random(count) < 0.7, draw.random(count) < 0.1
    start[:20] = False
    verdicts, verdict = [], False
    for differs, counts, starts in zip(wrong, valid, start, strict=True):
        verdict = (verdict or starts) and not (counts and differs)
        verdicts.append(verdict)
    public = value ^ wrong | VALID * valid | START * start
    equal0, equal1 = run(sim, EQUAL, EQUAL_LATENCY, x0=x0, x1=x0 ^ value, public=public)
    assert np.array_equal(equal0 ^ equal1, verdicts)
    assert 0.45 < equal0.mean() < 0.55


def test_bit(sim):
    value, b0, b1, chosen = every(Q, 2, 2, 2)
    other = value * 7 % Q
    shares = run(sim, BIT, 3, x0=value | b0 << 12, x1=other | b1 << 12, public=chosen)
    assert np.array_equal(modular_sum(shares, Q), (value + other + scaled(1665 * (b0 ^ b1), chosen)) % Q)


def test_lift(sim, draw):
    x, x0, chosen, case = every(8, 16, 2, 64)
    mask = np.where(case < 2, case * (Q - 1), draw.integers(0, Q, len(x)))
    shares = run(sim, LIFT, 4, x0=x0, x1=(x - x0) % 16, public=chosen, mask=mask)
    assert np.array_equal(modular_sum(shares, Q), scaled(x - 3, chosen))


def test_field(sim, draw):
    x, x0 = draw.integers(0, 2**20, (2, 5000))
    offset = draw.choice([0, 2, 4, 2**17, 2**19, 2**20 - 1], len(x))
    x[:200], x[200:400] = 0, 2**20 - 1
    x[400:800] = np.clip(offset[400:800] + draw.integers(-1, 2, 400), 0, 2**20 - 1)
    shares = run(sim, FIELD, 8, x0=x0, x1=x ^ x0, public=offset)
    assert np.array_equal(modular_sum(shares, WIDE_Q), (offset - x) % WIDE_Q)


def wide_sharing(x, draw, *edges):
    """Shares modulo ML-DSA's q, with share 0 often next to a value at which a sum wraps."""
    places = np.broadcast_arrays(0, x, *edges, draw.integers(0, WIDE_Q, len(x)))
    x0 = (np.choose(draw.integers(0, len(places), len(x)), places) + draw.integers(-2, 3, len(x))) % WIDE_Q
    return x0, (x - x0) % WIDE_Q


def test_bound_sees_any_one_value_on_either_side(sim, draw):
    count = 30_000
    limit = draw.choice([1, 2**17 - 78, 2**19 - 196, 95_232 - 78, 261_888 - 120, WIDE_Q // 2], count)
    sizes = [limit - 1, draw.integers(0, limit), limit, draw.integers(limit, WIDE_Q // 2 + 1)]
    size = np.choose(draw.choice(4, count, p=[0.5, 0.3, 0.1, 0.1]), sizes)
    valid, start = draw.random(count) < 0.8, draw.random(count) < 0.3
    start[:20] = False
    verdicts, verdict = [], False
    for outside, counts, starts in zip(size >= limit, valid, start, strict=True):
        verdicts.append(verdict := (verdict or starts) and not (counts and outside))
    x0, x1 = wide_sharing(size * draw.choice([-1, 1], count), draw, limit, -limit)
    within0, within1 = run(sim, BOUND, 29, x0=x0, x1=x1, public=limit | valid << 22 | start << 23)
    assert np.array_equal(within0 ^ within1, verdicts)


def test_nibble_of_every_sharing(sim):
    b, x0, wide, _ = every(16, 16, 2, 8)
    result0, result1 = run(sim, NIBBLE, 3, x0=x0, x1=b ^ x0, public=wide)
    assert np.array_equal(result0 ^ result1, np.where(wide, (b < 9) * (16 + b), (b < 15) * (16 + b % 5)))


def check_high_bits(sim, draw, unit, parts, w):
    """Against Decompose of FIPS 204."""
    gamma = (WIDE_Q - 1) // (2 * parts)
    low = gamma - (gamma - w) % (2 * gamma)
    x0, x1 = wide_sharing(w, draw, gamma * draw.integers(0, 2 * parts, len(w)))
    shares = run(sim, unit, 31, x0=x0, x1=x1, mask=draw.integers(0, parts, len(w)))
    assert np.array_equal(modular_sum(shares, parts), np.where(w - low == WIDE_Q - 1, 0, (w - low) // (2 * gamma)))


@pytest.mark.parametrize(("unit", "parts"), [(HIGH_16, 16), (HIGH_44, 44)])
def test_high_bits_at_each_edge(sim, draw, unit, parts):
    edge, step, _ = every(2 * parts, 5, 40)
    near = (edge * (WIDE_Q // (2 * parts)) + step - 2) % WIDE_Q
    check_high_bits(sim, draw, unit, parts, np.concatenate([near, draw.integers(0, WIDE_Q, 5000)]))


@pytest.mark.full
@pytest.mark.parametrize(("unit", "parts"), [(HIGH_16, 16), (HIGH_44, 44)])
def test_high_bits_of_every_value(sim, draw, unit, parts):
    for w in np.array_split(np.arange(WIDE_Q), 16):
        check_high_bits(sim, draw, unit, parts, w)


@pytest.mark.parametrize(("unit", "eta"), [(NOISE_2, 2), (NOISE_3, 3)])
def test_noise_of_every_sharing(sim, unit, eta):
    x0, x1, chosen = every(2 << 2 * eta, 2 << 2 * eta, 2)
    bits = [(x0 ^ x1) >> place & 1 for place in range(1 + 2 * eta)]
    noise = 1665 * bits[0] + sum(bits[1 : 1 + eta]) - sum(bits[1 + eta :])
    shares = run(sim, unit, 6 * eta + 7, x0=x0, x1=x1, public=chosen)
    assert np.array_equal(modular_sum(shares, Q), scaled(noise, chosen))


def test_word(sim):
    x0, x1, fresh = every(8, 8, 256)
    assert np.array_equal(modular_sum(run(sim, WORD, 3, x0=x0, x1=x1, fresh=fresh), 16), x0 ^ x1)


def test_refresh(sim):
    x0, x1, fresh = every(16, 16, 16)
    assert np.array_equal(run(sim, REFRESH, 1, x0=x0, x1=x1, fresh=fresh), [x0 ^ fresh, x1 ^ fresh])


def test_refresh_modulo_q(sim):
    mask, step = every(Q, 5)
    x0, x1 = np.choose(step, [0, Q - 1, mask, -mask % Q, (-1 - mask) % Q]), (mask + step - 2) % Q
    assert np.array_equal(run(sim, REFRESH_MOD, 1, x0=x0, x1=x1, mask=mask), [(x0 + mask) % Q, (x1 - mask) % Q])


def test_reveal_shows_only_the_shares_that_are_opened(sim):
    x0, step, opened = every(Q, 4, 4)
    x1 = np.choose(step, [0, Q - 1, -x0 % Q, (-1 - x0) % Q])
    shown0, shown1 = x0 * (opened & 1), x1 * (opened >> 1)
    assert np.array_equal(run(sim, REVEAL, 1, x0=x0, x1=x1, public=opened), [shown0 ^ shown1, (shown0 + shown1) % Q])
    assert np.array_equal(run(sim, OPENED, 1, public=opened)[0], opened == 3)


def first_bits_of_each_value(modulus, bits):
    """The least U with modulus * U >= value * 2^bits, for each value up to the modulus itself."""
    whole, part = divmod(1 << bits, modulus)
    values = np.arange(modulus + 1)
    return values * whole - (-values * part // modulus)


@pytest.mark.parametrize(("modulus", "bits", "share", "latency"), [(Q, 32, 0, 4), (WIDE_Q, 43, 1, 3)])
def test_the_bias_of_a_fresh_value_by_counting(sim, draw, modulus, bits, share, latency):
    firsts = first_bits_of_each_value(modulus, bits)
    counts = np.diff(firsts)
    assert counts.sum() == 1 << bits
    for count in (counts.min(), counts.max()):
        assert abs(Fraction(int(count) * modulus, 1 << bits) - 1) < Fraction(1, 2**20)

    values = np.unique([0, modulus - 1, *draw.permutation(modulus)[:Q]])
    low, high = firsts[values], firsts[values + 1] - 1
    fresh = np.concatenate([low, high, *(draw.integers(low, high) for _ in range(8))])
    assert np.array_equal(run(sim, UNIFORM, latency, fresh=fresh)[share], np.tile(values, 10))


def test_a_fresh_value_from_every_word_of_16_bits(sim):
    (fresh,) = every(1 << 16)
    assert np.array_equal(run(sim, COARSE_UNIFORM, 4, fresh=fresh)[0], Q * fresh >> 16)


def test_a_cycle_of_clear_wipes_every_gadget(sim, draw):
    states = []
    for _ in range(2):
        x0, x1, public = draw.integers(0, Q, (3, 50))
        run(
            sim, AND, 0, x0=x0, x1=x1, public=public | START | 1 << 23, fresh=draw.integers(0, 2**63, 50), mask=x1[::-1]
        )
        sim.poke("clear_i", 1)
        sim["in"].send(x0=0)
        sim.transfer("in", 2)
        states.append(sim.state())
    assert states[0] == states[1]
