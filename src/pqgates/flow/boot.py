# SPDX-License-Identifier: Apache-2.0
"""Signs and checks boot images. All of it runs on the host, with no simulator."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from pqgates.design import Design
from pqgates.errors import InputError, OperationFailed
from pqgates.flow import boot_keys
from pqgates.flow.boot_keys import KeyFile, Misfit, schemes, sign
from pqgates.formats import boot_image, operands
from pqgates.formats.firmware import FILE_LIMIT, Cpu, read_firmware
from pqgates.formats.source import Source, read_source
from pqgates.schemes import keys

__all__ = [
    "SignedImage",
    "assemble",
    "check_image",
    "image_to_sign",
    "schemes",
    "sign",
    "sign_image",
    "signature_bytes",
]

DEFAULT_BASE = 0x1000_0000 + boot_image.HEADER_BYTES
"""Where the example's ROM starts the firmware: in RAM, after the header."""
DEFAULT_MAX_BYTES = 16 << 20
_IMAGE_LIMIT = FILE_LIMIT + (1 << 20)  # room for any signature


class _NoImage(OperationFailed, Misfit):
    pass


@dataclass(frozen=True)
class SignedImage:
    """An image whose signature has been found valid."""

    scheme: str
    version: int
    firmware: bytes = field(repr=False)
    public_key: bytes = field(repr=False)
    """As the core loads it."""
    data: bytes = field(repr=False)
    """What goes into flash."""

    @property
    def key_hash(self) -> bytes:
        """The SHA-256 of the public key, which a device keeps in its fuses."""
        return hashlib.sha256(self.public_key).digest()


def signature_bytes(design: Design) -> int | None:
    """The size of an image's signature, where Falcon's is padded. None if the image must give it."""
    assert design.sizes is not None
    return design.envelope.padded if design.envelope else design.sizes.signature


def assemble(design: Design, signature: bytes, signed: bytes) -> bytes:
    """The image of these parts, unchecked."""
    if (size := signature_bytes(design)) is None:
        return boot_image.assemble(signature, signed, with_length=True)
    if len(signature) > size or (len(signature) < size and not design.envelope):
        raise InputError(f"a signature of {design.name} has {size:,} bytes here, not {len(signature):,}")
    return boot_image.assemble(signature.ljust(size, b"\0"), signed)


def _checked(design: Design, public_key: bytes, image: bytes) -> SignedImage:
    try:
        parts = boot_image.parse(image, signature_bytes(design))
    except InputError as error:
        raise _NoImage(str(error)) from error
    if not boot_keys.on_model(design).verify(public_key, parts.signature, parts.signed):
        raise OperationFailed(f"the signature is not valid for this firmware, version {parts.version} and public key")
    return SignedImage(design.name, parts.version, parts.firmware, public_key, image)


def _is_image(data: bytes) -> bool:
    for size in set(map(signature_bytes, schemes().values())):
        with suppress(InputError):
            boot_image.parse(data, size)
            return True
    return False


def image_to_sign(
    firmware: Source, *, version: int, base: int = DEFAULT_BASE, max_bytes: int = DEFAULT_MAX_BYTES, cpu: Cpu = "rv32i"
) -> bytes:
    """The header and the firmware, for an outside signer. `sign_image` describes the arguments."""
    code = read_firmware(firmware, base, max_bytes, cpu)
    if _is_image(code):  # it would verify, and the CPU would then run its signature
        raise InputError("the firmware is already a boot image; give the file that it was made from")
    return boot_image.payload(code, version)


def sign_image(
    firmware: Source,
    *,
    version: int,
    sk: Source | None = None,
    pk: Source | None = None,
    signature: Source | Callable[[bytes], bytes] | None = None,
    scheme: str | Design | None = None,
    default_scheme: str | None = None,
    base: int = DEFAULT_BASE,
    max_bytes: int = DEFAULT_MAX_BYTES,
    cpu: Cpu = "rv32i",
) -> SignedImage:
    """Make a boot image, and raise OperationFailed unless it verifies. Each input is a file's name or its bytes.

    Args:
        firmware: ELF, Intel HEX, S-records or a raw binary.
        version: for the signed header.
        sk: the secret key.
        pk: the key that the device trusts; by default that of `sk`.
        signature: in place of `sk`, an outside signer's signature of `image_to_sign`'s bytes, or a function that is
            called once with those bytes and returns it.
        scheme: by default the key's.
        default_scheme: the one to take if a raw secret key fits several, which is otherwise an error.
        base: the address at which the firmware must begin.
        max_bytes: the most firmware that the device takes.
        cpu: "rv32i" refuses code for another CPU, and an entry point other than `base`; "any" does not.
    """
    if (sk is None) == (signature is None):
        raise InputError("an image needs either a secret key or an outside signer's signature")
    if signature is not None and pk is None:
        raise InputError("an outside signer's signature needs the public key, to be checked with")
    signed = image_to_sign(firmware, version=version, base=base, max_bytes=max_bytes, cpu=cpu)
    public = None if pk is None else KeyFile(pk, secret=False)
    secret = None if sk is None else KeyFile(sk, secret=True)
    choices = boot_keys.choose(scheme, public, secret)
    if secret:
        choices = [design for design in choices if design.name == default_scheme] or choices
        if len(choices) > 1:
            raise InputError(f"{secret.name} fits {', '.join(each.name for each in choices)}; name its scheme")
        [design] = choices
        public_key = public.raw(design) if public else boot_keys.public_key_of(design, secret)
        own = sign(design, secret.raw(design), signed)
        return _checked(design, public_key, assemble(design, own, signed))

    assert public is not None and signature is not None
    # Called last, since each signature uses up a leaf of an LMS key.
    _, given = read_source(signature(signed) if callable(signature) else signature, "signature", operands.FILE_LIMIT)

    def attempt(design: Design) -> SignedImage:
        public_key, theirs = keys.for_core(design, public.raw(design), operands.decode(given, signature_bytes(design)))
        return _checked(design, public_key, assemble(design, theirs, signed))

    return boot_keys.with_any(choices, attempt)[0]


def check_image(image: Source, pk: Source, *, scheme: str | Design | None = None) -> SignedImage:
    """The parts of an image that is signed under this key. Any other raises OperationFailed."""
    public = KeyFile(pk, secret=False)
    choices = boot_keys.choose(scheme, public)
    _, data = read_source(image, "image", _IMAGE_LIMIT)

    def attempt(design: Design) -> SignedImage:
        public_key, _ = keys.for_core(design, public.raw(design))
        return _checked(design, public_key, data)

    return boot_keys.with_any(choices, attempt)[0]
