# SPDX-License-Identifier: Apache-2.0
"""The released path of `qdecoder.parameters`."""

from pqgates.schemes.qdecoder.parameters import MAX_ITERATIONS, SETS, Parameters

__all__ = ["MAX_ITERATIONS", "SETS", "Parameters"]
