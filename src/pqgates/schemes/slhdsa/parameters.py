# SPDX-License-Identifier: Apache-2.0
"""The parameter sets of FIPS 205 that hash with SHAKE256."""

from dataclasses import dataclass

CHAIN_STEPS = 15
RATE_BYTES = 136
ADDRESS_BYTES = 32


def whole_bytes(bits: int) -> int:
    """The bytes that hold so many bits."""
    return -(-bits // 8)


@dataclass(frozen=True)
class ParameterSet:
    """One set. A *node* is a hash value of `n` bytes."""

    name: str
    n: int
    layers: int
    """The standard's d."""
    height: int
    """Of one XMSS tree: the standard's h′."""
    fors_trees: int
    """The standard's k."""
    fors_height: int
    """The standard's a."""

    @property
    def chains(self) -> int:
        """Of one WOTS+ key: the standard's len."""
        return 2 * self.n + 3

    @property
    def signature_bytes(self) -> int:
        """R, a secret and a path for each FORS tree, and the chains and a path for each layer."""
        return self.n * (1 + self.fors_trees * (self.fors_height + 1) + self.layers * (self.chains + self.height))

    def permutations(self, nodes: int) -> int:
        """Of Keccak, in the hash of so many nodes."""
        return (self.n + ADDRESS_BYTES + nodes * self.n) // RATE_BYTES + 1

    @property
    def keygen_permutations(self) -> int:
        """Those of one XMSS tree."""
        leaf = self.chains * (CHAIN_STEPS + 1) + self.permutations(self.chains)
        return ((leaf + 1) << self.height) - 1

    @property
    def sign_permutations(self) -> int:
        """With every tree built once, for a message that fits one block."""
        forest = self.fors_trees * ((3 << self.fors_height) - 1) + self.permutations(self.fors_trees)
        return 2 + forest + self.layers * self.keygen_permutations

    def verify_permutations(self, steps: int) -> int:
        """If the chains take `steps` steps in all, for a message that fits one block."""
        forest = self.fors_trees * (self.fors_height + 1) + self.permutations(self.fors_trees)
        return 1 + forest + steps + self.layers * (self.permutations(self.chains) + self.height)


SETS = {
    chosen.name: chosen
    for chosen in (
        ParameterSet("slh-dsa-shake-128s", n=16, layers=7, height=9, fors_trees=14, fors_height=12),
        ParameterSet("slh-dsa-shake-128f", n=16, layers=22, height=3, fors_trees=33, fors_height=6),
        ParameterSet("slh-dsa-shake-192s", n=24, layers=7, height=9, fors_trees=17, fors_height=14),
        ParameterSet("slh-dsa-shake-192f", n=24, layers=22, height=3, fors_trees=33, fors_height=8),
        ParameterSet("slh-dsa-shake-256s", n=32, layers=8, height=8, fors_trees=22, fors_height=14),
        ParameterSet("slh-dsa-shake-256f", n=32, layers=17, height=4, fors_trees=35, fors_height=9),
    )
}
"""In the order of their object identifiers."""

TOY = ParameterSet("slh-dsa-toy", n=16, layers=2, height=2, fors_trees=3, fors_height=3)
"""For tests alone: it is far too small to be secure, and signs in a tenth of a second on the RTL."""
