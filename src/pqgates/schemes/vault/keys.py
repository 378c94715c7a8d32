# SPDX-License-Identifier: Apache-2.0
"""The kinds of key that a slot can hold, their rules, and how their seeds are derived."""

import functools
import hmac
from dataclasses import dataclass, field
from enum import IntFlag

from pqgates.formats.randomness import FixedRandom
from pqgates.schemes.mldsa import designs as mldsa_designs
from pqgates.schemes.mldsa.model import MlDsaModel
from pqgates.schemes.mldsa.parameters import SETS as DSA_SETS
from pqgates.schemes.mlkem import designs as mlkem_designs
from pqgates.schemes.mlkem.model import MlKemModel
from pqgates.schemes.mlkem.parameters import SETS as KEM_SETS

SECRET_BYTES = 64
LONGEST_LABEL = 64
QUOTE_CONTEXT = b"pqgates quote"

KINDS = dict(enumerate([*mlkem_designs.DESIGNS, *mldsa_designs.DESIGNS], 1))
"""The design that each kind's byte names."""
KEMS = {kind: MlKemModel(chosen) for kind, chosen in enumerate(KEM_SETS.values(), 1)}
SIGNERS = {kind: MlDsaModel(chosen) for kind, chosen in enumerate(DSA_SETS.values(), len(KEMS) + 1)}


class Rules(IntFlag):
    """The third byte of a request."""

    NONE = 0
    QUOTE_ONLY = 1
    BOUND = 2
    TO_HOST = 4


@dataclass(frozen=True)
class Key:
    """What a slot holds. ML-DSA uses only the first half of the seed."""

    kind: int
    rules: int
    seed: bytes = field(repr=False)

    @functools.cached_property
    def pair(self) -> tuple[bytes, bytes]:
        """The public and the expanded secret key."""
        model = KEMS[self.kind] if self.kind in KEMS else SIGNERS[self.kind]
        return model.keygen(FixedRandom(self.seed[: KINDS[self.kind].seed_bytes]))


def derived(secret: bytes, label: bytes, kind: int, rules: int, measurement: bytes) -> Key:
    """By one block of SP 800-108's counter mode."""
    context = bytes([kind, rules]) + (measurement if rules & Rules.BOUND else b"")
    block = (1).to_bytes(4) + label + b"\0" + context + (512).to_bytes(4)
    return Key(kind, rules, hmac.digest(secret, block, "sha512"))
