# SPDX-License-Identifier: Apache-2.0
"""What the vault's tests share."""

import hmac

from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.vault.keys import KINDS

SECRET = ShakeStream(b"device secret")(64)
NAMES = {design.name: kind for kind, design in KINDS.items()}
KEM, DSA = "ml-kem-512", "ml-dsa-44"


def seed_of(name, label=b"", rules=0, measurement=b""):
    """SP 800-108, written out again."""
    data = b"\0\0\0\1" + label + bytes([0, NAMES[name], rules]) + measurement + b"\0\0\2\0"
    return hmac.digest(SECRET, data, "sha512")[: 64 if "kem" in name else 32]


def holders(vault, *secrets):
    """The registers and RAMs that hold eight bytes of any of these, in either order."""
    pieces = [secret[at : at + 8] for secret in secrets for at in range(0, len(secret) - 7, 8)]
    pieces += [piece[::-1] for piece in pieces]
    for name in ("pdi", "sdi", "rdi"):
        vault.simulation.poke(f"{name}_data_i", 0)
    return sorted(name for name, value in vault.simulation.state().items() if any(piece in value for piece in pieces))
