# SPDX-License-Identifier: Apache-2.0
"""What `pqgates faults` does to ML-KEM."""

import hashlib
from collections.abc import Mapping

from pqgates.formats.randomness import FixedRandom, ShakeStream
from pqgates.masking import Campaign, Exchange, Revealed, Run, joined, matches, shared
from pqgates.schemes.mlkem import leakage
from pqgates.schemes.mlkem.model import MlKemModel
from pqgates.schemes.mlkem.parameters import SEED_BYTES, N, ParameterSet
from pqgates.sim import Command

_WORD_BYTES = 8
_CONTROL = [
    *("state_q", "mode_q", "halted_q", "wiping_q", "inverse_command_q", "u_shell.state_q", "u_shell.command_o"),
    *("*.u_program.counters_q", "*.u_mover.move_o", "*.u_mover.sink_valid_o", "*.u_schedule.work_q"),
    *("*.u_result.result_o", "*.u_verdict.count_q", "*.u_verdict.decided_o", "*.u_verdict.comparing_q"),
]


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


def _joins(run: Run, pattern: str) -> int:
    return sum(count for path, count in run.joins.items() if matches(path, [pattern]))


def _shows(secrets: bytes, run: Run) -> bool:
    """Whether any word of the secrets left in the clear, or was joined."""
    joins = (value for path, openings in run.reveals.items() if path == leakage.WORD_REVEAL for _, value in openings)
    shown = run.pdo + run.sdo + b"".join(value.to_bytes(_WORD_BYTES, "little") for value in joins)
    return any(word in shown for word in _words(secrets))


def _words(data: bytes) -> list[bytes]:
    return [data[start : start + _WORD_BYTES] for start in range(0, len(data), _WORD_BYTES)]


def masked(chosen: ParameterSet) -> dict[str, Campaign]:
    """The commands in shares. A Reveal that joins shares more often than the model says is critical in each."""
    seed, ciphertext, accepted = altered_ciphertext(chosen)
    model, random = MlKemModel(chosen), ShakeStream(b"pqgates masks")
    pk, sk = model.keygen(FixedRandom(seed))
    message = random(SEED_BYTES)
    sent, secret = model.encaps(pk, FixedRandom(message))
    coins = hashlib.sha3_512(message + model.split(sk)[2]).digest()[SEED_BYTES:]
    sigma = hashlib.sha3_512(seed[:SEED_BYTES] + bytes([chosen.k])).digest()[SEED_BYTES:]

    def campaign(
        commands: list[Exchange], public: Mapping[str, Revealed], secrets: bytes, refused: bytes = b""
    ) -> Campaign:
        def critical(run: Run) -> bool:
            reveals = (leakage.WORD_REVEAL, leakage.KEY_REVEALS, leakage.FIELD_REVEAL)
            strays = any(_joins(run, each) > len(public.get(each, Revealed(())).words) for each in reveals)
            return strays or _shows(secrets, run) or any(word in joined(run.sdo) for word in _words(refused))

        return Campaign(
            commands=[Exchange(Command.SEED_MASKS, rdi=[random(leakage.MASK_SEED_BYTES)]), *commands],
            critical=critical,
            verdicts=["*.verdict_q", "*.u_equal.earlier_q", "*.u_equal.u_gather.*"] if refused else [],
            control=_CONTROL,
            decisive=["*.u_verdict.decided_o"] if refused else [],
        )

    load_seed = Exchange(Command.LOAD_SEED_SHARED, sdi=[shared(seed, random)])
    encaps = [Exchange(Command.LOAD_PK, pdi=[pk]), Exchange(Command.ENCAPS_SHARED, rdi=[shared(message, random)])]
    keygen = [Exchange(Command.KEYGEN_SHARED, rdi=[shared(seed, random)])]
    return {
        "decaps": campaign([load_seed, Exchange(Command.DECAPS_SHARED, pdi=[ciphertext])], {}, seed, accepted),
        "encaps": campaign(encaps, leakage.ciphertext_reveals(chosen, sent), message + coins + secret),
        "keygen": campaign(keygen, leakage.key_reveals(pk), seed + sigma),
    }
