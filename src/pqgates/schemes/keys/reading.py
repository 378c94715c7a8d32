# SPDX-License-Identifier: Apache-2.0
"""The raw key in a file, or the reason why it holds none for this design."""

import itertools
import re
from typing import Any, NamedTuple, NoReturn

from pqgates.design import Design
from pqgates.errors import BadKey
from pqgates.formats import der, operands, pem
from pqgates.options import Options
from pqgates.schemes.keys import identifiers
from pqgates.schemes.keys.parts import KeyParts

_ROLE = {False: "public key", True: "secret key"}
_BLOCK_LIMIT = 1000
_NIST_OID = bytes.fromhex("060960864801650304")
_SSH_KEY = re.compile(rb"(ssh|ecdsa|sk)-[-\w@.]{1,60} AAAA")
_ADVICE = {
    "an encrypted secret key": "`openssl pkey -in FILE -out PLAIN` decrypts it",
    "a certificate": "`openssl x509 -in FILE -pubkey -noout` gives its public key",
}


class Key(NamedTuple):
    """A key as its specification gives it."""

    raw: bytes
    prehash: str | None = None
    """The only pre-hash that it may be used with, if its file names HashML-DSA or HashSLH-DSA."""


def sizes(design: Design, *, secret: bool) -> list[int]:
    """The sizes that a raw key may have, the expanded form's first."""
    assert design.sizes is not None
    if secret:
        return [size for size in (design.sizes.sk, design.seed_bytes) if size]
    whole, bare = _whole_public_sizes(design), design.key_forms and design.key_forms.bare
    return whole + [size - len(bare.pk) for size in whole if bare]


def sizes_text(design: Design, *, secret: bool) -> str:
    """The same, for people."""
    first, *others = sizes(design, secret=secret)
    if secret or not others:
        return f"{first:,} bytes" + "".join(f", or {size} as a seed" for size in others)
    whole = sorted(_whole_public_sizes(design))
    bare = sorted({first, *others}.difference(whole))
    return f"{' or '.join(map(str, whole))} bytes" + f", or {' or '.join(map(str, bare))} if it is bare" * bool(bare)


def for_core(design: Design, pk: bytes, signature: bytes = b"") -> tuple[bytes, bytes]:
    """A raw public key and a signature under it, as the core takes them. A bare key goes with a bare signature."""
    bare = design.key_forms and design.key_forms.bare
    if bare and len(bare.pk + pk) in _whole_public_sizes(design):
        return bare.pk + pk, bare.signature + signature
    return pk, signature


def _whole_public_sizes(design: Design) -> list[int]:
    assert design.sizes is not None
    return [size for size in (design.sizes.pk, design.sizes.short_pk) if size]


def parse(design: Design, data: bytes, *, secret: bool, source: str = "the key") -> Key:
    """The key that `data` holds; of a secret key with both forms, the expanded one.

    Raises BadKey, naming `source`, for what is plainly something else. Bytes that say nothing of what they are come
    back in whichever size they have, for the caller to check.
    """
    return _Reader(design, secret, source).read(data)


def read(design: Design, data: bytes, *, secret: bool, source: str = "the key") -> bytes:
    """As `parse`, for a caller that uses no pre-hash: the raw key alone."""
    key = parse(design, data, secret=secret, source=source)
    if key.prehash:
        raise BadKey(f"{source} is only for signatures with the pre-hash {key.prehash}, which is not used here")
    return key.raw


