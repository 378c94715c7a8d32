# SPDX-License-Identifier: Apache-2.0
"""The host side of a KEM core, which is the same for every scheme."""

from typing import Protocol

from pqgates.design import Design
from pqgates.formats.randomness import FixedRandom, Random, ShakeStream
from pqgates.options import Options
from pqgates.schemes.device import Bench
from pqgates.schemes.host.backends import KeyModel, ModelKeys, RtlKeys
from pqgates.schemes.scheme import Encapsulation, KeyPair, Scheme
from pqgates.sim import Command


class KemModel(KeyModel, Protocol):
    """A reference model of a KEM, for one parameter set. Its secret keys are in the expanded form."""

    def encaps(self, pk: bytes, random: Random) -> tuple[bytes, bytes]:
        """The ciphertext and the shared secret; raises BadKey for a malformed key."""

    def decaps(self, sk: bytes, ciphertext: bytes) -> bytes:
        """The shared secret, or the rejection key; raises BadKey for a malformed key."""


class _OnModel(ModelKeys[KemModel]):
    def encaps(self, pk: bytes, random: Random) -> tuple[bytes, bytes]:
        return self.model.encaps(pk, random)

    def decaps(self, sk: bytes, ciphertext: bytes) -> bytes:
        return self.model.decaps(self.expanded(sk), ciphertext)


class _OnRtl(RtlKeys):
    def encaps(self, pk: bytes, random: Random) -> tuple[bytes, bytes]:
        self.check_pk(pk)
        reply = self.result_of(Command.ENCAPS, random=random)
        return reply.pdo[0], reply.sdo[0]

    def decaps(self, sk: bytes, ciphertext: bytes) -> bytes:
        self.check_sk(sk)
        return self.result_of(Command.DECAPS, pdi=[ciphertext]).sdo[0]


class KemScheme(Scheme):
    """Runs on a core that holds the whole KEM, or on `model`.

    A core that does only a part gives `co_design`: the KEM again, with that part sent to the RTL.
    """

    def __init__(self, design: Design, options: Options, model: KemModel, co_design: KemModel | None = None) -> None:
        super().__init__(design, options)
        self.model = model
        self._backend: KemModel = self.choose(model=_OnModel(design, model), rtl=co_design or _OnRtl(self))

    def _keygen(self) -> KeyPair:
        return KeyPair(*self._backend.keygen(self.random))

    def _check_pk(self, pk: bytes) -> None:
        self._backend.check_pk(pk)

    def _check_sk(self, sk: bytes) -> None:
        self._backend.check_sk(sk)

    def _encaps(self, pk: bytes) -> Encapsulation:
        return Encapsulation(*self._backend.encaps(pk, self.random))

    def _decaps(self, sk: bytes, ciphertext: bytes) -> bytes:
        return self._backend.decaps(sk, ciphertext)

    def bench(self) -> Bench:
        """Make a key, encapsulate and decapsulate, with each form of the secret key. Commands in shares count."""
        _ = self.simulation  # refuses the model backend
        reference = ShakeStream(self.bench_seed())
        pk, sk = self.model.keygen(reference)
        drawn: list[bytes] = []

        def remembered(count: int) -> bytes:
            drawn.append(reference(count))
            return drawn[-1]

        ciphertext, secret = self.model.encaps(pk, remembered)
        self._bench_keygen(pk, sk)
        with self.drawing_from(FixedRandom(b"".join(drawn))):
            self.confirm(self.encaps(pk) == (ciphertext, secret), "the encapsulation")
        if self._has(Command.ENCAPS_SHARED):
            with self.drawing_from(FixedRandom(b"".join(drawn))):
                sent, shares = self.encaps_shared(pk)
            self.confirm((sent, shares.joined()) == (ciphertext, secret), "the encapsulation in shares")
        self.confirm(self.decaps(sk, ciphertext) == secret, "the shared secret")
        cycles = dict(self.cycles)
        if self.design.seed_bytes:
            seed = ShakeStream(self.bench_seed())(self.design.seed_bytes)
            self.confirm(self.decaps(seed, ciphertext) == secret, "the shared secret under the key's seed")
            cycles["load_seed"] = self.cycles["load_seed"]
        if self._has(Command.DECAPS_SHARED):
            shares = self.decaps_shared(self.bench_key(), ciphertext)
            self.confirm(shares.joined() == secret, "the shared secret in shares")
            cycles |= {name: self.cycles[name] for name in ("load_seed", "decaps")}
        return Bench(cycles)
