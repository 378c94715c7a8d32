import functools

import pytest
from integration.toy import TOY

import pqgates
from pqgates.flow.export import export


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """Gives a design's export without a bench, made once."""

    @functools.cache
    def make(name):
        return export(TOY if name == TOY.name else pqgates.find(name), tmp_path_factory.mktemp(name), bench=False)

    return make
