# SPDX-License-Identifier: Apache-2.0
"""Signatures that reach values which a signer practically never produces."""

import itertools
import math

import numpy as np

from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.falcon import model, samples

MESSAGE = b"firmware 1.2"
BODY = 41
"""Where a signature's body begins."""


def crafted(falcon, *, s1=None, s2=None, norm=None, sigma_scale=1.0, where=lambda s2: True):
    """A sample with chosen coefficients ({index: value}) and, if given, exactly this squared norm."""
    for seed in itertools.count():
        random = ShakeStream(b"case %d" % seed)
        first, second = samples.short_polynomial(falcon, random) // 4, samples.short_polynomial(falcon, random)
        second = (second * sigma_scale).astype(np.int64)
        for polynomial, chosen in ((first, s1), (second, s2)):
            for index, value in (chosen or {}).items():
                polynomial[index] = value
        if norm is not None:
            first[:] = 0
            for index in range(falcon.n):
                first[index] = min(math.isqrt(norm - first @ first - second @ second), 6144) * (-1) ** index
        if where(second) and (found := samples.solve(falcon, first, second, random(40), MESSAGE)):
            return found


def body_bits(s2):
    return sum(len(samples.compress(value)) for value in s2.tolist())


def recoded(falcon, sample, index, bits):
    """The sample with one coefficient written as `bits`."""
    _, s2 = model.decode_signature(falcon, sample.signature)
    codes = [samples.compress(value) for value in s2.tolist()]
    codes[index] = bits
    return sample._replace(signature=sample.signature[:BODY] + samples.pack_bits("".join(codes)))


def in_ct_format(falcon, sample, s2=None):
    """The sample as the reference's CT format has it, with any coefficients replaced ({index: value})."""
    nonce, values = model.decode_signature(falcon, sample.signature)
    body = "".join(f"{(s2 or {}).get(index, value) % 4096:012b}" for index, value in enumerate(values.tolist()))
    return sample._replace(signature=bytes([0x50 + falcon.key_header]) + nonce + samples.pack_bits(body))


def changed(data, index, value):
    edited = bytearray(data)
    edited[index] = value
    return bytes(edited)


def padded(falcon, sample, extra=0):
    return sample._replace(signature=sample.signature.ljust(falcon.padded_bytes + extra, b"\0"))


def expect(verifier, sample, rule):
    """The model names this rule, or none, and the RTL gives that verdict."""
    assert model.broken_rule(verifier.falcon, *sample) == rule
    assert verifier.verify(*sample) is (rule is None)
