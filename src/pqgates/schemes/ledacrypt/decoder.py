# SPDX-License-Identifier: Apache-2.0
"""The released path of `qdecoder.decoder`."""

from pqgates.schemes.qdecoder.decoder import IGNORED_COEFFICIENTS, Code, Decoding, Iteration, decode, iterate

__all__ = ["IGNORED_COEFFICIENTS", "Code", "Decoding", "Iteration", "decode", "iterate"]
