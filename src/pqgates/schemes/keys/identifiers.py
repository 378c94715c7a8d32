# SPDX-License-Identifier: Apache-2.0
"""The object identifiers that a key file may hold, beyond those that the designs declare."""

from pqgates.schemes import designs

_SIGNATURES = "2.16.840.1.101.3.4.3"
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
}

# NIST numbers the pure forms of ML-DSA and SLH-DSA from 17, and their pre-hash forms in the same order from 32.
_FIRST_PURE, _FIRST_HASHED = 17, 32
_PREHASHES = 3 * ["SHA2-512"] + 2 * ["SHA2-256"] + 4 * ["SHA2-512"] + 2 * ["SHAKE-128"] + 4 * ["SHAKE-256"]
_HASHED_FORMS = {
    f"{_SIGNATURES}.{_FIRST_HASHED + place}": (f"{_SIGNATURES}.{_FIRST_PURE + place}", prehash)
    for place, prehash in enumerate(_PREHASHES)
}


def split(oid: str) -> tuple[str, str | None]:
    """The identifier of the parameter set itself, and the pre-hash that `oid` binds it to, if any."""
    return _HASHED_FORMS.get(oid, (oid, None))


def name_of(oid: str) -> str:
    """What to call a parameter set or an algorithm in a message."""
    ours = (design.name for design in designs() if design.key_forms and design.key_forms.oid == oid)
    return next(ours, _OTHER_ALGORITHMS.get(oid, f"the algorithm with the OID {oid[:80]}"))
