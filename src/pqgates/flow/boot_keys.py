# SPDX-License-Identifier: Apache-2.0
"""The schemes of boot images, their keys, and which scheme a key is for."""

import importlib
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import TypeVar

from pqgates.design import Design
from pqgates.errors import BadKey, InputError, OperationFailed, ToolError, Unsupported
from pqgates.formats import der, operands, pem
from pqgates.formats.source import Source, read_source
from pqgates.options import Options
from pqgates.schemes import designs, find, keys
from pqgates.schemes.device import open_device
from pqgates.schemes.keys import identifiers
from pqgates.schemes.keys.parts import KeyParts
from pqgates.schemes.scheme import Scheme

_Result = TypeVar("_Result")

_KEY_LIMIT = 1 << 20  # far above these schemes' keys in any form; the file is parsed once for each scheme


class Misfit(Exception):
    """Marks an error that says little, since the input may only be another scheme's."""


class _WrongSize(BadKey, Misfit):
    pass


def schemes() -> dict[str, Design]:
    """The designs that can verify an image, by name: NIST's signatures, with those that sign here first."""
    found = [each for each in designs() if "verify" in each.operations and (each.key_forms or each.envelope)]
    return {design.name: design for design in sorted(found, key=lambda design: "sign" not in design.operations)}


def on_model(design: Design) -> Scheme:
    """The design without a simulator."""
    model = open_device(design, Options(backend="model"))
    assert isinstance(model, Scheme)
    return model


def falcon_signer(design: Design) -> ModuleType:
    """PQClean's signer for a set of Falcon, which pqgates itself only verifies."""
    try:
        return importlib.import_module(f"pqcrypto.sign.falcon_padded_{design.fixed['N']}")
    except ModuleNotFoundError:
        raise ToolError(f"signing with {design.name} needs PQClean's signer: pip install pqcrypto==0.4.0") from None


def with_any(choices: Sequence[Design], attempt: Callable[[Design], _Result]) -> list[_Result]:
    """The result for each design that has one. If none has, this raises the error that says most."""
    results, errors = [], []
    for design in choices:
        try:
            results.append(attempt(design))
        except (InputError, OperationFailed) as error:
            errors.append(error)
    if not results:
        raise min(errors, key=lambda error: (isinstance(error, InputError), isinstance(error, Misfit)))
    return results


class KeyFile:
    """A key in any form that the command line reads. The file is read once, so it may be a pipe."""

    def __init__(self, source: Source, *, secret: bool) -> None:
        self.name, self._data = read_source(source, "secret key" if secret else "public key", _KEY_LIMIT)
        self._secret = secret
        texts = [pem.from_base64(block.text) or b"" for block in pem.blocks(operands.as_text(self._data))]
        key = next(filter(None, map(der.read_key, [*texts, operands.decode(self._data)])), None)
        self.oid = identifiers.split(key.oid)[0] if key else None

    def raw(self, design: Design) -> bytes:
        """The key's own bytes."""
        if self._secret and "sign" not in design.operations and not design.envelope:
            raise Unsupported(
                f"pqgates never signs with {design.name}, whose keys have state: take the bytes to sign to an outside "
                "signer, and give its signature in place of a secret key"
            )
        key = keys.read(design, self._data, secret=self._secret, source=self.name)
        if self._secret and design.envelope:
            size = falcon_signer(design).SECRET_KEY_SIZE
            sizes, wanted = [size], f"{size:,} bytes"
        else:
            sizes, wanted = keys.sizes(design, secret=self._secret), keys.sizes_text(design, secret=self._secret)
        if len(key) not in sizes:
            raise _WrongSize(f"{self.name} has {len(key):,} bytes, and that key of {design.name} has {wanted}")
        return key

    def narrow(self, choices: Sequence[Design]) -> list[Design]:
        """Those of the designs that this may be a key of."""

        def fitting(design: Design) -> Design:
            self.raw(design)
            return design

        try:
            return with_any(choices, fitting)
        except _WrongSize:
            if len(choices) == 1:
                raise
            kind = "secret" if self._secret else "public"
            hint = "; for Falcon, give the public key too" if self._secret else ""
            raise BadKey(f"{self.name} is no {kind} key of a scheme that signs boot images{hint}") from None


def choose(scheme: str | Design | None, public: KeyFile | None, secret: KeyFile | None = None) -> list[Design]:
    """The designs that these keys may be for. A raw key shows no more than its size, so there may be several."""
    choices = list(schemes().values())
    if scheme is not None:
        design = scheme if isinstance(scheme, Design) else find(scheme)
        if design.name not in schemes():
            raise Unsupported(f"{design.name} does not sign boot images; these do: {', '.join(schemes())}")
        choices = [design]
    elif named := next((file for file in (secret, public) if file and file.oid), None):
        choices = [design for design in choices if design.key_forms and design.key_forms.oid == named.oid]
        if not choices:
            raise BadKey(f"{named.name} is a key of {identifiers.name_of(named.oid or '')}, which signs no boot image")
    elif not public:
        choices = [design for design in choices if "sign" in design.operations]
    for file in filter(None, (public, secret)):
        choices = file.narrow(choices)
    return choices


def public_key_of(design: Design, secret: KeyFile) -> bytes:
    """The public key that goes with a secret key."""
    scheme, sk = on_model(design), secret.raw(design)
    if not isinstance(model := getattr(scheme, "model", None), KeyParts):
        raise InputError(f"{secret.name} does not show its public key; give that too")
    return scheme.expand_seed(sk).pk if len(sk) == design.seed_bytes else model.public_key(sk)


def sign(design: Design, sk: bytes, message: bytes) -> bytes:
    """An ordinary signature, as `openssl pkeyutl -sign` makes."""
    if not design.envelope:
        return on_model(design).sign(sk, message)
    try:
        return bytes(falcon_signer(design).sign(sk, message))
    except RuntimeError:
        raise BadKey(f"the secret key is not one of {design.name}") from None
