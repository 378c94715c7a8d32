# SPDX-License-Identifier: Apache-2.0
"""The released path of `gf_solver.field`."""

from pqgates.schemes.gf_solver.field import Elements, Encoding, Field

__all__ = ["Elements", "Encoding", "Field"]
