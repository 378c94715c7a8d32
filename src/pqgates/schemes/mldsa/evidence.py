# SPDX-License-Identifier: Apache-2.0
"""What `pqgates leakage` and `pqgates faults` run on a masked ML-DSA core, and all that it may reveal."""

import bisect
import functools
import hashlib
import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from pqgates.formats.bits import unpack
from pqgates.formats.randomness import FixedRandom, Random, ShakeStream
from pqgates.masking import Campaign, Exchange, Experiment, Masking, Revealed, Run, shared
from pqgates.schemes import gadgets
from pqgates.schemes.mldsa.model import MlDsaModel, Round
from pqgates.schemes.mldsa.parameters import SEED_BYTES, T0_BITS, T1_BITS, MlDsaSet, N, Q
from pqgates.sim import Command

_GENERATORS = 7
_SEED = ShakeStream(b"pqgates evidence")(SEED_BYTES)
_MU = ShakeStream(b"pqgates message")(64)

_RHO, _KEPT, _SMALL = "u_hash.u_seed", "u_sampler.u_kept", "u_sampler.u_small"
_W1, _VERDICT = "u_arithmetic.u_judge.u_w1", "u_arithmetic.u_judge.u_verdict"
_RESULTS = "u_arithmetic.u_results.gen_lane[{}].u_reveal"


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


def public_values(dsa: MlDsaSet, seed: bytes, signed: tuple[bytes, bytes] | None = None) -> dict[str, Revealed]:
    """What KEYGEN_SHARED reveals, or else LOAD_SEED_SHARED and a signature with this μ and rnd."""
    model = MlDsaModel(dsa)
    pk, sk = model.keygen(FixedRandom(seed))
    t1, t0_fields = unpack(pk[32:], T1_BITS, dsa.rows * N), unpack(sk[dsa.t0_at :], T0_BITS, dsa.rows * N)
    t = ((t1 << T0_BITS) + (1 << T0_BITS - 1) - t0_fields).tolist()
    secret_seed = hashlib.shake_256(seed + bytes([dsa.rows, dsa.columns])).digest(96)[32:]
    rounds = list(model.rounds(sk, *signed)) if signed else []

    # A load reads t for t1, for t0, and for the key under which it verifies. The core holds r0 negated.
    results = 3 * t if signed else t
    for attempt in (attempt for attempt in rounds if all(verdicts(dsa, attempt))):
        results += (np.concatenate([attempt.z, -attempt.low]) % Q).ravel().tolist()
    return {
        _RHO: Revealed(np.frombuffer(pk[:32], "<u8").tolist()),
        _KEPT: Revealed(list(_nibbles_kept(dsa, secret_seed))),
        _W1: Revealed([high for attempt in rounds for high in attempt.w1.ravel().tolist()]),
        _VERDICT: Revealed([verdict for attempt in rounds for verdict in verdicts(dsa, attempt)]),
        _RESULTS.format("*"): Revealed(results),
    }


@functools.cache
def _drawn(dsa: MlDsaSet) -> bytes:
    """An rnd with which the fixed key discards one round, and that only for a z, after all of r0 has passed."""
    model = MlDsaModel(dsa)
    sk = model.keygen(FixedRandom(_SEED))[1]
    candidates = (number.to_bytes(SEED_BYTES, "little") for number in itertools.count())
    return next(
        drawn
        for drawn in candidates
        if [[*each.failures] for each in itertools.islice(model.rounds(sk, _MU, drawn), 2)] == [["z"], []]
    )


def _seed_masks(random: Random) -> Exchange:
    return Exchange(Command.SEED_MASKS, rdi=[random(gadgets.SEED_BYTES * _GENERATORS)])


def _signing(dsa: MlDsaSet, seed: bytes, random: Random) -> list[Exchange]:
    return [
        _seed_masks(random),
        Exchange(Command.LOAD_SEED_SHARED, sdi=[shared(seed, random)]),
        Exchange(Command.SIGN_MU, pdi=[_MU], rdi=[_drawn(dsa)]),
    ]


def masking(dsa: MlDsaSet) -> Masking:
    """Key generation, and a load followed by a signature of two rounds."""

    def keygen(seed: bytes, random: Random) -> list[Exchange]:
        return [_seed_masks(random), Exchange(Command.KEYGEN_SHARED, rdi=[shared(seed, random)])]

    experiment = functools.partial(Experiment, fixed=_SEED, secret=lambda random: random(SEED_BYTES))
    experiments = {
        "keygen": experiment(commands=keygen, reveals=functools.partial(public_values, dsa)),
        "sign": experiment(
            commands=functools.partial(_signing, dsa),
            reveals=lambda seed: public_values(dsa, seed, (_MU, _drawn(dsa))),
        ),
    }
    return Masking(units=gadgets.UNITS, experiments=experiments)


def _opens_too_soon(dsa: MlDsaSet, run: Run) -> bool:
    """Whether a signature opens a Reveal of the key, or z or r0 before a verdict has passed every polynomial."""
    count, given = dsa.rows + dsa.columns, run.reveals.get(_VERDICT, [])
    cycles, passed = [cycle for cycle, _ in given], [verdict for _, verdict in given]

    def too_soon(name: str) -> bool:
        openings = run.reveals.get(name, [])
        early = sum(passed[: bisect.bisect(cycles, cycle)][-count:] != [1] * count for cycle, _ in openings)
        return early > len(openings) - run.joins.get(name, 0)  # the others are flips in a Reveal that is shut

    return any(run.joins.get(name) for name in (_RHO, _KEPT, _SMALL)) or any(
        too_soon(_RESULTS.format(lane)) for lane in range(2)
    )


def _words(packet: bytes) -> Sequence[bytes]:
    return [packet[at : at + 8] for at in range(0, len(packet), 8)]


def campaigns(dsa: MlDsaSet) -> dict[str, Campaign]:
    """A hedged signature of two rounds.

    Critical is a signature that does not verify, or a Reveal out of turn. A fault that strikes while the verified
    signature is being sent can only spoil, drop or repeat its words. That gives nothing away, and counts as wrong.
    """
    model = MlDsaModel(dsa)
    pk, sk = model.keygen(FixedRandom(_SEED))
    right = model.sign_mu(sk, _MU, FixedRandom(_drawn(dsa)))
    own_words = {*_words(right), right[len(right) // 8 * 8 :].ljust(8, b"\0"), bytes(8)}

    def critical(run: Run) -> bool:
        spoilt_on_its_way = sum(word not in own_words for word in _words(run.pdo)) <= 1 and run.pdo[:8] == right[:8]
        return _opens_too_soon(dsa, run) or not (not run.pdo or spoilt_on_its_way or model.verify_mu(pk, run.pdo, _MU))

    sign = Campaign(
        commands=_signing(dsa, _SEED, ShakeStream(b"pqgates faults")),
        critical=critical,
        verdicts=["*.u_judge.u_verdict.*", "*.u_judge.u_bound.u_gather.*", "*.u_judge.passed_o", "*.discard_o"],
        control=["u_sequencer.*", "*.u_routines.*", "*.u_nonce.*", "*.place_3", "*.u_results.read_at_o", "fault_q"],
        decisive=["u_arithmetic.bounds_hold_o", "u_sequencer.discarded_o"],
        patience=60_000,
    )
    return {"sign": sign}
