# SPDX-License-Identifier: Apache-2.0
import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="also run the slow tests")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--full"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("full")])
        items[:] = [item for item in items if not item.get_closest_marker("full")]


@pytest.fixture(scope="session")
def vectors():
    """The folder of official vectors, with one subfolder a scheme. Tests that ask for it are skipped without it."""
    folder = os.environ.get("PQGATES_VECTORS")
    if not folder:
        pytest.skip("PQGATES_VECTORS does not name a folder of official vectors")
    return Path(folder)
