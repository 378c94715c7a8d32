# SPDX-License-Identifier: Apache-2.0
import numpy as np
import pytest
from schemes.ledacrypt.leda_cases import Case

import pqgates
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.circulant import ring
from pqgates.schemes.ledacrypt.host import key_packet
from pqgates.sim import Command, Status

pytestmark = pytest.mark.filterwarnings("ignore::pqgates.BrokenSchemeWarning")
full = pytest.mark.full


def test_both_schemes_are_one_build():
    assert pqgates.find("ledakem-15013").top() == pqgates.find("ledapkc-15013").top()


@pytest.mark.parametrize(
    ("p", "lanes"),
    [
        (15013, 64),
        (15013, 8),
        (18701, 128),
        pytest.param(17027, 256, marks=full),
        pytest.param(17027, 32, marks=full),
    ],
)
def test_spare_bits_fold_in_one_block_and_are_ignored_in_more(p, lanes):
    core, case = pqgates.open(f"ledakem-{p}", parameters={"LANES": lanes}, stalls=0.3).core, Case(p)
    error = case.error()
    spare = case.random.integers(0, 2, (case.set.n0, -p % 64), dtype=np.uint8)
    folded = case.ciphertext(error)
    folded[0, : -p % 64] ^= spare[0]
    assert core.execute(Command.LOAD_SK, sdi=[key_packet(case.code)]).status is Status.DONE
    for word in (np.hstack([folded, spare[:1]]), np.hstack([error, spare])):
        packet = ring.pack(word)
        assert core.execute(Command.DECODE, pdi=[packet[:-24]]).status is Status.BAD_LENGTH
        reply = core.execute(Command.DECODE, pdi=[packet])
        assert (reply.status, reply.sdo) == (Status.DONE, [ring.pack(error)])


def test_decapsulation_takes_one_time_for_any_key_and_ciphertext():
    scheme, reference = pqgates.open("ledakem-15013"), pqgates.open("ledakem-15013", backend="model")
    counts = set()
    for seed in range(6):
        case = Case(15013, seed)
        ones = np.ones(15013, dtype=np.uint8)
        for word in (*(case.ciphertext(case.error(extra)) for extra in (0, 1)), case.noise(1), ones, 0 * ones):
            assert scheme.decaps(case.sk, ring.pack(word)) == reference.decaps(case.sk, ring.pack(word))
            counts.add((scheme.cycles["load_sk"], scheme.cycles["decaps"]))
    assert len(counts) == 1


def test_a_failed_decapsulation_gives_the_rejection_key():
    case = Case(15013)
    ciphertext = ring.pack(case.noise(1))
    expected = case.set.hash(ciphertext + case.sk + bytes(1880 - 24))
    assert pqgates.open("ledakem-15013").decaps(case.sk, ciphertext) == expected


def test_decryption_under_another_key_fails_in_the_same_time():
    scheme = pqgates.open("ledapkc-15013", random=ShakeStream(b"core"))
    (pk, sk), other = scheme.keygen(), scheme.keygen()
    ciphertext = scheme.encrypt(pk, b"attack at dawn")
    assert scheme.decrypt(sk, ciphertext) == b"attack at dawn"
    cycles = scheme.cycles["decrypt"]
    with pytest.raises(pqgates.OperationFailed):
        scheme.decrypt(other.sk, ciphertext)
    assert scheme.cycles["decrypt"] == cycles


def test_a_new_key_leaves_no_trace_of_the_old_one():
    def state(seed, packet):
        core, case = pqgates.open("ledakem-15013").core, Case(15013, seed)
        core.execute(Command.LOAD_SK, sdi=[key_packet(case.code)])
        core.execute(Command.DECODE, pdi=[ring.pack(Case(15013).noise(1))])
        core.execute(Command.LOAD_SK, sdi=[packet])
        return core.simulation.state()

    for packet in (key_packet(Case(15013).code), bytes(16)):
        assert state(1, packet) == state(2, packet)
