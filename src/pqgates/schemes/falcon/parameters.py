# SPDX-License-Identifier: Apache-2.0
"""Falcon's two parameter sets (NIST round 3)."""

from dataclasses import dataclass

from pqgates.schemes.lamp.model import FALCON_Q, Ring

Q = FALCON_Q
NONCE_BYTES = 40
KEY_BITS = 14
"""Of each coefficient of a public key."""
CT_BITS = 12
"""Of each coefficient of a signature in the CT format."""
LARGEST_S2 = 2047


@dataclass(frozen=True)
class FalconSet:
    """One parameter set."""

    n: int
    bound: int
    """The largest squared norm of a valid signature."""
    padded_bytes: int
    sigma: int
    """The standard deviation of a real signature's coefficients, rounded."""

    @property
    def ring(self) -> Ring:
        """Where the polynomials live."""
        return Ring(self.n, Q)

    @property
    def pk_bytes(self) -> int:
        """The length of a public key."""
        return 1 + KEY_BITS * self.n // 8

    @property
    def key_header(self) -> int:
        """The first byte of a public key."""
        return self.n.bit_length() - 1

    @property
    def signature_header(self) -> int:
        """The first byte of a detached signature."""
        return 0x30 + self.key_header

    @property
    def ct_header(self) -> int:
        """The first byte of a detached signature in the CT format."""
        return 0x50 + self.key_header

    @property
    def ct_bytes(self) -> int:
        """The length of a signature in the CT format, which is the longest that can be valid."""
        return 1 + NONCE_BYTES + CT_BITS * self.n // 8

    @property
    def envelope_header(self) -> int:
        """The byte before the body in NIST's signed message."""
        return 0x20 + self.key_header


SETS = {512: FalconSet(512, 34_034_726, 666, 166), 1024: FalconSet(1024, 70_265_242, 1280, 168)}
