# SPDX-License-Identifier: Apache-2.0
"""The host side of the LMS verifiers, which only moves bytes."""

from typing import NoReturn

from pqgates.design import Design
from pqgates.errors import BadKey, Unsupported
from pqgates.formats.message import Message
from pqgates.options import Options
from pqgates.schemes import keys
from pqgates.schemes.device import Bench
from pqgates.schemes.lms import model
from pqgates.schemes.lms.parameters import Family
from pqgates.schemes.lms.samples import BENCH_CASES, bench_sample
from pqgates.schemes.scheme import Scheme
from pqgates.sim import Command, Status

WHY_NO_SIGNING = (
    "only verifies, because an LMS key has state, and a signer that uses a leaf twice allows forgeries; make keys and "
    "signatures in a hardware security module, or for tests with the Python package pyhsslms"
)


class Lms(Scheme):
    """Verifies HSS signatures, and bare LMS signatures under bare keys."""

    def __init__(self, design: Design, options: Options, family: Family) -> None:
        super().__init__(design, options)
        self.family = family

    def _check_pk(self, pk: bytes) -> None:
        pk, _ = keys.for_core(self.design, pk)
        if self.backend == "model":
            model.check_key(self.family, pk)
            return
        try:
            self.load_key(Command.LOAD_PK, pk)
        except BadKey:
            model.check_key(self.family, pk)  # the RTL has refused the key; this says why
            raise

    def _verify(self, pk: bytes, signature: bytes, message: Message) -> bool:
        pk, signature = keys.for_core(self.design, pk, signature)
        if self.backend == "model":
            return model.verify(self.family, pk, signature, message)
        self._check_pk(pk)
        return self.command(Command.VERIFY, pdi=[signature, message]).status is Status.ACCEPTED

    def refuse(self, operation: str) -> NoReturn:
        """Say why for the two operations that users will look for here."""
        if operation in ("keygen", "sign"):
            raise Unsupported(f"{self.design.name} has no {operation}: it {WHY_NO_SIGNING}")
        super().refuse(operation)

    def bench(self) -> Bench:
        """A signature of the types that Caliptra boots with, and one of those proposed for MCUboot."""
        _ = self.simulation  # refuses the model backend
        cycles: dict[str, int] = {}
        for name, case in BENCH_CASES.items():
            signed = bench_sample(self.family, case)
            self.confirm(self.verify(*signed) and model.verify(self.family, *signed), "the verdict")
            cycles = {"load_pk": self.cycles["load_pk"], **cycles, name: self.cycles["verify"]}
        pk, signature, message = bench_sample(self.family, BENCH_CASES["verify"])
        self.confirm(not self.verify(pk, signature, message[::-1]), "the verdict on a forgery")
        return Bench(cycles)
