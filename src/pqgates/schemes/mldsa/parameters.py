# SPDX-License-Identifier: Apache-2.0
"""The parameter sets of FIPS 204."""

from dataclasses import dataclass

N = 256
Q = 8380417
SEED_BYTES = 32
T1_BITS = 10
T0_BITS = 13
MOST_ROUNDS = 821
"""Signing gives up after so many rounds, the fewest that the standard allows."""


@dataclass(frozen=True, kw_only=True)
class MlDsaSet:
    """One parameter set. The matrix has `rows` × `columns` polynomials, which the standard calls k and l."""

    rows: int
    columns: int
    eta: int
    tau: int
    gamma1: int
    gamma2: int
    omega: int
    commitment_bytes: int
    mean_rounds: float

    @property
    def name(self) -> str:
        """The design's name."""
        return f"ml-dsa-{self.rows}{self.columns}"

    @property
    def beta(self) -> int:
        """The bound on the coefficients of c·s1 and c·s2."""
        return self.tau * self.eta

    @property
    def highs(self) -> int:
        """How many values a coefficient of w1 can have."""
        return (Q - 1) // (2 * self.gamma2)

    @property
    def s_bits(self) -> int:
        """The width of a field of s1 or s2."""
        return (2 * self.eta).bit_length()

    @property
    def z_bits(self) -> int:
        """The width of a field of y or z."""
        return self.gamma1.bit_length()

    @property
    def w1_bits(self) -> int:
        """The width of a field of w1."""
        return (self.highs - 1).bit_length()

    @property
    def pk_bytes(self) -> int:
        """The size of a public key."""
        return 32 + 32 * T1_BITS * self.rows

    @property
    def t0_at(self) -> int:
        """Where t0 starts in a secret key."""
        return 128 + 32 * self.s_bits * (self.rows + self.columns)

    @property
    def sk_bytes(self) -> int:
        """The size of an expanded secret key."""
        return self.t0_at + 32 * T0_BITS * self.rows

    @property
    def hints_at(self) -> int:
        """Where the hints start in a signature."""
        return self.commitment_bytes + 32 * self.z_bits * self.columns

    @property
    def signature_bytes(self) -> int:
        """The size of a signature."""
        return self.hints_at + self.omega + self.rows


SETS = {
    each.name: each
    for each in (
        MlDsaSet(
            rows=4,
            columns=4,
            eta=2,
            tau=39,
            gamma1=2**17,
            gamma2=95232,
            omega=80,
            commitment_bytes=32,
            mean_rounds=4.36,
        ),
        MlDsaSet(
            rows=6,
            columns=5,
            eta=4,
            tau=49,
            gamma1=2**19,
            gamma2=261888,
            omega=55,
            commitment_bytes=48,
            mean_rounds=5.14,
        ),
        MlDsaSet(
            rows=8,
            columns=7,
            eta=2,
            tau=60,
            gamma1=2**19,
            gamma2=261888,
            omega=75,
            commitment_bytes=64,
            mean_rounds=3.91,
        ),
    )
}
