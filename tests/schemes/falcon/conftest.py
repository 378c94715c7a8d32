# SPDX-License-Identifier: Apache-2.0
import pytest

import pqgates

SETTINGS = {
    "512": ("falcon-512", {}),
    "1024": ("falcon-1024", {}),
    "512-lamp": ("falcon-512", {"USE_NTT": 0}),
}


@pytest.fixture(scope="module", params=SETTINGS)
def verifier(request):
    name, parameters = SETTINGS[request.param]
    with pqgates.open(name, parameters=parameters) as opened:
        yield opened
