# SPDX-License-Identifier: Apache-2.0
"""The parameter sets of FIPS 205."""

from dataclasses import dataclass, replace
from typing import Literal

CHAIN_STEPS = 15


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
    function: Literal["shake", "sha2"] = "shake"

    @property
    def size(self) -> str:
        """The end of its name, such as `128s`."""
        return self.name.rpartition("-")[2]

    @property
    def chains(self) -> int:
        """Of one WOTS+ key: the standard's len."""
        return 2 * self.n + 3

    @property
    def signature_bytes(self) -> int:
        """R, a secret and a path for each FORS tree, and the chains and a path for each layer."""
        return self.n * (1 + self.fors_trees * (self.fors_height + 1) + self.layers * (self.chains + self.height))

    @property
    def digest_bytes(self) -> int:
        """The standard's m: the FORS leaves, the tree and the leaf, each in whole bytes."""
        fields = self.fors_trees * self.fors_height, (self.layers - 1) * self.height, self.height
        return sum(map(whole_bytes, fields))


_SIZES = {  # n, d, h′, k and a
    "128s": (16, 7, 9, 14, 12),
    "128f": (16, 22, 3, 33, 6),
    "192s": (24, 7, 9, 17, 14),
    "192f": (24, 22, 3, 33, 8),
    "256s": (32, 8, 8, 22, 14),
    "256f": (32, 17, 4, 35, 9),
}

SHAKE_SETS = [ParameterSet(f"slh-dsa-shake-{size}", *numbers, "shake") for size, numbers in _SIZES.items()]
SHA2_SETS = [ParameterSet(f"slh-dsa-sha2-{size}", *numbers, "sha2") for size, numbers in _SIZES.items()]
"""Each list is in the order of its object identifiers."""

SETS = {chosen.name: chosen for chosen in (*SHAKE_SETS, *SHA2_SETS)}

TOY = ParameterSet("slh-dsa-toy", n=16, layers=2, height=2, fors_trees=3, fors_height=3)
SHA2_TOY = replace(TOY, name="slh-dsa-sha2-toy", function="sha2")
"""For tests alone: they are far too small to be secure, and sign in a tenth of a second on the RTL."""
