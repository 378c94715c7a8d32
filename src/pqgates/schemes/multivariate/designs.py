# SPDX-License-Identifier: Apache-2.0
"""The released path of `gf_solver.designs`."""

from pqgates.schemes.gf_solver.designs import DESIGNS, LARGEST_SIZE

__all__ = ["DESIGNS", "LARGEST_SIZE"]
