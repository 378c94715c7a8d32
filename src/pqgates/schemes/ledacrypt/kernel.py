# SPDX-License-Identifier: Apache-2.0
"""The released path of `qdecoder.kernel`."""

from pqgates.schemes.qdecoder.kernel import Phase, QDecoder

__all__ = ["Phase", "QDecoder"]
