# SPDX-License-Identifier: Apache-2.0
"""The released path of `circulant.ring`."""

from pqgates.schemes.circulant.ring import (
    Bits,
    Support,
    correlation,
    from_support,
    from_words,
    inverse,
    pack,
    product,
    sparse_product,
    to_words,
    unpack,
)

__all__ = [
    "Bits",
    "Support",
    "correlation",
    "from_support",
    "from_words",
    "inverse",
    "pack",
    "product",
    "sparse_product",
    "to_words",
    "unpack",
]
