# SPDX-License-Identifier: Apache-2.0
"""The ten parameter sets. Each is named by its block size p, and serves both LEDAkem and LEDApkc."""

import bisect
import hashlib
from dataclasses import dataclass

MAX_ITERATIONS = 15
"""Where the reference software gives up."""


@dataclass(frozen=True)
class Parameters:
    """One parameter set."""

    p: int
    dv: int
    """The weight of each block of H."""
    q_weights: tuple[int, ...]
    """The weights of the blocks in Q's first row; each later row is shifted right by one."""
    t: int
    seed_bytes: int
    carried_bits: int
    """How many bits of an LEDApkc plaintext the error vector carries."""
    iterations: int
    """The default of ITERATIONS: one more than any valid word was seen to need."""
    level_ends: tuple[int, ...]
    """The syndrome weights at which the next threshold takes over."""
    thresholds: tuple[int, ...]
    """As the reference software's search returns them, which is often one row above its own table's."""

    @property
    def n0(self) -> int:
        """The number of blocks."""
        return len(self.q_weights)

    @property
    def n(self) -> int:
        """The code's length."""
        return self.n0 * self.p

    @property
    def m(self) -> int:
        """The weight of any row or column of Q."""
        return sum(self.q_weights)

    @property
    def key_positions(self) -> int:
        """How many positions H and Q have together."""
        return self.n0 * (self.dv + self.m)

    @property
    def block_bytes(self) -> int:
        """The size of a packed polynomial."""
        return -(-self.p // 64) * 8

    @property
    def digest_bytes(self) -> int:
        """The size of a hash, and so of a shared secret."""
        return 2 * self.seed_bytes - 16

    @property
    def padded_bytes(self) -> int:
        """The size of an LEDApkc message with its padding, which takes at least one byte."""
        return (self.carried_bits + self.n - self.p) // 8 - self.digest_bytes

    def q_weight(self, i: int, j: int) -> int:
        """The weight of the block q_ij."""
        return self.q_weights[(j - i) % self.n0]

    def threshold(self, syndrome_weight: int) -> int:
        """A bit flips if its correlation is above this."""
        return self.thresholds[bisect.bisect_right(self.level_ends, syndrome_weight)]

    def hash(self, data: bytes) -> bytes:
        """SHA-3 at the set's strength."""
        return hashlib.new(f"sha3_{8 * self.digest_bytes}", data).digest()


# fmt: off
SETS = {parameters.p: parameters for parameters in (
    Parameters(15013, 9, (5, 4), 143, 24, 1259, 4,
               (4392, 5193),
               (44, 45, 47)),
    Parameters(27779, 17, (4, 3), 224, 24, 2005, 5,
               (4588, 7609, 10129, 11261, 11614),
               (62, 63, 65, 67, 68, 70)),
    Parameters(18701, 19, (3, 2, 2), 141, 24, 1366, 5,
               (4546, 5803, 7024, 7369, 7829, 7978),
               (70, 71, 73, 74, 76, 77, 79)),
    Parameters(17027, 21, (4, 1, 1, 1), 112, 24, 1151, 5,
               (3669, 4974, 6229, 6563, 7016, 7167),
               (77, 78, 80, 81, 83, 84, 86)),
    Parameters(57557, 17, (6, 5), 349, 32, 3299, 6,
               (14569, 20338, 22838, 24223, 25119, 25718),
               (97, 99, 101, 103, 105, 107, 109)),
    Parameters(41507, 19, (3, 4, 4), 220, 32, 2242, 5,
               (12218, 15152, 16603, 17089, 17808, 18287),
               (109, 111, 113, 114, 116, 118, 120)),
    Parameters(35027, 17, (4, 3, 3, 3), 175, 32, 1871, 5,
               (9694, 12456, 13801, 14572, 15092, 15442),
               (115, 117, 119, 121, 123, 125, 127)),
    Parameters(99053, 19, (7, 6), 474, 40, 4643, 5,
               (11060, 30408, 36917, 40192, 42184, 43479, 44417, 44781),
               (126, 128, 130, 132, 134, 136, 138, 139, 141)),
    Parameters(72019, 19, (7, 4, 4), 301, 40, 3170, 5,
               (14621, 23618, 27330, 28450, 30042, 31106, 31849, 32392, 32623),
               (146, 148, 150, 151, 153, 155, 157, 159, 160, 162)),
    Parameters(60509, 23, (4, 3, 3, 3), 239, 40, 2633, 5,
               (10000, 19224, 22486, 23505, 24899, 25833, 26493, 26990, 27214),
               (153, 155, 157, 158, 160, 162, 164, 166, 167, 169)),
)}
# fmt: on
