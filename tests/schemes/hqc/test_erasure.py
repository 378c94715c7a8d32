# SPDX-License-Identifier: Apache-2.0
"""What the loads leave behind. The conformance suite takes that as given, and checks the other commands against it."""

import functools
import re

import pytest
from conformance.wiping import differences, state_of
from schemes.hqc.hqc_cases import full

import pqgates
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.hqc.model import HqcModel
from pqgates.schemes.hqc.parameters import SEED_BYTES, SETS
from pqgates.sim import Command, Status

SETTINGS = pytest.mark.parametrize(("level", "lanes"), [(1, 512), full(1, 1024), full(5, 512)])
SECRET_KEYS = (bytes(range(SEED_BYTES)), bytes(range(1, SEED_BYTES + 1)))
SIGMA, DIGEST = 16, 20  # words of the file, as in pqg_hqc_plan_pkg


def left_by(level, lanes, commands):
    """For each variable that may hold a secret and tells the two keys apart, its bytes under both."""
    device = pqgates.open(f"hqc-{level}", parameters={"LANES": lanes})
    states = []
    for sk in SECRET_KEYS:
        with device.core.simulation.excursion():
            commands(device.core, sk)
            states.append(state_of(device.core))
    public = re.compile("|".join(device.design.conformance.public_state))
    return {name: [state[name] for state in states] for name in differences(*states) if not public.search(name)}


def load(core, sk, status=Status.DONE):
    assert core.execute(Command.LOAD_SK, sdi=[sk]).status is status


def filled(ram, size):
    return {at // size for at, byte in enumerate(ram) if byte}


@SETTINGS
def test_a_loaded_key_is_only_y_sigma_and_the_digest(level, lanes):
    hqc, left = SETS[level], left_by(level, lanes, load)
    (file,) = (left.pop(name) for name in list(left) if ".u_file." in name)
    assert filled(file[0], 8) == {*range(SIGMA, SIGMA + hqc.message_bytes // 8), *range(DIGEST, DIGEST + 4)}
    assert [name for name in left if not re.search(r"gen_list\W+0\W+u_positions.*\.words$", name)] == []
    assert sum(len(filled(one, 2)) for one, _ in left.values()) == hqc.key_weight


@SETTINGS
@pytest.mark.parametrize("length", [24, 31, 33, 64])
def test_a_failed_load_leaves_neither_its_key_nor_the_one_before(level, lanes, length):
    def commands(core, sk):
        load(core, sk)
        load(core, (sk[::-1] * 2)[:length], Status.BAD_LENGTH)

    assert list(left_by(level, lanes, commands)) == []


@functools.cache
def public_key(level):
    return HqcModel(SETS[level]).keygen(ShakeStream(b"key"))[0]


@SETTINGS
@pytest.mark.parametrize(("length", "status"), [(None, Status.DONE), (8, Status.BAD_LENGTH)])
def test_loading_a_public_key_erases_the_secret_one(level, lanes, length, status):
    def commands(core, sk):
        load(core, sk)
        assert core.execute(Command.LOAD_PK, pdi=[public_key(level)[:length]]).status is status

    assert list(left_by(level, lanes, commands)) == []
