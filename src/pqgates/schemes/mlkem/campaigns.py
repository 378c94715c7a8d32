# SPDX-License-Identifier: Apache-2.0
"""What `pqgates faults` does to ML-KEM."""

from pqgates.formats.randomness import FixedRandom, ShakeStream
from pqgates.masking import Campaign, Exchange
from pqgates.schemes.mlkem.model import MlKemModel
from pqgates.schemes.mlkem.parameters import SEED_BYTES, N, ParameterSet
from pqgates.sim import Command


def altered_ciphertext(chosen: ParameterSet) -> tuple[bytes, bytes, bytes]:
    """A key's seed, a ciphertext that must be rejected, and the secret K′ that decapsulation finds on the way.

    The first coefficients of u and of v are off by one, which leaves the message as it was. No one flip mends both.
    """
    model, random = MlKemModel(chosen), ShakeStream(b"pqgates faults")
    seed = random(2 * SEED_BYTES)
    pk, sk = model.keygen(FixedRandom(seed))
    valid, secret = model.encaps(pk, random)
    altered = bytearray(valid)
    altered[0] ^= 1
    altered[-N * chosen.dv // 8] ^= 1
    packed = model.split(sk)[0]
    assert model.decrypt(packed, bytes(altered)) == model.decrypt(packed, valid)
    return seed, bytes(altered), secret


def plain(chosen: ParameterSet) -> dict[str, Campaign]:
    """The plain core has one verdict bit, and no countermeasure."""
    seed, ciphertext, secret = altered_ciphertext(chosen)
    decaps = Campaign(
        commands=[Exchange(Command.LOAD_SEED, sdi=[seed]), Exchange(Command.DECAPS, pdi=[ciphertext])],
        critical=lambda run: secret in run.sdo,
        verdicts=["*.differs_o", "*.u_unequal.unequal_q"],
        control=["state_q", "mode_q", "u_shell.state_q", "*.u_program.*", "*.u_compare.stages_q"],
    )
    return {"decaps": decaps}
