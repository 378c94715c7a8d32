# SPDX-License-Identifier: Apache-2.0
"""ML-KEM's three parameter sets."""

from dataclasses import dataclass

Q = 3329
N = 256
SEED_BYTES = 32
POLY_BYTES = 12 * N // 8


@dataclass(frozen=True)
class ParameterSet:
    """One set, in the standard's symbols. Its η2 is always 2."""

    name: str
    k: int
    eta1: int
    du: int
    dv: int

    @property
    def vector_bytes(self) -> int:
        """A packed vector of a key."""
        return self.k * POLY_BYTES

    @property
    def pk_bytes(self) -> int:
        """The encapsulation key: a vector and the matrix's seed."""
        return self.vector_bytes + SEED_BYTES

    @property
    def sk_bytes(self) -> int:
        """The decapsulation key: a vector, the encapsulation key, its hash and z."""
        return self.vector_bytes + self.pk_bytes + 2 * SEED_BYTES

    @property
    def ciphertext_bytes(self) -> int:
        """The ciphertext."""
        return N * (self.k * self.du + self.dv) // 8


SETS = {
    chosen.name: chosen
    for chosen in (
        ParameterSet("ml-kem-512", k=2, eta1=3, du=10, dv=4),
        ParameterSet("ml-kem-768", k=3, eta1=2, du=10, dv=4),
        ParameterSet("ml-kem-1024", k=4, eta1=2, du=11, dv=5),
    )
}
