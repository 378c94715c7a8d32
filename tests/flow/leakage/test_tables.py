# SPDX-License-Identifier: Apache-2.0
"""Step 3's sharings and tables, against NumPy and SciPy."""

import numpy as np
import pytest
from scipy import stats

from pqgates.flow.leakage import check_unit, simulator, stimulus, tables
from pqgates.flow.leakage.circuit import Register
from pqgates.flow.leakage.marks import Instance, Mark
from pqgates.flow.leakage.probes import Probe
from pqgates.flow.leakage.simulator import BATCH, unsliced
from pqgates.hdl import Top

BATCHES, WIDEST = 1024, 12
HELD, ENABLE = 300, 301


def p_value(rows):
    """Of rows by batch and trace, computed trace by trace."""
    rows = np.array(rows)
    cells = rows.sum(axis=0) if len(rows) > WIDEST else np.tensordot(1 << np.arange(len(rows)), rows, 1)
    counts = np.stack([np.bincount(half.ravel(), minlength=cells.max() + 1) for half in np.split(cells, 2, axis=1)], 1)
    small = counts.sum(axis=1) < 40
    counts = np.vstack([counts[~small], counts[small].sum(axis=0)])
    counts = counts[counts.sum(axis=1) >= 40]
    g = stats.power_divergence(counts, lambda_="log-likelihood", axis=1).statistic.sum()
    return stats.chi2.sf(g / (1 + (len(counts) + 1) / (2 * cells.size)), len(counts) - 1)


def placed(array, offset):
    """A copy that starts so many times 8 bytes after a cache line."""
    copy = simulator.words(array.size // 4 + 1).ravel()[offset : offset + array.size].reshape(array.shape)
    copy[:] = array
    return copy


@pytest.mark.parametrize("offset", [0, 1, 2])
def test_every_view_gets_the_p_value_of_its_own_traces(offset):
    spans = [(2, 1), (2, 3), (3, 2), (5, 1), (10, 6), (11, 4), (20, 7), (20, 12), (21, 3), (2, 13), (2, 63), (2, 64)]
    probes = [Probe(0, tuple(range(first, first + count))) for first, count in spans] + [Probe(0, (2, 3), HELD)]
    made = tables._Tables(probes, {HELD: Register(HELD, 0, (), ENABLE)}, BATCHES * BATCH)
    drawn = np.random.default_rng(1).integers(2**64, size=(2, 2, len(made.watch), BATCHES, 4), dtype=np.uint64)
    watched = drawn[0] | drawn[1]
    watched[:, np.array(made.watch) == 0] = 0
    before, now = (dict(zip(made.watch, each, strict=True)) for each in unsliced(watched))
    counts = np.zeros((made.cells, 2), np.uint32)
    for group in np.split(watched, [33], axis=2):
        made.add(*(placed(cycle, offset) for cycle in group), counts)
    expected, shows = [], ~(before[ENABLE] & now[ENABLE])
    for probe, view in made.subjects:
        pairs = [(now[net], before[net]) for net in probe.sources]
        pairs += [(now[HELD] & shows, before[HELD] & shows)] if probe.held else []
        views = {"values": [new for new, _ in pairs], "toggles": [new ^ old for new, old in pairs]}
        expected.append(p_value(views.get(view) or [row for pair in pairs for row in pair]))
    assert made.test(counts, BATCHES * BATCH) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize(("modulus", "word"), [(2, 1), (3, 2), (5, 3), (5, 6), (16, 4), (44, 6), (8380417, 23)])
def test_shares_are_uniform_and_add_up_to_the_secret(modulus, word):
    nets, fixed = tuple(range(4 * word)), np.array([modulus - 1, modulus // 3])
    mark = Mark(name="", role="", nets=nets, instance=Instance("", ""), direction="", modulus=modulus, word=word)
    bits = unsliced(stimulus._sharing(mark, fixed, np.random.default_rng(0), 64)).reshape(64, 2, 2, word, BATCH)
    shares = np.tensordot(bits, 1 << np.arange(word), (3, 0))
    first_half, second_half = np.split(shares.sum(axis=1) % modulus, 2, axis=2)
    assert shares.max() < modulus and (first_half == fixed[:, None]).all()
    for values in (shares[:, 0], shares[:, 1], second_half):
        assert stats.chisquare(np.histogram(values, min(modulus, 64), (0, modulus))[0]).pvalue > 1e-4


def test_short_stretches_and_states_on_disk_change_nothing(monkeypatch):
    monkeypatch.setattr(tables, "_GROUP_BYTES", 20_000)
    whole = check_unit(Top("pqg_masked_add", {"WIDTH": 3}), steps=[3], traces=4096)
    monkeypatch.setattr(tables, "_COUNT_BYTES", 50_000)
    monkeypatch.setattr(simulator, "_KEPT_IN_MEMORY", 5000)
    assert check_unit(Top("pqg_masked_add", {"WIDTH": 3}), steps=[3], traces=4096) == whole
