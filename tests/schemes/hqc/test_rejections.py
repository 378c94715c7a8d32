# SPDX-License-Identifier: Apache-2.0
"""One case for each `reject_` rule of pqg_hqc."""

import functools

import pytest

import pqgates
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.hqc.model import HqcModel
from pqgates.schemes.hqc.parameters import SALT_BYTES, SETS
from pqgates.sim import Command, Status

HQC = SETS[1]
MODEL = HqcModel(HQC)
PK, SK = MODEL.keygen(ShakeStream(b"key"))
CIPHERTEXT, SECRET = MODEL.encaps(PK, ShakeStream(b"message"))


@pytest.fixture
def core():
    return pqgates.open("hqc-1").core


def flipped(data, bit):
    return (int.from_bytes(data, "little") ^ 1 << bit).to_bytes(len(data), "little")


def refuses(reply, status):
    assert (reply.status, reply.pdo, reply.sdo) == (status, [], [])


def encapsulates(core):
    reply = core.execute(Command.ENCAPS, random=ShakeStream(b"message"))
    assert (reply.status, reply.pdo, reply.sdo) == (Status.DONE, [CIPHERTEXT], [SECRET])


def decapsulates(core, ciphertext, secret):
    """Check the secret, and return the cycles with a hash of all that the ports but `sdo_data_o` showed."""
    ports = [name for name, port in core.simulation.ports.items() if not port.is_input and name != "sdo_data_o"]
    replies = []
    history = core.simulation.history(ports, lambda: replies.append(core.execute(Command.DECAPS, pdi=[ciphertext])))
    assert (replies[0].status, replies[0].sdo) == (Status.DONE, [secret])
    return replies[0].cycles, history


def rejects_implicitly(core, bits):
    core.execute(Command.LOAD_SK, sdi=[SK])
    key, accepted = MODEL.expand(SK), decapsulates(core, CIPHERTEXT, SECRET)
    for ciphertext in map(functools.partial(flipped, CIPHERTEXT), bits):
        assert decapsulates(core, ciphertext, MODEL.rejection_secret(key, ciphertext)) == accepted
    assert decapsulates(core, CIPHERTEXT, SECRET) == accepted


def test_reject_no_public_key(core):
    refuses(core.execute(Command.ENCAPS), Status.NO_KEY)
    core.execute(Command.LOAD_PK, pdi=[PK])
    core.execute(Command.LOAD_SK, sdi=[SK])
    refuses(core.execute(Command.ENCAPS), Status.NO_KEY)


def test_reject_no_secret_key(core):
    refuses(core.execute(Command.DECAPS, pdi=[CIPHERTEXT]), Status.NO_KEY)
    for command, packets in ((Command.LOAD_PK, [PK]), (Command.KEYGEN, [])):
        core.execute(Command.LOAD_SK, sdi=[SK])
        core.execute(command, pdi=packets)
        refuses(core.execute(Command.DECAPS, pdi=[CIPHERTEXT]), Status.NO_KEY)


@pytest.mark.parametrize("change", [-2241, -8, -1, 1, 8])
def test_reject_public_length(core, change):
    refuses(core.execute(Command.LOAD_PK, pdi=[(PK + bytes(8))[: len(PK) + change]]), Status.BAD_LENGTH)
    refuses(core.execute(Command.ENCAPS), Status.NO_KEY)
    core.execute(Command.LOAD_SK, sdi=[SK])
    refuses(core.execute(Command.DECAPS, pdi=[(CIPHERTEXT + bytes(8))[: len(CIPHERTEXT) + change]]), Status.BAD_LENGTH)
    decapsulates(core, CIPHERTEXT, SECRET)


@pytest.mark.parametrize("length", [0, 31, 33, 2321])  # the last is a secret key of the versions before 5.1
def test_reject_secret_length(core, length):
    refuses(core.execute(Command.LOAD_SK, sdi=[SK[:length].ljust(length)]), Status.BAD_LENGTH)
    refuses(core.execute(Command.DECAPS, pdi=[CIPHERTEXT]), Status.NO_KEY)


@pytest.mark.parametrize("changes", [(-1, 0), (8, 0), (0, -8), (0, 1)])
def test_reject_random_length(core, changes):
    def random(changes):
        return lambda count: bytes(count + next(changes))

    refuses(core.execute(Command.KEYGEN, random=random(iter([sum(changes)]))), Status.BAD_LENGTH)
    core.execute(Command.LOAD_PK, pdi=[PK])
    refuses(core.execute(Command.ENCAPS, random=random(iter(changes))), Status.BAD_LENGTH)
    encapsulates(core)


def test_reject_key_padding(core):
    padding = range(8 * len(PK) - 8 + HQC.n % 8, 8 * len(PK))
    for bit in padding:
        refuses(core.execute(Command.LOAD_PK, pdi=[flipped(PK, bit)]), Status.BAD_KEY)
        refuses(core.execute(Command.ENCAPS), Status.NO_KEY)
    assert core.execute(Command.LOAD_PK, pdi=[flipped(PK, padding[0] - 1)]).status is Status.DONE
    core.execute(Command.LOAD_PK, pdi=[PK])
    encapsulates(core)


def test_reject_ciphertext_padding(core):
    rejects_implicitly(core, range(HQC.n, 8 * HQC.vector_bytes))


def test_reject_other_ciphertext(core):
    v, salt = 8 * HQC.vector_bytes, 8 * (len(CIPHERTEXT) - SALT_BYTES)
    rejects_implicitly(core, [0, 63, 512, HQC.n - 1, v, v + 511, salt - 1, salt, 8 * len(CIPHERTEXT) - 1])
