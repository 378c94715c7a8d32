# SPDX-License-Identifier: Apache-2.0
"""The vault, command by command: the same packets, requests for noise and statuses as the RTL."""

import hashlib
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from pqgates.errors import BadKey
from pqgates.formats.message import Message, chunks
from pqgates.formats.randomness import Random
from pqgates.formats.signed import Signed, frame
from pqgates.packets import USUAL, Operand, Packets
from pqgates.schemes.vault.generator import BLOCK_BYTES, LONGEST_REQUEST, Generator, NoiseFailure
from pqgates.schemes.vault.keys import (
    KEMS,
    KINDS,
    LONGEST_LABEL,
    QUOTE_CONTEXT,
    SECRET_BYTES,
    SIGNERS,
    Key,
    Rules,
    derived,
)
from pqgates.sim import Command, Reply, Status

COUNT_BYTES = 4

_FILLING = (Command.DERIVE, Command.GENERATE)
_USING = (Command.PUBLIC_KEY, Command.SIGN, Command.QUOTE, Command.DECAPS)
_WITH_PEER = (Command.ENCAPS, Command.VERIFY)
_UNKEYED = (Command.PROVISION, Command.EXTEND, Command.LOCK, Command.DIGEST, Command.RANDOM, Command.SELF_TEST)
_SIGNED = (Operand.PREFIX, Operand.MESSAGE)
_FITTING_KINDS: dict[Command, Iterable[int]] = {
    **dict.fromkeys((Command.ENCAPS, Command.DECAPS), KEMS),
    **dict.fromkeys((Command.SIGN, Command.QUOTE, Command.VERIFY), SIGNERS),
    Command.ERASE: (0,),
}

COMMANDS = {
    **{code: USUAL[code] for code in (*_UNKEYED, *_FILLING, Command.PUBLIC_KEY, Command.ERASE, Command.QUOTE)},
    Command.SIGN: Packets(pdi=(Operand.REQUEST, *_SIGNED), pdo=(Operand.SIGNATURE,)),
    Command.VERIFY: Packets(pdi=(Operand.REQUEST, Operand.PK, Operand.SIGNATURE, *_SIGNED)),
    Command.ENCAPS: Packets(pdi=(Operand.REQUEST, Operand.PK), pdo=(Operand.CIPHERTEXT,), sdo=(Operand.SHARED_SECRET,)),
    Command.DECAPS: Packets(pdi=(Operand.REQUEST, Operand.CIPHERTEXT), sdo=(Operand.SHARED_SECRET,)),
}
"""The packets of each command. Under `to_host`, a shared secret is the last packet of pdo instead."""


class Request(NamedTuple):
    """The first packet of a command that concerns a key."""

    slot: int = 0
    kind: int = 0
    rules: int = 0


class _Ends(Exception):
    """A command ends here, in this status."""

    def __init__(self, status: Status) -> None:
        self.status = status


def _require(condition: object, otherwise: Status) -> None:
    if not condition:
        raise _Ends(otherwise)


def _whole(packet: Message, size: int | None = None) -> bytes:
    data = b"".join(chunks(packet))
    _require(size in (None, len(data)), Status.BAD_LENGTH)
    return data


def _signed(prefix: Message, message: Message, otherwise: Status) -> Signed:
    head = _whole(prefix)
    _require(len(head) >= 2 and head[0] == 0 and head[1] == len(head) - 2, otherwise)
    return Signed(head, message)


def _sha512(start: bytes, message: Message) -> bytes:
    hashed = hashlib.sha512(start)
    for chunk in chunks(message):
        hashed.update(chunk)
    return hashed.digest()


@dataclass
class _Call:
    """One command under way."""

    operands: list[Message]
    noise_source: Random
    request: Request = field(default_factory=Request)
    reply: Reply = field(default_factory=lambda: Reply(Status.DONE, 0, [], [], []))

    def noise(self, count: int) -> bytes:
        self.reply.random.append(self.noise_source(count))
        return self.reply.random[-1]

    def share(self, secret: bytes, rules: int) -> None:
        (self.reply.pdo if rules & Rules.TO_HOST else self.reply.sdo).append(secret)


