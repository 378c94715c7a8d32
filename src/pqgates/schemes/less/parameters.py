# SPDX-License-Identifier: Apache-2.0
"""The parameter sets of LESS v1.0.0, and the sizes that follow from them."""

from dataclasses import dataclass

Q = 127
ENTRY_BITS = 7


@dataclass(frozen=True)
class ParameterSet:
    """One set. The letters are the specification's."""

    name: str
    n: int
    rounds: int
    """t"""
    weight: int
    """w: the rounds with a challenge other than 0."""
    matrices: int
    """s: the generator matrices, G0 included."""
    slots: int
    """M: the seeds that a signature has room for."""
    seed_bytes: int
    """L"""
    exchanges: int
    """The pivot exchanges to which the RTL pads a secret round. The model has no use for it."""

    @property
    def k(self) -> int:
        """The dimension of the code."""
        return self.n // 2

    @property
    def index_bits(self) -> int:
        """The width of a column number."""
        return self.n.bit_length()

    @property
    def leaves(self) -> int:
        """The leaves of the seed tree."""
        return 1 << self.rounds.bit_length()

    @property
    def flag_bytes(self) -> int:
        """The pivot flags of one matrix of the public key."""
        return -(-self.n // 8)

    @property
    def matrix_bytes(self) -> int:
        """One matrix of the public key."""
        return self.flag_bytes + -(-self.k * self.k * ENTRY_BITS // 8)

    @property
    def response_bytes(self) -> int:
        """The response of one round."""
        return -(-self.k * (self.index_bits + ENTRY_BITS) // 8)

    @property
    def pk_bytes(self) -> int:
        """The public key."""
        return self.seed_bytes + (self.matrices - 1) * self.matrix_bytes

    @property
    def signature_bytes(self) -> int:
        """The salt, the path, the responses and the digest."""
        return (4 + self.slots) * self.seed_bytes + self.weight * self.response_bytes

    @property
    def hash_rate(self) -> int:
        """The bytes in a block of the commitments' SHA-3."""
        return 200 - 4 * self.seed_bytes


SETS = {
    chosen.name: chosen
    for chosen in (
        ParameterSet("less-1b", 252, 247, 30, 2, 132, 16, 101),
        ParameterSet("less-1i", 252, 244, 20, 4, 92, 16, 101),
        ParameterSet("less-1s", 252, 198, 17, 8, 83, 16, 101),
        ParameterSet("less-3b", 400, 759, 33, 2, 196, 24, 149),
        ParameterSet("less-3s", 400, 895, 26, 3, 162, 24, 149),
        ParameterSet("less-5b", 548, 1352, 40, 2, 264, 32, 195),
        ParameterSet("less-5s", 548, 907, 37, 3, 212, 32, 195),
    )
}

# With k = 26, its responses, pivot flags and entries all end in padding, and its digest is not aligned.
TOY_SET = ParameterSet("less-toy", n=52, rounds=11, weight=3, matrices=3, slots=10, seed_bytes=16, exchanges=26)
"""For tests: far too small to be secure, and simulated in milliseconds."""

# Its tree, its challenge and the alignment of its digest all differ from the toy set's.
TOY_SIBLING = ParameterSet("less-toy-b", n=52, rounds=17, weight=2, matrices=2, slots=9, seed_bytes=16, exchanges=26)


def level_of(chosen: ParameterSet) -> list[ParameterSet]:
    """The sets with the same code length, from the smallest public key. `pqg_less_sets_pkg` lists them too."""
    same = {each for each in (*SETS.values(), TOY_SET, TOY_SIBLING, chosen) if each.n == chosen.n}
    return sorted(same, key=lambda each: each.pk_bytes)
