# SPDX-License-Identifier: Apache-2.0
import pytest

import pqgates
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.mlkem.parameters import SETS
from pqgates.sim import Command, Status

ALL_SETS = {"ALL_SETS": 1}
MASKED = {"MASKED": 1}
OWN_BUILDS = {
    "lanes8": {},
    "lanes4": {"LANES": 4},
    "lanes2-luts": {"LANES": 2, "USE_DSP": 0},
    "slices8": {"SLICES": 8},
    "masked": MASKED,
    "masked-lanes4-luts": {**MASKED, "LANES": 4, "USE_DSP": 0},
}
SMALLEST = ("ml-kem-768", {"LANES": 2, "SLICES": 16})


def _cases():
    """By default all sets share one build, beside two small cores. The long tests give each set builds of its own."""
    yield pytest.param(("ml-kem-512", MASKED), id="ml-kem-512-in-shares")
    yield pytest.param(SMALLEST, id="ml-kem-768-smallest")
    for name in SETS:
        yield pytest.param((name, ALL_SETS), id=f"{name}-all-sets")
        for label, values in OWN_BUILDS.items():
            yield pytest.param((name, values), id=f"{name}-{label}", marks=pytest.mark.full)


@pytest.fixture
def all_sets():
    with pqgates.open("ml-kem-1024", parameters=ALL_SETS) as core:
        yield core


def seeded(core):
    """With masks, if it needs them: only the host's own calls see to that."""
    if core.parameters["MASKED"]:
        assert core.core.execute(Command.SEED_MASKS, random=ShakeStream(b"masks")).status is Status.DONE
    return core


@pytest.fixture
def masked():
    with pqgates.open("ml-kem-512", parameters=MASKED) as core:
        yield seeded(core)


@pytest.fixture(params=_cases())
def kem(request):
    """A set on the RTL."""
    name, values = request.param
    if values == ALL_SETS:
        yield request.getfixturevalue("all_sets").as_set(pqgates.find(name))
    else:
        with pqgates.open(name, parameters=values) as core:
            yield seeded(core)
