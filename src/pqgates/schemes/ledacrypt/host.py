# SPDX-License-Identifier: Apache-2.0
"""The host side of `ledakem-P` and `ledapkc-P`: everything but the decoding."""

from typing import ClassVar

from pqgates.design import Design
from pqgates.formats import bits
from pqgates.formats.randomness import ShakeStream
from pqgates.options import Options
from pqgates.schemes.device import Bench
from pqgates.schemes.ledacrypt import model
from pqgates.schemes.qdecoder.decoder import Code
from pqgates.schemes.qdecoder.parameters import SETS
from pqgates.schemes.scheme import BENCH_MESSAGE, Encapsulation, KeyPair, Scheme
from pqgates.sim import Command, Status


def key_packet(code: Code) -> bytes:
    """The packet of LOAD_SK."""
    return bits.pack(code.positions(), 32)


class _Leda(Scheme):
    variant: ClassVar[model.Variant]

    def __init__(self, design: Design, options: Options) -> None:
        super().__init__(design, options)
        self.set = SETS[design.fixed["P"]]

    def _keygen(self) -> KeyPair:
        sk = self.random(self.set.seed_bytes)
        return KeyPair(model.public_key(self.set, self.variant, sk), sk)

    def _decode(self, sk: bytes, ciphertext: bytes) -> bytes | None:
        code = model.expand(self.set, self.variant, sk)
        return self.choose(model=self._decode_on_model, rtl=self._decode_on_rtl)(code, ciphertext)

    def _decode_on_model(self, code: Code, ciphertext: bytes) -> bytes | None:
        return model.decode_ciphertext(self.set, code, ciphertext, self.parameters["ITERATIONS"])

    def _decode_on_rtl(self, code: Code, ciphertext: bytes) -> bytes | None:
        self.load_key(Command.LOAD_SK, key_packet(code))
        reply = self.command(Command.DECODE, pdi=[ciphertext])
        return reply.sdo[0] if reply.status is Status.DONE else None

    def bench(self) -> Bench:
        """Decode an honest ciphertext. With too few iterations that fails, in the same time."""
        random = ShakeStream(self.design.name.encode())
        sk = random(self.set.seed_bytes)
        code, pk = model.expand(self.set, self.variant, sk), model.public_key(self.set, self.variant, sk)
        if self.variant == "kem":
            ciphertext, _ = model.encapsulate(self.set, pk, random)
        else:
            ciphertext = model.encrypt(self.set, pk, BENCH_MESSAGE, random)
        operation = self.design.operations[-1]
        with self._counting(operation):
            error = self._decode_on_rtl(code, ciphertext)
        self.confirm(error == self._decode_on_model(code, ciphertext), "the error vector")
        return Bench({name: self.cycles[name] for name in ("load_sk", operation)})


class LedaKem(_Leda):
    """LEDAkem."""

    variant = "kem"

    def _encaps(self, pk: bytes) -> Encapsulation:
        return Encapsulation(*model.encapsulate(self.set, pk, self.random))

    def _decaps(self, sk: bytes, ciphertext: bytes) -> bytes:
        return model.shared_secret(self.set, sk, ciphertext, self._decode(sk, ciphertext))


class LedaPkc(_Leda):
    """LEDApkc."""

    variant = "pkc"

    def _encrypt(self, pk: bytes, plaintext: bytes) -> bytes:
        return model.encrypt(self.set, pk, plaintext, self.random)

    def _decrypt(self, sk: bytes, ciphertext: bytes) -> bytes:
        return model.plaintext(self.set, ciphertext, self._decode(sk, ciphertext))
