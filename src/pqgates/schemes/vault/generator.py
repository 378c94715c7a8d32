# SPDX-License-Identifier: Apache-2.0
"""Random bytes from raw noise: SP 800-90B's health tests, and SP 800-90A's HMAC_DRBG with SHA-512."""

import hmac
from math import ceil

from pqgates.formats.randomness import Random

BLOCK_BYTES = 64
STARTUP_BYTES = 1024
WINDOW = 512
SEED_BITS = 384
RESEED_BITS = 256
RESEED_INTERVAL = 1024
LONGEST_REQUEST = 1 << 16

FALSE_ALARM_BITS = 20
PROPORTION_CUTOFFS = {1: 311, 2: 177, 4: 62, 8: 13}
"""By the min-entropy of a byte, from table 2 of SP 800-90B."""


def repetition_cutoff(entropy: int) -> int:
    """How many equal bytes in a row raise an alarm."""
    return 1 + ceil(FALSE_ALARM_BITS / entropy)


class NoiseFailure(Exception):
    """The health tests raised two alarms in a row."""


class HmacDrbg:
    """Instantiated from the entropy, the nonce and the personalisation, joined."""

    def __init__(self, seed: bytes) -> None:
        self.key, self.value = bytes(BLOCK_BYTES), b"\1" * BLOCK_BYTES
        self.requests = 0
        self._update(seed)

    def _next_value(self) -> bytes:
        self.value = hmac.digest(self.key, self.value, "sha512")
        return self.value

    def _update(self, data: bytes) -> None:
        for separator in (b"\0", b"\1") if data else (b"\0",):
            self.key = hmac.digest(self.key, self.value + separator + data, "sha512")
            self._next_value()

    def reseed(self, entropy: bytes) -> None:
        """Mix in fresh entropy."""
        self._update(entropy)
        self.requests = 0

    def generate(self, count: int) -> bytes:
        """One request."""
        output = b"".join(self._next_value() for _ in range(ceil(count / BLOCK_BYTES)))
        self._update(b"")
        self.requests += 1
        return output[:count]


class HealthTests:
    """The repetition count and the adaptive proportion, over one unbroken run of noise."""

    def __init__(self, entropy: int) -> None:
        self._longest_run, self._most_hits = repetition_cutoff(entropy), PROPORTION_CUTOFFS[entropy]
        self._latest = self._first = self._run = self._hits = self._position = 0

    def passes(self, noise: bytes) -> bool:
        """Test the next bytes."""
        for byte in noise:
            self._run = self._run + 1 if byte == self._latest else 1
            if self._position == 0:
                self._first, self._hits = byte, 0
            self._hits += byte == self._first
            self._latest, self._position = byte, (self._position + 1) % WINDOW
            if self._run >= self._longest_run or self._hits >= self._most_hits:
                return False
        return True


class Generator:
    """Takes noise of `entropy` bits a byte when it needs some."""

    def __init__(self, entropy: int) -> None:
        self._entropy = entropy
        self._warned = False
        self._tests: HealthTests | None = None
        self.drbg: HmacDrbg | None = None

    def erase(self) -> None:
        """Forget all but an alarm, which still counts towards a failure."""
        self._tests = self.drbg = None

    def draw(self, count: int, noise: Random, *, fresh: bool = False) -> bytes:
        """Random bytes, after a reseed if they must be `fresh`. Raises NoiseFailure."""
        if self.drbg is None:
            self.drbg = HmacDrbg(self._gather(SEED_BITS, noise))
        if fresh or self.drbg.requests == RESEED_INTERVAL:
            self.drbg.reseed(self._gather(RESEED_BITS, noise))
        return self.drbg.generate(count)

    def _gather(self, bits: int, noise: Random) -> bytes:
        while True:
            warm, self._tests = self._tests, None  # a source that breaks off starts again, too
            tests = warm or HealthTests(self._entropy)
            started = warm is not None or tests.passes(noise(STARTUP_BYTES))
            if started and tests.passes(gathered := noise(bits // self._entropy)):
                self._tests, self._warned = tests, False
                return gathered
            if self._warned:
                raise NoiseFailure
            self._warned = True
