"""A LESS set that is far too small to be secure and takes milliseconds to simulate, for tests."""

import dataclasses

from pqgates.schemes.device import Options
from pqgates.schemes.less.designs import declare
from pqgates.schemes.less.parameters import ParameterSet

# With k = 26, its responses, pivot flags and entries all end in padding, and its digest is not aligned.
TOY_SET = ParameterSet("less-toy", n=52, rounds=11, weight=3, matrices=3, slots=10, seed_bytes=16, exchanges=26)
TOY = declare(TOY_SET)


def open_toy(fixed=None, **options):
    """`fixed` overrides RTL parameters that users do not set."""
    design = dataclasses.replace(TOY, fixed={**TOY.fixed, **(fixed or {})})
    return design.device(design, Options(**options))
