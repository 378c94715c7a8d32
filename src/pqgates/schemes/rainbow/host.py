# SPDX-License-Identifier: Apache-2.0
"""The host side of a Rainbow core."""

from pqgates.design import Design
from pqgates.errors import OperationFailed
from pqgates.formats.message import Message
from pqgates.formats.randomness import Random
from pqgates.options import Options
from pqgates.schemes.host.backends import RtlKeys
from pqgates.schemes.mq.host import RetryingScheme, candidates, mean_retries
from pqgates.schemes.rainbow.model import Rainbow, message_digest
from pqgates.schemes.rainbow.parameters import DRAW_LIMIT, SALT_BYTES
from pqgates.schemes.scheme import BENCH_MESSAGE
from pqgates.sim import Command, Status


class _Prehashed(RtlKeys):
    """The back end for PREHASHED=1, where the core makes one attempt at a target."""

    def __init__(self, host: "RainbowScheme", model: Rainbow) -> None:
        super().__init__(host)
        self.model = model

    def keygen(self, random: Random) -> tuple[bytes, bytes]:
        return self.model.keygen(random)

    def sign(self, sk: bytes, message: Message, random: Random) -> bytes:
        self.check_sk(sk)
        digest = message_digest(message)
        # The official order of draws puts the salt after the choice of vinegar, so the core cannot make that choice.
        vinegar, draws = self.model.draw_vinegar(sk, random)
        for _ in range(draws + 1, DRAW_LIMIT):
            salt = random(SALT_BYTES)
            reply = self.host.command(Command.SIGN, pdi=[self._target(digest, salt)], random=lambda _: vinegar)
            if reply.status is Status.DONE:
                return reply.pdo[0] + salt
        raise OperationFailed(f"{self.host.design.name} found no signature: the secret key is degenerate")

    def verify(self, pk: bytes, signature: bytes, message: Message) -> bool:
        self.check_pk(pk)
        w, salt = signature[:-SALT_BYTES], signature[-SALT_BYTES:]
        return self.accepts(Command.VERIFY, w, self._target(message_digest(message), salt))

    def _target(self, digest: bytes, salt: bytes) -> bytes:
        return self.model.field.pack(self.model.target(digest, salt))


class RainbowScheme(RetryingScheme):
    """Gives the official bytes whichever side hashes."""

    def __init__(self, design: Design, options: Options, model: Rainbow) -> None:
        super().__init__(design, options, model, mean_retries(model.field.bits, model.parameters.oil))
        self._rainbow = model
        if self.parameters["PREHASHED"]:
            self._backend = self.choose(model=self.model, rtl=_Prehashed(self, model))

    def draws_by_retry(self, sk: bytes) -> list[bytes]:
        """With no retry, with a second vinegar, and with a second salt."""
        model, digest = self._rainbow, message_digest(BENCH_MESSAGE)
        size = model.field.size(model.parameters.vinegar)

        def vinegar(regular: bool) -> bytes:
            return next(each for each in candidates(size) if model.is_regular(sk, each) == regular)

        good = vinegar(True)

        def salt(solves: bool) -> bytes:
            return next(
                each for each in candidates(SALT_BYTES) if bool(model.attempt(sk, good, digest, each)) == solves
            )

        return [good + salt(True), vinegar(False) + good + salt(True), good + salt(False) + salt(True)]
