# SPDX-License-Identifier: Apache-2.0
"""Key generation takes exactly the time that its public seed and the places of its discarded draws predict."""

import pytest
from less_toy import TOY_SET, open_toy

from pqgates.formats.randomness import FixedRandom, ShakeStream
from pqgates.schemes.less.model import LessModel
from pqgates.schemes.less.parameters import ENTRY_BITS, Q

MODEL = LessModel(TOY_SET)
KEYS = 60


def kept_fields(stream, width, bound):
    """For each word of a draw of n values, which of its fields are kept. What they hold is secret, and stays out."""
    words, wanted = [], TOY_SET.n
    while wanted:
        word = int.from_bytes(stream(8), "little")
        words.append([])
        for shift in range(0, 64 - width + 1, width):
            if wanted:
                words[-1].append((word >> shift) % (1 << width) < bound)
                wanted -= words[-1][-1]
    return words


def sampling_cycles(seed):
    """A cycle for each word and each field. A kept field waits in a register for the shuffle, which takes two."""
    stream, cycle, taken = MODEL.xof(seed), 0, 0
    for width, bound in ((ENTRY_BITS, Q - 1), (TOY_SET.index_bits, TOY_SET.n)):
        interval = 1 if bound == Q - 1 else 2
        for word in kept_fields(stream, width, bound):
            cycle += 1
            for kept in word:
                cycle = max(cycle + 1, taken)
                if kept:
                    taken = max(cycle + 1, taken + interval)
    return taken


def unexplained(core, matrix_seed):
    """The cycles of many key generations, less those of sampling their monomials."""
    found = set()
    for number in range(KEYS):
        secret_seed = ShakeStream(b"secret %d" % number)(TOY_SET.seed_bytes)
        with core.drawing_from(FixedRandom(secret_seed + matrix_seed)):
            core.keygen()
        seeds = MODEL.xof(secret_seed)
        sampling = sum(sampling_cycles(seeds(TOY_SET.seed_bytes)) for _ in range(TOY_SET.matrices - 1))
        found.add(core.cycles["keygen"] - sampling)
    return found


@pytest.mark.parametrize("lanes", [TOY_SET.k // 2, TOY_SET.n, 2 * TOY_SET.n])
@pytest.mark.parametrize("matrix_seed", [bytes(16), bytes(range(16))], ids=["zeros", "counting"])
def test_the_cycles_of_key_generation_follow_from_what_may_leak(lanes, matrix_seed):
    assert len(unexplained(open_toy(parameters={"LANES": lanes}), matrix_seed)) == 1


def test_a_core_without_its_dummy_exchanges_fails_the_prediction():
    leaky = open_toy({"WINDOW": 1, "EXCHANGES": 5}, parameters={"LANES": TOY_SET.k})
    assert len(unexplained(leaky, bytes(16))) > 1
