# SPDX-License-Identifier: Apache-2.0
"""The known answers of `pqg_self_test`: each command of a core once, from a bench that the model has checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pqgates.formats.message import Message, chunks
from pqgates.formats.shares import joined
from pqgates.packets import Packets
from pqgates.sim import Command, Core, Reply, Status
from pqgates.sim.commands import IN_SHARES, LOADS, base_command

# KEYGEN_SHARED sends a seed where its twin sends the expanded key.
_PLAIN_TWINS = {twin: plain for plain, twin in IN_SHARES.items() if plain is not Command.KEYGEN}
_RESULTS = {Status.DONE: "PQG_OK", Status.ACCEPTED: "PQG_ACCEPTED", Status.REJECTED: "PQG_REJECTED"}


@dataclass(frozen=True)
class Exchange:
    """One command as it crossed the ports."""

    code: int
    pdi: list[bytes]
    sdi: list[bytes]
    reply: Reply

    @property
    def command(self) -> Command:
        """Without its set."""
        return base_command(self.code)

    @property
    def is_public(self) -> bool:
        """Whether it needs only pdi and pdo."""
        return not (self.sdi or self.reply.sdo or self.reply.random)


def listen(core: Core) -> list[Exchange]:
    """A list that grows by each command of `core` from now on."""
    exchanges, execute = list[Exchange](), core.execute

    def recorded(command: int, *, pdi: Sequence[Message] = (), sdi: Sequence[Message] = (), **options: Any) -> Reply:
        public, secret = ([b"".join(chunks(packet)) for packet in packets] for packets in (pdi, sdi))
        exchanges.append(Exchange(command, public, secret, execute(command, pdi=public, sdi=secret, **options)))
        return exchanges[-1].reply

    core.execute = recorded  # type: ignore[method-assign, assignment]
    return exchanges


def _without_shares(exchange: Exchange) -> Exchange:
    """Shares depend on the masks, so only the plain twin of a command has a known answer."""
    if exchange.command not in _PLAIN_TWINS:
        return exchange
    code = exchange.code - exchange.command + _PLAIN_TWINS[exchange.command]
    sdi, sdo, random = (list(map(joined, each)) for each in (exchange.sdi, exchange.reply.sdo, exchange.reply.random))
    return Exchange(code, exchange.pdi, sdi, replace(exchange.reply, sdo=sdo, random=random))


def _forged(verified: Exchange) -> Exchange:
    *before, message = verified.pdi
    other = bytes([message[0] ^ 1]) + message[1:] if message else b"\0"
    return replace(verified, pdi=[*before, other], reply=replace(verified.reply, status=Status.REJECTED))


def chosen(exchanges: Sequence[Exchange], commands: Mapping[Command, Packets]) -> list[list[Exchange]]:
    """The first run of each operation, after the load of its key. A verification also gets a message to reject."""
    if Command.SELF_TEST in commands:
        return [[Exchange(Command.SELF_TEST, [], [], Reply(Status.DONE, 0, [], [], []))]]
    loads: dict[str | None, Exchange] = {}
    groups: dict[Command, list[Exchange]] = {}
    for exchange in map(_without_shares, exchanges):
        command, status = exchange.command, exchange.reply.status
        if command in (Command.SEED_MASKS, Command.KEYGEN_SHARED) or status not in (Status.DONE, Status.ACCEPTED):
            continue
        if command in LOADS:
            loads["pk" if command is Command.LOAD_PK else "sk"] = exchange
        else:
            load = [loads[key]] if (key := commands[command].key) in loads else []
            groups.setdefault(command, [*load, exchange, *([_forged(exchange)] if status is Status.ACCEPTED else [])])
    return list(groups.values())


class Tables:
    """Those answers as C, with each packet stored once."""

    def __init__(self, groups: Sequence[Sequence[Exchange]]) -> None:
        self.arrays: dict[bytes, int] = {}
        public = [group for group in groups if all(exchange.is_public for exchange in group)]
        self.tables = {
            name: [self._row(exchange) for group in members for exchange in group]
            for name, members in (("answers", groups), ("public_answers", public))
        }

    def _row(self, exchange: Exchange) -> dict[str, object]:
        def stored(packets: Sequence[bytes]) -> list[tuple[int, int]]:
            return [(self.arrays.setdefault(packet, len(self.arrays)), len(packet)) for packet in packets]

        reply = exchange.reply
        return {
            "code": int(exchange.code),
            "result": _RESULTS[reply.status],
            "secret": stored(exchange.sdi),
            "packets": stored(exchange.pdi),
            "random": stored([b"".join(reply.random)]),
            "results": stored([b"".join(reply.pdo), b"".join(reply.sdo)]),
        }
