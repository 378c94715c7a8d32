# SPDX-License-Identifier: Apache-2.0
"""The codes of a core's commands and statuses. The RTL's enums, the C header and the docs' tables follow these."""

from enum import IntEnum
from typing import Self

SET_SHIFT = 5
"""A command's bits from here up choose the parameter set of a core that holds several."""


class _Code(IntEnum):
    description: str

    def __new__(cls, code: int, description: str = "") -> Self:
        member = int.__new__(cls, code)
        member._value_, member.description = code, description
        return member


class Command(_Code):
    """The codes of the `cmd` stream."""

    LOAD_PK = 1, "Load a public key."
    LOAD_SK = 2, "Load a secret key."
    KEYGEN = 3, "Make a key pair. No key stays loaded."
    SIGN = 4, "Make a detached signature."
    VERIFY = 5, "Verify a detached signature."
    ENCAPS = 6, "Make a shared secret and its ciphertext."
    DECAPS = 7, "Recover a shared secret. A rejected ciphertext gives another secret, in the same cycles."
    ENCRYPT = 8, "Encrypt a plaintext."
    DECRYPT = 9, "Decrypt a ciphertext."
    LOAD_SEED = 10, "Load a secret key from its seed form, which the core expands."
    SIGN_MU = 11, "Sign a message that the host has hashed to mu."
    VERIFY_MU = 12, "Verify the signature of a message that the host has hashed to mu."
    SEED_MASKS = 13, "Seed a masked core's masks, with 24 random bytes for each of its generators."
    PROVISION = 14, "Give a vault its device secret."
    EXTEND = 15, "Extend a vault's measurement by a message."
    MULTIPLY = 16, "Multiply a dense polynomial by a sparse one."
    DECODE = 17, "Find the error vector of a ciphertext."
    MULTIPLY_SHORT = 18, "Multiply, and stop after the coefficients that carry a message."
    KEYGEN_SHARED = 19, "Make a key pair from a random seed in shares. No key stays loaded."
    DERIVE = 20, "Fill a vault's slot from the device secret."
    GENERATE = 21, "Fill a vault's slot from its random generator."
    ENCAPS_SHARED = 22, "Encapsulate a random message in shares."
    DECAPS_SHARED = 23, "Recover a shared secret, and send it in shares."
    LOCK = 24, "Erase a vault's device secret, and fix its full slots until reset."
    PUBLIC_KEY = 25, "Send the public key of a vault's slot."
    LOAD_SEED_SHARED = 26, "Load a secret key from its seed form in shares."
    ERASE = 27, "Empty a vault's slot."
    QUOTE = 28, "Sign a vault's measurement and a nonce."
    DIGEST = 29, "Hash a message with a vault's SHA-512."
    RANDOM = 30, "Send bytes of a vault's random generator."
    SELF_TEST = 31, "Run a vault's known-answer tests."


class Status(_Code):
    """The codes of the `status` stream."""

    UNKNOWN_COMMAND = 1, "This core does not have the command."
    NO_KEY = 2, "The key that the command needs is not loaded."
    BAD_LENGTH = 3, "A key, an operand or a random packet has the wrong length, or is badly framed."
    BAD_KEY = 4, "The key is malformed."
    FAILED = 5, "There is no solution, or no decoding."
    ABORTED = 6, "A zeroise cut the command short."
    NO_MASKS = 7, "The command touches a secret, and the core's masks are not seeded."
    FAULT = 8, "The core detected a fault, and wiped itself."
    BAD_SLOT = 9, "The vault has no such slot."
    BAD_KIND = 10, "The kind of key is unknown, is not the slot's, or cannot do this."
    BAD_RULES = 11, "The rules do not fit the command or the kind of key."
    BAD_LABEL = 12, "The label holds a zero byte."
    FORBIDDEN = 13, "The slot's rules forbid the command."
    LOCKED = 14, "The vault's lock forbids the command."
    NO_SECRET = 15, "The vault holds no device secret."
    PROVISIONED = 16, "The vault has had its device secret since reset."
    DONE = 0x3C, "The command succeeded."
    REJECTED = 0x5A, "The signature is not valid, whatever is wrong with it, its length included."
    ACCEPTED = 0xA5, "The signature is valid. Treat every other value as not valid."


IN_SHARES = {
    Command.KEYGEN: Command.KEYGEN_SHARED,
    Command.ENCAPS: Command.ENCAPS_SHARED,
    Command.DECAPS: Command.DECAPS_SHARED,
    Command.LOAD_SEED: Command.LOAD_SEED_SHARED,
}
"""The twin of a plain command that a masked core may have, whose secret and random packets are in two shares."""

LOADS = (Command.LOAD_PK, Command.LOAD_SK, Command.LOAD_SEED, Command.LOAD_SEED_SHARED)
CHOOSE_A_SET = (*LOADS, Command.KEYGEN, Command.KEYGEN_SHARED)
"""The commands that may name a set. Every other one uses its key's."""


def base_command(code: int) -> Command:
    """The command of a code, whatever set it names."""
    return Command(code & ((1 << SET_SHIFT) - 1))


def command_name(code: int) -> str:
    """Any code, for people."""
    try:
        return base_command(code).name
    except ValueError:
        return f"command {code}"
