# SPDX-License-Identifier: Apache-2.0
"""Commands on a simulated core: which key it holds, and the cycles that an operation takes."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from pqgates.design import MASKED, Design
from pqgates.errors import BadKey, InputError, OperationFailed, SimulationError
from pqgates.formats.message import Message
from pqgates.formats.randomness import Random
from pqgates.options import Options
from pqgates.schemes.device import Device
from pqgates.sim import Command, Core, Reply, Status
from pqgates.sim.commands import LOADS


@dataclass
class _LoadedKey:
    """The key that is in the core: how many wipes came before it, its command and its digest."""

    identity: tuple[int, int, bytes] | None = None


class CoreHost(Device):
    """A device with the common interface of the cores."""

    def __init__(self, design: Design, options: Options) -> None:
        super().__init__(design, options)
        self._core: Core | None = None
        self._loaded = _LoadedKey()
        self._spent = 0
        self.mask_random: Random = os.urandom
        """Seeds a masked core, and shares what the host gives it. It changes no result."""

    @contextmanager
    def drawing_from(self, random: Random) -> Iterator[None]:
        """Use another random source inside the `with` block."""
        before, self.random = self._random, random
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

    def command(
        self,
        command: Command,
        *,
        pdi: Sequence[Message] = (),
        sdi: Sequence[Message] = (),
        random: Random | None = None,
    ) -> Reply:
        """Run a command of the operation under way. Statuses that a caller can cause come back in the reply."""
        if self.parameters.get(MASKED.name) and not self.core.has_masks:
            self._seed_masks()
        # A command that raises has reset the core, and key generation leaves no key loaded.
        loaded, self._loaded.identity = self._loaded.identity, None
        code = self.design.command_code(command, self.parameters)
        reply = self.core.execute(code, pdi=pdi, sdi=sdi, random=random or self.random)
        if reply.status in (Status.UNKNOWN_COMMAND, Status.NO_KEY, Status.NO_MASKS, Status.ABORTED):
            raise SimulationError(f"{self.design.name} answered {command.name} with {reply.status.name}")
        if reply.status is Status.FAULT:
            raise OperationFailed(f"{self.design.name} detected a fault in {command.name}, and wiped itself")
        if reply.status is Status.BAD_LENGTH:
            raise InputError(f"{self.design.name} refused the length of an operand of {command.name}")
        if command not in LOADS:
            self._spent += reply.cycles
            evicts = command in (Command.KEYGEN, Command.KEYGEN_SHARED) or reply.status is Status.BAD_KEY
            self._loaded.identity = None if evicts else loaded
        return reply

    def _seed_masks(self) -> None:
        reply = self.core.execute(Command.SEED_MASKS, random=self.mask_random)
        if reply.status is not Status.DONE:
            raise OperationFailed(f"{self.design.name} answered SEED_MASKS with {reply.status.name}")
        self.cycles["seed_masks"] = reply.cycles

    def load_key(self, command: Command, packet: bytes) -> None:
        """Run one of the loads, unless the core still holds this key."""
        code = self.design.command_code(command, self.parameters)
        identity = (self.core.wipes, code, hashlib.sha256(packet).digest())
        if self._loaded.identity != identity:
            public = command is Command.LOAD_PK
            reply = self.command(command, pdi=[packet]) if public else self.command(command, sdi=[packet])
            if reply.status is not Status.DONE:
                raise BadKey(f"the {'public' if public else 'secret'} key is malformed: {self.design.name} refused it")
            self.cycles[command.name.lower().removesuffix("_shared")] = reply.cycles
            self._loaded.identity = identity

    def _share_core_of(self, owner: "CoreHost") -> None:
        self._simulation, self._core, self._loaded = owner.simulation, owner.core, owner._loaded
        self.core.cycle_bound = max(self.core.cycle_bound, self.cycle_bound)

    @contextmanager
    def _counting(self, name: str) -> Iterator[None]:
        """Add up the commands inside the `with` block as `cycles[name]`, key loading apart."""
        self._spent = 0
        self.cycles.pop(name, None)
        try:
            yield
        finally:
            if self._spent:
                self.cycles[name] = self._spent
