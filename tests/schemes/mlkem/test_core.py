# SPDX-License-Identifier: Apache-2.0
"""What the conformance suite does not reach: a matrix that needs a fourth block, and two keys side by side."""

import hashlib
import itertools

import numpy as np
import pytest
from conformance.wiping import differences, fingerprint

import pqgates
from pqgates.formats.bits import unpack
from pqgates.formats.randomness import FixedRandom, ShakeStream
from pqgates.schemes.mlkem import ring
from pqgates.schemes.mlkem.parameters import SETS, N, Q
from pqgates.sim import Command, Status

THREE_BLOCKS = 336
MESSAGE = bytes(range(32))


def candidates_taken(rho, row, column):
    stream = hashlib.shake_128(rho + bytes([column, row])).digest(5 * ring.MATRIX_BLOCK_BYTES)
    return int(np.flatnonzero(unpack(stream, 12, 8 * len(stream) // 12) < Q)[N - 1]) + 1


def seed_where(rank, wanted):
    """The first key seed for whose matrix `wanted` holds. It gets the candidates taken, by row and column."""
    for number in itertools.count():
        d = number.to_bytes(32, "little")
        rho = hashlib.sha3_512(d + bytes([rank])).digest()[:32]
        if wanted(lambda row, column, rho=rho: candidates_taken(rho, row, column)):
            return d + MESSAGE


def check_every_operation(kem, seed):
    pk, sk = kem.model.keygen(FixedRandom(seed))
    ciphertext, secret = kem.model.encaps(pk, FixedRandom(MESSAGE))
    assert kem.expand_seed(seed) == (pk, sk)
    with kem.drawing_from(FixedRandom(MESSAGE)):
        assert kem.encaps(pk) == (ciphertext, secret)
    assert kem.decaps(sk, ciphertext) == kem.decaps(seed, ciphertext) == secret


def stall(kem, probability):
    kem.core.cycle_bound *= 10
    for stream in kem.simulation.streams.values():
        stream.stall(probability)


@pytest.mark.parametrize("stalls", [0, 0.8])
def test_any_entry_of_the_matrix_may_need_a_fourth_block(kem, stalls):
    rank = kem.model.set.k
    stall(kem, stalls)
    for place in itertools.product(range(rank), repeat=2):
        check_every_operation(kem, seed_where(rank, lambda taken, place=place: taken(*place) > THREE_BLOCKS))


@pytest.mark.parametrize("past", range(-4, 5))
def test_an_entry_may_end_at_any_candidate_near_the_end_of_its_third_block(kem, past):
    rank = kem.model.set.k
    check_every_operation(kem, seed_where(rank, lambda taken: taken(rank - 1, rank - 1) == THREE_BLOCKS + past))


def test_two_entries_in_a_row_may_need_a_fourth_block(kem):
    def both_long(taken):
        return taken(0, 0) > THREE_BLOCKS and taken(0, 1) > THREE_BLOCKS

    check_every_operation(kem, seed_where(kem.model.set.k, both_long))


def test_every_word_of_the_ciphertext_is_compared(kem):
    pk, sk = kem.model.keygen(ShakeStream(b"compared"))
    ciphertext, secret = kem.model.encaps(pk, FixedRandom(MESSAGE))
    fields = kem.model.set
    u_bits = N * fields.k * fields.du
    for word in range(len(ciphertext) // 8):
        # The lowest bit of a field, so that the message stays and only this word of the re-encryption differs.
        width, start = (fields.du, 0) if 64 * word < u_bits else (fields.dv, u_bits)
        bit = 64 * word + (start - 64 * word) % width + width * (word % (64 // width - 1))
        damaged = (int.from_bytes(ciphertext, "little") ^ 1 << bit).to_bytes(len(ciphertext), "little")
        assert kem.decaps(sk, damaged) == hashlib.shake_256(sk[-32:] + damaged).digest(32) != secret, f"bit {bit}"


def run(kem, command, **packets):
    code = kem.design.command_code(command, kem.parameters)
    return kem.core.execute(code, random=lambda count: bytes(count), **packets)


def test_a_public_and_a_secret_key_stay_loaded_side_by_side(kem):
    (own_pk, own_sk), (peer_pk, _) = (kem.model.keygen(ShakeStream(name)) for name in (b"own", b"peer"))
    received, secret = kem.model.encaps(own_pk, FixedRandom(MESSAGE))
    sent = kem.model.encaps(peer_pk, FixedRandom(bytes(32)))
    assert run(kem, Command.LOAD_SK, sdi=[own_sk]).status is Status.DONE
    loads = {
        Command.LOAD_PK: {"pdi": [peer_pk]},
        Command.LOAD_SK: {"sdi": [own_sk]},
        Command.LOAD_SEED: {"sdi": [ShakeStream(b"own")(64)]},
    }
    for command, packets in loads.items():
        assert run(kem, command, **packets).status is Status.DONE
        for _ in range(2):
            reply = run(kem, Command.ENCAPS)
            assert (*reply.pdo, *reply.sdo) == sent
            assert run(kem, Command.DECAPS, pdi=[received]).sdo == [secret]


@pytest.fixture
def plain(kem):
    if kem.parameters["MASKED"]:
        pytest.skip("its state depends on the masks; test_masked.py checks what it keeps")
    return kem


def holds(kem, secret):
    """Whether any 8 bytes of the secret, at a word's edge, are anywhere in the core."""
    state = b"".join(kem.simulation.state().values())
    return any(secret[start : start + 8] in state for start in range(0, len(secret), 8))


def test_neither_the_core_nor_its_pins_keep_a_new_key_or_shared_secret(kem):
    with kem.drawing_from(ShakeStream(b"kept")):
        pk, sk = kem.keygen()
        assert not holds(kem, sk[: kem.model.set.vector_bytes] + sk[-32:])
        assert not holds(kem, kem.encaps(pk)[1])


@pytest.mark.parametrize("how", ["another key", "another seed", "a short key", "a bad key"])
def test_a_used_secret_key_is_gone_after_the_next_load(plain, how):
    kem = plain
    seed = ShakeStream(b"next")(64)
    _, sk = kem.model.keygen(FixedRandom(seed))
    command, packet = {
        "another key": (Command.LOAD_SK, sk),
        "another seed": (Command.LOAD_SEED, seed),
        "a short key": (Command.LOAD_SK, sk[:16]),
        "a bad key": (Command.LOAD_SK, b"\xff\xff" + sk[2:]),
    }[how]
    states = []
    for name in (b"one", b"other"):
        with kem.simulation.excursion():
            old = ShakeStream(name)(64)
            assert run(kem, Command.LOAD_SEED, sdi=[old]).status is Status.DONE
            assert holds(kem, old[32:])
            run(kem, command, sdi=[packet])
            states.append(fingerprint(kem.core))
    assert not differences(*states)


@pytest.mark.parametrize(("slow", "stalls"), [("pdo", 0), ("pdo", 0.95), ("sdo", 0.95)])
def test_nothing_stays_behind_a_fourth_block_or_a_slow_reader(plain, slow, stalls):
    """Erasing runs behind the reads, so it has to wait for a hash that is repeated and for a port that stalls."""
    kem, last = plain, plain.model.set.k - 1
    seeds = [seed_where(last + 1, lambda taken: taken(last, last) > THREE_BLOCKS), ShakeStream(b"short")(64)]
    pk, sk = kem.model.keygen(FixedRandom(seeds[0]))
    ciphertext, _ = kem.model.encaps(pk, FixedRandom(MESSAGE))
    kem.core.cycle_bound *= 20

    def states(seed):
        def after(command, **packets):
            code = kem.design.command_code(command, kem.parameters)
            kem.simulation[slow].stall(stalls)
            assert kem.core.execute(code, random=lambda count: seed[:count], **packets).status is Status.DONE
            kem.simulation[slow].stall(0)  # its ready is not the core's
            kem.simulation.advance(1)
            return fingerprint(kem.core)

        with kem.simulation.excursion():
            made = after(Command.KEYGEN)
            after(Command.LOAD_PK, pdi=[pk])
            sent = after(Command.ENCAPS)
            after(Command.LOAD_SK, sdi=[kem.model.keygen(FixedRandom(seed))[1]])
            after(Command.DECAPS, pdi=[ciphertext])
            return made, sent, after(Command.LOAD_SK, sdi=[sk])

    assert list(map(differences, *map(states, seeds))) == [[], [], []]


@pytest.mark.parametrize(("first", "second"), list(itertools.permutations(SETS, 2)))
def test_a_change_of_set_wipes_and_drops_the_keys_of_the_last(all_sets, first, second):
    old, new = (all_sets.as_set(pqgates.find(name)) for name in (first, second))
    pk, sk = old.model.keygen(ShakeStream(b"old"))
    secret_parts = sk[: old.model.set.vector_bytes] + sk[-32:]
    ciphertext, _ = old.encaps(pk)
    old.decaps(sk, ciphertext)
    assert holds(old, secret_parts)

    new_pk, _ = new.model.keygen(ShakeStream(b"new"))
    assert run(new, Command.LOAD_PK, pdi=[new_pk]).status is Status.DONE
    assert not holds(old, secret_parts)
    assert run(old, Command.DECAPS, pdi=[ciphertext]).status is Status.NO_KEY
    reply = run(new, Command.ENCAPS)
    assert (*reply.pdo, *reply.sdo) == new.model.encaps(new_pk, FixedRandom(bytes(32)))
