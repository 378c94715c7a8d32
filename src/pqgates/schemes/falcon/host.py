# SPDX-License-Identifier: Apache-2.0
"""The host side of the Falcon verifier, which only moves bytes."""

from statistics import fmean
from typing import NoReturn

from pqgates.design import Design
from pqgates.errors import BadKey, OperationFailed, Unsupported
from pqgates.formats.message import Message
from pqgates.options import Options
from pqgates.schemes.device import Bench
from pqgates.schemes.falcon import model
from pqgates.schemes.falcon.parameters import FalconSet
from pqgates.schemes.falcon.samples import sample
from pqgates.schemes.scheme import BENCH_MESSAGE, KatFields, Scheme
from pqgates.sim import Command, Status

_BENCH_SIGNATURES = 4


class Falcon(Scheme):
    """Verifies unpadded, padded and CT signatures."""

    def __init__(self, design: Design, options: Options, falcon: FalconSet) -> None:
        super().__init__(design, options)
        self.falcon = falcon

    def _verify(self, pk: bytes, signature: bytes, message: Message) -> bool:
        return self.choose(model=self._on_model, rtl=self._on_rtl)(pk, signature, message)

    def _on_model(self, pk: bytes, signature: bytes, message: Message) -> bool:
        return model.broken_rule(self.falcon, pk, signature, message) is None

    def _on_rtl(self, pk: bytes, signature: bytes, message: Message) -> bool:
        try:
            self.load_key(Command.LOAD_PK, pk)
        except BadKey:
            model.decode_key(self.falcon, pk)  # the RTL has refused the key; this says why
            raise
        return self.command(Command.VERIFY, pdi=[signature, message]).status is Status.ACCEPTED

    def refuse(self, operation: str) -> NoReturn:
        """Name a tool for the two operations that users will look for here."""
        if operation in ("keygen", "sign"):
            raise Unsupported(
                f"{self.design.name} only verifies; make keys and signatures with a Falcon signer, such as PQClean "
                f"or the Python package pqcrypto==0.4.0 (pqcrypto.sign.falcon_{self.falcon.n})"
            )
        super().refuse(operation)

    def kat_answer(self, count: int, entry: KatFields) -> dict[str, bytes]:
        """Verify the entry's signed message. All that a verifier can answer is the message inside it."""
        opened = model.open_envelope(self.falcon, entry["sm"])
        if opened is None:
            raise OperationFailed(f"sm is not a signed message of {self.design.name}")
        signature, message = opened
        if not self.verify(entry["pk"], signature, message):
            raise OperationFailed("the signature in sm is rejected")
        return {"msg": message}

    def bench(self) -> Bench:
        """The mean over a few signatures, because their lengths and their hashes vary."""
        _ = self.simulation  # refuses the model backend
        runs = []
        for index in range(_BENCH_SIGNATURES):
            signed = sample(self.falcon, b"pqgates bench %d" % index, BENCH_MESSAGE)
            self.confirm(self.verify(*signed) and self._on_model(*signed), "the verdict")
            runs.append(dict(self.cycles))
        self.confirm(not self.verify(signed.pk, signed.signature, BENCH_MESSAGE[::-1]), "the verdict on a forgery")
        return Bench({name: round(fmean(run[name] for run in runs)) for name in ("load_pk", "verify")})
