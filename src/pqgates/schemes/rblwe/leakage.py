# SPDX-License-Identifier: Apache-2.0
"""What `pqgates leakage` runs on a masked RBLWE core."""

from pqgates.formats.bits import bytes_to_bits
from pqgates.formats.randomness import Random, ShakeStream
from pqgates.masking import Exchange, Experiment, Masking, Revealed, Unit
from pqgates.schemes.gadgets import SEED_BYTES, UNITS
from pqgates.schemes.rblwe.model import RblweModel
from pqgates.sim import Command

_DECODER = Unit("pqg_masked_add", {"WIDTH": 8, "KEPT": 1}, steps=(2, 3))


def masking(n: int) -> Masking:
    """Decryption under a loaded key. The key came in the clear, and so its load is not tested."""
    ciphertext = ShakeStream(b"pqgates leakage")(2 * n)

    def commands(sk: bytes, random: Random) -> list[Exchange]:
        return [
            Exchange(Command.SEED_MASKS, rdi=[random(SEED_BYTES)]),
            Exchange(Command.LOAD_SK, sdi=[sk], tested=False),
            Exchange(Command.DECRYPT, pdi=[ciphertext]),
        ]

    def reveals(sk: bytes) -> dict[str, Revealed]:
        return {"*.u_bit": Revealed(bytes_to_bits(RblweModel(n).decrypt(sk, ciphertext)).tolist())}

    decrypt = Experiment(secret=lambda random: random(n // 8), commands=commands, reveals=reveals)
    return Masking(units=[*UNITS, _DECODER], experiments={"decrypt": decrypt})
