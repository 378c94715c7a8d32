# SPDX-License-Identifier: Apache-2.0
"""The forms of a core's keys, signatures and ciphertexts, as its declaration gives them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sizes:
    """A core's operands in bytes, as users hold them. None means that there is none, or that its length varies."""

    pk: int
    sk: int | None = None
    signature: int | None = None
    ciphertext: int | None = None
    shared_secret: int | None = None
    plaintext: int | None = None
    short_pk: int | None = None
    """A public key's other size, where the key itself chooses its types."""
    longest_signature: int | None = None
    """Bounds a signature whose length follows from its keys."""


@dataclass(frozen=True)
class Envelope:
    """Falcon's signed message, which wraps the message in a signature whose length varies. Sizes are in bytes."""

    longest: int
    """Bounds a padded or unpadded signature, and what a signed message adds to its message."""
    padded: int
    constant_time: int
    """A detached signature in the CT format, which no signed message holds."""


@dataclass(frozen=True)
class Bare:
    """A form of public keys and their signatures that leaves out the first bytes of each. These are those bytes."""

    pk: bytes
    signature: bytes


@dataclass(frozen=True)
class KeyForms:
    """The forms that a standard gives its keys, beyond their raw bytes."""

    oid: str
    """The algorithm's identifier in PEM and DER files, with dots."""
    seed_bytes: int | None = None
    """The size of a secret key's seed form, which is all that key generation draws, and what LOAD_SEED takes."""
    bare: Bare | None = None


@dataclass(frozen=True, kw_only=True)
class Signing:
    """How one of NIST's standards signs. Its commands take a prefix packet before the message."""

    random_bytes: int
    """What one signature draws, in one request."""
    fixed_random_at: int | None = None
    """Where in the secret key a deterministic signature finds those bytes. None makes them zeros."""
    passes: int = 1
    """How many times SIGN takes the prefix and the message."""
    mu: bool = False
    """Whether the core has SIGN_MU and VERIFY_MU."""
    strength: int = 0
    """In bits: the resistance to collisions that the standard asks of a pre-hash."""

    def fixed_random(self, sk: bytes) -> bytes:
        """What deterministic signing answers to the request for randomness."""
        start = self.fixed_random_at
        return bytes(self.random_bytes) if start is None else sk[start : start + self.random_bytes]
