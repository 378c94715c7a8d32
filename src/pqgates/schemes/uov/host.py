# SPDX-License-Identifier: Apache-2.0
"""The host side of a UOV core."""

import itertools
import operator

from pqgates.design import Design
from pqgates.options import Options
from pqgates.schemes.mq.host import RetryingScheme, candidates, mean_retries
from pqgates.schemes.scheme import BENCH_MESSAGE
from pqgates.schemes.uov.model import Uov
from pqgates.schemes.uov.parameters import SALT_BYTES, Variant


class UovScheme(RetryingScheme):
    """The core takes classic keys, so compact ones are expanded on their way in."""

    def __init__(self, design: Design, options: Options, model: Uov) -> None:
        super().__init__(design, options, model, mean_retries(model.field.bits, model.parameters.m))
        self._uov = model

    def pk_packet(self, pk: bytes) -> bytes:
        """The classic public key."""
        return self._uov.expand_pk(pk)

    def sk_packet(self, sk: bytes) -> bytes:
        """The classic secret key."""
        return self._uov.expand_sk(sk)

    def draws_by_retry(self, sk: bytes) -> list[bytes]:
        """A salt whose first attempt succeeds, and one whose second does."""
        classic, expanded = Uov(self._uov.parameters, Variant.CLASSIC), self.sk_packet(sk)

        def retries(salt: bytes) -> int:
            return len(list(itertools.takewhile(operator.not_, classic.attempts(expanded, BENCH_MESSAGE, salt))))

        return [next(salt for salt in candidates(SALT_BYTES) if retries(salt) == count) for count in (0, 1)]
