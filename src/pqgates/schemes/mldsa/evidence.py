# SPDX-License-Identifier: Apache-2.0
"""What `pqgates leakage` runs on a masked ML-DSA core, and all that it may reveal."""

import functools
import hashlib
import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from pqgates.formats.bits import unpack
from pqgates.formats.randomness import FixedRandom, Random, ShakeStream
from pqgates.masking import Exchange, Experiment, Masking, Revealed, shared
from pqgates.schemes import gadgets
from pqgates.schemes.mldsa.model import MlDsaModel, Round
from pqgates.schemes.mldsa.parameters import SEED_BYTES, T0_BITS, T1_BITS, MlDsaSet, N, Q
from pqgates.sim import Command

_GENERATORS = 5
SEED = ShakeStream(b"pqgates evidence")(SEED_BYTES)
MU = ShakeStream(b"pqgates message")(64)

_RHO, _KEPT = "u_hash.u_seed", "u_sampler.u_kept"
OF_A_KEY = (_RHO, _KEPT, "u_sampler.u_small")
W1, VERDICT = "u_arithmetic.u_judge.u_w1", "u_arithmetic.u_judge.gen_copy[{}].u_verdict"
RESULTS = "u_arithmetic.u_results.gen_lane[{}].u_reveal"


def verdicts(dsa: MlDsaSet, attempt: Round) -> list[int]:
    """Whether each polynomial of r0 and then of z is within its bound, up to the first that is not."""
    firsts = {"low": 0, "z": dsa.rows}
    failed = [first + int(attempt.failures[rule][0]) // N for rule, first in firsts.items() if rule in attempt.failures]
    return [1] * min(failed) + [0] if failed else [1] * (dsa.rows + dsa.columns)


def _nibbles_kept(dsa: MlDsaSet, secret_seed: bytes) -> Iterator[int]:
    for nonce in range(dsa.rows + dsa.columns):
        stream = hashlib.shake_256(secret_seed + nonce.to_bytes(2, "little")).digest(4 * N)
        kept = unpack(stream, 4, 8 * N) < (15 if dsa.eta == 2 else 9)
        yield from kept[: np.flatnonzero(kept)[N - 1] + 1].astype(int).tolist()


def signature_values(dsa: MlDsaSet, rounds: Sequence[Round]) -> dict[str, Revealed]:
    """What a signature with these rounds reveals. The core holds r0 negated."""
    passed = [np.concatenate([attempt.z, -attempt.low]) % Q for attempt in rounds if all(verdicts(dsa, attempt))]
    return {
        W1: Revealed([high for attempt in rounds for high in attempt.w1.ravel().tolist()]),
        VERDICT.format("*"): Revealed(2 * [verdict for attempt in rounds for verdict in verdicts(dsa, attempt)]),
        RESULTS.format("*"): Revealed([value for each in passed for value in each.ravel().tolist()]),
    }


def public_values(dsa: MlDsaSet, seed: bytes, signed: tuple[bytes, bytes] | None = None) -> dict[str, Revealed]:
    """What KEYGEN_SHARED reveals, or else LOAD_SEED_SHARED and a signature with this μ and rnd."""
    model = MlDsaModel(dsa)
    pk, sk = model.keygen(FixedRandom(seed))
    t1, t0_fields = unpack(pk[32:], T1_BITS, dsa.rows * N), unpack(sk[dsa.t0_at :], T0_BITS, dsa.rows * N)
    t = ((t1 << T0_BITS) + (1 << T0_BITS - 1) - t0_fields).tolist()
    secret_seed = hashlib.shake_256(seed + bytes([dsa.rows, dsa.columns])).digest(96)[32:]
    values = signature_values(dsa, list(model.rounds(sk, *signed)) if signed else [])
    # A load reads t for t1, for t0, and for the key under which it verifies.
    results = [*t * (3 if signed else 1), *values[RESULTS.format("*")].words]
    return {
        _RHO: Revealed(np.frombuffer(pk[:32], "<u8").tolist()),
        _KEPT: Revealed(list(_nibbles_kept(dsa, secret_seed))),
        **values,
        RESULTS.format("*"): Revealed(results),
    }


@functools.cache
def drawn(dsa: MlDsaSet) -> bytes:
    """An rnd with which the fixed key discards one round, and that for a single coefficient of z."""
    model = MlDsaModel(dsa)
    sk = model.keygen(FixedRandom(SEED))[1]

    def broken_rules(rnd: bytes) -> Iterator[list[str]]:
        for attempt in model.rounds(sk, MU, rnd):
            yield [rule for rule, places in attempt.failures.items() for _ in places]

    candidates = (number.to_bytes(SEED_BYTES, "little") for number in itertools.count())
    return next(rnd for rnd in candidates if [*itertools.islice(broken_rules(rnd), 2)] == [["z"], []])


def _seed_masks(random: Random) -> Exchange:
    return Exchange(Command.SEED_MASKS, rdi=[random(gadgets.SEED_BYTES * _GENERATORS)])


def signing(dsa: MlDsaSet, seed: bytes, random: Random) -> list[Exchange]:
    """From reset to a signature of two rounds."""
    return [
        _seed_masks(random),
        Exchange(Command.LOAD_SEED_SHARED, sdi=[shared(seed, random)]),
        Exchange(Command.SIGN_MU, pdi=[MU], rdi=[drawn(dsa)]),
    ]


def masking(dsa: MlDsaSet) -> Masking:
    """Key generation, and a load followed by a signature of two rounds."""

    def keygen(seed: bytes, random: Random) -> list[Exchange]:
        return [_seed_masks(random), Exchange(Command.KEYGEN_SHARED, rdi=[shared(seed, random)])]

    experiment = functools.partial(Experiment, fixed=SEED, secret=lambda random: random(SEED_BYTES))
    experiments = {
        "keygen": experiment(commands=keygen, reveals=functools.partial(public_values, dsa)),
        "sign": experiment(
            commands=functools.partial(signing, dsa),
            reveals=lambda seed: public_values(dsa, seed, (MU, drawn(dsa))),
        ),
    }
    return Masking(units=gadgets.UNITS, experiments=experiments)
