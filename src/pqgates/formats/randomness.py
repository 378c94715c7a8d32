# SPDX-License-Identifier: Apache-2.0
"""Sources of random bytes. Each call stands for one `randombytes` call of a specification."""

import hashlib
from collections.abc import Callable

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from pqgates.errors import InputError

Random = Callable[[int], bytes]
"""Takes a count and returns that many bytes, as `os.urandom` does."""


class NistDrbg:
    """NIST's AES-256 CTR_DRBG without derivation function. It rekeys after each call, so call boundaries matter."""

    SEED_BYTES = 48

    def __init__(self, seed: bytes) -> None:
        if len(seed) != self.SEED_BYTES:
            raise InputError(f"a DRBG seed has {self.SEED_BYTES} bytes, not {len(seed)}")
        self._key, self._counter = bytes(32), 0
        self._rekey(bytes(a ^ b for a, b in zip(self._stream(self.SEED_BYTES), seed, strict=True)))

    def __call__(self, count: int) -> bytes:
        whole_blocks = -(-count // 16) * 16
        stream = self._stream(whole_blocks + self.SEED_BYTES)
        self._rekey(stream[whole_blocks:])
        return stream[:count]

    def _stream(self, count: int) -> bytes:
        first = ((self._counter + 1) % 2**128).to_bytes(16, "big")
        return Cipher(algorithms.AES(self._key), modes.CTR(first)).encryptor().update(bytes(count))

    def _rekey(self, state: bytes) -> None:
        self._key, self._counter = state[:32], int.from_bytes(state[32:], "big")


class FixedRandom:
    """The given bytes, in order. Running out is an error."""

    def __init__(self, data: bytes) -> None:
        self._data, self._used = data, 0

    def __call__(self, count: int) -> bytes:
        start, self._used = self._used, self._used + count
        if self._used > len(self._data):
            raise InputError(f"too few random bytes: {len(self._data)} given, at least {self._used} needed")
        return self._data[start : self._used]


class ShakeStream:
    """The output of SHAKE128 or SHAKE256 on `seed`, read in sequence."""

    def __init__(self, seed: bytes, strength: int = 256) -> None:
        self._shake = hashlib.shake_128(seed) if strength == 128 else hashlib.shake_256(seed)
        self._buffer, self._used = b"", 0

    def __call__(self, count: int) -> bytes:
        start, self._used = self._used, self._used + count
        if self._used > len(self._buffer):
            # hashlib cannot resume, so doubling keeps the total work linear.
            self._buffer = self._shake.digest(2 * self._used + 512)
        return self._buffer[start : self._used]
