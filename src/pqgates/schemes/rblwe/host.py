"""The host side of the RBLWE cores, which only moves bytes."""

from pqgates.design import Design
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.device import Bench, Options
from pqgates.schemes.rblwe.model import RblweModel
from pqgates.schemes.scheme import KeyPair, Scheme
from pqgates.sim import Command


class Rblwe(Scheme):
    """Key generation, encryption and decryption. Nothing detects a wrong decryption, so none raises."""

    def __init__(self, design: Design, options: Options, n: int) -> None:
        super().__init__(design, options)
        self.model = RblweModel(n)

    def _keygen(self) -> KeyPair:
        if self.backend == "model":
            return KeyPair(*self.model.keygen(self.random))
        reply = self.command(Command.KEYGEN)
        return KeyPair(reply.pdo[0], reply.sdo[0])

    def _encrypt(self, pk: bytes, plaintext: bytes) -> bytes:
        if self.backend == "model":
            return self.model.encrypt(pk, plaintext, self.random)
        self.load_key(Command.LOAD_PK, pk)
        return self.command(Command.ENCRYPT, sdi=[plaintext]).pdo[0]

    def _decrypt(self, sk: bytes, ciphertext: bytes) -> bytes:
        if self.backend == "model":
            return self.model.decrypt(sk, ciphertext)
        self.load_key(Command.LOAD_SK, sk)
        return self.command(Command.DECRYPT, pdi=[ciphertext]).sdo[0]

    def bench(self) -> Bench:
        """Make a key, encrypt one message and decrypt it."""
        _ = self.simulation  # refuses the model backend
        plaintext, reference = bytes(range(self.model.n // 8)), ShakeStream(b"pqgates bench")
        pk, sk = self.model.keygen(reference)
        ciphertext = self.model.encrypt(pk, plaintext, reference)
        with self.drawing_from(ShakeStream(b"pqgates bench")):
            self.confirm(self.keygen() == (pk, sk), "the key pair")
            self.confirm(self.encrypt(pk, plaintext) == ciphertext, "the ciphertext")
        self.confirm(self.decrypt(sk, ciphertext) == self.model.decrypt(sk, ciphertext), "the plaintext")
        return Bench(dict(self.cycles))
