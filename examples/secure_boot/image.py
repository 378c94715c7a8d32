# SPDX-License-Identifier: Apache-2.0
"""Makes a flash image: the signed header, the keys and the signature. software/boot.c reads it."""

import struct
from pathlib import Path

import soc

import pqgates
from pqgates.design import Design
from pqgates.errors import BadKey, InputError
from pqgates.formats import der, operands, pem
from pqgates.formats.files import open_input
from pqgates.schemes import keys

MAGIC = b"PQGI"


def read_firmware(path: Path, ram_bytes: int) -> bytes:
    """A raw binary that fits the RAM."""
    limit = soc.longest_firmware(ram_bytes)
    with open_input(path, "firmware") as file:
        firmware = file.read(limit + 1)
    if firmware.startswith(b"\x7fELF"):
        raise InputError(f"{path} is an ELF file; `{soc.CROSS}-objcopy -O binary` gives the raw firmware")
    if not 0 < len(firmware) <= limit:
        raise InputError(f"{path} is {'too long' if firmware else 'empty'}: firmware has 1 to {limit:,} bytes")
    return firmware


def payload(firmware: bytes, version: int) -> bytes:
    """What gets signed."""
    return struct.pack("<4sIII", MAGIC, version, len(firmware), 0) + firmware


def assemble(design: Design, signature: bytes, signed: bytes) -> bytes:
    """What goes into flash. The ROM expects a signature of one size, so Falcon's is padded."""
    size = soc.signature_bytes(design)
    if len(signature) > size or (len(signature) < size and not design.envelope):
        raise InputError(f"a signature of {design.name} has {size:,} bytes here, not {len(signature):,}")
    return signature.ljust(-(-size // 8) * 8, b"\0") + signed


def _in_key_file(data: bytes) -> der.Key | None:
    texts = [pem.from_base64(block.text) or b"" for block in pem.blocks(operands.as_text(data))]
    return next(filter(None, map(der.read_key, [*texts, data])), None)


def scheme_of(key_file: bytes) -> Design | None:
    """The scheme that a key in PEM or DER names."""
    key = _in_key_file(key_file)
    named = (design for design in soc.SCHEMES.values() if key and design.key_forms and design.key_forms.oid == key.oid)
    return next(named, None)


def read_key(design: Design, path: Path, *, secret: bool) -> bytes:
    """A raw key, from a file in any form."""
    key = keys.read(design, operands.read_limited(path, "key"), secret=secret, source=str(path))
    sizes = [_falcon(design).SECRET_KEY_SIZE] if secret and design.envelope else keys.sizes(design, secret=secret)
    if len(key) not in sizes:
        raise BadKey(f"{path} has {len(key):,} bytes, and that key of {design.name} has {sizes[0]:,}")
    return key


def public_key_of(design: Design, path: Path) -> bytes:
    """The public key that goes with a secret key, where its file shows it."""
    sk = read_key(design, path, secret=True)
    if design.signing and design.signing.fixed_random_at is not None:
        return sk[design.signing.fixed_random_at :]
    key = _in_key_file(operands.read_limited(path, "key"))
    forms = der.read_secret(key.content) if key else None
    if seed := sk if len(sk) == design.seed_bytes else forms and forms.seed:
        return pqgates.open(design, backend="model").expand_seed(seed).pk
    raise InputError(f"{path} does not show its public key; give that with --public-key")


def _falcon(design: Design):
    """pqgates only verifies Falcon, so PQClean signs."""
    return soc.from_extra(f"pqcrypto.sign.falcon_padded_{design.fixed['N']}")


def new_keys(design: Design) -> tuple[bytes, bytes]:
    """A public and a secret key."""
    return _falcon(design).generate_keypair() if design.envelope else pqgates.open(design, backend="model").keygen()


def sign(design: Design, sk: bytes, signed: bytes) -> bytes:
    """An ordinary signature, as `openssl pkeyutl -sign` makes."""
    return (_falcon(design) if design.envelope else pqgates.open(design, backend="model")).sign(sk, signed)
