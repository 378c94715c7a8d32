# SPDX-License-Identifier: Apache-2.0
"""The host side of NIST's signature standards, which sign a prefix and a message."""

import dataclasses
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Protocol, cast

from pqgates.design import Design
from pqgates.errors import InputError, Unsupported, WeakPrehashWarning
from pqgates.formats.message import Message, chunks
from pqgates.formats.randomness import FixedRandom, Random, ShakeStream
from pqgates.formats.signed import Signed, collision_strength, frame, prehash_name, repeatable
from pqgates.forms import Signing
from pqgates.options import Options
from pqgates.packets import MU_BYTES
from pqgates.schemes.device import Bench
from pqgates.schemes.host.backends import KeyModel, ModelKeys, RtlKeys
from pqgates.schemes.scheme import BENCH_MESSAGE, Form, KeyPair, Scheme
from pqgates.sim import Command


class StandardSignatureModel(KeyModel, Protocol):
    """A reference model, for one parameter set. `signed` gives M′ in pieces, once for each declared pass."""

    def sign(self, sk: bytes, signed: Iterable[bytes], random: Random) -> bytes:
        """A detached signature, after one draw from `random`; raises BadKey for a malformed key."""

    def verify(self, pk: bytes, signature: bytes, signed: Iterable[bytes]) -> bool:
        """Whether the signature, which may have any length, is valid."""


class MuModel(StandardSignatureModel, Protocol):
    """The model of a scheme that declares `mu`."""

    def mu(self, pk: bytes, signed: Iterable[bytes]) -> bytes:
        """The hash that stands for M′."""

    def sign_mu(self, sk: bytes, mu: bytes, random: Random) -> bytes:
        """As `sign`."""

    def verify_mu(self, pk: bytes, signature: bytes, mu: bytes) -> bool:
        """As `verify`."""


class _OnModel(ModelKeys[MuModel]):
    def sign(self, sk: bytes, signed: Signed, random: Random) -> bytes:
        return self.model.sign(self.expanded(sk), signed, random)

    def verify(self, pk: bytes, signature: bytes, signed: Signed) -> bool:
        return self.model.verify(pk, signature, signed)

    def sign_mu(self, sk: bytes, mu: bytes, random: Random) -> bytes:
        return self.model.sign_mu(self.expanded(sk), mu, random)

    def verify_mu(self, pk: bytes, signature: bytes, mu: bytes) -> bool:
        return self.model.verify_mu(pk, signature, mu)


class _OnRtl(RtlKeys):
    def __init__(self, host: Scheme, passes: int) -> None:
        super().__init__(host)
        self._passes = passes

    def sign(self, sk: bytes, signed: Signed, random: Random) -> bytes:
        self.check_sk(sk)
        return self.result_of(Command.SIGN, pdi=[signed.prefix, signed.message] * self._passes, random=random).pdo[0]

    def verify(self, pk: bytes, signature: bytes, signed: Signed) -> bool:
        self.check_pk(pk)
        return self.accepts(Command.VERIFY, signature, signed.prefix, signed.message)

    def sign_mu(self, sk: bytes, mu: bytes, random: Random) -> bytes:
        self.check_sk(sk)
        return self.result_of(Command.SIGN_MU, pdi=[mu], random=random).pdo[0]

    def verify_mu(self, pk: bytes, signature: bytes, mu: bytes) -> bool:
        self.check_pk(pk)
        return self.accepts(Command.VERIFY_MU, signature, mu)


