import pytest

import pqgates
from pqgates.schemes.mlkem.parameters import SETS

ALL_SETS = {"ALL_SETS": 1}
OTHER_BUILDS = [{}, {"LANES": 4}, {"LANES": 2, "USE_DSP": 0}]


def _cases():
    """By default all sets share one build. The long tests also give each set its own, at every number of lanes."""
    for name in SETS:
        yield pytest.param((name, ALL_SETS), id=f"{name}-ALL_SETS=1")
        for values in OTHER_BUILDS:
            label = ",".join(f"{key}={value}" for key, value in values.items()) or "default"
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
