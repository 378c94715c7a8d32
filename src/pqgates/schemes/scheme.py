"""The operations of a core, on bytes. A scheme's class fills in the `_hooks` of those that it offers."""

import hashlib
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple, NoReturn

from pqgates.design import Design, Security
from pqgates.errors import BadKey, InputError, OperationFailed, SimulationError, Unsupported
from pqgates.formats.message import Message
from pqgates.formats.randomness import NistDrbg, Random
from pqgates.schemes.device import Device, Options
from pqgates.sim import Command, Core, Reply, Status

KatFields = Mapping[str, bytes]
"""The byte fields of a KAT entry. Counts and lengths are not among them."""

BENCH_MESSAGE = bytes(range(33))


class BrokenSchemeWarning(UserWarning):
    """A key or a signature was made with a scheme that is known to be broken."""


class KeyPair(NamedTuple):
    """The result of key generation."""

    pk: bytes
    sk: bytes


class Encapsulation(NamedTuple):
    """The result of encapsulation."""

    ciphertext: bytes
    shared_secret: bytes


class Scheme(Device):
    """A core with its host side. After an operation, `cycles[name]` adds up its commands, key loading apart."""

    def __init__(self, design: Design, options: Options) -> None:
        super().__init__(design, options)
        assert design.sizes is not None
        self.sizes = design.sizes
        self._core: Core | None = None
        self._loaded: tuple[Command, bytes] | None = None
        self._spent = 0

    def keygen(self) -> KeyPair:
        """Make a key pair."""
        with self._operation("keygen"):
            self._warn_if_broken()
            return self._keygen()

    def sign(self, sk: bytes, message: Message) -> bytes:
        """A detached signature."""
        with self._operation("sign", sk=sk):
            self._warn_if_broken()
            return self._sign(sk, message)

    def verify(self, pk: bytes, signature: bytes, message: Message) -> bool:
        """Whether the signature is valid. A malformed signature gives False; a malformed key raises BadKey."""
        with self._operation("verify", pk=pk):
            return self._verify(pk, signature, message)

    def encaps(self, pk: bytes) -> Encapsulation:
        """A ciphertext and the secret that it carries."""
        with self._operation("encaps", pk=pk):
            return self._encaps(pk)

    def decaps(self, sk: bytes, ciphertext: bytes) -> bytes:
        """The shared secret, or the scheme's rejection key for a ciphertext that does not decode."""
        with self._operation("decaps", sk=sk):
            self._check_size("ciphertext", ciphertext, self.sizes.ciphertext)
            return self._decaps(sk, ciphertext)

    def encrypt(self, pk: bytes, plaintext: bytes) -> bytes:
        """The ciphertext."""
        with self._operation("encrypt", pk=pk):
            self._check_size("plaintext", plaintext, self.sizes.plaintext)
            return self._encrypt(pk, plaintext)

    def decrypt(self, sk: bytes, ciphertext: bytes) -> bytes:
        """The plaintext. Raises OperationFailed if the scheme finds that there is none."""
        with self._operation("decrypt", sk=sk):
            self._check_size("ciphertext", ciphertext, self.sizes.ciphertext)
            return self._decrypt(sk, ciphertext)

    # ---- Hooks. Sizes are already checked, and randomness comes from `self.random`.

    def _keygen(self) -> KeyPair:
        self.refuse("keygen")

    def _sign(self, sk: bytes, message: Message) -> bytes:
        self.refuse("sign")

    def _verify(self, pk: bytes, signature: bytes, message: Message) -> bool:
        self.refuse("verify")

    def _encaps(self, pk: bytes) -> Encapsulation:
        self.refuse("encaps")

    def _decaps(self, sk: bytes, ciphertext: bytes) -> bytes:
        self.refuse("decaps")

    def _encrypt(self, pk: bytes, plaintext: bytes) -> bytes:
        self.refuse("encrypt")

    def _decrypt(self, sk: bytes, ciphertext: bytes) -> bytes:
        self.refuse("decrypt")

    def refuse(self, operation: str) -> NoReturn:
        """Say that `operation` is not offered."""
        raise Unsupported(f"{self.design.name} has no {operation}; it offers {', '.join(self.design.operations)}")

    # ---- Known-answer tests

    def kat_random(self, count: int, seed: bytes) -> Random:
        """The randomness of one entry, which key generation and the operation share."""
        return NistDrbg(seed)

    def kat_answer(self, count: int, entry: KatFields) -> dict[str, bytes]:
        """The fields that NIST's generator computes from `seed` and `msg`, in its order.

        It also runs the inverse operation, and raises OperationFailed if that does not give the input back.
        """
        with self.drawing_from(self.kat_random(count, entry["seed"])):
            pk, sk = self.keygen()
            if "sign" in self.design.operations:
                signature = self.sign(sk, entry["msg"])
                fields, undone = {"sm": entry["msg"] + signature}, self.verify(pk, signature, entry["msg"])
            elif "encaps" in self.design.operations:
                ciphertext, secret = self.encaps(pk)
                fields, undone = {"ct": ciphertext, "ss": secret}, self.decaps(sk, ciphertext) == secret
            else:
                ciphertext = self.encrypt(pk, entry["msg"])
                fields, undone = {"c": ciphertext}, self.decrypt(sk, ciphertext) == entry["msg"]
        if not undone:
            raise OperationFailed(f"{self.design.operations[-1]} does not accept the entry's own result")
        return {"pk": pk, "sk": sk, **fields}

    # ---- For subclasses

    @contextmanager
    def drawing_from(self, random: Random) -> Iterator[None]:
        """Use another random source inside the `with` block."""
        before, self.random = self.random, random
        try:
            yield
        finally:
            self.random = before

    @property
    def core(self) -> Core:
        """The simulated core."""
        if self._core is None:
            self._core = Core(self.simulation, self.cycle_bound)
        return self._core

    def command(self, command: Command, *, pdi: Sequence[Message] = (), sdi: Sequence[Message] = ()) -> Reply:
        """Run a command of the operation under way. Statuses that a caller can cause come back in the reply."""
        # A command that raises has reset the core, and key generation leaves no key loaded.
        loaded, self._loaded = self._loaded, None
        reply = self.core.execute(command, pdi=pdi, sdi=sdi, random=self.random)
        if reply.status in (Status.UNKNOWN_COMMAND, Status.NO_KEY, Status.ABORTED):
            raise SimulationError(f"{self.design.name} answered {command.name} with {reply.status.name}")
        if reply.status is Status.BAD_LENGTH:
            raise InputError(f"{self.design.name} refused the length of an operand of {command.name}")
        if command not in (Command.LOAD_PK, Command.LOAD_SK):
            self._spent += reply.cycles
            self._loaded = None if command is Command.KEYGEN else loaded
        return reply

    def load_key(self, command: Command, packet: bytes) -> None:
        """Run LOAD_PK or LOAD_SK, unless this key was the last one loaded."""
        identity = (command, hashlib.sha256(packet).digest())
        if self._loaded != identity:
            public = command is Command.LOAD_PK
            reply = self.command(command, pdi=[packet]) if public else self.command(command, sdi=[packet])
            if reply.status is not Status.DONE:
                raise BadKey(f"the {'public' if public else 'secret'} key is malformed: {self.design.name} refused it")
            self.cycles[command.name.lower()] = reply.cycles
            self._loaded = identity

    @contextmanager
    def _operation(self, name: str, *, pk: bytes | None = None, sk: bytes | None = None) -> Iterator[None]:
        if name not in self.design.operations:
            self.refuse(name)
        if pk is not None:
            self._check_size("public key", pk, self.sizes.pk, BadKey)
        if sk is not None:
            self._check_size("secret key", sk, self.sizes.sk, BadKey)
        self._spent = 0
        self.cycles.pop(name, None)
        try:
            yield
        finally:
            if self._spent:
                self.cycles[name] = self._spent

    def _check_size(self, what: str, data: bytes, size: int | None, error: type[InputError] = InputError) -> None:
        if size is not None and len(data) != size:
            raise error(f"a {what} of {self.design.name} has {size} bytes, not {len(data)}")

    def _warn_if_broken(self) -> None:
        if self.design.security is Security.BROKEN:
            warnings.warn(f"{self.design.name} is broken: never protect real data with it", BrokenSchemeWarning, 3)
