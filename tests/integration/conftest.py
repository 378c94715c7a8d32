# SPDX-License-Identifier: Apache-2.0
import functools

import pytest
from integration.toy import TOYS

import pqgates
from pqgates.flow.export import export


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """Gives a design's export without a bench, made once."""

    @functools.cache
    def make(name, bus=None, verilog=False, **parameters):
        design = TOYS.get(name) or pqgates.find(name)
        return export(design, tmp_path_factory.mktemp(name), parameters, bench=False, bus=bus, verilog=verilog)

    return make
