# SPDX-License-Identifier: Apache-2.0
"""The operations of a core, on bytes. A scheme's class fills in the `_hooks` of those that it offers."""

import dataclasses
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple, NoReturn, cast

from pqgates.design import Design, Security
from pqgates.errors import BadKey, BrokenSchemeWarning, OperationFailed, Unsupported
from pqgates.formats.message import Message
from pqgates.formats.randomness import FixedRandom, NistDrbg, Random, ShakeStream
from pqgates.formats.shares import Shares, shared
from pqgates.formats.signed import prehash_name
from pqgates.options import Options
from pqgates.schemes import find, keys
from pqgates.schemes.host.backends import RtlKeys
from pqgates.schemes.host.commands import CoreHost
from pqgates.schemes.host.operands import Operands
from pqgates.schemes.keys.parts import PartsCheck
from pqgates.sim import Command, Reply

KatFields = Mapping[str, bytes]
"""The byte fields of a KAT entry. Counts and lengths are not among them."""

BENCH_MESSAGE = bytes(range(33))


class KeyPair(NamedTuple):
    """The result of key generation."""

    pk: bytes
    sk: bytes


class Encapsulation(NamedTuple):
    """The result of encapsulation."""

    ciphertext: bytes
    shared_secret: bytes


@dataclass(frozen=True)
class Form:
    """The options of `sign` and `verify`."""

    context: bytes = b""
    prehash: str | None = None
    mu: bool = False
    internal: bool = False
    deterministic: bool = False

    @property
    def is_framed(self) -> bool:
        """Whether the host builds the prefix, and so knows whether a pre-hash is used."""
        return not (self.mu or self.internal)


