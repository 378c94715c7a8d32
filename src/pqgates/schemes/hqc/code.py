# SPDX-License-Identifier: Apache-2.0
"""HQC's concatenated code: Reed-Solomon over GF(256) outside, and repeated Reed-Muller RM(1, 7) inside."""

import functools
import operator
from collections.abc import Iterable, Sequence

import numpy as np

from pqgates.schemes.hqc.parameters import ALPHA, BIT_ORDER, FIELD_MODULUS, HqcSet


def _powers() -> list[int]:
    powers = [1]
    while len(powers) < 255:
        product = 0
        for bit in reversed(range(8)):
            product = (product << 1) ^ (FIELD_MODULUS if product & 0x80 else 0) ^ (powers[-1] * (ALPHA >> bit & 1))
        powers.append(product)
    return powers


_POWERS = _powers()
_LOGS = {power: exponent for exponent, power in enumerate(_POWERS)}
_PARITIES = np.array([[(a & (j ^ BIT_ORDER)).bit_count() % 2 for j in range(128)] for a in range(128)], dtype=np.uint8)


def _times(a: int, b: int) -> int:
    return _POWERS[(_LOGS[a] + _LOGS[b]) % 255] if a and b else 0


def _sum(elements: Iterable[int]) -> int:
    return functools.reduce(operator.xor, elements, 0)


def _value(polynomial: Sequence[int], exponent: int) -> int:
    """The polynomial at alpha to the `exponent`."""
    return _sum(_times(coefficient, _POWERS[i * exponent % 255]) for i, coefficient in enumerate(polynomial))


def _coefficient(a: Sequence[int], b: Sequence[int], degree: int) -> int:
    """One coefficient of the product of two polynomials."""
    return _sum(map(_times, a, reversed(b[: degree + 1])))


@functools.cache
def generator(hqc: HqcSet) -> tuple[int, ...]:
    """The Reed-Solomon code's generator, from its constant term."""
    g = [1]
    for exponent in range(1, 2 * hqc.correctable + 1):
        g = [_times(same, _POWERS[exponent]) ^ lower for same, lower in zip([*g, 0], [0, *g], strict=True)]
    return tuple(g)


def rs_encode(hqc: HqcSet, message: bytes) -> bytes:
    """The check bytes, then the message."""
    rest = [0] * (2 * hqc.correctable)
    for byte in reversed(message):
        quotient = byte ^ rest[-1]
        rest = [lower ^ _times(quotient, g) for lower, g in zip([0, *rest[:-1]], generator(hqc)[:-1], strict=True)]
    return bytes(rest) + message


def _locator(syndromes: Sequence[int], degree: int) -> list[int]:
    """Berlekamp-Massey without inversions, kept to `degree`."""
    locator = helper = [1] + [0] * degree
    scale, length = 1, 0
    for step in range(len(syndromes)):
        discrepancy = _coefficient(locator, syndromes, step)
        before, helper = locator, [0, *helper[:-1]]
        locator = [_times(scale, a) ^ _times(discrepancy, b) for a, b in zip(locator, helper, strict=True)]
        if discrepancy and 2 * length <= step:
            helper, scale, length = before, discrepancy, step + 1 - length
    return locator


def rs_decode(hqc: HqcSet, symbols: bytes) -> bytes:
    """The message, if no more bytes are wrong than the code corrects. It never reports a failure."""
    checks = 2 * hqc.correctable
    syndromes = [_value(symbols, exponent) for exponent in range(1, checks + 1)]
    locator = _locator(syndromes, hqc.correctable)
    evaluator = [_coefficient(locator, [1, *syndromes], degree) for degree in range(len(locator))]
    odd_terms = [coefficient * (i % 2) for i, coefficient in enumerate(locator)]
    message = bytearray(symbols[checks:])
    for position in range(checks, hqc.symbols):
        if _value(locator, -position) == 0 and (divisor := _value(odd_terms, -position)):
            message[position - checks] ^= _times(_value(evaluator, -position), _POWERS[-_LOGS[divisor]])
    return bytes(message)


def rm_encode(hqc: HqcSet, symbols: bytes) -> bytes:
    """Each byte's codeword of 128 bits, repeated."""
    values = np.frombuffer(symbols, dtype=np.uint8)
    bits = _PARITIES[values % 128] ^ (values >> 7)[:, np.newaxis]
    return np.packbits(np.tile(bits, hqc.copies), bitorder="little").tobytes()


def rm_decode(hqc: HqcSet, received: bytes) -> bytes:
    """The byte of the nearest codeword to each block; on a tie, the lowest modulo 128."""
    bits = np.unpackbits(np.frombuffer(received, dtype=np.uint8), bitorder="little")
    votes = bits.reshape(-1, hqc.copies, 128).sum(axis=1, dtype=np.int64)
    transform = (2 * votes - hqc.copies) @ (1 - 2 * _PARITIES.T.astype(np.int64))
    peaks = np.abs(transform).argmax(axis=1)
    return bytes(int(peak) + 128 * int(row[peak] > 0) for row, peak in zip(transform, peaks, strict=True))
