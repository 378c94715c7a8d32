# SPDX-License-Identifier: Apache-2.0
import pytest

import pqgates
from pqgates.schemes.mlkem.parameters import SETS

ALL_SETS = {"ALL_SETS": 1}
OWN_BUILDS = {
    "lanes8": {},
    "lanes4": {"LANES": 4},
    "lanes2-luts": {"LANES": 2, "USE_DSP": 0},
    "slices8": {"SLICES": 8},
}
SMALLEST = ("ml-kem-768", {"LANES": 2, "SLICES": 16})


def _cases():
    """By default all sets share one build, beside the smallest core. The long tests give each set builds of its own."""
    yield pytest.param(SMALLEST, id="ml-kem-768-smallest")
    for name in SETS:
        yield pytest.param((name, ALL_SETS), id=f"{name}-all-sets")
        for label, values in OWN_BUILDS.items():
            yield pytest.param((name, values), id=f"{name}-{label}", marks=pytest.mark.full)


@pytest.fixture
def all_sets():
    with pqgates.open("ml-kem-1024", parameters=ALL_SETS) as core:
        yield core


@pytest.fixture(params=_cases())
def kem(request):
    """A set on the RTL."""
    name, values = request.param
    if values == ALL_SETS:
        yield request.getfixturevalue("all_sets").as_set(pqgates.find(name))
    else:
        with pqgates.open(name, parameters=values) as core:
            yield core
