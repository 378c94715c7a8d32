# SPDX-License-Identifier: Apache-2.0
"""The tests of LMS, whose groups name two types in place of a parameter set. Keys and signatures are bare."""

from pqgates.design import Design
from pqgates.formats.acvp import Fields
from pqgates.schemes.acvp.questions import Algorithm, Question, Reader, verdict
from pqgates.schemes.lms.designs import name_of
from pqgates.schemes.lms.host import WHY_NO_SIGNING
from pqgates.schemes.lms.model import TreeHashes
from pqgates.schemes.lms.parameters import (
    DIGIT_BITS,
    HEIGHTS,
    IDENTIFIER_BYTES,
    NODE_BYTES,
    SHA256,
    SHAKE256,
    Types,
    tree_key_bytes,
)

_FAMILIES = {"SHA256": SHA256, "SHAKE": SHAKE256}


def _types(group: Fields) -> Types:
    if not group.has("lmsMode"):
        group.fail("lmsMode is missing; is this the file of expected results, and not the prompt?")
    trees = {f"LMS_{name}_M{n}_H{h}": (name, n, h) for name in _FAMILIES for n in NODE_BYTES for h in HEIGHTS}
    name, n, h = trees[group.text("lmsMode", trees)]
    chains = {f"LMOTS_{name}_N{n}_W{w}": w for w in DIGIT_BITS}
    return Types(_FAMILIES[name], n, h, chains[group.text("lmOtsMode", chains)])


class LmsReader(Reader):
    """Signatures are verified by a core, and keys are made by the model alone."""

    def __init__(self, algorithm: Algorithm, mode: str, design: Design, group: Fields) -> None:
        super().__init__(algorithm, mode, design, group)
        self._types = _types(group)

    @staticmethod
    def parameter_set(algorithm: str, group: Fields) -> tuple[str, str]:
        """Both types, and the design that takes them."""
        design = name_of(_types(group).family)
        return f"{group.text('lmsMode')} {group.text('lmOtsMode')}", design

    def _keygen(self, test: Fields) -> Question:
        seed, tree = test.data("seed", self._types.n), TreeHashes(self._types, test.data("i", IDENTIFIER_BYTES))
        return Question("keygen", (self._names.pk,), lambda core: {self._names.pk: tree.key(tree.node_of(seed))})

    def _sign(self, test: Fields) -> Question:
        self._group.fail(f"it asks for signatures, and {self._design.name} {WHY_NO_SIGNING}")

    def _verify(self, test: Fields) -> Question:
        pk = self._key(test, self._names.pk, tree_key_bytes(self._types.n))
        signature, message = test.data("signature"), test.data("message")
        for fields in (self._group, test):
            self._check_length(fields, message)
        return verdict("verify", lambda core: core.verify(pk, signature, message))


READERS = {"LMS": LmsReader}
