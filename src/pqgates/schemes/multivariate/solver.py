# SPDX-License-Identifier: Apache-2.0
"""The released path of `gf_solver.kernel`."""

from pqgates.schemes.gf_solver.kernel import Solver

__all__ = ["Solver"]
