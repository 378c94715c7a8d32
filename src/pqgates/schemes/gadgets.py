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


# A hash is collected, permuted and fetched while the ring stands. The next one follows it in, and is dropped.
_SPONGE_DRIVE: Drive = {
    "in_secret_i": 1,
    "in_valid_i": 1,
    "in_last_i": [0] * 8 + [1],
    "in_request_i": _SHA3_512 << 3 | 1,
    "release_secret_i": _pulses(80),
    "again_secret_i": _pulses(84),
    "release_public_i": 0,
    "again_public_i": 0,
}

UNITS = [
    Unit("pqg_masked_and", {"WIDTH": 2}, steps=_EXACT),
    Unit("pqg_masked_refresh", {"WIDTH": 2}, steps=_EXACT),
    Unit("pqg_masked_refresh_mod", {"MODULUS": 4}, steps=_EXACT),
    Unit("pqg_masked_refresh_mod", {"MODULUS": 5}, steps=_EXACT),
    Unit("pqg_masked_bit", {"MODULUS": 4}, steps=_EXACT),
    Unit("pqg_masked_bit", {"MODULUS": 5, "WEIGHT": 3, "SCALE": 2}, steps=_EXACT),
    Unit("pqg_masked_lift", {"BITS": 1, "MODULUS": 3, "OFFSET": -1, "SCALE": 2}, steps=_EVERY),
    Unit("pqg_masked_word", {"BITS": 2}, steps=_EXACT),
    Unit("pqg_masked_add", {"WIDTH": 3}, steps=_EVERY),
    Unit("pqg_masked_wrap", {"MODULUS": 3}, steps=_EVERY),
    Unit("pqg_masked_nibble", steps=_EVERY),
    Unit("pqg_masked_equal", {"WIDTH": 3}, drive={"start_i": _pulses(0, 9, 10, 20)}, steps=_EVERY),
    Unit("pqg_masked_reveal", {"WIDTH": 3, "MODULUS": 5}, drive={"open_i": [0, 1, 0, 0, 2, 0, 0] * 5}, steps=(3,)),
    Unit("pqg_masked_compress", drive={"bits_i": [1, 4, 5, 10, 11] * 8}, steps=_SAMPLED),
    Unit("pqg_masked_noise", {"ETA": 3, "SCALE": -4096}, steps=_SAMPLED),
    Unit("pqg_masked_field", {"MODULUS": _DSA_Q}, steps=_SAMPLED),
    Unit("pqg_masked_bound", {"MODULUS": 29}, drive={"limit_i": 9, "start_i": _pulses(0, 9, 20)}, steps=_SAMPLED),
    Unit("pqg_masked_high_bits", {"PARTS": 44}, cycles=48, steps=_SAMPLED),
    Unit("pqg_masked_xof", {"LANE": 8}, drive=_SPONGE_DRIVE, cycles=88, steps=_SAMPLED, full_traces=1_000_000),
]