class _Reader:
    def __init__(self, design: Design, secret: bool, source: str) -> None:
        self._design, self._secret, self._source = design, secret, source
        self._sizes = sizes(design, secret=secret)

    def read(self, data: bytes) -> Key:
        is_sized = len(data) in self._sizes
        if is_sized and self._design.key_forms is None:
            return Key(data)
        # The standards' keys are so short that a PEM or DER file may well have the size of a raw one.
        if blocks := list(itertools.islice(pem.blocks(operands.as_text(data)), _BLOCK_LIMIT)):
            return self._from_pem(blocks)
        decoded = operands.decode(data, *(size for size in self._sizes if size != len(data)))
        if key := der.read_key(decoded):
            return self._unwrap(key)
        if is_sized or len(decoded) in self._sizes:
            return Key(data if is_sized else decoded)
        if what := der.describe(decoded):
            self._refuse(what)
        if decoded.startswith(b"\x30") and _NIST_OID in decoded[:24]:
            self._damaged("its DER is cut short or malformed")
        if _SSH_KEY.match(data):
            self._refuse("an OpenSSH public key")
        return Key(decoded)

    def _from_pem(self, blocks: list[pem.Block]) -> Key:
        wanted = [block for block in blocks if self._is_labelled(block, self._secret)]
        if len({pem.from_base64(block.text) for block in wanted}) > 1:
            raise BadKey(f"{self._source} holds {len(wanted)} {_ROLE[self._secret]}s; give a file with one")
        block = (wanted or [block for block in blocks if "KEY" in block.label] or blocks)[0]
        if "ENCRYPTED" in block.label or "Proc-Type: 4,ENCRYPTED" in block.text:
            self._refuse("an encrypted secret key")
        if not block.label.endswith(tuple(pem.KEY_LABELS.values())):
            self._refuse("a certificate" if block.label.endswith("CERTIFICATE") else f"PEM of the kind {block.label}")
        if not block.is_whole:
            self._damaged(f"it has no END {block.label} line, so it may be cut short")
        data = pem.from_base64(block.text)
        if data is None:
            self._damaged("its PEM holds something other than whole base64")
        if key := der.read_key(data):
            return self._unwrap(key)
        if self._names_the_design(block, self._secret) and len(data) in self._sizes:
            return Key(data)
        if block.label not in pem.KEY_LABELS.values():
            self._refuse(f"PEM of the kind {block.label}")
        self._damaged("the DER in its PEM is cut short or malformed")

    def _is_labelled(self, block: pem.Block, secret: bool) -> bool:
        """Some libraries put the algorithm before the usual label, as in wolfSSL's ML_DSA_LEVEL2 PRIVATE KEY."""
        if block.label == pem.KEY_LABELS[secret] or self._names_the_design(block, secret):
            return True
        return block.label.endswith(pem.KEY_LABELS[secret]) and bool(der.read_key(pem.from_base64(block.text) or b""))

    def _names_the_design(self, block: pem.Block, secret: bool) -> bool:
        return _letters(block.label) == _letters(self._design.name + pem.KEY_LABELS[secret])

    def _unwrap(self, key: der.Key) -> Key:
        forms, (oid, prehash) = self._design.key_forms, identifiers.split(key.oid)
        own = forms is not None and oid == forms.oid
        if not own or key.is_secret != self._secret:
            advice = "`openssl pkey -in FILE -pubout` gives its public key" if own and key.is_secret else None
            self._refuse(f"a {_ROLE[key.is_secret]} of {identifiers.name_of(oid)}", advice)
        if key.has_parameters:
            self._damaged("its algorithm has parameters, which the standard forbids")
        if not key.is_secret and len(key.content) not in _whole_public_sizes(self._design):
            self._check_size("key", key.content, self._sizes[0])
        return Key(self._agreed_secret(key) if key.is_secret else key.content, prehash)

    def _agreed_secret(self, key: der.Key) -> bytes:
        """The secret key, once every other form of it in the file is known to be of the same pair."""
        (seed, expanded), size = self._secret_forms(key.content), self._sizes[0]
        public_keys = set() if key.public_key is None else {key.public_key}
        if expanded and len(expanded) == size + sizes(self._design, secret=False)[0]:  # oqs-provider's form
            public_keys.add(expanded[size:])
            expanded = expanded[:size]
        self._check_size("seed", seed, self._design.seed_bytes or 0)
        self._check_size("key", expanded, size)
        own_public_key = None
        if seed and (expanded or public_keys):
            own_public_key, from_seed = self._on_model().expand_seed(seed)
            if expanded and expanded != from_seed:
                self._damaged("its seed does not give the expanded key beside it")
        elif expanded and public_keys and isinstance(model := getattr(self._on_model(), "model", None), KeyParts):
            own_public_key = model.public_key(expanded)
        if own_public_key and public_keys - {own_public_key}:
            self._damaged("the public key in it does not belong to its secret key")
        return expanded or seed or b""

    def _secret_forms(self, content: bytes) -> der.Secret:
        # SLH-DSA's secret key stands bare, as did the others' in drafts that OpenSSL still reads.
        if len(content) == self._design.seed_bytes:
            return der.Secret(seed=content)
        return (len(content) != self._sizes[0] and der.read_secret(content)) or der.Secret(expanded=content)

    def _check_size(self, name: str, form: bytes | None, size: int) -> None:
        if form is not None and (len(form) != size or not form):
            self._damaged(f"the {name} in it has {len(form):,} bytes, not {size:,}")

    def _on_model(self) -> Any:
        return self._design.device(self._design, Options(backend="model"))

    def _refuse(self, what: str, advice: str | None = None) -> NoReturn:
        advice = advice or _ADVICE.get(what)
        wanted = f"{'plain ' * ('encrypted' in what)}{_ROLE[self._secret]} of {self._design.name}"
        raise BadKey(f"{self._source} is {what}, not a {wanted}{f'; {advice}' if advice else ''}")

    def _damaged(self, cause: str) -> NoReturn:
        raise BadKey(f"{self._source} is damaged: {cause}")


def _letters(text: str) -> str:
    return re.sub(r"[-_ ]", "", text).upper()
