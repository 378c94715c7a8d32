# SPDX-License-Identifier: Apache-2.0
"""What the two back ends do with keys, in any kind of scheme. Each kind adds its own operations to both."""

from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar

from pqgates.design import Design
from pqgates.errors import BadKey, OperationFailed
from pqgates.formats.message import Message
from pqgates.formats.randomness import FixedRandom, Random
from pqgates.formats.shares import Shares
from pqgates.schemes.host.commands import CoreHost
from pqgates.sim import Command, Reply, Status


class KeyModel(Protocol):
    """The part of a reference model that makes and checks keys. Their sizes are already checked."""

    def keygen(self, random: Random) -> tuple[bytes, bytes]:
        """The public and the secret key. Where the key has a seed form, that is all that this draws."""

    def check_pk(self, pk: bytes) -> None:
        """Raise BadKey if the scheme refuses this public key."""

    def check_sk(self, sk: bytes) -> None:
        """Raise BadKey if the scheme refuses this secret key."""


Model = TypeVar("Model", bound=KeyModel)


class ModelKeys(Generic[Model]):
    """The model back end, which expands a seed before the model sees it."""

    def __init__(self, design: Design, model: Model) -> None:
        self.design, self.model = design, model

    def expanded(self, sk: bytes) -> bytes:
        """The expanded form of a secret key in any form."""
        sk = sk.joined() if isinstance(sk, Shares) else sk
        return self.model.keygen(FixedRandom(sk))[1] if len(sk) == self.design.seed_bytes else sk

    def keygen(self, random: Random) -> tuple[bytes, bytes]:
        """The public and the secret key."""
        return self.model.keygen(random)

    def check_pk(self, pk: bytes) -> None:
        """Raise BadKey for a malformed key."""
        self.model.check_pk(pk)

    def check_sk(self, sk: bytes) -> None:
        """Raise BadKey for a malformed key."""
        self.model.check_sk(self.expanded(sk))


class RtlKeys:
    """The RTL back end, which checks a key by loading it."""

    def __init__(self, host: CoreHost) -> None:
        self.host = host

    def keygen(self, random: Random) -> tuple[bytes, bytes]:
        """The public and the secret key."""
        reply = self.result_of(Command.KEYGEN, random=random)
        return reply.pdo[0], reply.sdo[0]

    def check_pk(self, pk: bytes) -> None:
        """Load the key; raises BadKey if the core refuses it."""
        self.host.load_key(Command.LOAD_PK, pk)

    def check_sk(self, sk: bytes) -> None:
        """Load the key, in any form; raises BadKey if the core refuses it."""
        plain = Command.LOAD_SEED if len(sk) == self.host.design.seed_bytes else Command.LOAD_SK
        self.host.load_key(Command.LOAD_SEED_SHARED if isinstance(sk, Shares) else plain, sk)

    def result_of(
        self,
        command: Command,
        *,
        pdi: Sequence[Message] = (),
        sdi: Sequence[Message] = (),
        random: Random | None = None,
    ) -> Reply:
        """Run a command that has a result. Whatever came out counts only if the status is DONE."""
        reply, name = self.host.command(command, pdi=pdi, sdi=sdi, random=random), self.host.design.name
        if reply.status is Status.BAD_KEY:
            raise BadKey(f"the key is malformed: {name} refused it in {command.name}")
        if reply.status is not Status.DONE and command in (Command.SIGN, Command.SIGN_MU):
            raise OperationFailed(f"{name} found no signature: the secret key is degenerate")
        if reply.status is not Status.DONE:
            raise OperationFailed(f"{name} answered {command.name} with {reply.status.name}")
        return reply

    def accepts(self, command: Command, *pdi: Message) -> bool:
        """Run a verification."""
        return self.host.command(command, pdi=pdi).status is Status.ACCEPTED
