# SPDX-License-Identifier: Apache-2.0
"""Signs a flash image, which software/boot.c reads. pqgates only verifies Falcon, so there PQClean signs."""

from types import ModuleType

import soc

import pqgates
from pqgates.flow.boot import KeyFile, assemble
from pqgates.formats.boot_image import payload

__all__ = ["assemble", "new_keys", "payload", "secret_key", "sign"]


def _falcon(design: pqgates.Design) -> ModuleType | None:
    return None if "sign" in design.operations else soc.from_extra(f"pqcrypto.sign.falcon_padded_{design.fixed['N']}")


def secret_key(design: pqgates.Design, file: KeyFile) -> bytes:
    """The raw key in a user's file."""
    falcon = _falcon(design)
    return file.raw(design, secret=True, size=falcon.SECRET_KEY_SIZE if falcon else None)


def new_keys(design: pqgates.Design) -> tuple[bytes, bytes]:
    """A public and a secret key."""
    falcon = _falcon(design)
    return falcon.generate_keypair() if falcon else pqgates.open(design, backend="model").keygen()


def sign(design: pqgates.Design, sk: bytes, signed: bytes) -> bytes:
    """An ordinary signature, as `openssl pkeyutl -sign` makes."""
    return (_falcon(design) or pqgates.open(design, backend="model")).sign(sk, signed)
