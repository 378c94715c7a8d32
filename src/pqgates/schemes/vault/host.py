# SPDX-License-Identifier: Apache-2.0
"""What `pqgates.open("vault")` returns."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import BinaryIO, cast

from pqgates.design import Design
from pqgates.errors import BadKey, InputError, OperationFailed, PqgatesError
from pqgates.formats.message import CHUNK_BYTES, Message, chunks
from pqgates.formats.randomness import Random, ShakeStream
from pqgates.formats.signed import frame
from pqgates.options import Options
from pqgates.schemes.device import Bench
from pqgates.schemes.host.commands import CoreHost
from pqgates.schemes.host.operands import Operands
from pqgates.schemes.scheme import BENCH_MESSAGE, Encapsulation
from pqgates.schemes.vault.generator import LONGEST_REQUEST
from pqgates.schemes.vault.keys import KINDS, SECRET_BYTES, Rules
from pqgates.schemes.vault.model import COUNT_BYTES, VaultModel
from pqgates.sim import Command, Core, Reply, Status

_KIND_BYTES = {design.name: kind for kind, design in KINDS.items()}
_ANSWERS = (Status.DONE, Status.ACCEPTED, Status.REJECTED)
_ERRORS: dict[Status, type[PqgatesError]] = {Status.BAD_KEY: BadKey, Status.FAULT: OperationFailed}


def _error(command: Command, status: Status) -> PqgatesError:
    reason = status.description[0].lower() + status.description[1:-1]
    return _ERRORS.get(status, InputError)(f"the vault answered {command.name} with {status.name}: {reason}")


def _bytes(what: str, data: object) -> bytes:
    if not isinstance(data, bytes | bytearray | memoryview):
        raise InputError(f"a {what} is bytes, not {type(data).__name__}")
    return bytes(data)


def _kind(name: object) -> int:
    if not isinstance(name, str) or name not in _KIND_BYTES:
        raise InputError(f"there is no kind of key named {name!r} (BAD_KIND); use one of {', '.join(_KIND_BYTES)}")
    return _KIND_BYTES[name]


def _request(
    slot: object = 0, kind: int = 0, *, quote_only: bool = False, bound: bool = False, to_host: bool = False
) -> bytes:
    if not isinstance(slot, int):
        raise InputError(f"a slot is a number, not {type(slot).__name__}")
    chosen = {Rules.QUOTE_ONLY: quote_only, Rules.BOUND: bound, Rules.TO_HOST: to_host}
    no_slot = 0xFF
    return bytes([slot if 0 <= slot < no_slot else no_slot, kind, sum(rule for rule, on in chosen.items() if on)])


def _public_key(kind: str, pk: bytes) -> bytes:
    key = Operands(KINDS[_kind(kind)]).public(pk)
    if key.prehash:
        raise BadKey("the public key is for pre-hash signatures only, which the vault does not check")
    return key.raw


@contextmanager
def _read_ahead(message: Message) -> Iterator[Message]:
    """A copy that cannot fail in mid-command, where the only way out would cost the vault its keys."""
    with tempfile.SpooledTemporaryFile(CHUNK_BYTES) as copy:
        for chunk in chunks(message):
            copy.write(chunk)
        copy.seek(0)
        yield cast(BinaryIO, copy)


class Vault(CoreHost):
    """The vault, on its RTL or its model. The `random` that it is opened with is its raw noise.

    A refusal raises InputError, or BadKey, and changes nothing. A vault that has shut raises OperationFailed.
    Each message names the status. Shared secrets are returned from whichever stream carried them.
    """

    def __init__(self, design: Design, options: Options) -> None:
        super().__init__(design, options)
        self._model = VaultModel(self.parameters["SLOTS"], self.parameters["ENTROPY"])

    @property
    def _target(self) -> Core | VaultModel:
        return self.core if self.backend == "rtl" else self._model

    @property
    def random(self) -> Random:
        """`random(count)` gives up to 65,536 bytes of the vault's generator. Assigning to it replaces the noise."""
        return self._draw

    @random.setter
    def random(self, source: Random) -> None:
        self._random = source

    def _run(self, command: Command, *pdi: Message, sdi: Sequence[Message] = ()) -> Reply:
        source, failures = super().random, list[Exception]()

        def noise(count: int) -> bytes:
            try:
                return source(count)
            except Exception as failure:
                failures.append(failure)
                return b""  # the RTL refuses this, and keeps its keys

        reply = self._target.execute(command, pdi=pdi, sdi=sdi, random=self.choose(model=source, rtl=noise))
        if failures:
            raise failures[0]
        if reply.status not in _ANSWERS:
            raise _error(command, reply.status)
        if self.backend == "rtl":
            self.cycles[command.name.lower()] = reply.cycles
        return reply

    def _run_on(self, message: Message, command: Command, *before: bytes) -> Reply:
        with _read_ahead(message) as copy:
            return self._run(command, *before, copy)

    def provision(self, secret: bytes) -> None:
        """Give the 64-byte device secret, once for each reset."""
        self._run(Command.PROVISION, sdi=[_bytes("device secret", secret)])

    def extend(self, message: Message) -> bytes:
        """Set the measurement M to SHA-512(M ‖ message), and return it."""
        return self._run_on(message, Command.EXTEND).pdo[0]

    def derive(
        self,
        slot: int,
        kind: str,
        label: bytes = b"",
        bound: bool = False,
        quote_only: bool = False,
        to_host: bool = False,
    ) -> bytes:
        """Fill a slot from the device secret, and return the public key."""
        request = _request(slot, _kind(kind), quote_only=quote_only, bound=bound, to_host=to_host)
        return self._run(Command.DERIVE, request, _bytes("label", label)).pdo[0]

    def generate(self, slot: int, kind: str, quote_only: bool = False, to_host: bool = False) -> bytes:
        """Fill a slot from the generator, and return the public key."""
        return self._run(Command.GENERATE, _request(slot, _kind(kind), quote_only=quote_only, to_host=to_host)).pdo[0]

    def lock(self) -> None:
        """Erase the device secret, and fix the full slots until reset."""
        self._run(Command.LOCK)

    def public_key(self, slot: int) -> bytes:
        """The public key of a slot."""
        return self._run(Command.PUBLIC_KEY, _request(slot)).pdo[0]

    def erase(self, slot: int) -> None:
        """Empty a slot."""
        self._run(Command.ERASE, _request(slot))

    def sign(self, slot: int, message: Message, context: bytes = b"") -> bytes:
        """A pure, hedged ML-DSA signature."""
        prefix = frame(b"", _bytes("context", context)).prefix
        return self._run_on(message, Command.SIGN, _request(slot), prefix).pdo[0]

    def quote(self, slot: int, nonce: Message) -> bytes:
        """The signature of M ‖ nonce, with the context `pqgates quote`, by a `quote_only` key."""
        return self._run_on(nonce, Command.QUOTE, _request(slot)).pdo[0]

    def decaps(self, slot: int, ciphertext: bytes) -> bytes:
        """The shared secret."""
        reply = self._run(Command.DECAPS, _request(slot), _bytes("ciphertext", ciphertext))
        return (reply.pdo + reply.sdo)[0]

    def encaps(self, kind: str, pk: bytes, to_host: bool = False) -> Encapsulation:
        """A ciphertext and its shared secret, for a peer's key."""
        reply = self._run(Command.ENCAPS, _request(kind=_kind(kind), to_host=to_host), _public_key(kind, pk))
        return Encapsulation(*reply.pdo, *reply.sdo)

    def verify(self, kind: str, pk: bytes, signature: bytes, message: Message, context: bytes = b"") -> bool:
        """Whether a peer's pure ML-DSA signature is valid."""
        operands = _public_key(kind, pk), _bytes("signature", signature), frame(b"", _bytes("context", context)).prefix
        return self._run_on(message, Command.VERIFY, _request(kind=_kind(kind)), *operands).status is Status.ACCEPTED

    def digest(self, message: Message) -> bytes:
        """SHA-512."""
        return self._run_on(message, Command.DIGEST).pdo[0]

    def _draw(self, count: int) -> bytes:
        if not isinstance(count, int) or not 0 <= count <= LONGEST_REQUEST:
            raise InputError(f"the vault gives 0 to {LONGEST_REQUEST:,} random bytes at once, not {count!r}")
        return self._run(Command.RANDOM, count.to_bytes(COUNT_BYTES, "little")).pdo[0] if count else b""

    def self_test(self) -> None:
        """Run the known-answer tests again."""
        self._run(Command.SELF_TEST)

    def zeroize(self) -> None:
        """Erase the device secret, the slots and the generator. The measurement and the lock stay."""
        self._target.zeroize()

    def reset(self) -> None:
        """Start again, as after power-up."""
        self._target.reset()

    def bench(self) -> Bench:
        """Every command once from reset, on the smallest sets. `random` includes the generator's start."""
        _ = self.simulation  # refuses the model backend
        if self._core is not None:
            self.reset()
        model = Vault(self.design, Options(backend="model", parameters=self.parameters))
        self.confirm(self.tour(b"pqgates bench") == model.tour(b"pqgates bench"), "a result")
        return Bench(dict(self.cycles))

    def tour(self, seed: bytes) -> list[object]:
        """The results of a boot and of each command after it, with the secret and the noise drawn from `seed`."""
        kem, dsa, source = "ml-kem-512", "ml-dsa-44", ShakeStream(seed)
        with self.drawing_from(source):
            self.self_test()
            self.provision(source(SECRET_BYTES))
            results: list[object] = [self.digest(BENCH_MESSAGE), self.extend(BENCH_MESSAGE), self.random(32)]
            pk = self.generate(0, kem)
            ciphertext, secret = self.encaps(kem, pk)
            results += [pk, self.public_key(0), ciphertext, secret, self.decaps(0, ciphertext)]
            self.erase(0)
            pk = self.derive(0, dsa, b"signer")
            signature = self.sign(0, BENCH_MESSAGE)
            results += [pk, signature, self.verify(dsa, pk, signature, BENCH_MESSAGE)]
            results.append(self.derive(0, dsa, b"identity", bound=True, quote_only=True))
            self.lock()
            return [*results, self.quote(0, BENCH_MESSAGE)]
