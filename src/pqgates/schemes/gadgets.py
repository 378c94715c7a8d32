# SPDX-License-Identifier: Apache-2.0
"""The modules of rtl/masking, at the sizes and with the inputs at which `pqgates leakage` checks them.

Step 1 is exact, and so runs at a few bits. Step 3 also runs at the sizes that the cores use.
"""

from pqgates.masking import Drive, Unit

SEED_BYTES = 24
"""What SEED_MASKS asks for, for each generator."""

_EXACT, _EVERY, _SAMPLED = (1, 3), (1, 2, 3), (2, 3)
_DSA_Q = 8380417
_SHA3_512 = 9


def _pulses(*cycles: int) -> list[int]:
    return [int(cycle in cycles) for cycle in range(max(cycles) + 2)]


SPONGE_CYCLES = 190
SPONGE_DRIVE: Drive = {
    "in_secret_i": 1,
    # A hash of two blocks, the second so late that the ring stands, and then hashes of one word.
    "in_valid_i": [1] * 9 + [0] * 45 + [1],
    "in_last_i": [0] * 56 + [1],
    "in_request_i": _SHA3_512 << 3 | 1,
    "release_secret_i": _pulses(150),
    "again_secret_i": _pulses(170),
    "release_public_i": 0,
    "again_public_i": 0,
}

UNITS = [
    Unit("pqg_masked_and", {"WIDTH": 2}, steps=_EXACT),
    Unit("pqg_masked_refresh", {"WIDTH": 2}, steps=_EXACT),
    Unit("pqg_masked_refresh_mod", {"MODULUS": 5}, steps=_EXACT),
    Unit("pqg_masked_bit", {"MODULUS": 4}, steps=_EXACT),
    Unit("pqg_masked_bit", {"MODULUS": 5, "WEIGHT": 3, "SCALE": 2}, steps=_EXACT),
    Unit("pqg_masked_lift", {"BITS": 1, "MODULUS": 3, "OFFSET": -1, "SCALE": 2}, steps=_EVERY),
    Unit("pqg_masked_word", {"BITS": 1}, steps=_EXACT),
    Unit("pqg_masked_add", {"WIDTH": 3}, steps=_EVERY),
    Unit("pqg_masked_wrap", {"MODULUS": 3}, steps=_EVERY),
    Unit("pqg_masked_nibble", steps=_EVERY),
    Unit("pqg_masked_equal", {"WIDTH": 3}, drive={"start_i": _pulses(0, 9, 10, 20)}, steps=_EVERY),
    Unit("pqg_masked_reveal", {"WIDTH": 3, "MODULUS": 5}, drive={"open_i": 0}, steps=_SAMPLED),
    Unit("pqg_masked_compress", drive={"bits_i": [1, 4, 5, 10, 11] * 8}, steps=_SAMPLED),
    Unit("pqg_masked_noise", {"ETA": 3, "SCALE": -4096}, steps=_SAMPLED),
    Unit("pqg_masked_field", {"MODULUS": _DSA_Q}, steps=_SAMPLED),
    Unit("pqg_masked_bound", {"MODULUS": 29}, drive={"limit_i": 9, "start_i": _pulses(0, 9, 20)}, steps=_SAMPLED),
    Unit("pqg_masked_high_bits", {"PARTS": 44}, cycles=48, steps=_SAMPLED),
    Unit("pqg_masked_xof", {"LANE": 8}, drive=SPONGE_DRIVE, cycles=SPONGE_CYCLES, steps=_SAMPLED),
]