class VaultModel:
    """Its self-tests and pairwise tests always pass, so only bad noise shuts it."""

    def __init__(self, slots: int, entropy: int) -> None:
        self._slots, self._entropy = slots, entropy
        self.reset()

    def reset(self) -> None:
        """As `rst_ni`."""
        self.measurement = bytes(BLOCK_BYTES)
        self.generator = Generator(self._entropy)
        self.provisioned = self.locked = self.shut = False
        self.fixed: set[int] = set()
        self.zeroize()

    def zeroize(self) -> None:
        """As `zeroize_i`."""
        self.secret: bytes | None = None
        self.keys: dict[int, Key] = {}
        self.generator.erase()

    def execute(
        self, command: int, *, pdi: Sequence[Message] = (), sdi: Sequence[Message] = (), random: Random = os.urandom
    ) -> Reply:
        """Run one command on well-framed packets."""
        call = _Call([*pdi, *sdi], random)
        try:
            _require(command in COMMANDS, Status.UNKNOWN_COMMAND)
            _require(not self.shut, Status.FAULT)
            command = Command(command)
            if command not in _UNKEYED:
                call.request = Request(*_whole(call.operands.pop(0), len(Request._fields)))
            self._check(command, call.request)
            getattr(self, f"_{command.name.lower()}")(call, *call.operands)
        except _Ends as end:
            call.reply.status = end.status
        except NoiseFailure:
            self.zeroize()
            self.shut, call.reply.status = True, Status.FAULT
        return call.reply

    def refusal(self, command: Command, request: Request) -> Status:
        """What the rules say to a command, which is DONE if they admit it."""
        try:
            self._check(command, request)
        except _Ends as end:
            return end.status
        return Status.DONE

    def _check(self, command: Command, request: Request) -> None:
        if command is Command.PROVISION:
            _require(not self.locked, Status.LOCKED)
            _require(not self.provisioned, Status.PROVISIONED)
        if command in _UNKEYED:
            return
        slot, kind, rules = request
        _require(slot < (1 if command in _WITH_PEER else self._slots), Status.BAD_SLOT)
        _require(not (command in (*_FILLING, Command.ERASE) and slot in self.fixed), Status.LOCKED)
        if command is Command.DERIVE:
            _require(not self.locked, Status.LOCKED)
            _require(self.secret, Status.NO_SECRET)
        if command in _USING:
            _require(slot in self.keys, Status.NO_KEY)
            _require(kind in (0, self.keys[slot].kind), Status.BAD_KIND)
            kind = self.keys[slot].kind
        _require(kind in _FITTING_KINDS.get(command, KINDS), Status.BAD_KIND)

        allowed = Rules.BOUND if command is Command.DERIVE else Rules.NONE
        if command in (*_FILLING, Command.ENCAPS):
            allowed |= Rules.TO_HOST if kind in KEMS else Rules.QUOTE_ONLY
        _require(rules | allowed.value == allowed, Status.BAD_RULES)
        if command in (Command.SIGN, Command.QUOTE):
            _require(bool(self.keys[slot].rules & Rules.QUOTE_ONLY) == (command is Command.QUOTE), Status.FORBIDDEN)

    def _random_of(self, call: _Call) -> Random:
        return partial(self.generator.draw, noise=call.noise)

    def _keep(self, call: _Call, key: Key) -> None:
        self.keys[call.request.slot] = key
        self._public_key(call)

    def _send_signature(self, call: _Call, signed: Iterable[bytes]) -> None:
        key = self.keys[call.request.slot]
        call.reply.pdo.append(SIGNERS[key.kind].sign(key.pair[1], signed, self._random_of(call)))

    def _peer(self, call: _Call, pk: Message) -> bytes:
        sizes = KINDS[call.request.kind].sizes
        assert sizes
        return _whole(pk, sizes.pk)

    # ---- The commands, by their names

    def _provision(self, _: _Call, secret: Message) -> None:
        self.secret, self.provisioned = _whole(secret, SECRET_BYTES), True

    def _extend(self, call: _Call, message: Message) -> None:
        self.measurement = _sha512(self.measurement, message)
        call.reply.pdo.append(self.measurement)

    def _derive(self, call: _Call, label: Message) -> None:
        assert self.secret
        text = _whole(label)
        _require(0 not in text[:LONGEST_LABEL], Status.BAD_LABEL)
        _require(len(text) <= LONGEST_LABEL, Status.BAD_LENGTH)
        self._keep(call, derived(self.secret, text, call.request.kind, call.request.rules, self.measurement))

    def _generate(self, call: _Call) -> None:
        seed = self.generator.draw(BLOCK_BYTES, call.noise, fresh=True)
        self._keep(call, Key(call.request.kind, call.request.rules, seed))

    def _lock(self, _: _Call) -> None:
        self.secret, self.locked = None, True
        self.fixed.update(self.keys)

    def _public_key(self, call: _Call) -> None:
        call.reply.pdo.append(self.keys[call.request.slot].pair[0])

    def _erase(self, call: _Call) -> None:
        self.keys.pop(call.request.slot, None)

    def _sign(self, call: _Call, prefix: Message, message: Message) -> None:
        self._send_signature(call, _signed(prefix, message, Status.BAD_LENGTH))

    def _quote(self, call: _Call, nonce: Message) -> None:
        self._send_signature(call, Signed(frame(b"", QUOTE_CONTEXT).prefix + self.measurement, nonce))

    def _decaps(self, call: _Call, ciphertext: Message) -> None:
        key = self.keys[call.request.slot]
        kem = KEMS[key.kind]
        call.share(kem.decaps(key.pair[1], _whole(ciphertext, kem.set.ciphertext_bytes)), key.rules)

    def _encaps(self, call: _Call, pk: Message) -> None:
        try:
            ciphertext, secret = KEMS[call.request.kind].encaps(self._peer(call, pk), self._random_of(call))
        except BadKey:
            raise _Ends(Status.BAD_KEY) from None
        call.reply.pdo.append(ciphertext)
        call.share(secret, call.request.rules)

    def _verify(self, call: _Call, pk: Message, signature: Message, prefix: Message, message: Message) -> None:
        key, signed = self._peer(call, pk), _signed(prefix, message, Status.REJECTED)
        valid = SIGNERS[call.request.kind].verify(key, _whole(signature), signed)
        call.reply.status = Status.ACCEPTED if valid else Status.REJECTED

    def _digest(self, call: _Call, message: Message) -> None:
        call.reply.pdo.append(_sha512(b"", message))

    def _random(self, call: _Call, count: Message) -> None:
        wanted = int.from_bytes(_whole(count, COUNT_BYTES), "little")
        _require(1 <= wanted <= LONGEST_REQUEST, Status.BAD_LENGTH)
        call.reply.pdo.append(self._random_of(call)(wanted))

    def _self_test(self, _: _Call) -> None:
        pass
