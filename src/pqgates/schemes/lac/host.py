# SPDX-License-Identifier: Apache-2.0
"""The host side of the LAC cores: the KEM, with every polynomial product sent to the RTL."""

from functools import partial

from pqgates.design import Design
from pqgates.errors import BadKey, SimulationError
from pqgates.formats import bits
from pqgates.options import Options
from pqgates.schemes.kem import KemScheme
from pqgates.schemes.lac import model
from pqgates.schemes.lac.parameters import LacSet
from pqgates.schemes.spm.model import Vector, repeats
from pqgates.sim import Command, Status


class Lac(KemScheme):
    """LAC as a co-design. An operation's cycles are those of its products; the host's time is not counted."""

    def __init__(self, design: Design, options: Options, lac: LacSet) -> None:
        products = (partial(self._multiply, command) for command in (Command.MULTIPLY, Command.MULTIPLY_SHORT))
        super().__init__(design, options, model.LacModel(lac), co_design=model.LacModel(lac, *products))

    def _multiply(self, command: Command, dense: Vector, positions: Vector) -> Vector:
        reply = self.command(command, sdi=[bits.pack(positions, 16)], pdi=[bits.pack(dense, 8)])
        if reply.status is Status.BAD_KEY and repeats(positions):
            raise BadKey("the secret key is malformed: it lists a position twice, which DENSE=1 does not take")
        if reply.status is not Status.DONE:  # the host has checked the positions' range already
            raise SimulationError(f"{self.design.name} answered {command.name} with {reply.status.name}")
        self.cycles[command.name.lower()] = reply.cycles
        return model.coefficients(reply.sdo[0])
