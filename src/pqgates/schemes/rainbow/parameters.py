# SPDX-License-Identifier: Apache-2.0
"""Rainbow's parameter sets."""

from dataclasses import dataclass

from pqgates.schemes.gf_solver.field import Encoding, Field

SALT_BYTES = 16
DRAW_LIMIT = 256
"""Signing fails once so many vinegar vectors and salts have been drawn, counted together."""

GF16, GF256 = Field(4, Encoding.TOWER), Field(8, Encoding.TOWER)


@dataclass(frozen=True)
class Parameters:
    """Two layers of `oil` variables each, after `vinegar` variables."""

    field: Field
    vinegar: int
    oil: int

    @property
    def m(self) -> int:
        """The number of equations."""
        return 2 * self.oil

    @property
    def n(self) -> int:
        """The number of variables."""
        return self.vinegar + self.m

    @property
    def central_shapes(self) -> list[tuple[int, ...]]:
        """The central map's arrays: for each layer, its oil terms, its vinegar-oil terms and its vinegar block."""
        oil = self.oil
        layers = (self.vinegar, self.vinegar + oil)
        return [shape for v in layers for shape in ((oil, oil), (oil, v, oil), ((v + 1) * (v + 2) // 2, oil))]

    @property
    def central_bytes(self) -> int:
        """The size of the central map."""
        layers = (self.vinegar, self.vinegar + self.oil)
        return self.field.size(sum(self.oil * (v + 1) * (2 * self.oil + v + 2) // 2 for v in layers))

    @property
    def pk_bytes(self) -> int:
        """The size of a public key."""
        return self.field.size((self.n + 1) * (self.n + 2) // 2 * self.m) + 1

    @property
    def sk_bytes(self) -> int:
        """The size of a secret key."""
        return self.field.size(self.n * (self.n + 1) + self.m * (self.m + 1)) + self.central_bytes + 1

    @property
    def signature_bytes(self) -> int:
        """The size of a signature."""
        return self.field.size(self.n) + SALT_BYTES


SETS = {
    "rainbow-ia": Parameters(GF16, 32, 32),
    "rainbow-ic": Parameters(GF256, 40, 24),
    "rainbow-80": Parameters(GF256, 18, 12),
}
