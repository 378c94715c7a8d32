# SPDX-License-Identifier: Apache-2.0
"""The other end of the attestation. It uses `cryptography` and the standard library, and nothing of pqgates."""

import hashlib
import hmac
import os

from cryptography import x509
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import mldsa, mlkem

_ML_DSA_44, _QUOTE_ONLY = 4, 1


class Untrusted(Exception):
    """The device has not shown what it claims."""


def enrol(device_secret: bytes) -> mldsa.MLDSA44PublicKey:
    """The attestation key, as the factory that wrote the fuses works it out."""
    data = (1).to_bytes(4) + b"attestation" + bytes([0, _ML_DSA_44, _QUOTE_ONLY]) + (512).to_bytes(4)
    return mldsa.MLDSA44PrivateKey.from_seed_bytes(hmac.digest(device_secret, data, "sha512")[:32]).public_key()


class Peer:
    """One session with a device that should be running `released`: the signed header and the firmware."""

    def __init__(self, attestation_key: mldsa.MLDSA44PublicKey, released: bytes) -> None:
        self._attestation_key = attestation_key
        self._measurement = hashlib.sha512(bytes(64) + released).digest()
        self._secret: bytes | None = None
        self.challenge = os.urandom(32)

    def check(self, request: bytes, key: bytes, quote: bytes) -> tuple[x509.CertificateSigningRequest, bytes]:
        """The device's certificate request, and the ciphertext of the session's secret. Raises Untrusted."""
        try:
            self._attestation_key.verify(quote, self._measurement + self.challenge + request + key, b"pqgates quote")
        except InvalidSignature:
            raise Untrusted("the quote is not of the released firmware, this challenge and these keys") from None
        parsed = x509.load_der_x509_csr(request)
        if not parsed.is_signature_valid:
            raise Untrusted("the certificate request is not signed by its own key")
        self._secret, ciphertext = mlkem.MLKEM768PublicKey.from_public_bytes(key).encapsulate()
        return parsed, ciphertext

    def confirm(self, proof: bytes) -> None:
        """Raise Untrusted unless the device has the session's secret."""
        if self._secret is None or not hmac.compare_digest(proof, hashlib.sha512(self._secret).digest()):
            raise Untrusted("the device does not have the session's secret")
