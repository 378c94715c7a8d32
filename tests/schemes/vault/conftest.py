# SPDX-License-Identifier: Apache-2.0
import pytest

import pqgates
from pqgates.formats.randomness import ShakeStream


@pytest.fixture(scope="session")
def tested():
    with pqgates.open("vault") as vault:
        vault.self_test()
        vault.simulation.watch_idle_data()
        yield vault


@pytest.fixture
def vault(tested):
    """The RTL just after its self-test, with the same noise as `model`."""
    with tested.simulation.excursion(), tested.drawing_from(ShakeStream(b"noise")):
        yield tested
        assert not any(stream.idle_data_cycles for stream in tested.simulation.streams.values())


@pytest.fixture
def model():
    return pqgates.open("vault", backend="model", random=ShakeStream(b"noise"))


@pytest.fixture(params=["vault", "model"])
def either(request):
    return request.getfixturevalue(request.param)
