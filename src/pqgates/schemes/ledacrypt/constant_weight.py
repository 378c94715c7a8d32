# SPDX-License-Identifier: Apache-2.0
"""LEDApkc's map between bit strings and error vectors: the bits are a Golomb code of the gaps between errors."""

import itertools
from collections.abc import Sequence

from pqgates.schemes.qdecoder.parameters import Parameters

_QUOTIENT_LIMIT = 64  # from here on the reference software's behaviour is undefined, as it is for a divisor of 0


def _golomb(room: int, ones: int) -> tuple[int, int, int]:
    """The divisor, the bits of a long remainder, and how many remainders are one bit shorter."""
    divisor = int(0.69315 * (room - (ones - 1) / 2) / ones)
    width = divisor.bit_length()
    return divisor, width, (1 << width) - divisor


def to_positions(parameters: Parameters, bits: Sequence[int]) -> list[int] | None:
    """The t ascending positions that these bits stand for, or None if they do not fit the code's length."""
    stream = itertools.chain(bits, itertools.repeat(0))
    positions, room = [], parameters.n
    for ones in range(parameters.t, 0, -1):
        gap = 0
        if room > ones:
            divisor, width, short = _golomb(room, ones)
            quotient = sum(itertools.takewhile(bool, stream))
            if divisor == 0 or quotient >= _QUOTIENT_LIMIT:
                return None
            remainder = sum(next(stream) << shift for shift in reversed(range(width - 1)))
            if remainder >= short:
                remainder = 2 * remainder + next(stream) - short
            gap = quotient * divisor + remainder
        positions.append(parameters.n - room + gap)
        room -= gap + 1
        if room < ones - 1:
            return None
    return positions


def to_bits(parameters: Parameters, positions: Sequence[int]) -> list[int] | None:
    """The bits that t ascending positions carry, or None where the map is undefined."""
    bits: list[int] = []
    room = parameters.n
    for ones, position in zip(range(parameters.t, 0, -1), positions, strict=True):
        divisor, width, short = _golomb(room, ones)
        gap = position - (parameters.n - room)
        if gap >= _QUOTIENT_LIMIT * divisor:
            return None
        quotient, remainder = divmod(gap, divisor)
        value, width = (remainder, width - 1) if remainder < short else (remainder + short, width)
        bits += [1] * quotient + [0] + [value >> shift & 1 for shift in reversed(range(width))]
        room -= gap + 1
    return (bits + [0] * parameters.carried_bits)[: parameters.carried_bits]
