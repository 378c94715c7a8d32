# SPDX-License-Identifier: Apache-2.0
"""The C driver's calls for NIST's standards, on a toy core whose results show every packet that it got."""

import pytest
from integration import host, toy
from integration.test_driver import MISUSE, NO_RANDOM, OK, SECRET

from pqgates.formats.randomness import ShakeStream
from pqgates.formats.signed import PREHASHES, frame
from pqgates.sim import Command, Status
from pqgates.sim.commands import SET_SHIFT

SIZE, SECRET_SIZE = 70, 32
PK = ShakeStream(b"key")(SIZE)
SK = PK[:SECRET_SIZE]
KEY = toy.key_of(PK)
ENTROPY, MESSAGE, MU = ShakeStream(b"entropy")(16), ShakeStream(b"message")(101), ShakeStream(b"mu")(64)


@pytest.fixture(scope="module")
def signer(exported, tmp_path_factory):
    with host.opened(exported("toy-standard"), tmp_path_factory.mktemp("standard")) as driver:
        yield driver


@pytest.fixture
def driver(signer):
    assert signer.zeroize() == signer.choose_set(0) == signer.load_sk(SK) == OK
    signer.entropy(ENTROPY)
    signer.form()
    yield signer
    assert signer.errors() == 0


def signature_of(prefix, message, random=ENTROPY, key=KEY):
    return toy.standard_results(Command.SIGN, key, [prefix, message] * 2, random)[0]


def test_the_plain_calls_use_the_ordinary_prefix_and_send_the_message_twice(driver):
    signature = signature_of(b"\0\0", MESSAGE)
    assert driver.sign(SIZE, MESSAGE) == (OK, signature)
    assert driver.verify(signature, MESSAGE) == Status.ACCEPTED
    assert driver.verify(signature, MESSAGE[1:]) == Status.REJECTED


@pytest.mark.parametrize("context", [b"", b"c", bytes(range(255))], ids=len)
def test_every_prefix_is_that_of_the_python_host(driver, context):
    for number, name in enumerate([None, *PREHASHES]):
        signed = frame(MESSAGE, context, name)
        signature = signature_of(signed.prefix, signed.message)
        driver.entropy(ENTROPY)
        driver.form(context, number)
        assert driver.prefix(268) == (OK, signed.prefix)
        assert driver.sign_as(SIZE, signed.message) == (OK, signature)
        assert driver.verify_as(signature, signed.message) == Status.ACCEPTED
        assert (driver.verify(signature, signed.message) == Status.ACCEPTED) == (not context and not name)


def test_the_internal_form_has_an_empty_prefix(driver):
    driver.form(b"", 0, True)
    assert driver.sign_as(SIZE, MESSAGE) == (OK, signature_of(b"", MESSAGE))


@pytest.mark.parametrize(
    "form",
    [(bytes(256),), (b"", 13), (b"c", 0, True), (b"", 1, True), (b"", 1), (b"", 0, False, True)],
    ids=["long context", "no such hash", "internal context", "internal hash", "not a digest", "no public key"],
)
def test_a_form_that_does_not_exist_gives_no_signature(driver, form):
    driver.form(*form)
    assert driver.sign_as(SIZE, MESSAGE) == (MISUSE, bytes(SIZE))


def test_deterministic_signing_draws_the_public_seed_and_the_next_signature_is_hedged(driver):
    driver.entropy(b"")
    driver.form(b"", 0, False, True, PK)
    assert driver.sign_as(SIZE, MESSAGE) == (OK, signature_of(b"\0\0", MESSAGE, PK[:16]))
    assert driver.sign(SIZE, MESSAGE) == (NO_RANDOM, bytes(SIZE))


def test_external_mu(driver):
    signature = toy.standard_results(Command.SIGN_MU, KEY, [MU], ENTROPY)[0]
    assert driver.sign_mu(SIZE, MU) == (OK, signature)
    assert (driver.verify_mu(signature, MU), driver.verify_mu(signature, MU[::-1])) == (
        Status.ACCEPTED,
        Status.REJECTED,
    )
    assert (driver.begin(Command.VERIFY_MU), driver.finish()) == (OK, MISUSE), "a verdict must never read as PQG_OK"


def test_a_message_in_pieces_needs_exactly_two_passes(driver):
    for passes, expected in [(2, (OK, signature_of(b"\0\0", MESSAGE))), (1, None), (3, None)]:
        driver.entropy(ENTROPY)
        driver.sign_begin(SIZE)
        for done in range(passes):
            if done:
                driver.sign_again()
            driver.update(MESSAGE[:7]), driver.update(MESSAGE[7:])
        assert driver.sign_finish() == (expected or (MISUSE, bytes(SIZE)))


@pytest.mark.parametrize("lengths", [(32, 32), (31, 32), (32, 31), (33, 32), (32, 33), (0, 0)], ids=str)
def test_the_pieces_of_a_digest_must_add_up_to_its_length(driver, lengths):
    driver.form(b"", 1)
    signature = signature_of(frame(b"", b"", next(iter(PREHASHES))).prefix, MU[:32])
    driver.sign_begin_as(SIZE)
    for done, length in enumerate(lengths):
        if done:
            driver.sign_again()
        driver.update(MU[:length][:7]), driver.update(MU[7:length])
    assert driver.sign_finish() == ((OK, signature) if lengths == (32, 32) else (MISUSE, bytes(SIZE)))
    driver.load_pk(PK), driver.verify_begin_as(signature), driver.update(MU[: lengths[0]])
    assert driver.verify_finish() == (Status.ACCEPTED if lengths[0] == 32 else MISUSE)


