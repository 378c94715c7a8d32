# SPDX-License-Identifier: Apache-2.0
"""The cores against the model, on the inputs that random tests miss."""

import hashlib

import numpy as np
import pytest
from conformance.wiping import differences, fingerprint
from schemes.mldsa.mldsa_cases import (
    ALL_SETS,
    MESSAGE,
    NARROW,
    SIGNERS,
    VERIFIER,
    build,
    forged,
    hints_at,
    keys,
    open_build,
    seed,
    sign_on_both,
)

import pqgates
from pqgates.formats.bits import unpack
from pqgates.formats.randomness import FixedRandom, ShakeStream
from pqgates.formats.signed import frame
from pqgates.schemes.mldsa.parameters import SETS, N, Q
from pqgates.sim import Command

# Seeds that were found by search. The tests check that they are what their names say.
TWO_IN_A_ROW = {"ml-dsa-44": 74, "ml-dsa-65": 153, "ml-dsa-87": 73}
THIRD_BLOCK = 10063


def seeds_of(dsa, number):
    return hashlib.shake_256(seed(number) + bytes([dsa.rows, dsa.columns])).digest(96)


def drops_two_candidates_in_a_row(dsa, number):
    for entry in np.ndindex(dsa.columns, dsa.rows):
        stream = hashlib.shake_128(seeds_of(dsa, number)[:32] + bytes(entry)).digest(3 * N)
        dropped = unpack(stream, 24, N) % 2**23 >= Q
        if (dropped[1:] & dropped[:-1]).any():
            return True
    return False


def needs_a_third_block_for_a_secret(dsa, number):
    secret_seed = seeds_of(dsa, number)[32:]
    streams = (
        hashlib.shake_256(secret_seed + bytes([nonce, 0])).digest(272) for nonce in range(dsa.rows + dsa.columns)
    )
    return any((unpack(stream, 4, 544) < 9).sum() < N for stream in streams)


def check_key(signer, number):
    name = signer.design.name
    assert signer.expand_seed(seed(number)) == keys(name, number)
    with signer.drawing_from(FixedRandom(bytes(32))):
        signature = signer.sign(seed(number), MESSAGE)
    assert signature == signer.model.sign(keys(name, number)[1], frame(MESSAGE), FixedRandom(bytes(32)))
    assert signer.verify(keys(name, number)[0], signature, MESSAGE)


def test_a_matrix_that_drops_two_candidates_in_a_row(signer):
    number = TWO_IN_A_ROW[signer.design.name]
    assert drops_two_candidates_in_a_row(signer.dsa, number)
    check_key(signer, number)


@pytest.mark.parametrize("chosen", [build("ml-dsa-65", ALL_SETS), build("ml-dsa-65", NARROW, full=True)])
def test_a_stream_that_needs_more_blocks_than_were_planned(chosen):
    assert needs_a_third_block_for_a_secret(SETS["ml-dsa-65"], THIRD_BLOCK)
    check_key(open_build(chosen), THIRD_BLOCK)


@pytest.mark.parametrize("chosen", SIGNERS)
def test_stalls_on_every_stream_change_no_byte(chosen):
    check_key(open_build(chosen, stalls=0.5), 1)


def test_the_prefix_and_the_message_meet_at_every_offset():
    """The lengths also end μ's input on each side of a block's end."""
    pk, sk = keys("ml-dsa-44")
    with pqgates.open("ml-dsa-44", parameters=VERIFIER) as core:
        for context_bytes, total in zip(
            [*range(9), 70, 255], [0, 1, 7, 69, 70, 71, 72, 205, 206, 70, 342], strict=True
        ):
            context, message = ShakeStream(b"c")(context_bytes), ShakeStream(b"m")(max(total - context_bytes, 0))
            signature = core.model.sign(sk, frame(message, context), FixedRandom(bytes(32)))
            assert core.verify(pk, signature, message, context=context)
            assert not core.verify(pk, signature, message + b"\0", context=context)


@pytest.mark.parametrize(
    "form", [{"context": b"pqgates"}, {"prehash": "SHA2-512"}, {"internal": True}, {"mu": True}], ids="".join
)
def test_each_form_of_signature(form):
    (pk, sk), message = keys("ml-dsa-44"), bytes(range(64))
    with pqgates.open("ml-dsa-44") as core:
        signature = core.sign(sk, message, deterministic=True, **form)
        assert signature == core.on_model().sign(sk, message, deterministic=True, **form)
        assert core.verify(pk, signature, message, **form)
        assert not core.verify(pk, signature, message)


def test_a_context_of_256_bytes_is_an_error():
    with pytest.raises(pqgates.InputError, match="255"):
        pqgates.open("ml-dsa-44").sign(keys("ml-dsa-44")[1], MESSAGE, context=bytes(256))


def test_every_legal_shape_of_hints_is_accepted(verifier):
    name, dsa = verifier.design.name, verifier.dsa
    shapes = [
        {},
        {0: range(dsa.omega)},
        {dsa.rows - 1: range(N - dsa.omega, N)},
        dict.fromkeys(range(dsa.rows), (0, 1, 254, 255)),
    ]
    for places in shapes:
        assert verifier.verify(*forged(name, hints=hints_at(name, places)), MESSAGE)


def test_one_core_changes_its_set_with_each_key():
    first = pqgates.open("ml-dsa-44", parameters=ALL_SETS)
    for name in ("ml-dsa-87", "ml-dsa-44", "ml-dsa-65", "ml-dsa-44"):
        core = first.as_set(pqgates.find(name))
        assert core.verify(keys(name)[0], sign_on_both(core, keys(name)[1], 2), MESSAGE)


def test_key_generation_leaves_no_secret_in_the_core(signer):
    """Only the public matrix stays."""
    states = []
    for number in (1, 2):
        with signer.simulation.excursion():
            signer.expand_seed(seed(number))
            states.append(fingerprint(signer.core))
    assert [name for name in differences(*states) if "u_matrix" not in name] == []


@pytest.mark.parametrize("load", [Command.LOAD_PK, Command.LOAD_SK, Command.LOAD_SEED])
def test_a_load_wipes_what_signing_left_of_the_key_before(load):
    pk, sk = keys("ml-dsa-44", 3)
    packets = {Command.LOAD_PK: {"pdi": [pk]}, Command.LOAD_SK: {"sdi": [sk]}, Command.LOAD_SEED: {"sdi": [seed(3)]}}
    states = []
    for number in (1, 2):
        with pqgates.open("ml-dsa-44") as core:
            sign_on_both(core, keys("ml-dsa-44", number)[1], 0)
            core.command(load, **packets[load])
            states.append(fingerprint(core.core))
    assert differences(*states) == []


def test_a_refused_key_leaves_nothing_behind():
    states = []
    for number in (1, 2):
        with pqgates.open("ml-dsa-44") as core:
            core.core.execute(Command.LOAD_SK, sdi=[keys("ml-dsa-44", number)[1][:-1]])
            states.append(fingerprint(core.core))
    assert differences(*states) == []


@pytest.mark.parametrize("parameters", [{}, VERIFIER], ids=["whole", "verifier"])
def test_bench_stays_above_the_floors_and_hashes_at_24_cycles_a_block(parameters):
    core = pqgates.open("ml-dsa-44", parameters=parameters)
    cycles = core.bench().cycles
    for names, floor in core.design.floor(core.parameters).items():
        assert floor < sum(cycles[name] for name in names.split("+")) < 1.6 * floor, names
    assert cycles["per_megabyte"] == round(24 * 2**20 / 136)
