# SPDX-License-Identifier: Apache-2.0
import pytest
from conformance.subjects import assert_quiet_outputs, subjects


def marks(subject):
    if subject.setting or not subject.fast_form:
        return [pytest.mark.full, pytest.mark.variant]
    return [] if subject.first else [pytest.mark.full]


def pytest_generate_tests(metafunc):
    if "subject" in metafunc.fixturenames:
        cases = [pytest.param(subject, id=str(subject), marks=marks(subject)) for subject in subjects()]
        metafunc.parametrize("subject", cases)


@pytest.fixture
def core(subject):
    core = subject.core()
    with core.simulation:
        yield core
        assert_quiet_outputs(core)
