# SPDX-License-Identifier: Apache-2.0
"""What the host sides of Rainbow and UOV share."""

import itertools
import math
from abc import abstractmethod
from collections.abc import Iterator

from pqgates.design import Design
from pqgates.formats.randomness import FixedRandom, ShakeStream
from pqgates.options import Options
from pqgates.schemes.device import Bench
from pqgates.schemes.scheme import BENCH_MESSAGE
from pqgates.schemes.signature import SignatureModel, SignatureScheme


def mean_retries(bits: int, size: int) -> float:
    """How many random square matrices over GF(2^bits) are singular, on average, before one is regular."""
    return 1 / math.prod(1 - 2.0 ** (-bits * k) for k in range(1, size + 1)) - 1


def candidates(size: int) -> Iterator[bytes]:
    """An endless, fixed sequence of random draws."""
    return (ShakeStream(b"pqgates retry %d" % number)(size) for number in itertools.count())


class RetryingScheme(SignatureScheme):
    """A scheme that draws again whenever a linear system is singular."""

    def __init__(self, design: Design, options: Options, model: SignatureModel, retries: float) -> None:
        super().__init__(design, options, model)
        self._retries = retries

    @abstractmethod
    def draws_by_retry(self, sk: bytes) -> list[bytes]:
        """All that a signature of BENCH_MESSAGE draws: first with no retry, then with one retry of each kind."""

    def bench(self) -> Bench:
        """`sign` is one attempt. `sign_mean` adds the measured cost of each kind of retry, times its frequency."""
        cycles = super().bench().cycles
        _, sk = self.model.keygen(ShakeStream(self.bench_seed()))
        once, *retried = (self._cycles_with(sk, drawn) for drawn in self.draws_by_retry(sk))
        mean = once + self._retries * sum(count - once for count in retried)
        return Bench(cycles | {"sign": once, "sign_mean": round(mean)})

    def _cycles_with(self, sk: bytes, drawn: bytes) -> int:
        with self.drawing_from(FixedRandom(drawn)):
            signature = self.sign(sk, BENCH_MESSAGE)
        self.confirm(signature == self.model.sign(sk, BENCH_MESSAGE, FixedRandom(drawn)), "the signature")
        return self.cycles["sign"]
