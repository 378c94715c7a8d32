# SPDX-License-Identifier: Apache-2.0
from schemes.mq import cases

from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.rainbow.model import message_digest
from pqgates.schemes.rainbow.parameters import SALT_BYTES
from pqgates.sim import Command, Status


class TestRejections(cases.Rejections):
    design = cases.SMALL_RAINBOW


def test_target_length():
    scheme = cases.opened(cases.SMALL_RAINBOW, parameters={"PREHASHED": 1})
    model = scheme.model
    pk, sk = model.keygen(ShakeStream(b"rejections"))
    signature = model.sign(sk, b"", ShakeStream(b"salt"))
    w, salt = signature[:-SALT_BYTES], signature[-SALT_BYTES:]
    target = model.field.pack(model.target(message_digest(b""), salt))
    assert len(target) % 8, "the extra byte has to share the last word, where nothing but its count shows"
    scheme.load_key(Command.LOAD_PK, pk)
    for wrong in (target + b"\0", target + bytes(8), target[:-1], b""):
        assert scheme.core.execute(Command.VERIFY, pdi=[w, wrong]).status is Status.REJECTED
    assert scheme.core.execute(Command.VERIFY, pdi=[w, target]).status is Status.ACCEPTED
