import pytest
from conformance.subjects import subjects


def pytest_generate_tests(metafunc):
    if "subject" in metafunc.fixturenames:
        cases = [
            pytest.param(subject, id=str(subject), marks=() if subject.first else pytest.mark.full)
            for subject in subjects()
        ]
        metafunc.parametrize("subject", cases)


@pytest.fixture
def core(subject):
    """A fresh core. Whatever a test does to it, `pdo` and `sdo` must show only zeros while they are not valid."""
    core = subject.core()
    with core.simulation as simulation:
        simulation.watch_idle_data()
        yield core
        assert simulation["pdo"].idle_data_cycles == simulation["sdo"].idle_data_cycles == 0
