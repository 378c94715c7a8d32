# SPDX-License-Identifier: Apache-2.0
"""What the SLH-DSA tests share."""

import dataclasses
import fnmatch
import functools

import pytest

import pqgates
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.slhdsa import designs, parameters


@functools.cache
def toy(function, node_bytes=16):
    return designs.declare(dataclasses.replace(toy_set(function), n=node_bytes))


def toy_set(function):
    return {"shake": parameters.TOY, "sha2": parameters.SHA2_TOY}[function]


TOY = toy("shake")
both_functions = pytest.mark.parametrize("function", ["shake", "sha2"])
MESSAGE = b"a message"


def full(*values):
    return pytest.param(*values, marks=pytest.mark.full)


def sets(*by_default, among="*"):
    """The names of the sets that match `among`. Those that match none of `by_default` run under --full."""
    names = fnmatch.filter(parameters.SETS, among)
    return [name if any(fnmatch.fnmatch(name, pattern) for pattern in by_default) else full(name) for name in names]


@functools.cache
def toy_case(seed=0, function="shake"):
    """A public key, a secret key and the deterministic signature of MESSAGE, from the model."""
    model = pqgates.open(toy(function), backend="model", random=ShakeStream(bytes([seed])))
    pk, sk = model.keygen()
    return pk, sk, model.sign(sk, MESSAGE, deterministic=True)


def flipped(data, byte):
    changed = bytearray(data)
    changed[byte] ^= 1 << byte % 8
    return bytes(changed)
