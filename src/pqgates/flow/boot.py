# SPDX-License-Identifier: Apache-2.0
"""The keys and signatures of boot images. All of it runs on the host, with no simulator."""

from pathlib import Path

from pqgates.design import Design
from pqgates.errors import BadKey, InputError, OperationFailed
from pqgates.formats import boot_image, der, operands, pem
from pqgates.options import Options
from pqgates.schemes import designs, keys
from pqgates.schemes.device import open_device
from pqgates.schemes.keys import identifiers
from pqgates.schemes.keys.parts import KeyParts
from pqgates.schemes.scheme import Scheme


def schemes() -> dict[str, Design]:
    """The designs that can sign an image, by name."""
    return {design.name: design for design in designs() if design.signing or design.envelope}


def signature_bytes(design: Design) -> int:
    """The ROM expects a signature of one size, so Falcon's is padded."""
    assert design.sizes is not None
    return design.envelope.padded if design.envelope else design.sizes.signature or 0


def _model(design: Design) -> Scheme:
    model = open_device(design, Options(backend="model"))
    assert isinstance(model, Scheme)
    return model


class KeyFile:
    """A key in any form that the command line reads. The file is read once, so it may be a pipe."""

    def __init__(self, path: Path) -> None:
        self.path, self._data = path, operands.read_limited(path, "key")
        texts = [pem.from_base64(block.text) or b"" for block in pem.blocks(operands.as_text(self._data))]
        self._key = next(filter(None, map(der.read_key, [*texts, self._data])), None)

    @property
    def scheme(self) -> Design | None:
        """The scheme that a key in PEM or DER names."""
        named = {design.key_forms.oid: design for design in schemes().values() if design.key_forms}
        return named.get(identifiers.split(self._key.oid)[0]) if self._key else None

    def raw(self, design: Design, *, secret: bool, size: int | None = None) -> bytes:
        """The key's own bytes. `size` is for a key that the design does not take itself, as Falcon's secret one."""
        key = keys.read(design, self._data, secret=secret, source=str(self.path))
        sizes = [size] if size else keys.sizes(design, secret=secret)
        if len(key) not in sizes:
            raise BadKey(f"{self.path} has {len(key):,} bytes, and that key of {design.name} has {sizes[0]:,}")
        return key

    def public_key(self, design: Design) -> bytes | None:
        """The public key that goes with a secret key; None for a scheme that pqgates only verifies."""
        scheme = _model(design)
        if not isinstance(model := getattr(scheme, "model", None), KeyParts):
            return None
        sk = self.raw(design, secret=True)
        return scheme.expand_seed(sk).pk if len(sk) == design.seed_bytes else model.public_key(sk)


def read_signature(design: Design, path: Path) -> bytes:
    """Another signer's detached signature: raw, hex or base64."""
    return operands.decode(operands.read_limited(path, "signature"), signature_bytes(design))


def assemble(design: Design, signature: bytes, signed: bytes) -> bytes:
    """What goes into flash."""
    size = signature_bytes(design)
    if len(signature) > size or (len(signature) < size and not design.envelope):
        raise InputError(f"a signature of {design.name} has {size:,} bytes here, not {len(signature):,}")
    return boot_image.assemble(signature.ljust(size, b"\0"), signed)


def check(design: Design, public_key: bytes, image: bytes) -> boot_image.BootImage:
    """The parts of an image that is signed under this key. Any other raises OperationFailed."""
    try:
        parts = boot_image.parse(image, signature_bytes(design))
    except InputError as error:
        raise OperationFailed(str(error)) from error
    if not _model(design).verify(public_key, parts.signature, parts.signed):
        raise OperationFailed(f"the signature is not valid for this firmware, version {parts.version} and public key")
    return parts
