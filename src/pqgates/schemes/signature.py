# SPDX-License-Identifier: Apache-2.0
"""The host side of a signature core that takes its message without a prefix."""

from typing import Protocol

from pqgates.design import Design
from pqgates.formats.message import Message
from pqgates.formats.randomness import Random, ShakeStream
from pqgates.options import Options
from pqgates.schemes.device import Bench
from pqgates.schemes.host.backends import RtlKeys
from pqgates.schemes.scheme import BENCH_MESSAGE, KeyPair, Scheme
from pqgates.sim import Command


class SignatureModel(Protocol):
    """A reference model of a signature scheme, for one parameter set."""

    def keygen(self, random: Random) -> tuple[bytes, bytes]:
        """The public and the secret key."""

    def sign(self, sk: bytes, message: Message, random: Random) -> bytes:
        """A detached signature."""

    def verify(self, pk: bytes, signature: bytes, message: Message) -> bool:
        """Whether the signature is valid; raises BadKey for a malformed key."""


class _OnRtl(RtlKeys):
    host: "SignatureScheme"

    def keygen(self, random: Random) -> tuple[bytes, bytes]:
        return super().keygen(random) if "keygen" in self.host.design.in_rtl else self.host.model.keygen(random)

    def sign(self, sk: bytes, message: Message, random: Random) -> bytes:
        self.check_sk(self.host.sk_packet(sk))
        return self.result_of(Command.SIGN, pdi=[message], random=random).pdo[0]

    def verify(self, pk: bytes, signature: bytes, message: Message) -> bool:
        self.check_pk(self.host.pk_packet(pk))
        return self.accepts(Command.VERIFY, signature, message)


class SignatureScheme(Scheme):
    """Runs each operation on the RTL if the design does it there, and otherwise on `model`."""

    def __init__(self, design: Design, options: Options, model: SignatureModel) -> None:
        super().__init__(design, options)
        self.model = model
        self._backend: SignatureModel = self.choose(model=model, rtl=_OnRtl(self))

    def pk_packet(self, pk: bytes) -> bytes:
        """What LOAD_PK takes; a scheme with compact keys expands them here."""
        return pk

    def sk_packet(self, sk: bytes) -> bytes:
        """What LOAD_SK takes."""
        return sk

    def _keygen(self) -> KeyPair:
        return KeyPair(*self._backend.keygen(self.random))

    def _sign(self, sk: bytes, message: Message) -> bytes:
        return self._backend.sign(sk, message, self.random)

    def _verify(self, pk: bytes, signature: bytes, message: Message) -> bool:
        return self._backend.verify(pk, signature, message)

    def bench(self) -> Bench:
        """Make a key, sign 33 bytes and verify them, as far as the build does these."""
        _ = self.simulation  # refuses the model backend
        reference = ShakeStream(self.bench_seed())
        pk, sk = self.model.keygen(reference)
        signature = self.model.sign(sk, BENCH_MESSAGE, reference)
        if "sign" in self.operations:
            with self.drawing_from(ShakeStream(self.bench_seed())):
                self.confirm(self.keygen() == (pk, sk), "the key pair")
                self.confirm(self.sign(sk, BENCH_MESSAGE) == signature, "the signature")
        self.confirm(self.verify(pk, signature, BENCH_MESSAGE), "the verdict")
        return Bench(dict(self.cycles))
