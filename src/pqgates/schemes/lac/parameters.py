# SPDX-License-Identifier: Apache-2.0
"""The parameter sets of LAC, version 3a."""

from dataclasses import dataclass

from pqgates.schemes.lac.bch import BchCode
from pqgates.schemes.spm.parameters import SHAPES, Q, Shape

__all__ = ["SEED_BYTES", "SETS", "LacSet", "Q"]

SEED_BYTES = 32


@dataclass(frozen=True)
class LacSet(Shape):
    """One parameter set."""

    sampler_words: int
    """16-bit words in one pass of the position sampler."""
    code: BchCode

    @property
    def message_bytes(self) -> int:
        """The length of the encapsulated message, and of the shared secret."""
        return self.code.message_bytes

    @property
    def code_bits(self) -> int:
        """Bits of a padded code word. Each is sent in two coefficients of four bits, so c2 has as many bytes."""
        return 8 * (self.code.message_bytes + self.code.parity_bytes)

    @property
    def pk_bytes(self) -> int:
        """The seed of a, then b."""
        return SEED_BYTES + self.n

    @property
    def sk_bytes(self) -> int:
        """The positions, then the public key."""
        return 2 * self.weight + self.pk_bytes

    @property
    def ciphertext_bytes(self) -> int:
        """c1, then the compressed c2."""
        return self.n + self.code_bits


SETS = {
    lac.level: lac
    for lac in (
        LacSet(*SHAPES[128], 590, BchCode(field_polynomial=0x11D, errors=8, message_bytes=16, parity_bytes=8)),
        LacSet(*SHAPES[192], 495, BchCode(field_polynomial=0x211, errors=8, message_bytes=32, parity_bytes=9)),
        LacSet(*SHAPES[256], 815, BchCode(field_polynomial=0x211, errors=20, message_bytes=32, parity_bytes=23)),
    )
}
