# SPDX-License-Identifier: Apache-2.0
"""Arrays of integers that users pass to kernels."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pqgates.errors import InputError


def checked_array(values: ArrayLike, what: str, shape: tuple[int, ...], limit: int) -> NDArray[np.int64]:
    """`values` as integers from 0 to `limit` - 1, or an InputError that names `what`. Bytes count as one each."""
    wanted = f"the {what} must be {' x '.join(map(str, shape))} integers"
    try:
        array = np.frombuffer(values, dtype=np.uint8) if isinstance(values, bytes) else np.asarray(values)
    except ValueError:
        raise InputError(f"{wanted}, not lists of unequal lengths") from None
    if array.shape != shape or array.dtype.kind not in "iub":
        raise InputError(f"{wanted}, not {array.dtype} of shape {array.shape}")
    if array.min() < 0 or array.max() >= limit:
        raise InputError(f"the {what} must hold only values between 0 and {limit - 1}")
    return array.astype(np.int64)
