# SPDX-License-Identifier: Apache-2.0
"""The released path of `gf_solver.model` and `mq.model`."""

from pqgates.schemes.gf_solver.model import Step, eliminate, invert, solve
from pqgates.schemes.mq.model import Monomials, evaluate, to_entries, to_forms, upper_triangle

__all__ = ["Monomials", "Step", "eliminate", "evaluate", "invert", "solve", "to_entries", "to_forms", "upper_triangle"]
