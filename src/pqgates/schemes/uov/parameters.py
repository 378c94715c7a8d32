# SPDX-License-Identifier: Apache-2.0
"""UOV's parameter sets and key formats."""

from dataclasses import dataclass
from enum import Enum

from pqgates.schemes.gf_solver.field import Encoding, Field

SALT_BYTES = 16
SECRET_SEED_BYTES = 32
PUBLIC_SEED_BYTES = 16
TRIES = 255
"""Signing fails if the system is singular for every counter below this."""

GF16, GF256 = Field(4, Encoding.AES), Field(8, Encoding.AES)


class Variant(Enum):
    """Which keys are compact. All three encode the same key pair, and give the same signatures."""

    CLASSIC = "classic"
    PKC = "pkc"
    PKC_SKC = "pkc-skc"


@dataclass(frozen=True)
class Parameters:
    """`n` variables, of which `m` are oil, and `m` equations."""

    field: Field
    n: int
    m: int

    @property
    def v(self) -> int:
        """The number of vinegar variables."""
        return self.n - self.m

    @property
    def signature_bytes(self) -> int:
        """The size of a signature."""
        return self.field.size(self.n) + SALT_BYTES

    def triangle_bytes(self, variables: int) -> int:
        """The size of m triangular matrices."""
        return self.field.size(variables * (variables + 1) // 2 * self.m)

    def pk_bytes(self, variant: Variant = Variant.CLASSIC) -> int:
        """The size of a public key."""
        if variant is Variant.CLASSIC:
            return self.triangle_bytes(self.n)
        return PUBLIC_SEED_BYTES + self.triangle_bytes(self.m)

    def sk_bytes(self, variant: Variant = Variant.CLASSIC) -> int:
        """The size of a secret key."""
        if variant is Variant.PKC_SKC:
            return SECRET_SEED_BYTES
        return SECRET_SEED_BYTES + self.triangle_bytes(self.v) + self.field.size(self.v * self.m * (self.m + 1))


IS = Parameters(GF16, 160, 64)
IP = Parameters(GF256, 119, 45)
IP_ROUND_2 = Parameters(GF256, 112, 44)
III = Parameters(GF256, 193, 72)
V = Parameters(GF256, 259, 96)
