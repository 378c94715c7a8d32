# SPDX-License-Identifier: Apache-2.0
"""What the packets of each command hold."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from pqgates.sim.commands import Command

MU_BYTES = 64


class Operand(Enum):
    """What one packet holds."""

    PK = auto()
    SK = auto()
    SEED = auto()
    SIGNATURE = auto()
    PREFIX = auto()
    MESSAGE = auto()
    MU = auto()
    CIPHERTEXT = auto()
    SHARED_SECRET = auto()
    PLAINTEXT = auto()
    REQUEST = auto()
    """Three bytes for a vault: a slot, a kind of key, and rules."""
    LABEL = auto()
    DEVICE_SECRET = auto()
    DIGEST = auto()
    COUNT = auto()
    RANDOM_BYTES = auto()
    OTHER = auto()
    """A value inside the scheme, of one length, which the core's page describes."""


@dataclass(frozen=True, kw_only=True)
class Packets:
    """A command's packets on each stream, in order."""

    pdi: tuple[Operand, ...] = ()
    sdi: tuple[Operand, ...] = ()
    pdo: tuple[Operand, ...] = ()
    sdo: tuple[Operand, ...] = ()
    key: Literal["pk", "sk"] | None = None
    """The key that must be loaded."""
    in_shares: bool = False
    """Whether each secret or random packet is all of share 0 and then all of share 1, whose XOR is the operand."""

    @property
    def gives_verdict(self) -> bool:
        """Whether the command ends in ACCEPTED or REJECTED."""
        return Operand.SIGNATURE in self.pdi


USUAL = {
    Command.LOAD_PK: Packets(pdi=(Operand.PK,)),
    Command.LOAD_SK: Packets(sdi=(Operand.SK,)),
    Command.LOAD_SEED: Packets(sdi=(Operand.SEED,)),
    Command.KEYGEN: Packets(pdo=(Operand.PK,), sdo=(Operand.SK,)),
    Command.SIGN: Packets(pdi=(Operand.MESSAGE,), pdo=(Operand.SIGNATURE,), key="sk"),
    Command.VERIFY: Packets(pdi=(Operand.SIGNATURE, Operand.MESSAGE), key="pk"),
    Command.SIGN_MU: Packets(pdi=(Operand.MU,), pdo=(Operand.SIGNATURE,), key="sk"),
    Command.VERIFY_MU: Packets(pdi=(Operand.SIGNATURE, Operand.MU), key="pk"),
    Command.ENCAPS: Packets(pdo=(Operand.CIPHERTEXT,), sdo=(Operand.SHARED_SECRET,), key="pk"),
    Command.DECAPS: Packets(pdi=(Operand.CIPHERTEXT,), sdo=(Operand.SHARED_SECRET,), key="sk"),
    Command.ENCRYPT: Packets(sdi=(Operand.PLAINTEXT,), pdo=(Operand.CIPHERTEXT,), key="pk"),
    Command.DECRYPT: Packets(pdi=(Operand.CIPHERTEXT,), sdo=(Operand.PLAINTEXT,), key="sk"),
    Command.SEED_MASKS: Packets(),
    Command.KEYGEN_SHARED: Packets(pdo=(Operand.PK,), sdo=(Operand.SEED,), in_shares=True),
    Command.ENCAPS_SHARED: Packets(pdo=(Operand.CIPHERTEXT,), sdo=(Operand.SHARED_SECRET,), key="pk", in_shares=True),
    Command.DECAPS_SHARED: Packets(pdi=(Operand.CIPHERTEXT,), sdo=(Operand.SHARED_SECRET,), key="sk", in_shares=True),
    Command.LOAD_SEED_SHARED: Packets(sdi=(Operand.SEED,), in_shares=True),
    Command.PROVISION: Packets(sdi=(Operand.DEVICE_SECRET,)),
    Command.EXTEND: Packets(pdi=(Operand.MESSAGE,), pdo=(Operand.DIGEST,)),
    Command.DERIVE: Packets(pdi=(Operand.REQUEST, Operand.LABEL), pdo=(Operand.PK,)),
    Command.GENERATE: Packets(pdi=(Operand.REQUEST,), pdo=(Operand.PK,)),
    Command.LOCK: Packets(),
    Command.PUBLIC_KEY: Packets(pdi=(Operand.REQUEST,), pdo=(Operand.PK,)),
    Command.ERASE: Packets(pdi=(Operand.REQUEST,)),
    Command.QUOTE: Packets(pdi=(Operand.REQUEST, Operand.MESSAGE), pdo=(Operand.SIGNATURE,)),
    Command.DIGEST: Packets(pdi=(Operand.MESSAGE,), pdo=(Operand.DIGEST,)),
    Command.RANDOM: Packets(pdi=(Operand.COUNT,), pdo=(Operand.RANDOM_BYTES,)),
    Command.SELF_TEST: Packets(),
}
"""The packets of the commands that do a whole operation, in a scheme without a prefix."""
