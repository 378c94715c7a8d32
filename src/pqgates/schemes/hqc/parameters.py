# SPDX-License-Identifier: Apache-2.0
"""The parameter sets of HQC, version 5.1, and all else that a later version may change."""

from dataclasses import dataclass

VERSION = "5.1"

SEED_BYTES = 32
"""The size of a secret key, and also of a digest and a shared secret."""
SALT_BYTES = 16

DOMAIN_G, DOMAIN_H, DOMAIN_I, DOMAIN_J = b"\0", b"\1", b"\2", b"\3"

FIELD_MODULUS = 0x11B
ALPHA = 0x03
BIT_ORDER = 7
"""Bit j of a Reed-Muller codeword belongs to the point j XOR this."""


@dataclass(frozen=True)
class HqcSet:
    """One parameter set."""

    level: int
    n: int
    """The bits of a vector."""
    key_weight: int
    noise_weight: int
    message_bytes: int
    correctable: int
    """The wrong bytes that the Reed-Solomon code corrects."""
    copies: int
    """How often a Reed-Muller codeword is repeated."""

    @property
    def symbols(self) -> int:
        """The bytes of a Reed-Solomon codeword."""
        return self.message_bytes + 2 * self.correctable

    @property
    def code_bits(self) -> int:
        """The length of the concatenated code, to which v is cut."""
        return self.symbols * self.copies * 128

    @property
    def vector_bytes(self) -> int:
        """The bytes of a vector, with its padding."""
        return -(-self.n // 8)

    @property
    def pk_bytes(self) -> int:
        """The seed of h, then s."""
        return SEED_BYTES + self.vector_bytes

    @property
    def ciphertext_bytes(self) -> int:
        """The vectors u and v, then the salt."""
        return self.vector_bytes + self.code_bits // 8 + SALT_BYTES


SETS = {
    1: HqcSet(level=1, n=17669, key_weight=67, noise_weight=76, message_bytes=16, correctable=15, copies=3),
    3: HqcSet(level=3, n=35851, key_weight=101, noise_weight=114, message_bytes=24, correctable=16, copies=5),
    5: HqcSet(level=5, n=57637, key_weight=132, noise_weight=150, message_bytes=32, correctable=29, copies=5),
}
