"""The host side of a signature core, which is the same for every scheme."""

from typing import Protocol

from pqgates.design import Design
from pqgates.errors import OperationFailed
from pqgates.formats.message import Message
from pqgates.formats.randomness import Random, ShakeStream
from pqgates.schemes.device import Bench, Options
from pqgates.schemes.scheme import BENCH_MESSAGE, KeyPair, Scheme
from pqgates.sim import Command, Status


class SignatureModel(Protocol):
    """A reference model of a signature scheme, for one parameter set."""

    def keygen(self, random: Random) -> tuple[bytes, bytes]:
        """The public and the secret key."""

    def sign(self, sk: bytes, message: Message, random: Random) -> bytes:
        """A detached signature."""

    def verify(self, pk: bytes, signature: bytes, message: Message) -> bool:
        """Whether the signature is valid; raises BadKey for a malformed key."""


class SignatureScheme(Scheme):
    """Runs each operation on the RTL if the design does it there, and otherwise on `model`."""

    def __init__(self, design: Design, options: Options, model: SignatureModel) -> None:
        super().__init__(design, options)
        self.model = model

    def pk_packet(self, pk: bytes) -> bytes:
        """What LOAD_PK takes; a scheme with compact keys expands them here."""
        return pk

    def sk_packet(self, sk: bytes) -> bytes:
        """What LOAD_SK takes."""
        return sk

    def _keygen(self) -> KeyPair:
        if self.backend == "model" or "keygen" not in self.design.in_rtl:
            return KeyPair(*self.model.keygen(self.random))
        reply = self.command(Command.KEYGEN)
        return KeyPair(reply.pdo[0], reply.sdo[0])

    def _sign(self, sk: bytes, message: Message) -> bytes:
        if self.backend == "model":
            return self.model.sign(sk, message, self.random)
        self.load_key(Command.LOAD_SK, self.sk_packet(sk))
        reply = self.command(Command.SIGN, pdi=[message])
        if reply.status is not Status.DONE:
            raise OperationFailed(f"{self.design.name} found no signature: the secret key is degenerate")
        return reply.pdo[0]

    def _verify(self, pk: bytes, signature: bytes, message: Message) -> bool:
        if self.backend == "model":
            return self.model.verify(pk, signature, message)
        self.load_key(Command.LOAD_PK, self.pk_packet(pk))
        return self.command(Command.VERIFY, pdi=[signature, message]).status is Status.ACCEPTED

    def bench_seed(self) -> bytes:
        """Seeds the randomness of `bench`. A scheme with retries picks one that needs none."""
        return b"pqgates bench"

    def bench(self) -> Bench:
        """Make a key, sign 33 bytes and verify them."""
        _ = self.simulation  # refuses the model backend
        reference = ShakeStream(self.bench_seed())
        pk, sk = self.model.keygen(reference)
        signature = self.model.sign(sk, BENCH_MESSAGE, reference)
        with self.drawing_from(ShakeStream(self.bench_seed())):
            self.confirm(self.keygen() == (pk, sk), "the key pair")
            self.confirm(self.sign(sk, BENCH_MESSAGE) == signature, "the signature")
        self.confirm(self.verify(pk, signature, BENCH_MESSAGE), "the verdict")
        return Bench(dict(self.cycles))