class Scheme(CoreHost):
    """A core with its host side. After an operation, `cycles[name]` adds up its commands, key loading apart."""

    def __init__(self, design: Design, options: Options) -> None:
        super().__init__(design, options)
        assert design.sizes is not None
        self.sizes = design.sizes
        self.operations = self.choose(model=tuple(design.operations), rtl=design.operations_for(self.parameters))
        """What this build offers. The model offers everything."""
        self._operands = Operands(design)
        self._key_parts = PartsCheck()

    def keygen(self, *, format: keys.KeyFormat = "raw", seed_only: bool = False) -> KeyPair:
        """Make a key pair. Every operation takes its keys in any of these forms.

        Args:
            format: "raw" gives the specification's bytes; "pem" and "der" give OpenSSL's files.
            seed_only: give the secret key as its seed alone. Otherwise it is expanded; PEM and DER hold its seed too.
        """
        design = self.design
        with self._operation("keygen"):
            keys.check_format(design, format, seed_only)
            if format == "raw" and not seed_only:
                return self._new_pair()
            seed = self.random(design.seed_bytes) if design.seed_bytes else None
            with self.drawing_from(self.random if seed is None else FixedRandom(seed)):
                pk, sk = self._new_pair()
        secret = keys.write_secret(design, format, seed=seed, expanded=None if seed_only else sk)
        return KeyPair(keys.write_public(design, pk, format), secret)

    def expand_seed(self, seed: bytes) -> KeyPair:
        """The key pair of a secret key in its seed form, by key generation."""
        if self.design.seed_bytes is None:
            raise Unsupported(f"the secret keys of {self.design.name} have no seed form")
        seed = self._operands.take("seed", seed, self.design.seed_bytes, BadKey)
        with self.drawing_from(FixedRandom(seed)):
            return self.keygen()

    def check_pk(self, pk: bytes) -> None:
        """Raise BadKey unless the core, or the model, takes this public key."""
        self._check_pk(self._public(pk))

    def check_sk(self, sk: bytes) -> None:
        """Raise BadKey unless the parts of this secret key agree, and the core, or the model, takes it."""
        self._need("keygen")
        self._check_sk(self._secret(sk))

    def sign(
        self,
        sk: bytes,
        message: Message,
        *,
        context: bytes = b"",
        prehash: str | None = None,
        mu: bool = False,
        deterministic: bool = False,
        internal: bool = False,
    ) -> bytes:
        """A detached signature. The options are those of NIST's standards, and other schemes refuse them.

        Args:
            sk: the secret key, in any form that `keygen` gives.
            message: bytes or a binary file. With `prehash` it is still the whole message.
            context: up to 255 bytes that the verifier must give too.
            prehash: sign the message's digest under this hash function, such as "SHA2-512".
            mu: `message` is ML-DSA's 64-byte mu.
            deterministic: draw no randomness.
            internal: sign the message without a prefix, as NIST's tests of the internal functions do.
        """
        with self._operation("sign"):
            form = Form(self._operands.take("context", context), prehash, mu, internal, deterministic)
            return self._sign_in(form, self._secret(sk, form), message)

    def verify(
        self,
        pk: bytes,
        signature: bytes,
        message: Message,
        *,
        context: bytes = b"",
        prehash: str | None = None,
        mu: bool = False,
        internal: bool = False,
    ) -> bool:
        """Whether the signature is valid, with the options that `sign` had.

        A malformed signature gives False; a malformed key raises BadKey.
        """
        with self._operation("verify"):
            form = Form(self._operands.take("context", context), prehash, mu, internal)
            return self._verify_in(form, self._public(pk, form), self._operands.take("signature", signature), message)

    def encaps(self, pk: bytes) -> Encapsulation:
        """A ciphertext and the secret that it carries."""
        with self._operation("encaps"):
            return self._encaps(self._public(pk))

    def decaps(self, sk: bytes, ciphertext: bytes) -> bytes:
        """The shared secret, or the scheme's rejection key for a ciphertext that does not decode."""
        with self._operation("decaps"):
            return self._decaps(self._secret(sk), self._operands.take("ciphertext", ciphertext, self.sizes.ciphertext))

    def encrypt(self, pk: bytes, plaintext: bytes) -> bytes:
        """The ciphertext."""
        with self._operation("encrypt"):
            return self._encrypt(self._public(pk), self._operands.take("plaintext", plaintext, self.sizes.plaintext))

    def decrypt(self, sk: bytes, ciphertext: bytes) -> bytes:
        """The plaintext. Raises OperationFailed if the scheme finds that there is none."""
        with self._operation("decrypt"):
            return self._decrypt(self._secret(sk), self._operands.take("ciphertext", ciphertext, self.sizes.ciphertext))

    def keygen_shared(self) -> tuple[bytes, Shares]:
        """With `MASKED=1`: the public key, and the secret key's seed in shares, which serves as any secret key does."""
        self._need_shares(Command.KEYGEN_SHARED)
        if self.backend == "model":
            pk, seed = self.keygen(seed_only=True)
            return pk, Shares.of(seed, self.mask_random)
        with self._operation("keygen"):
            reply = self._in_shares(Command.KEYGEN_SHARED)
        return reply.pdo[0], Shares(reply.sdo[0])

    def encaps_shared(self, pk: bytes) -> tuple[bytes, Shares]:
        """With `MASKED=1`: a ciphertext, and in shares the secret that it carries."""
        self._need_shares(Command.ENCAPS_SHARED)
        if self.backend == "model":
            ciphertext, secret = self.encaps(pk)
            return ciphertext, Shares.of(secret, self.mask_random)
        with self._operation("encaps"):
            self.check_pk(pk)
            reply = self._in_shares(Command.ENCAPS_SHARED)
        return reply.pdo[0], Shares(reply.sdo[0])

    def decaps_shared(self, sk: bytes, ciphertext: bytes) -> Shares:
        """With `MASKED=1`: what `decaps` gives, in shares."""
        self._need_shares(Command.DECAPS_SHARED)
        if self.backend == "model":
            return Shares.of(self.decaps(sk, ciphertext), self.mask_random)
        with self._operation("decaps"):
            ciphertext = self._operands.take("ciphertext", ciphertext, self.sizes.ciphertext)
            self.check_sk(sk)
            return Shares(self._in_shares(Command.DECAPS_SHARED, ciphertext).sdo[0])

    def as_set(self, design: str | Design) -> "Scheme":
        """Another parameter set of this family on the same running core, which needs `ALL_SETS=1`."""
        design = design if isinstance(design, Design) else find(design)
        if not self.parameters.get("ALL_SETS") or design.set_group != self.design.set_group:
            raise Unsupported(f"this build of {self.design.name} does not serve {design.name}; see ALL_SETS")
        other = cast(Scheme, design.device(design, self.options))
        if self.backend == "rtl":
            other._share_core_of(self)
        return other

    @contextmanager
    def trusting_keys(self) -> Iterator[None]:
        """For tests of the core: inside the `with` block a secret key gets only its specification's own checks."""
        with self._key_parts.suspended():
            yield

    # ---- Hooks. Sizes are already checked, and randomness comes from `self.random`.

    def _keygen(self) -> KeyPair:
        self.refuse("keygen")

    def _check_pk(self, pk: bytes) -> None:
        self.refuse("check_pk")

    def _check_sk(self, sk: bytes) -> None:
        self.refuse("check_sk")

    def _sign_in(self, form: Form, sk: bytes, message: Message) -> bytes:
        self._refuse_options(form)
        return self._sign(sk, message)

    def _verify_in(self, form: Form, pk: bytes, signature: bytes, message: Message) -> bool:
        self._refuse_options(form)
        return self._verify(pk, signature, message)

    def _sign(self, sk: bytes, message: Message) -> bytes:
        self.refuse("sign")

    def _verify(self, pk: bytes, signature: bytes, message: Message) -> bool:
        self.refuse("verify")

    def _encaps(self, pk: bytes) -> Encapsulation:
        self.refuse("encaps")

    def _decaps(self, sk: bytes, ciphertext: bytes) -> bytes:
        self.refuse("decaps")

    def _encrypt(self, pk: bytes, plaintext: bytes) -> bytes:
        self.refuse("encrypt")

    def _decrypt(self, sk: bytes, ciphertext: bytes) -> bytes:
        self.refuse("decrypt")

    def refuse(self, operation: str) -> NoReturn:
        """Say that `operation` is not offered."""
        if operation in self.design.operations:
            raise Unsupported(f"{self.design.name} has no {operation} with VERIFY_ONLY=1; build it with VERIFY_ONLY=0")
        raise Unsupported(f"{self.design.name} has no {operation}; it offers {', '.join(self.design.operations)}")

    # ---- Fixed runs

    def bench_seed(self) -> bytes:
        """Seeds the randomness of `bench`. A scheme with retries picks one that needs none."""
        return b"pqgates bench"

    def bench_key(self) -> bytes:
        """The seed of `bench`'s secret key, in shares if the core takes it so."""
        assert self.design.seed_bytes
        seed = ShakeStream(self.bench_seed())(self.design.seed_bytes)
        return Shares.of(seed, self.mask_random) if self._has(Command.LOAD_SEED_SHARED) else seed

    def _bench_keygen(self, pk: bytes, sk: bytes) -> None:
        """The count that stays is that of KEYGEN_SHARED, if the core has it."""
        with self.drawing_from(ShakeStream(self.bench_seed())):
            self.confirm(self.keygen() == (pk, sk), "the key pair")
        if self._has(Command.KEYGEN_SHARED):
            with self.drawing_from(ShakeStream(self.bench_seed())):
                made, seed = self.keygen_shared()
            self.confirm((made, seed.joined()) == (pk, Shares(self.bench_key()).joined()), "the key pair in shares")

    def on_model(self) -> "Scheme":
        """The same design on the model back end."""
        options = dataclasses.replace(self.options, backend="model", trace=None)
        return cast(Scheme, self.design.device(self.design, options))

    def kat_random(self, count: int, seed: bytes) -> Random:
        """The randomness of one entry, which key generation and the operation share."""
        return NistDrbg(seed)

    def kat_answer(self, count: int, entry: KatFields) -> dict[str, bytes]:
        """The fields that NIST's generator computes from `seed` and `msg`, in its order.

        It also runs the inverse operation, and raises OperationFailed if that does not give the input back.
        A build that only verifies checks the model's signature.
        """
        maker = self if "keygen" in self.operations else self.on_model()
        with maker.drawing_from(self.kat_random(count, entry["seed"])):
            pk, sk = maker.keygen()
            if "sign" in self.design.operations:
                signature = maker.sign(sk, entry["msg"])
                fields = {"sm": self.design.signed_message(signature, entry["msg"])}
                undone = self.verify(pk, signature, entry["msg"])
            elif "encaps" in self.design.operations:
                ciphertext, secret = self.encaps(pk)
                fields, undone = {"ct": ciphertext, "ss": secret}, self.decaps(sk, ciphertext) == secret
            else:
                ciphertext = self.encrypt(pk, entry["msg"])
                fields, undone = {"c": ciphertext}, self.decrypt(sk, ciphertext) == entry["msg"]
        if not undone:
            raise OperationFailed(f"{self.design.operations[-1]} does not accept the entry's own result")
        return {"pk": pk, "sk": sk, **fields}

    @contextmanager
    def _operation(self, name: str) -> Iterator[None]:
        self._need(name)
        if self.design.security is Security.BROKEN:
            caution = f"{self.design.name} is broken: never protect real data with it"
            warnings.warn(caution, BrokenSchemeWarning, stacklevel=4)  # past contextlib and the operation
        with self._counting(name):
            yield

    def _has(self, command: Command) -> bool:
        return command in self.design.commands(self.parameters)

    def _need_shares(self, command: Command) -> None:
        if not self._has(command):
            hint = "; build it with MASKED=1" if self.parameters.get("MASKED") == 0 and self.design.seed_bytes else ""
            raise Unsupported(f"this build of {self.design.name} has no {command.name}{hint}")

    def _in_shares(self, command: Command, *pdi: bytes) -> Reply:
        """It draws what the plain twin would, so that the results are the same."""
        random, masks = self.random, self.mask_random
        return RtlKeys(self).result_of(command, pdi=pdi, random=lambda count: shared(random(count // 2), masks))

    def _new_pair(self) -> KeyPair:
        pair = self._keygen()
        self._key_parts.vouch_for(pair.sk)
        return pair

    def _public(self, pk: bytes, form: Form | None = None) -> bytes:
        return self._fit_for(form, self._operands.public(pk))

    def _secret(self, sk: bytes, form: Form | None = None) -> bytes:
        if isinstance(sk, Shares):
            self._need_shares(Command.LOAD_SEED_SHARED)
            self._operands.take("seed in shares", sk, 2 * (self.design.seed_bytes or 0), BadKey)
            return sk
        sk = self._fit_for(form, self._operands.secret(sk))
        if len(sk) != self.design.seed_bytes:
            self._key_parts.check(getattr(self, "model", None), sk)
        return sk

    def _fit_for(self, form: Form | None, key: keys.Key) -> bytes:
        if key.prehash and form and form.is_framed and key.prehash != (form.prehash and prehash_name(form.prehash)):
            raise BadKey(f"the key's file allows it only for signatures with the pre-hash {key.prehash}; ask for that")
        return key.raw

    def _need(self, operation: str) -> None:
        if operation not in self.operations:
            self.refuse(operation)

    def _refuse_options(self, form: Form) -> None:
        for name, value in vars(form).items():
            if value != getattr(Form, name):
                raise Unsupported(
                    f"{self.design.name} has no {name} option, which only NIST's signature standards have"
                )
