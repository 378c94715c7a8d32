"""The host side of a UOV core."""

from pqgates.design import Design
from pqgates.schemes.device import Options
from pqgates.schemes.signature import SignatureScheme
from pqgates.schemes.uov.model import Uov


class UovScheme(SignatureScheme):
    """The core takes classic keys, so compact ones are expanded on their way in."""

    def __init__(self, design: Design, options: Options, model: Uov) -> None:
        super().__init__(design, options, model)
        self._uov = model

    def pk_packet(self, pk: bytes) -> bytes:
        """The classic public key."""
        return self._uov.expand_pk(pk)

    def sk_packet(self, sk: bytes) -> bytes:
        """The classic secret key."""
        return self._uov.expand_sk(sk)
