# SPDX-License-Identifier: Apache-2.0
"""What `pqgates leakage` runs on the masked ML-KEM core, and what each command may reveal."""

import functools
from collections.abc import Callable

import numpy as np

from pqgates.formats.randomness import FixedRandom, Random, ShakeStream
from pqgates.masking import Exchange, Experiment, Masking, Revealed, shared
from pqgates.schemes import gadgets
from pqgates.schemes.mlkem import ring
from pqgates.schemes.mlkem.model import MlKemModel
from pqgates.schemes.mlkem.parameters import SEED_BYTES, N, ParameterSet
from pqgates.sim import Command

MASK_SEED_BYTES = 5 * gadgets.SEED_BYTES

WORD_REVEAL = "u_engine.u_bus.u_reveal"
KEY_REVEALS = "u_engine.u_emitter.*.u_reveal_key"
FIELD_REVEAL = "u_engine.u_emitter.u_reveal_fields"


def key_reveals(pk: bytes) -> dict[str, Revealed]:
    """Making a key shows its public key: ρ in words, and t in coefficients."""
    vector, rho = pk[:-SEED_BYTES], pk[-SEED_BYTES:]
    return {
        WORD_REVEAL: Revealed(np.frombuffer(rho, "<u8").tolist()),
        KEY_REVEALS: Revealed(ring.decode(vector, 12).ravel().tolist()),
    }


def ciphertext_reveals(chosen: ParameterSet, ciphertext: bytes) -> dict[str, Revealed]:
    """Encapsulation shows its ciphertext, two fields at a time. Those of v are at the top of a field of u."""
    split = N * chosen.k * chosen.du // 8
    u, v = ring.decode(ciphertext[:split], chosen.du), ring.decode(ciphertext[split:], chosen.dv)
    first, second = np.concatenate([u, v << (chosen.du - chosen.dv)]).reshape(-1, 2).T
    return {FIELD_REVEAL: Revealed((second << chosen.du | first).tolist())}


def _after_seeding(commands: Callable[[bytes], list[Exchange]], secret: bytes, random: Random) -> list[Exchange]:
    return [Exchange(Command.SEED_MASKS, rdi=[random(MASK_SEED_BYTES)]), *commands(shared(secret, random))]


def masking(chosen: ParameterSet) -> Masking:
    """The three commands in shares. The ciphertext is valid under the fixed key alone, so the verdict is tested too."""
    model, draw = MlKemModel(chosen), ShakeStream(b"pqgates leakage")
    fixed_seed = draw(2 * SEED_BYTES)
    pk, _ = model.keygen(FixedRandom(fixed_seed))
    ciphertext, _ = model.encaps(pk, draw)

    def of_key(commands: Callable[[bytes], list[Exchange]]) -> Experiment:
        return Experiment(
            secret=lambda random: random(2 * SEED_BYTES),
            fixed=fixed_seed,
            commands=functools.partial(_after_seeding, commands),
            reveals=lambda seed: key_reveals(model.keygen(FixedRandom(seed))[0]),
        )

    def encaps(message: bytes) -> list[Exchange]:
        return [Exchange(Command.LOAD_PK, pdi=[pk], tested=False), Exchange(Command.ENCAPS_SHARED, rdi=[message])]

    def decaps(seed: bytes) -> list[Exchange]:
        return [Exchange(Command.LOAD_SEED_SHARED, sdi=[seed]), Exchange(Command.DECAPS_SHARED, pdi=[ciphertext])]

    experiments = {
        "decaps": of_key(decaps),
        "encaps": Experiment(
            secret=lambda random: random(SEED_BYTES),
            commands=functools.partial(_after_seeding, encaps),
            reveals=lambda message: ciphertext_reveals(chosen, model.encaps(pk, FixedRandom(message))[0]),
        ),
        "keygen": of_key(lambda seed: [Exchange(Command.KEYGEN_SHARED, rdi=[seed])]),
    }
    return Masking(units=gadgets.UNITS, experiments=experiments)
