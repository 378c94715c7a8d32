# SPDX-License-Identifier: Apache-2.0
"""Builds, keys and crafted signatures that the ML-DSA tests share."""

import functools
import itertools

import numpy as np
import pytest

import pqgates
from pqgates.formats.bits import pack
from pqgates.formats.randomness import FixedRandom
from pqgates.formats.signed import frame
from pqgates.schemes.mldsa import samplers
from pqgates.schemes.mldsa.model import MlDsaModel
from pqgates.schemes.mldsa.parameters import SETS, T0_BITS, N
from pqgates.schemes.mldsa.ring import corrected

MESSAGE = b"pqgates"
VERIFIER = {"VERIFY_ONLY": 1, "LANES": 2}
ALL_SETS = {"ALL_SETS": 1, "LANES": 4}
TWO_HASHES = {"HASHES": 2}
NARROW = {"ALL_SETS": 1, "LANES": 2, "SLICES": 16}


def build(name, parameters=None, *, full=False):
    label = ",".join([name, *(f"{key}={value}" for key, value in (parameters or {}).items())])
    return pytest.param((name, parameters or {}), id=label, marks=[pytest.mark.full] if full else [])


# The default run compiles four cores: ml-dsa-44, its verifier, its form with two sponges, and one for all sets.
SIGNERS = [
    build("ml-dsa-44"),
    build("ml-dsa-65", ALL_SETS),
    build("ml-dsa-87", ALL_SETS),
    build("ml-dsa-44", ALL_SETS, full=True),
    build("ml-dsa-44", TWO_HASHES),
    build("ml-dsa-65", TWO_HASHES, full=True),
    build("ml-dsa-87", TWO_HASHES, full=True),
    *(build(name, {**TWO_HASHES, "ALL_SETS": 1}, full=True) for name in SETS),
    build("ml-dsa-65", full=True),
    build("ml-dsa-87", full=True),
    build("ml-dsa-44", {"LANES": 2, "USE_DSP": 0}, full=True),
    *(build(name, NARROW, full=True) for name in SETS),
    build("ml-dsa-44", {"SLICES": 8}, full=True),
]
VERIFIERS = [
    *SIGNERS,
    build("ml-dsa-44", VERIFIER),
    build("ml-dsa-87", VERIFIER, full=True),
    build("ml-dsa-65", {**TWO_HASHES, "VERIFY_ONLY": 1}, full=True),
    build("ml-dsa-44", {**VERIFIER, "SLICES": 16}, full=True),
    build("ml-dsa-65", {"VERIFY_ONLY": 1, "ALL_SETS": 1}, full=True),
]


def open_build(chosen, **options):
    """The core, where every set with ALL_SETS=1 runs on one build."""
    name, parameters = chosen
    if not parameters.get("ALL_SETS"):
        return pqgates.open(name, parameters=parameters, **options)
    return pqgates.open("ml-dsa-44", parameters=parameters, **options).as_set(pqgates.find(name))


def model_of(name):
    return MlDsaModel(SETS[name])


def seed(number):
    return number.to_bytes(32, "little")


@functools.cache
def keys(name, number=0):
    return model_of(name).keygen(FixedRandom(seed(number)))


def mu_of(name, pk):
    return model_of(name).mu(pk, frame(MESSAGE))


def rounds(name, sk, number):
    """The attempts at signing `MESSAGE` under the first key's tr, with `seed(number)` as the randomness."""
    return model_of(name).rounds(sk, mu_of(name, keys(name)[0]), seed(number))


@functools.cache
def one_round(name):
    """Randomness with which the first key signs at once."""
    return next(number for number in itertools.count() if not next(rounds(name, keys(name)[1], number)).failures)


def sign_on_both(core, sk, number):
    """The core's signature, once it is known to be the model's."""
    with core.drawing_from(FixedRandom(seed(number))), core.trusting_keys():
        signature = core.sign(sk, MESSAGE)
    assert signature == core.model.sign(sk, frame(MESSAGE), FixedRandom(seed(number)))
    return signature


def with_t0(name, t0):
    """The first secret key with a made-up t0, which only the host checks."""
    return keys(name)[1][: SETS[name].t0_at] + pack(4096 - t0, T0_BITS)


def with_large_t0(size):
    """The larger t0 is, the more rounds have too many hints."""
    return with_t0("ml-dsa-44", np.random.default_rng(0).choice([size, -size], (4, N)))


def aimed_t0(name, commitment, row, total):
    """A t0 whose product with the challenge has `total` as the first coefficient of `row`."""
    dsa = SETS[name]
    c, t0 = samplers.challenge(dsa, commitment), np.zeros((dsa.rows, N), np.int64)
    for index, place in enumerate(np.flatnonzero(c)):
        t0[row, -place] = (total + index) // dsa.tau * c[place] * (-1 if place else 1)
    return t0


def forged(name, z=None, hints=None):
    """A public key with t1 = 0, under which any z and hints have a matching commitment, and that signature."""
    dsa, model = SETS[name], model_of(name)
    pk = bytes(range(32)).ljust(dsa.pk_bytes, b"\0")
    z = some_z(name) if z is None else z
    hints = hints_at(name, {}) if hints is None else hints
    w1 = corrected(model.recovered(pk, b"", z), hints, dsa.gamma2)
    return pk, model.commitment(mu_of(name, pk), w1) + pack(dsa.gamma1 - z, dsa.z_bits) + model.pack_hints(hints)


def some_z(name):
    return np.random.default_rng(0).integers(-1000, 1000, (SETS[name].columns, N))


def hints_at(name, places):
    hints = np.zeros((SETS[name].rows, N), np.int64)
    for row, columns in places.items():
        hints[row, list(columns)] = 1
    return hints


def replaced(data, at, new):
    at %= len(data)
    return data[:at] + bytes(new) + data[at + len(new) :]
