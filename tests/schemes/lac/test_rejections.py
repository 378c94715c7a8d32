# SPDX-License-Identifier: Apache-2.0
"""One case for each `reject_` rule of pqg_lac."""

import numpy as np
import pytest

import pqgates
from pqgates.formats.bits import pack
from pqgates.schemes.lac import model
from pqgates.sim import Command, Status

DENSE, POSITIONS = np.arange(512) % 256, 2 * np.arange(256) + 1


def refused(status, dense=DENSE, positions=POSITIONS, **parameters):
    """Check that the operands end in `status` and that the next command is unharmed; return the cycles."""
    core = pqgates.open("lac-128", parameters=parameters).core
    bad, good = (
        core.execute(Command.MULTIPLY, sdi=[pack(sparse, 16)], pdi=[pack(coefficients, 8)])
        for coefficients, sparse in ((dense, positions), (DENSE, POSITIONS))
    )
    assert (bad.status, bad.sdo) == (status, [])
    assert (good.status, good.sdo) == (Status.DONE, [pack(model.multiply(DENSE, POSITIONS), 8)])
    return bad.cycles


@pytest.mark.parametrize("length", [0, 8, 504, 511, 513, 1024])
def test_reject_dense_length(length):
    refused(Status.BAD_LENGTH, dense=np.resize(DENSE, length))


@pytest.mark.parametrize("length", [0, 4, 252, 255, 257, 512])
def test_reject_sparse_length(length):
    refused(Status.BAD_LENGTH, positions=np.resize(POSITIONS, length))


def test_reject_position():
    cases = [(0, 512), (101, 0x8000), (255, 0xFFFF), (255, 512)]
    cycles = {refused(Status.BAD_KEY, positions=np.where(np.arange(256) == at, bad, POSITIONS)) for at, bad in cases}
    assert len(cycles) == 1


def test_reject_repeat():
    cases = [(1, 0), (127, 0), (129, 128), (255, 128), (255, 254)]
    lists = (np.where(np.arange(256) == at, POSITIONS[source], POSITIONS) for at, source in cases)
    assert len({refused(Status.BAD_KEY, positions=positions, DENSE=1) for positions in lists}) == 1


@pytest.mark.parametrize("length", [4, 257, 512])
def test_the_filter_recovers_from_a_wrong_length(length):
    refused(Status.BAD_LENGTH, positions=np.resize(POSITIONS, length), DENSE=1)
