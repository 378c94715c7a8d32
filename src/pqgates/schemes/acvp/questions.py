# SPDX-License-Identifier: Apache-2.0
"""What each kind of ACVP test asks of a core. Reading a test checks all its fields, and runs nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pqgates.design import Design
from pqgates.errors import BadKey, InputError
from pqgates.formats.acvp import Answer, Fields
from pqgates.formats.randomness import FixedRandom
from pqgates.formats.signed import LONGEST_CONTEXT, prehash_name
from pqgates.forms import Sizes
from pqgates.packets import MU_BYTES
from pqgates.schemes.scheme import Scheme

VERDICT = "testPassed"


@dataclass(frozen=True)
class Algorithm:
    """The names that NIST's files give to an algorithm's fields."""

    modes: tuple[str, ...]
    seed: tuple[str, ...]
    """The equal parts of what key generation draws, in order."""
    random: str
    """What the operation draws."""
    pk: str = "pk"
    sk: str = "sk"


_SIGNING = ("keyGen", "sigGen", "sigVer")
ALGORITHMS = {
    "ML-KEM": Algorithm(("keyGen", "encapDecap"), ("d", "z"), "m", "ek", "dk"),
    "ML-DSA": Algorithm(_SIGNING, ("seed",), "rnd"),
    "SLH-DSA": Algorithm(_SIGNING, ("skSeed", "skPrf", "pkSeed"), "additionalRandomness"),
    "LMS": Algorithm(_SIGNING, ("seed", "i"), "", "publicKey"),
}

_Run = Callable[[Scheme], Answer]


@dataclass(frozen=True)
class Question:
    """One test, ready to run."""

    operation: str
    """The operation that a build must offer for it."""
    answers: tuple[str, ...]
    run: _Run


class Reader:
    """Turns the tests of one group into questions."""

    def __init__(self, algorithm: Algorithm, mode: str, design: Design, group: Fields) -> None:
        assert design.sizes is not None
        self._names, self._design, self._group = algorithm, design, group
        self._sizes: Sizes = design.sizes
        self._shared_keys: dict[str, bytes] = {}
        functions = {
            "encapsulation": self._encaps,
            "decapsulation": self._decaps,
            "encapsulationKeyCheck": self._check_pk,
            "decapsulationKeyCheck": self._check_sk,
        }
        self.function = group.text("function", functions) if mode == "encapDecap" else mode
        self._read = {"keyGen": self._keygen, "sigGen": self._sign, "sigVer": self._verify, **functions}[self.function]

    @staticmethod
    def parameter_set(algorithm: str, group: Fields) -> tuple[str, str]:
        """What a group calls its parameter set, and the name of the design for it."""
        if not group.has("parameterSet"):
            group.fail("parameterSet is missing; is this the file of expected results, and not the prompt?")
        name = group.text("parameterSet")
        if not name.upper().startswith(algorithm):
            group.fail(f"{name} is no parameter set of {algorithm}")
        return name, name.lower()

    def question(self, test: Fields) -> Question:
        """What a test asks."""
        return self._read(test)

    def _key(self, test: Fields, name: str, size: int | None = None) -> bytes:
        """Files of 2024 give a key once for its whole group, whose tests then share one copy of it."""
        if test.has(name) or not self._group.has(name):
            return test.data(name, size)
        if name not in self._shared_keys:
            self._shared_keys[name] = self._group.data(name, size)
        return self._shared_keys[name]

    def _keygen(self, test: Fields) -> Question:
        seed, names = self._seed(test), (self._names.pk, self._names.sk)
        return Question("keygen", names, _drawing(seed, lambda core: dict(zip(names, core.keygen(), strict=True))))

    def _encaps(self, test: Fields) -> Question:
        pk, random = (
            self._key(test, self._names.pk, self._sizes.pk),
            test.data(self._names.random, self._sizes.shared_secret),
        )
        return Question(
            "encaps", ("c", "k"), _drawing(random, lambda core: dict(zip("ck", core.encaps(pk), strict=True)))
        )

    def _decaps(self, test: Fields) -> Question:
        sk, ciphertext = self._secret(test), test.data("c", self._sizes.ciphertext)
        return Question("decaps", ("k",), lambda core: {"k": core.decaps(sk, ciphertext)})

    def _check_pk(self, test: Fields) -> Question:
        pk = self._key(test, self._names.pk)
        return verdict("encaps", lambda core: len(pk) == self._sizes.pk and _returns(core.check_pk, pk))

    def _check_sk(self, test: Fields) -> Question:
        sk = self._key(test, self._names.sk)
        return verdict("decaps", lambda core: len(sk) == self._sizes.sk and _returns(core.check_sk, sk))

    def _sign(self, test: Fields) -> Question:
        assert self._design.signing is not None
        sk, (message, options), deterministic = (
            self._secret(test),
            self._signed(test),
            self._group.flag("deterministic"),
        )
        random = b"" if deterministic else test.data(self._names.random, self._design.signing.random_bytes)

        def sign(core: Scheme) -> Answer:
            return {"signature": core.sign(sk, message, deterministic=deterministic, **options)}

        return Question("sign", ("signature",), _drawing(random, sign))

    def _verify(self, test: Fields) -> Question:
        pk, signature, (message, options) = (
            self._key(test, self._names.pk, self._sizes.pk),
            test.data("signature"),
            self._signed(test),
        )
        return verdict("verify", lambda core: core.verify(pk, signature, message, **options))

    def _seed(self, test: Fields) -> bytes:
        parts, seed_bytes = self._names.seed, self._design.seed_bytes
        if seed_bytes and test.has("seed") and not any(map(test.has, parts)):  # ML-KEM's d and z in one field
            return test.data("seed", seed_bytes)
        # A key without a seed form is the parts and a root, all of one size.
        size = seed_bytes // len(parts) if seed_bytes else (self._sizes.sk or 0) // (len(parts) + 1)
        return b"".join(test.data(name, size) for name in parts)

    def _secret(self, test: Fields) -> bytes:
        forms = ["expanded", "seed"] if self._design.seed_bytes else ["expanded"]
        is_seed = self._group.text("keyFormat", forms, "expanded") == "seed"
        return self._seed(test) if is_seed else self._key(test, self._names.sk, self._sizes.sk)

    @staticmethod
    def _check_length(fields: Fields, message: bytes) -> None:
        if fields.has("messageLength") and (bits := fields.number("messageLength")) != 8 * len(message):
            fields.fail(f"messageLength is {bits:,} bits, but message has {8 * len(message):,}")

    def _signed(self, test: Fields) -> tuple[bytes, dict[str, Any]]:
        """The message, with the options of `sign` and `verify`. Files of 2024 name no interface and mean internal."""
        group = self._group
        is_internal = group.text("signatureInterface", ["external", "internal"], "internal") == "internal"
        if is_internal and group.flag("externalMu", False):
            return test.data("mu", MU_BYTES), {"mu": True}
        message = test.data("message")
        self._check_length(test, message)
        if is_internal:
            return message, {"internal": True}
        context = test.data("context", default="")
        if len(context) > LONGEST_CONTEXT:
            test.fail(f"context has {len(context):,} bytes, and the most is {LONGEST_CONTEXT}")
        if group.text("preHash", ["pure", "preHash"]) == "pure":
            return message, {"context": context}
        name = test.text("hashAlg")
        try:
            return message, {"context": context, "prehash": prehash_name(name)}
        except InputError as error:
            test.fail(str(error))


def _drawing(random: bytes, run: _Run) -> _Run:
    def drawn(core: Scheme) -> Answer:
        with core.drawing_from(FixedRandom(random)):
            return run(core)

    return drawn


def _returns(check: Callable[[bytes], None], key: bytes) -> bool:
    check(key)
    return True


def verdict(operation: str, accepts: Callable[[Scheme], bool]) -> Question:
    """A test whose answer is yes or no. A malformed key gives no."""

    def run(core: Scheme) -> Answer:
        try:
            return {VERDICT: accepts(core)}
        except BadKey:
            return {VERDICT: False}

    return Question(operation, (VERDICT,), run)
