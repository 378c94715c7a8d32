# SPDX-License-Identifier: Apache-2.0
"""Keys in DER: X.509's SubjectPublicKeyInfo, PKCS #8, and the three secret forms of ML-KEM and ML-DSA."""

from typing import Any, NamedTuple

from pyasn1.codec.der import decoder, encoder
from pyasn1.error import PyAsn1Error
from pyasn1.type import tag, univ
from pyasn1.type.namedtype import NamedType, NamedTypes, OptionalNamedType

SIZE_LIMIT = 1 << 16
"""Well above any key or certificate. Nothing longer is parsed."""

_INTEGER, _BITS, _OCTETS, _SEQUENCE = b"\x02", b"\x03", b"\x04", b"\x30"
_BY_FIRST_TAGS = {
    _SEQUENCE + _SEQUENCE + _BITS: "a certificate",
    _SEQUENCE + _OCTETS: "an encrypted secret key",
    _INTEGER + _SEQUENCE + _SEQUENCE: "a PKCS #12 store",
    _INTEGER + _INTEGER: "an RSA or DSA key",
    _INTEGER + _OCTETS: "an elliptic-curve key",
}


class Key(NamedTuple):
    """A key with the identifier of its algorithm."""

    oid: str
    is_secret: bool
    content: bytes
    has_parameters: bool = False
    public_key: bytes | None = None
    """What version 2 of PKCS #8 may attach to a secret key."""


class Secret(NamedTuple):
    """A secret key in one of its forms, or in both."""

    seed: bytes | None = None
    expanded: bytes | None = None


def _sequence(*fields: Any) -> Any:
    return univ.Sequence(componentType=NamedTypes(*fields))


def _numbered(kind: Any, number: int) -> Any:
    return kind.subtype(implicitTag=tag.Tag(tag.tagClassContext, tag.tagFormatSimple, number))


_ALGORITHM = _sequence(NamedType("oid", univ.ObjectIdentifier()), OptionalNamedType("parameters", univ.Any()))
_PUBLIC = _sequence(NamedType("algorithm", _ALGORITHM), NamedType("key", univ.BitString()))
_PRIVATE = _sequence(
    NamedType("version", univ.Integer()),
    NamedType("algorithm", _ALGORITHM),
    NamedType("key", univ.OctetString()),
    OptionalNamedType("attributes", _numbered(univ.SetOf(componentType=univ.Any()), 0)),
    OptionalNamedType("public_key", _numbered(univ.BitString(), 1)),
)
_FORMS = univ.Choice(
    componentType=NamedTypes(
        NamedType("seed", _numbered(univ.OctetString(), 0)),
        NamedType("expanded", univ.OctetString()),
        NamedType("both", _sequence(NamedType("seed", univ.OctetString()), NamedType("expanded", univ.OctetString()))),
    )
)


def _decode(data: bytes, shape: Any) -> Any:
    """None unless `data` is one value of this shape, which an editor may have ended with a line break."""
    if len(data) > SIZE_LIMIT:
        return None
    try:
        value, rest = decoder.decode(data, asn1Spec=shape)
    except (PyAsn1Error, OverflowError, RecursionError):
        return None
    return None if rest.strip() else value


def read_key(data: bytes) -> Key | None:
    """The public or secret key that `data` is, if it is one."""
    if (found := _decode(data, _PUBLIC)) is not None and len(found["key"]) % 8 == 0:
        is_secret = False
    elif (found := _decode(data, _PRIVATE)) is not None and found["version"] in (0, 1):
        is_secret = True
    else:
        return None
    algorithm = found["algorithm"]
    attached = found["public_key"].asOctets() if is_secret and found["public_key"].isValue else None
    return Key(str(algorithm["oid"]), is_secret, found["key"].asOctets(), algorithm["parameters"].isValue, attached)


def describe(data: bytes) -> str | None:
    """What else people keep in DER, and may take for a key."""
    parts = _decode(data, univ.SequenceOf(componentType=univ.Any())) or ()
    tags = b"".join(part.asOctets()[:1] for part in parts)
    return next((what for first, what in _BY_FIRST_TAGS.items() if tags.startswith(first)), None)


def write_key(key: Key) -> bytes:
    """The DER of a key."""
    value = (_PRIVATE if key.is_secret else _PUBLIC).clone()
    value["algorithm"]["oid"] = key.oid
    if key.is_secret:
        value["version"], value["key"] = 0, key.content
    else:
        value["key"] = univ.BitString.fromOctetString(key.content)
    return bytes(encoder.encode(value))


def read_secret(content: bytes) -> Secret | None:
    """The forms in the content of a secret key that may have a seed."""
    found = _decode(content, _FORMS)
    if found is None:
        return None
    forms = found["both"] if found.getName() == "both" else {found.getName(): found.getComponent()}
    return Secret(**{name: value.asOctets() for name, value in forms.items()})


def write_secret(secret: Secret) -> bytes:
    """The content of a secret key that may have a seed."""
    forms = {name: value for name, value in secret._asdict().items() if value is not None}
    return bytes(encoder.encode({"both": forms} if len(forms) == 2 else forms, asn1Spec=_FORMS))
