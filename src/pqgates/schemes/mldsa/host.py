# SPDX-License-Identifier: Apache-2.0
"""The host side of the ML-DSA cores, which adds the cost of retries and of long messages to `bench`."""

import itertools

from pqgates.design import Design
from pqgates.formats.randomness import FixedRandom, ShakeStream
from pqgates.formats.signed import frame
from pqgates.options import Options
from pqgates.schemes.device import Bench
from pqgates.schemes.mldsa.model import MlDsaModel
from pqgates.schemes.mldsa.parameters import SEED_BYTES, MlDsaSet
from pqgates.schemes.scheme import BENCH_MESSAGE
from pqgates.schemes.standard_signature import StandardSignatureScheme

DISCARDED_ROUNDS = 100
"""The mean cost of a discarded round is taken over at least so many."""

_BLOCK_BYTES = 136
_FEWEST_BLOCK_CYCLES = 24
_FIRST_STEP_BLOCKS = 32


class MlDsa(StandardSignatureScheme):
    """One parameter set of ML-DSA."""

    model: MlDsaModel

    def __init__(self, design: Design, options: Options, dsa: MlDsaSet) -> None:
        super().__init__(design, options, MlDsaModel(dsa))
        self.dsa = dsa

    def bench_seed(self) -> bytes:
        """The first of a fixed list of seeds whose signature takes one round."""

        def rounds(seed: bytes) -> int:
            random = ShakeStream(seed)
            pk, sk = self.model.keygen(random)
            return self._rounds(pk, sk, random(SEED_BYTES))

        seeds = (b"pqgates bench %d" % number for number in itertools.count())
        return next(seed for seed in seeds if rounds(seed) == 1)

    def bench(self) -> Bench:
        """Every command on a core that holds no secret key, and then what retries, eviction and long messages add."""
        _ = self.simulation  # refuses the model backend
        seed = self.bench_seed()
        pk, sk = self.model.keygen(ShakeStream(seed))
        cycles = super().bench().cycles
        if "sign" in self.operations:
            cycles["discarded_round"] = round(discarded := self._discarded_round(pk, sk, cycles["sign"]))
            cycles["sign_mean"] = round(cycles["sign"] + (self.dsa.mean_rounds - 1) * discarded)
            self.check_pk(pk)
            cycles["evict"] = self.cycles["load_pk"] - cycles["load_pk"]
        cycles["per_megabyte"] = self._per_megabyte(pk, sk, cycles["verify"])
        if "sign" in self.operations:
            self.check_sk(self.bench_key())
            cycles["load_seed"] = self.cycles["load_seed"]
        return Bench(cycles)

    def _rounds(self, pk: bytes, sk: bytes, drawn: bytes) -> int:
        return sum(1 for _ in self.model.rounds(sk, self.model.mu(pk, frame(BENCH_MESSAGE)), drawn))

    def _discarded_round(self, pk: bytes, sk: bytes, one_round: int) -> float:
        random, discarded, extra = ShakeStream(b"pqgates rounds"), 0, 0
        while discarded < DISCARDED_ROUNDS:
            drawn = random(SEED_BYTES)
            with self.drawing_from(FixedRandom(drawn)):
                signature = self.sign(sk, BENCH_MESSAGE)
            self.confirm(signature == self.model.sign(sk, frame(BENCH_MESSAGE), FixedRandom(drawn)), "a signature")
            discarded += self._rounds(pk, sk, drawn) - 1
            extra += self.cycles["sign"] - one_round
        return extra / discarded

    def _per_megabyte(self, pk: bytes, sk: bytes, short_verify: int) -> int:
        """The slope of verification over a message's length.

        The first blocks are hashed while other work goes on, and cost nothing. So the step grows until two steps in a
        row cost the same, or until one takes longer than all of that other work.
        """
        blocks = _FIRST_STEP_BLOCKS
        while True:
            first, second = self._two_steps(pk, sk, blocks * _BLOCK_BYTES)
            if first == second > 0 or blocks * _FEWEST_BLOCK_CYCLES >= short_verify:
                return round(second * 2**20 / (blocks * _BLOCK_BYTES))
            blocks *= 3

    def _two_steps(self, pk: bytes, sk: bytes, step: int) -> tuple[int, int]:
        """What the second and the third `step` bytes of a message add. Its parts are all rejected at the same point."""
        message = ShakeStream(b"pqgates message")(3 * step + 1)
        signature = self.model.sign(sk, frame(message), FixedRandom(bytes(SEED_BYTES)))
        cycles = []
        for length in (step, 2 * step, 3 * step, len(message)):
            verdict = self.verify(pk, signature, message[:length])
            self.confirm(verdict == (length == len(message)), "the verdict on a long message")
            cycles.append(self.cycles["verify"])
        return cycles[1] - cycles[0], cycles[2] - cycles[1]
