# SPDX-License-Identifier: Apache-2.0
"""A LESS set that is far too small to be secure and takes milliseconds to simulate, for tests."""

import dataclasses

from pqgates.options import Options
from pqgates.schemes.less.designs import declare
from pqgates.schemes.less.parameters import TOY_SET

TOY = declare(TOY_SET)


def open_toy(fixed=None, **options):
    """`fixed` overrides RTL parameters that users do not set."""
    design = dataclasses.replace(TOY, fixed={**TOY.fixed, **(fixed or {})})
    return design.device(design, Options(**options))
