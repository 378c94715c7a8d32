# SPDX-License-Identifier: Apache-2.0
"""The host side of NIST's signatures, on a model that hashes all that it is given."""

import dataclasses
import hashlib
import io
import os
from pathlib import Path

import pytest

import pqgates
from pqgates.formats.message import chunks
from pqgates.formats.signed import PREHASHES, frame, repeatable
from pqgates.forms import KeyForms, Signing, Sizes
from pqgates.options import Options
from pqgates.packets import Operand
from pqgates.schemes.slhdsa.designs import declare
from pqgates.schemes.slhdsa.parameters import TOY
from pqgates.schemes.standard_signature import StandardSignatureScheme
from pqgates.sim import Command, Reply, Status

SK = bytes(range(8))


class Echo:
    """A signature shows the key, the randomness and each pass over M′."""

    def keygen(self, random):
        seed = random(4)
        return seed, seed + seed

    def sign(self, sk, signed, random):
        return b"|".join([sk, random(2), b"".join(signed), b"".join(signed)])

    def sign_mu(self, sk, mu, random):
        return mu

    def verify(self, pk, signature, signed):
        return signature == b"".join(signed)


def opened(backend="model", **signing):
    design = dataclasses.replace(
        pqgates.find("less-1b"),
        sizes=Sizes(pk=4, sk=8),
        key_forms=KeyForms("1.2.3", seed_bytes=4),
        signing=Signing(**{"random_bytes": 2, "passes": 2, "mu": True, **signing}),
    )
    return StandardSignatureScheme(design, Options(backend=backend, random=lambda count: b"r" * count), Echo())


def signed(message, **options):
    _, _, first, second = opened().sign(SK, message, **options).split(b"|")
    assert first == second
    return first


def test_each_form_has_the_standards_prefix():
    assert signed(b"m") == b"\0\0m"
    assert signed(b"m", context=b"c" * 255) == b"\0\xff" + b"c" * 255 + b"m"
    assert signed(b"m", internal=True) == b"m"
    oid = bytes.fromhex("060960864801650304020b")
    assert b"".join(frame(b"m", b"ab", "shake128")) == b"\1\2ab" + oid + hashlib.shake_128(b"m").digest(32)
    lengths = [len(frame(b"", prehash=name).message) for name in PREHASHES]
    assert lengths == [32, 48, 64, 28, 28, 32, 28, 32, 48, 64, 32, 64]


def test_deterministic_signing_and_a_seed():
    assert opened().sign(SK, b"").startswith(SK + b"|rr|")
    assert opened().sign(SK, b"", deterministic=True).startswith(SK + b"|\0\0|")
    assert opened(fixed_random_at=4).sign(SK, b"", deterministic=True).startswith(SK + b"|\4\5|")
    assert opened().sign(b"seed", b"").startswith(b"seedseed|")
    assert opened().expand_seed(b"seed") == (b"seed", b"seedseed")


@pytest.mark.parametrize(
    ("message", "options", "cause"),
    [
        (b"", {"context": bytes(256)}, "at most 255 bytes, not 256"),
        (b"", {"context": "text"}, "context is bytes, not str"),
        (b"", {"prehash": "md5"}, "no pre-hash named"),
        (b"", {"context": b"c", "internal": True}, "no context"),
        (bytes(64), {"context": b"c", "mu": True}, "already holds"),
        (bytes(63), {"mu": True}, "64 bytes, not 63"),
        (io.BytesIO(bytes(65)), {"mu": True}, "longer"),
        ("text", {}, "bytes or a file"),
    ],
)
def test_bad_options_name_their_cause(message, options, cause):
    with pytest.raises(pqgates.InputError, match=cause):
        opened().sign(SK, message, **options)


def test_other_schemes_refuse_the_options():
    with pytest.raises(pqgates.Unsupported, match="no context option"):
        pqgates.open("less-1b", backend="model").sign(bytes(32), b"", context=b"c")


def test_a_file_is_read_twice_from_its_position_and_a_pipe_once():
    file = io.BytesIO(b"skip message")
    file.seek(5)
    assert signed(file) == b"\0\0message"
    reader, writer = os.pipe()
    os.write(writer, b"piped")
    os.close(writer)
    with os.fdopen(reader, "rb") as pipe:
        assert signed(pipe) == b"\0\0piped"


class Rewritten(io.FileIO):
    """A file that another program changes as soon as it has been read to its end."""

    change = None

    def read(self, count):
        if not (data := super().read(count)) and self.change:
            Path(self.name).write_bytes(self.change.pop())
        return data


@pytest.mark.parametrize("backend", ["model", "rtl"])
@pytest.mark.parametrize("second", [b"massage!", b"message!!", b"message", b""])
def test_slh_dsa_gives_no_signature_of_a_file_that_changed(tmp_path, backend, second):
    (path := tmp_path / "message").write_bytes(b"message!")
    with pqgates.open(declare(TOY), backend=backend) as core:
        pk, sk = core.on_model().keygen()
        with Rewritten(path) as file, pytest.raises(pqgates.InputError, match="the message changed"):
            file.change = [second]
            core.sign(sk, file, deterministic=True)
        assert backend == "model" or core.simulation["pdo"].moved <= TOY.n // 8  # at most R, of the first message
        with path.open("rb") as file:
            assert core.verify(pk, core.sign(sk, file, deterministic=True), second)


@pytest.mark.parametrize("view", [lambda data: data, memoryview])
def test_a_buffer_that_changes_between_passes_is_refused(view):
    data = bytearray(b"message")
    assert signed(view(data)) == b"\0\0message"
    with pytest.raises(pqgates.InputError, match="changed"), repeatable(view(data)) as message:
        assert list(chunks(message)) == [b"message"]
        data[0] = 0
        list(chunks(message))


def test_the_core_gets_the_declared_packets_and_a_refused_key_gives_no_signature():
    sent = []

    class Refusing:
        wipes = 0

        def execute(self, command, *, pdi, sdi, random):
            sent.append((command, [b"".join(chunks(packet)) for packet in (*pdi, *sdi)]))
            return Reply(Status.BAD_KEY if command == Command.SIGN else Status.DONE, 1, [b"signature"], [], [])

    scheme = opened("rtl")
    scheme._core = Refusing()
    with pytest.raises(pqgates.BadKey):
        scheme.sign(b"seed", io.BytesIO(b"m"))
    assert sent == [(Command.LOAD_SEED, [b"seed"]), (Command.SIGN, [b"\0\0", b"m"] * 2)]
    assert scheme.design.commands()[Command.SIGN].pdi == (Operand.PREFIX, Operand.MESSAGE) * 2
    assert list(scheme.design.commands({"VERIFY_ONLY": 1})) == [Command.LOAD_PK, Command.VERIFY, Command.VERIFY_MU]
