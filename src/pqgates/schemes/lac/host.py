"""The host side of the LAC cores: the KEM, with every polynomial product sent to the RTL."""

from pqgates.design import Design
from pqgates.errors import SimulationError
from pqgates.formats import bits
from pqgates.schemes.device import Options
from pqgates.schemes.kem import KemScheme
from pqgates.schemes.lac import model
from pqgates.schemes.lac.parameters import LacSet
from pqgates.schemes.spm.model import Vector
from pqgates.sim import Command, Status


class Lac(KemScheme):
    """LAC as a co-design. An operation's cycles are those of its products; the host's time is not counted."""

    def __init__(self, design: Design, options: Options, lac: LacSet) -> None:
        super().__init__(design, options, model.LacModel(lac), co_design=model.LacModel(lac, self._multiply))

    def _multiply(self, dense: Vector, positions: Vector) -> Vector:
        reply = self.command(Command.MULTIPLY, sdi=[bits.pack(positions, 16)], pdi=[bits.pack(dense, 8)])
        if reply.status is not Status.DONE:  # the host has checked the positions already
            raise SimulationError(f"{self.design.name} answered MULTIPLY with {reply.status.name}")
        self.cycles["multiply"] = reply.cycles
        return model.coefficients(reply.sdo[0])
