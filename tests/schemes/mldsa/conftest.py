# SPDX-License-Identifier: Apache-2.0
import pytest
from schemes.mldsa.mldsa_cases import SIGNERS, VERIFIERS, open_build


@pytest.fixture(params=SIGNERS)
def signer(request):
    with open_build(request.param) as core:
        yield core


@pytest.fixture(params=VERIFIERS)
def verifier(request):
    with open_build(request.param) as core:
        yield core
