# SPDX-License-Identifier: Apache-2.0
"""The released path of `spm.kernel`."""

from pqgates.schemes.spm.kernel import SparseMultiplier

__all__ = ["SparseMultiplier"]