class StandardSignatureScheme(Scheme):
    """Builds the prefix, and runs on the core or on `model`. The design's `signing` says what the scheme offers."""

    def __init__(self, design: Design, options: Options, model: StandardSignatureModel) -> None:
        super().__init__(design, options)
        assert design.signing is not None
        self.model = model
        self._signing: Signing = design.signing
        self._mu_model = cast(MuModel, model)  # its further methods are called only where `mu` is declared
        self._backend: _OnModel | _OnRtl = self.choose(
            model=_OnModel(design, self._mu_model), rtl=_OnRtl(self, design.signing.passes)
        )

    def _keygen(self) -> KeyPair:
        return KeyPair(*self._backend.keygen(self.random))

    def _check_pk(self, pk: bytes) -> None:
        self._backend.check_pk(pk)

    def _check_sk(self, sk: bytes) -> None:
        self._backend.check_sk(sk)

    def _sign_in(self, form: Form, sk: bytes, message: Message) -> bytes:
        random = FixedRandom(self._signing.fixed_random(sk)) if form.deterministic else self.random
        if form.mu:
            return self._backend.sign_mu(sk, self._mu(form, message), random)
        with self._for_every_pass(self._framed(form, message)) as signed:
            return self._backend.sign(sk, signed, random)

    def _verify_in(self, form: Form, pk: bytes, signature: bytes, message: Message) -> bool:
        if form.mu:
            return self._backend.verify_mu(pk, signature, self._mu(form, message))
        return self._backend.verify(pk, signature, self._framed(form, message))

    def _framed(self, form: Form, message: Message) -> Signed:
        if form.internal:
            if form.context or form.prehash is not None:
                raise InputError("the internal form has no context and no pre-hash")
            return Signed(b"", message)
        if form.prehash is not None and (bits := collision_strength(form.prehash)) < self._signing.strength:
            warnings.warn(
                f"the pre-hash {prehash_name(form.prehash)} lowers the strength of {self.design.name} "
                f"from {self._signing.strength} bits to {bits}; SHA2-512 and SHAKE-256 keep it",
                WeakPrehashWarning,
                stacklevel=4,  # past the hook and the operation
            )
        return frame(message, form.context, form.prehash)

    @contextmanager
    def _for_every_pass(self, signed: Signed) -> Iterator[Signed]:
        if self._signing.passes == 1:
            yield signed
        else:
            with repeatable(signed.message) as message:
                yield dataclasses.replace(signed, message=message)

    def _mu(self, form: Form, message: Message) -> bytes:
        if not self._signing.mu:
            raise Unsupported(f"{self.design.name} has no mu; give it the message")
        if form.context or form.prehash is not None:
            raise InputError("mu already holds the context and the pre-hash, so neither can be given with it")
        mu = b""
        for chunk in chunks(message):
            if len(mu := mu + chunk) > MU_BYTES:
                raise InputError(f"mu has {MU_BYTES} bytes, and this is longer")
        if len(mu) != MU_BYTES:
            raise InputError(f"mu has {MU_BYTES} bytes, not {len(mu)}")
        return mu

    def bench(self) -> Bench:
        """Make a key, verify 33 bytes and sign them, with every command that the build has."""
        _ = self.simulation  # refuses the model backend
        signs, reference = "sign" in self.operations, ShakeStream(self.bench_seed())
        pk, sk = self.model.keygen(reference)
        drawn = reference(self._signing.random_bytes)
        signature = self.model.sign(sk, frame(BENCH_MESSAGE), FixedRandom(drawn))

        def sign(key: bytes, message: bytes, what: str, mu: bool = False) -> None:
            with self.drawing_from(FixedRandom(drawn)):
                self.confirm(self.sign(key, message, mu=mu) == signature, what)

        if signs:
            self._bench_keygen(pk, sk)
        self.confirm(self.verify(pk, signature, BENCH_MESSAGE), "the verdict")
        if signs:
            sign(sk, BENCH_MESSAGE, "the signature")
        cycles = dict(self.cycles)
        if self._signing.mu:
            mu = self._mu_model.mu(pk, frame(BENCH_MESSAGE))
            if signs:
                sign(sk, mu, "the signature of mu", mu=True)
                cycles["sign_mu"] = self.cycles["sign"]
            self.confirm(self.verify(pk, signature, mu, mu=True), "the verdict on mu")
            cycles["verify_mu"] = self.cycles["verify"]
        if signs and self.design.seed_bytes:
            sign(ShakeStream(self.bench_seed())(self.design.seed_bytes), BENCH_MESSAGE, "the signature under a seed")
            if self._has(Command.LOAD_SEED_SHARED):
                sign(self.bench_key(), BENCH_MESSAGE, "the signature under a seed in shares")
            cycles["load_seed"] = self.cycles["load_seed"]
        return Bench(cycles)
