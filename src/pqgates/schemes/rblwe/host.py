# SPDX-License-Identifier: Apache-2.0
"""The host side of the RBLWE cores, which only moves bytes."""

from pqgates.design import Design
from pqgates.formats.randomness import Random, ShakeStream
from pqgates.options import Options
from pqgates.schemes.device import Bench
from pqgates.schemes.host.backends import RtlKeys
from pqgates.schemes.rblwe.model import RblweModel
from pqgates.schemes.scheme import KeyPair, Scheme
from pqgates.sim import Command


class _OnRtl(RtlKeys):
    def encrypt(self, pk: bytes, plaintext: bytes, random: Random) -> bytes:
        self.check_pk(pk)
        return self.result_of(Command.ENCRYPT, sdi=[plaintext], random=random).pdo[0]

    def decrypt(self, sk: bytes, ciphertext: bytes) -> bytes:
        self.check_sk(sk)
        return self.result_of(Command.DECRYPT, pdi=[ciphertext]).sdo[0]


class Rblwe(Scheme):
    """Key generation, encryption and decryption. Nothing detects a wrong decryption, so none raises."""

    def __init__(self, design: Design, options: Options, n: int) -> None:
        super().__init__(design, options)
        self.model = RblweModel(n)
        self._backend = self.choose(model=self.model, rtl=_OnRtl(self))

    def _keygen(self) -> KeyPair:
        return KeyPair(*self._backend.keygen(self.random))

    def _encrypt(self, pk: bytes, plaintext: bytes) -> bytes:
        return self._backend.encrypt(pk, plaintext, self.random)

    def _decrypt(self, sk: bytes, ciphertext: bytes) -> bytes:
        return self._backend.decrypt(sk, ciphertext)

    def bench(self) -> Bench:
        """Make a key, encrypt one message and decrypt it."""
        _ = self.simulation  # refuses the model backend
        plaintext, reference = bytes(range(self.model.n // 8)), ShakeStream(self.bench_seed())
        pk, sk = self.model.keygen(reference)
        ciphertext = self.model.encrypt(pk, plaintext, reference)
        with self.drawing_from(ShakeStream(self.bench_seed())):
            self.confirm(self.keygen() == (pk, sk), "the key pair")
            self.confirm(self.encrypt(pk, plaintext) == ciphertext, "the ciphertext")
        self.confirm(self.decrypt(sk, ciphertext) == self.model.decrypt(sk, ciphertext), "the plaintext")
        return Bench(dict(self.cycles))
