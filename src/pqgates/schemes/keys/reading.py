# SPDX-License-Identifier: Apache-2.0
"""The raw key in a file, or the reason why it holds none for this design."""

import itertools
import re
from typing import NoReturn

from pqgates.design import Design
from pqgates.errors import BadKey
from pqgates.formats import der, operands, pem
from pqgates.formats.randomness import FixedRandom
from pqgates.options import Options
from pqgates.schemes import designs

_ROLE = {False: "public key", True: "secret key"}
_BLOCK_LIMIT = 1000
_NIST_OID = bytes.fromhex("060960864801650304")
_SSH_KEY = re.compile(rb"(ssh|ecdsa|sk)-[-\w@.]{1,60} AAAA")
_SHA2_SETS = [f"SLH-DSA-SHA2-{bits}{kind}" for bits in (128, 192, 256) for kind in "sf"]
_OTHER_ALGORITHMS = {
    "1.2.840.113549.1.1.1": "RSA",
    "1.2.840.113549.1.1.10": "RSA-PSS",
    "1.2.840.113549.1.3.1": "Diffie-Hellman",
    "1.2.840.10040.4.1": "DSA",
    "1.2.840.10045.2.1": "an elliptic curve (EC)",
    "1.3.101.110": "X25519",
    "1.3.101.111": "X448",
    "1.3.101.112": "Ed25519",
    "1.3.101.113": "Ed448",
    **{f"2.16.840.1.101.3.4.3.{number}": name for number, name in enumerate(_SHA2_SETS, 20)},
}
_ADVICE = {
    "an encrypted secret key": "`openssl pkey -in FILE -out PLAIN` decrypts it",
    "a certificate": "`openssl x509 -in FILE -pubkey -noout` gives its public key",
}


def sizes(design: Design, *, secret: bool) -> list[int]:
    """The sizes that a raw key may have, the expanded form's first."""
    assert design.sizes is not None
    return [size for size in ((design.sizes.sk, design.seed_bytes) if secret else (design.sizes.pk,)) if size]


def read(design: Design, data: bytes, *, secret: bool, source: str = "the key") -> bytes:
    """The raw key that `data` holds; of a secret key with both forms, the expanded one.

    Raises BadKey, naming `source`, for what is plainly something else. Bytes that say nothing of what they are come
    back in whichever size they have, for the caller to check.
    """
    return _Reader(design, secret, source).read(data)


def holds_key(data: bytes) -> bool:
    """Whether a file is a key of any algorithm in PEM or DER."""
    return any("KEY" in block.label for block in pem.blocks(operands.as_text(data))) or der.read_key(data) is not None


class _Reader:
    def __init__(self, design: Design, secret: bool, source: str) -> None:
        self._design, self._secret, self._source = design, secret, source
        self._sizes = sizes(design, secret=secret)

    def read(self, data: bytes) -> bytes:
        is_sized = len(data) in self._sizes
        if is_sized and self._design.key_forms is None:
            return data
        # The standards' keys are so short that a PEM or DER file may well have the size of a raw one.
        if blocks := list(itertools.islice(pem.blocks(operands.as_text(data)), _BLOCK_LIMIT)):
            return self._from_pem(blocks)
        decoded = operands.decode(data, *(size for size in self._sizes if size != len(data)))
        if key := der.read_key(decoded):
            return self._unwrap(key)
        if is_sized or len(decoded) in self._sizes:
            return data if is_sized else decoded
        if what := der.describe(decoded):
            self._refuse(what)
        if decoded.startswith(b"\x30") and _NIST_OID in decoded[:24]:
            self._damaged("its DER is cut short or malformed")
        if _SSH_KEY.match(data):
            self._refuse("an OpenSSH public key")
        return decoded

    def _from_pem(self, blocks: list[pem.Block]) -> bytes:
        wanted = [block for block in blocks if block.label == pem.KEY_LABELS[self._secret]]
        if len({pem.from_base64(block.text) for block in wanted}) > 1:
            raise BadKey(f"{self._source} holds {len(wanted)} {_ROLE[self._secret]}s; give a file with one")
        block = (wanted or [block for block in blocks if "KEY" in block.label] or blocks)[0]
        if "ENCRYPTED" in block.label or "Proc-Type: 4,ENCRYPTED" in block.text:
            self._refuse("an encrypted secret key")
        if block.label not in pem.KEY_LABELS.values():
            self._refuse("a certificate" if block.label.endswith("CERTIFICATE") else f"PEM of the kind {block.label}")
        if not block.is_whole:
            self._damaged(f"it has no END {block.label} line, so it may be cut short")
        data = pem.from_base64(block.text)
        if data is None:
            self._damaged("its PEM holds something other than whole base64")
        return self._unwrap(der.read_key(data) or self._damaged("the DER in its PEM is cut short or malformed"))

    def _unwrap(self, key: der.Key) -> bytes:
        forms = self._design.key_forms
        if forms is None or key.oid != forms.oid or key.is_secret != self._secret:
            own = forms is not None and key.oid == forms.oid
            advice = "`openssl pkey -in FILE -pubout` gives its public key" if own and key.is_secret else None
            self._refuse(f"a {_ROLE[key.is_secret]} of {_algorithm(key.oid)}", advice)
        if key.has_parameters:
            self._damaged("its algorithm has parameters, which the standard forbids")
        # SLH-DSA's secret key stands bare, as did the others' in drafts that OpenSSL still reads.
        if len(key.content) in self._sizes:
            return key.content
        secret = der.read_secret(key.content) if self._secret else None
        if secret is None:
            self._damaged(f"the key in it has {len(key.content):,} bytes, not {self._sizes[0]:,}")
        for name, form, size in (("seed", secret.seed, forms.seed_bytes), ("key", secret.expanded, self._sizes[0])):
            if form is not None and len(form) != size:
                self._damaged(f"the {name} in it has {len(form):,} bytes, not {size or 0:,}")
        if secret.seed and secret.expanded and self._expand(secret.seed) != secret.expanded:
            self._damaged("its seed does not give the expanded key beside it")
        return secret.expanded or secret.seed or b""

    def _expand(self, seed: bytes) -> bytes:
        model = self._design.device(self._design, Options(backend="model", random=FixedRandom(seed)))
        return bytes(model.keygen().sk)

    def _refuse(self, what: str, advice: str | None = None) -> NoReturn:
        advice = advice or _ADVICE.get(what)
        wanted = f"{'plain ' * ('encrypted' in what)}{_ROLE[self._secret]} of {self._design.name}"
        raise BadKey(f"{self._source} is {what}, not a {wanted}{f'; {advice}' if advice else ''}")

    def _damaged(self, cause: str) -> NoReturn:
        raise BadKey(f"{self._source} is damaged: {cause}")


def _algorithm(oid: str) -> str:
    ours = (design.name for design in designs() if design.key_forms and design.key_forms.oid == oid)
    return next(ours, _OTHER_ALGORITHMS.get(oid, f"the algorithm with the OID {oid[:80]}"))
