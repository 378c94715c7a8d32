"""The host side of the LAC cores: the KEM, with every polynomial product sent to the RTL."""

from pqgates.design import Design
from pqgates.errors import SimulationError
from pqgates.formats import bits
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.device import Bench, Options
from pqgates.schemes.lac import model
from pqgates.schemes.lac.parameters import LacSet
from pqgates.schemes.scheme import Encapsulation, KeyPair, Scheme
from pqgates.sim import Command, Status

_BENCH_SEED = b"pqgates bench"


class Lac(Scheme):
    """LAC as a co-design. An operation's cycles are those of its products; the host's time is not counted."""

    def __init__(self, design: Design, options: Options, lac: LacSet) -> None:
        super().__init__(design, options)
        self.model = model.LacModel(lac)
        self._kem = model.LacModel(lac, self._multiply) if self.backend == "rtl" else self.model

    def _multiply(self, dense: model.Vector, positions: model.Vector) -> model.Vector:
        reply = self.command(Command.MULTIPLY, sdi=[bits.pack(positions, 16)], pdi=[bits.pack(dense, 8)])
        if reply.status is not Status.DONE:  # the host has checked the positions already
            raise SimulationError(f"{self.design.name} answered MULTIPLY with {reply.status.name}")
        self.cycles["multiply"] = reply.cycles
        return model.coefficients(reply.sdo[0])

    def _keygen(self) -> KeyPair:
        return KeyPair(*self._kem.keygen(self.random))

    def _encaps(self, pk: bytes) -> Encapsulation:
        return Encapsulation(*self._kem.encaps(pk, self.random))

    def _decaps(self, sk: bytes, ciphertext: bytes) -> bytes:
        return self._kem.decaps(sk, ciphertext)

    def bench(self) -> Bench:
        """Make a key, encapsulate and decapsulate."""
        _ = self.simulation  # refuses the model backend
        reference = ShakeStream(_BENCH_SEED)
        pk, sk = self.model.keygen(reference)
        ciphertext, secret = self.model.encaps(pk, reference)
        with self.drawing_from(ShakeStream(_BENCH_SEED)):
            self.confirm(self.keygen() == (pk, sk), "the key pair")
            self.confirm(self.encaps(pk) == (ciphertext, secret), "the encapsulation")
        self.confirm(self.decaps(sk, ciphertext) == secret, "the shared secret")
        return Bench(dict(self.cycles))
