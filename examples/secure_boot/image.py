# SPDX-License-Identifier: Apache-2.0
"""Keys for a demonstration. pqgates only verifies Falcon and LMS, so PQClean and pyhsslms make theirs."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import soc

import pqgates
from pqgates.flow.boot import SignedImage, assemble, sign
from pqgates.formats.boot_image import payload

__all__ = ["Signer", "assemble", "new_keys", "payload", "sign"]

Secret = bytes | Path | Callable[[bytes], bytes]
"""A secret key, or an outside signer that keeps it."""


def new_keys(design: pqgates.Design) -> tuple[bytes, Secret]:
    """A public key and its secret."""
    if "keygen" in design.operations:
        return pqgates.open(design, backend="model").keygen()
    if design.envelope:
        return soc.from_extra(f"pqcrypto.sign.falcon_padded_{design.fixed['N']}").generate_keypair()
    # A tree of 32 leaves is quick to make. A product's is larger, and lives in a hardware security module.
    lms, kind = soc.from_extra("pyhsslms"), "shake" if "shake" in design.name else "sha256"
    tree, chains = getattr(lms, f"lms_{kind}_m24_h5"), getattr(lms, f"lmots_{kind}_n24_w4")
    key = lms.HssPrivateKey(levels=1, lms_type=tree, lmots_type=chains)
    return key.publicKey().serialize(), key.sign


@dataclass(frozen=True)
class Signer:
    """Makes images under one key, as `pqgates image sign` does."""

    scheme: str
    public_key: bytes
    secret: Secret

    @classmethod
    def new(cls, scheme: str) -> Self:
        """With a key that lasts for this run."""
        return cls(scheme, *new_keys(soc.SCHEMES[scheme]))

    def sign(self, firmware: bytes | Path, **options: Any) -> SignedImage:
        """The options are those of `pqgates.sign_image`."""
        secret = {"signature" if callable(self.secret) else "sk": self.secret}
        return pqgates.sign_image(firmware, scheme=self.scheme, pk=self.public_key, **secret, **options)
