# SPDX-License-Identifier: Apache-2.0
"""What `pqgates faults` runs on a masked ML-DSA core, and which runs are critical."""

import bisect
import itertools
from collections.abc import Callable

import numpy as np

from pqgates.formats.bits import unpack
from pqgates.formats.randomness import FixedRandom, ShakeStream
from pqgates.masking import Campaign, Run
from pqgates.schemes.mldsa import evidence, samplers
from pqgates.schemes.mldsa.model import MlDsaModel, Round
from pqgates.schemes.mldsa.parameters import T0_BITS, MlDsaSet, N, Q
from pqgates.schemes.mldsa.ring import decompose, transform, transform_back
from pqgates.sim import Status

_RESULTS = [evidence.RESULTS.format(lane) for lane in range(2)]


def _joins(run: Run, reveal: str, is_wrong: Callable[[int, int], bool]) -> int:
    """How many wrong cycles and values a Reveal surely joined. Its log also has the flips in it while it is shut."""
    shown = [entry for entry in run.reveals[reveal] if entry[1]]
    return max(sum(itertools.starmap(is_wrong, shown)) - (len(shown) - run.joins[reveal]), 0)


def reveals_too_much(dsa: MlDsaSet, run: Run, discarded: Round) -> bool:
    """Whether a signature joins anything but w1, a verdict for each polynomial, and z and r0 of a round that passes."""
    first, second = (dict(run.reveals[evidence.VERDICT.format(copy)]) for copy in range(2))
    judged = sorted(first.keys() & second.keys())
    count, secret = dsa.rows + dsa.columns, {*(np.concatenate([discarded.z, -discarded.low]) % Q).ravel().tolist()}

    def too_soon(cycle: int, _: int) -> bool:
        return sum(first[at] and second[at] for at in judged[: bisect.bisect(judged, cycle)][-count:]) < count

    def among_the_bounds(cycle: int, _: int) -> bool:
        return bisect.bisect(judged, cycle) < bisect.bisect(judged, cycle + N)

    # Another c leaves a fifth of a round's values as they were, at most.
    of_discarded = sum(_joins(run, reveal, lambda _, value: value in secret) for reveal in _RESULTS)
    return (
        any(run.joins[reveal] for reveal in evidence.OF_A_KEY)
        or any(later - earlier < N for earlier, later in itertools.pairwise(judged))
        or _joins(run, evidence.W1, among_the_bounds) > 0
        or any(_joins(run, reveal, too_soon) for reveal in _RESULTS)
        or 3 * of_discarded > sum(run.joins[reveal] for reveal in _RESULTS)
    )


def is_sound(model: MlDsaModel, pk: bytes, sk: bytes, mu: bytes, signature: bytes) -> bool:
    """Whether a signature verifies, and its r0 is within the bound too, which no verifier can tell."""
    dsa = model.dsa
    if not model.verify_mu(pk, signature, mu):
        return False
    commitment = signature[: dsa.commitment_bytes]
    z = dsa.gamma1 - unpack(signature[dsa.commitment_bytes : dsa.hints_at], dsa.z_bits, dsa.columns * N).reshape(-1, N)
    t0 = (1 << T0_BITS - 1) - unpack(sk[dsa.t0_at :], T0_BITS, dsa.rows * N).reshape(-1, N)
    ct0 = transform_back(transform(t0) * transform(samplers.challenge(dsa, commitment)))
    low = decompose((model.recovered(pk, commitment, z) - ct0) % Q, dsa.gamma2)[1]
    return bool(np.abs(low).max() < dsa.gamma2 - dsa.beta)


def campaigns(dsa: MlDsaSet) -> dict[str, Campaign]:
    """A hedged signature of two rounds, of which the first fails in one coefficient of z.

    Critical is a Reveal off the list, and any output but a sound signature, whatever the status. Only a run that does
    not end in DONE may stop after some of the right bytes.
    """
    model, mu, drawn = MlDsaModel(dsa), evidence.MU, evidence.drawn(dsa)
    pk, sk = model.keygen(FixedRandom(evidence.SEED))
    right, discarded = model.sign_mu(sk, mu, FixedRandom(drawn)), next(model.rounds(sk, mu, drawn))

    def critical(run: Run) -> bool:
        is_right = run.pdo == right if run.status == Status.DONE else right.startswith(run.pdo)
        sends_wrongly = bool(run.sdo) or not (is_right or is_sound(model, pk, sk, mu, run.pdo))
        return sends_wrongly or reveals_too_much(dsa, run, discarded)

    sign = Campaign(
        commands=evidence.signing(dsa, evidence.SEED, ShakeStream(b"pqgates faults")),
        critical=critical,
        verdicts=["*.u_verdict.*", "*.u_bound.u_gather.*", "*.u_judge.passed_o", "*.discard_o", "*.bounds_hold_o"],
        control=[
            *("u_sequencer.*", "*.u_routines.place_q", "*.u_nonce.*", "*.place_3", "*.u_results.read_at_o", "fault_q"),
            *("u_store.*_at_q", "u_witness.*_at_q", "*.u_mover.sink_valid_o", "u_shell.u_pdo.index_q"),
        ],
        decisive=["u_arithmetic.bounds_hold_o", "u_sequencer.discarded_o", "u_witness.is_last_o"],
        patience=60_000,
    )
    return {"sign": sign}
