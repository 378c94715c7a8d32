# SPDX-License-Identifier: Apache-2.0
"""Whether the parts of an expanded secret key agree.

The specifications leave this to the caller, and the cores cannot afford it. A damaged key would give an invalid
signature or a wrong secret without any error.
"""

import hashlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol, runtime_checkable

_REMEMBERED_KEYS = 1024


@runtime_checkable
class KeyParts(Protocol):
    """The further methods of a model whose secret key holds parts that follow from its other parts."""

    def check_parts(self, sk: bytes) -> None:
        """Raise BadKey for an expanded key that key generation cannot have made."""

    def public_key(self, sk: bytes) -> bytes:
        """The public key of an expanded key."""


class PartsCheck:
    """Checks each key once. Of a key that has passed it keeps only a digest."""

    def __init__(self) -> None:
        self._sound: deque[bytes] = deque(maxlen=_REMEMBERED_KEYS)
        self._is_on = True

    def check(self, model: object, sk: bytes) -> None:
        """Raise BadKey if the model finds that the key's parts disagree."""
        if self._is_on and isinstance(model, KeyParts) and hashlib.sha256(sk).digest() not in self._sound:
            model.check_parts(sk)
            self.vouch_for(sk)

    def vouch_for(self, sk: bytes) -> None:
        """Spare this key the check."""
        self._sound.append(hashlib.sha256(sk).digest())

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Check nothing inside the `with` block."""
        before, self._is_on = self._is_on, False
        try:
            yield
        finally:
            self._is_on = before
