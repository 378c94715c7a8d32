import pytest
from conformance.subjects import assert_quiet_outputs, subjects


def pytest_generate_tests(metafunc):
    if "subject" in metafunc.fixturenames:
        cases = [
            pytest.param(subject, id=str(subject), marks=() if subject.first else pytest.mark.full)
            for subject in subjects()
        ]
        metafunc.parametrize("subject", cases)


@pytest.fixture
def core(subject):
    core = subject.core()
    with core.simulation:
        yield core
        assert_quiet_outputs(core)
