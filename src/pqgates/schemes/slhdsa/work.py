# SPDX-License-Identifier: Apache-2.0
"""How many blocks each operation hashes, which gives the cores' floors and their bounds."""

from collections import Counter

from pqgates.schemes.slhdsa.parameters import CHAIN_STEPS, ParameterSet

KECCAK, SHA256, SHA512 = "Keccak", "SHA-256", "SHA-512"
ROUNDS = {KECCAK: 24, SHA256: 64, SHA512: 80}
BLOCK_BYTES = {KECCAK: 136, SHA256: 64, SHA512: 128}
PADDING_BYTES = {KECCAK: 1, SHA256: 9, SHA512: 17}
"""The fewest."""

SIGNED_BYTES = 2 + 33
"""The M′ of `bench`."""

_BENCH_STEPS = {
    "shake": {"128s": 1920, "128f": 5895, "192s": 2595, "192f": 8295, "256s": 4110, "256f": 8565, "toy": 525},
    "sha2": {"128s": 1980, "128f": 5715, "192s": 2820, "192f": 8460, "256s": 4140, "256f": 8520, "toy": 555},
}
"""The chain steps that verify the signature of `bench`. Signing takes seconds, so only a test counts them again."""

Blocks = Counter[str]


def _blocks(function: str, length: int, times: int = 1) -> Blocks:
    return Counter({function: times * -(-(length + PADDING_BYTES[function]) // BLOCK_BYTES[function])})


def _long_function(chosen: ParameterSet) -> str:
    return SHA256 if chosen.n == 16 else SHA512


def _of_nodes(chosen: ParameterSet, nodes: int, times: int) -> Blocks:
    """SHA-2's first block holds PK.seed alone. It is the same in every hash, and so is not counted."""
    if chosen.function == "shake":
        return _blocks(KECCAK, chosen.n + 32 + nodes * chosen.n, times)
    return _blocks(SHA256 if nodes == 1 else _long_function(chosen), 22 + nodes * chosen.n, times)


def _randomiser(chosen: ParameterSet) -> Blocks:
    if chosen.function == "shake":
        return _blocks(KECCAK, 2 * chosen.n + SIGNED_BYTES)
    function = _long_function(chosen)
    key, inner = BLOCK_BYTES[function], BLOCK_BYTES[function] // 2
    return _blocks(function, key + chosen.n + SIGNED_BYTES) + _blocks(function, key + inner)


def digest(chosen: ParameterSet) -> Blocks:
    """Those of the message's digest."""
    if chosen.function == "shake":
        return _blocks(KECCAK, 3 * chosen.n + SIGNED_BYTES)
    function = _long_function(chosen)
    inner = BLOCK_BYTES[function] // 2
    further_masks = Counter({function: (chosen.digest_bytes - 1) // inner})  # they differ only in their last block
    return _blocks(function, 3 * chosen.n + SIGNED_BYTES) + _blocks(function, 2 * chosen.n + inner + 4) + further_masks


def _xmss_trees(chosen: ParameterSet, trees: int) -> Blocks:
    leaves = trees << chosen.height
    chains = _of_nodes(chosen, 1, leaves * chosen.chains * (CHAIN_STEPS + 1))
    return chains + _of_nodes(chosen, chosen.chains, leaves) + _of_nodes(chosen, 2, leaves - trees)


def keygen(chosen: ParameterSet) -> Blocks:
    """Those of one XMSS tree."""
    return _xmss_trees(chosen, 1)


def sign(chosen: ParameterSet) -> Blocks:
    """With every tree built once."""
    trees, leaves = chosen.fors_trees, chosen.fors_trees << chosen.fors_height
    forest = _of_nodes(chosen, 1, 2 * leaves) + _of_nodes(chosen, 2, leaves - trees) + _of_nodes(chosen, trees, 1)
    return _randomiser(chosen) + digest(chosen) + forest + _xmss_trees(chosen, chosen.layers)


def verify(chosen: ParameterSet, steps: int) -> Blocks:
    """If the chains take `steps` steps in all."""
    trees, layers = chosen.fors_trees, chosen.layers
    climbs = _of_nodes(chosen, 2, trees * chosen.fors_height + layers * chosen.height)
    keys = _of_nodes(chosen, trees, 1) + _of_nodes(chosen, chosen.chains, layers)
    return digest(chosen) + _of_nodes(chosen, 1, trees + steps) + climbs + keys


def of_bench(chosen: ParameterSet, *, verify_only: bool) -> dict[str, Blocks]:
    """The blocks of each operation that `bench` times."""
    fewest_steps = chosen.layers * 3 * CHAIN_STEPS  # a checksum of zero in every layer
    verifying = {"verify": verify(chosen, _BENCH_STEPS[chosen.function].get(chosen.size, fewest_steps))}
    return verifying if verify_only else verifying | {"keygen": keygen(chosen), "sign": sign(chosen)}


def most(chosen: ParameterSet, *, verify_only: bool) -> int:
    """The most blocks of any operation on a short message."""
    verifying = verify(chosen, steps=chosen.layers * chosen.chains * CHAIN_STEPS).total()
    return verifying if verify_only else max(verifying, sign(chosen).total())
