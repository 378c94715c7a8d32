# SPDX-License-Identifier: Apache-2.0
"""What the SLH-DSA tests share."""

import functools

import pytest

import pqgates
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.slhdsa import designs, parameters

TOY = designs.declare(parameters.TOY)
MESSAGE = b"a message"


def full(*values):
    return pytest.param(*values, marks=pytest.mark.full)


def sets(*by_default):
    """The names of the six sets. Those that end otherwise than `by_default` run under --full."""
    return [name if name.endswith(by_default) else full(name) for name in parameters.SETS]


@functools.cache
def toy_case(seed=0):
    """A public key, a secret key and the deterministic signature of MESSAGE, from the model."""
    model = pqgates.open(TOY, backend="model", random=ShakeStream(bytes([seed])))
    pk, sk = model.keygen()
    return pk, sk, model.sign(sk, MESSAGE, deterministic=True)


def flipped(data, byte):
    changed = bytearray(data)
    changed[byte] ^= 1 << byte % 8
    return bytes(changed)