@pytest.mark.parametrize(("byte", "first"), [(b"\0", NO_RANDOM), (b"\xff", NO_RANDOM), (b"\7", OK)])
def test_a_constant_hedge_serves_at_most_once_and_never_for_a_key(driver, byte, first):
    driver.entropy(byte * 32)
    assert [driver.load_sk(SK) or driver.sign(SIZE, MESSAGE)[0] for _ in range(2)] == [first, NO_RANDOM]
    driver.entropy(byte * 32)
    assert driver.keygen(SIZE, SECRET_SIZE)[0] == NO_RANDOM


def test_the_chosen_set_goes_with_a_key_stores_load_unless_that_names_its_own(driver):
    assert driver.choose_set(3) == OK
    for named, used in [(0, 3), (2, 2)]:
        driver.begin(Command.LOAD_SK | named << SET_SHIFT), driver.send(SECRET, SK), driver.end_packet(SECRET)
        assert driver.finish() == OK
        secret = toy.standard_results(Command.DECAPS, KEY ^ used << 56, [MESSAGE])[1]
        assert driver.decaps(SECRET_SIZE, MESSAGE) == (OK, secret)


def test_a_signature_that_ends_in_bad_key_is_not_returned(driver):
    damaged = SK[:1] + b"\xbd" + SK[2:]
    assert driver.load_sk(damaged) == OK
    assert driver.sign(SIZE, MESSAGE) == (Status.BAD_KEY, bytes(SIZE))
    driver.entropy(ENTROPY)
    assert driver.crypto_sign(MESSAGE + bytes(SIZE), 0, damaged) == (-1, b"")
    for offset in (0, 7, SIZE):
        driver.entropy(ENTROPY)
        result, left = driver.crypto_sign(bytes(offset) + MESSAGE + bytes(SIZE - offset), offset, damaged, True)
        assert (result, left[: offset + len(MESSAGE)]) == (-1, bytes(offset) + MESSAGE)


@pytest.mark.parametrize("chosen", [0, 1, 3])
def test_the_chosen_set_goes_with_key_generation_and_each_load(driver, chosen):
    assert driver.choose_set(chosen) == OK
    made = toy.standard_results(Command.KEYGEN | chosen << SET_SHIFT, 0, random=ENTROPY)
    assert driver.keygen(SIZE, SECRET_SIZE) == (OK, *made)
    for load, packet, mark in [(driver.load_pk, PK, 0), (driver.load_sk, SK, 0), (driver.load_seed, SK[:16], 1)]:
        assert load(packet) == OK
        secret = toy.standard_results(Command.DECAPS, KEY ^ chosen << 56 ^ mark, [MESSAGE])[1]
        assert driver.decaps(SECRET_SIZE, MESSAGE) == (OK, secret)
    assert (driver.choose_set(4), driver.load_pk(PK), driver.choose_set(8)) == (OK, Status.UNKNOWN_COMMAND, MISUSE)


@pytest.mark.parametrize("offset", [0, 7, SIZE])
def test_nists_signed_message_has_the_signature_first(driver, offset):
    signed = signature_of(b"\0\0", MESSAGE) + MESSAGE
    assert driver.choose_set(2) == OK
    assert driver.crypto_sign(bytes(offset) + MESSAGE + bytes(SIZE - offset), offset, SK) == (0, signed)
    assert driver.crypto_sign_open(signed, PK) == (0, MESSAGE)
    assert driver.crypto_sign_open(signed[:-1], PK) == driver.crypto_sign_open(signed[: SIZE - 1], PK) == (-1, b"")


def test_nists_kem_calls_leave_no_key(exported, tmp_path):
    with host.opened(exported("toy-kem"), tmp_path) as driver:
        driver.entropy(ENTROPY + ENTROPY[::-1])
        assert driver.crypto_kem_keypair(SIZE, SECRET_SIZE) == (
            0,
            *toy.standard_results(Command.KEYGEN, 0, (), ENTROPY),
        )
        sent = toy.standard_results(Command.ENCAPS, KEY, (), ENTROPY[::-1])
        assert driver.crypto_kem_enc(SIZE, SECRET_SIZE, PK) == (0, *sent)
        for call, key in [((driver.crypto_kem_dec, SECRET_SIZE, PK, SK), KEY), ((driver.decaps, SECRET_SIZE, PK), 0)]:
            assert call[0](*call[1:]) == (0, toy.standard_results(Command.DECAPS, key, [PK])[1])
        assert driver.crypto_kem_enc(SIZE, SECRET_SIZE, PK) == (-1, bytes(SIZE), bytes(SECRET_SIZE)), (
            "no entropy is left"
        )
        assert driver.kem_enc_over_pk(PK, SECRET_SIZE) == driver.kem_dec_over_ct(PK, SK) == (-1, PK)
