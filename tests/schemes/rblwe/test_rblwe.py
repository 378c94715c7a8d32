# SPDX-License-Identifier: Apache-2.0
import hashlib
import itertools

import numpy as np
import pytest

import pqgates
from pqgates.formats.randomness import FixedRandom, ShakeStream
from pqgates.schemes import kat
from pqgates.schemes.rblwe.model import RblweModel
from pqgates.sim import Command

# How the SHA-256 of p, c1, c2 and v begins, when SHAKE256 of the set's name supplies a, r1, r2, e1, e2, e3 and m.
WORKED_EXAMPLES = {
    256: ["a98bbd0dd1ae7a5d", "ff5782bca3da2103", "a1a6fb812f506c85", "958871c0650266cb"],
    512: ["2dbcc31bdf7623e9", "8ceea7926410dba6", "c7e4ff799038c02a", "d074128021f4bd28"],
}
SETTINGS = [
    (256, 16, 0),
    (512, 16, 0),
    (256, 16, 1),
    *(pytest.param(n, lanes, 0, marks=pytest.mark.full) for n, lanes in ((256, 1), (256, 64), (512, 4), (512, 64))),
    *(pytest.param(n, lanes, 1, marks=pytest.mark.full) for n, lanes in ((256, 1), (512, 16))),
]


@pytest.mark.parametrize("backend", ["model", "rtl"])
@pytest.mark.parametrize("n", WORKED_EXAMPLES)
def test_the_worked_example(n, backend):
    inputs = hashlib.shake_256(b"rblwe-%d" % n).digest(n + 6 * n // 8)
    message = inputs[-n // 8 :]
    with pqgates.open(f"rblwe-{n}", backend=backend, random=inputs[: -n // 8]) as core:
        pk, sk = core.keygen()
        ciphertext = core.encrypt(pk, message)
        assert core.decrypt(sk, ciphertext) == message
    assert (pk[:n], sk) == (inputs[:n], inputs[n + n // 8 : n + n // 4])
    v = RblweModel(n).noisy_message(sk, ciphertext).astype(np.uint8).tobytes()
    digests = [hashlib.sha256(part).hexdigest()[:16] for part in (pk[n:], ciphertext[:n], ciphertext[n:], v)]
    assert digests == WORKED_EXAMPLES[n]


@pytest.mark.parametrize("stalls", [0, 0.7])
@pytest.mark.parametrize(("n", "lanes", "masked"), SETTINGS)
def test_the_rtl_equals_the_model_in_constant_time(n, lanes, masked, stalls):
    model, counts = RblweModel(n), []
    inputs = [bytes(4 * n), b"\xff" * 4 * n, *(ShakeStream(bytes([seed]))(4 * n) for seed in range(8))]
    with pqgates.open(f"rblwe-{n}", parameters={"LANES": lanes, "MASKED": masked}, stalls=stalls) as core:
        for data in inputs:
            reference, message, arbitrary = FixedRandom(data), data[-n // 8 :], data[-2 * n :]
            with core.drawing_from(FixedRandom(data)):
                pk, sk = core.keygen()
                assert (pk, sk) == model.keygen(reference)
                ciphertext = core.encrypt(pk, message)
                assert ciphertext == model.encrypt(pk, message, reference)
            for received in (ciphertext, arbitrary):
                assert core.decrypt(sk, received) == model.decrypt(sk, received)
            counts.append(dict(core.cycles))
    assert stalls or all(count == counts[0] for count in counts)


@pytest.mark.parametrize(("n", "masked"), [(256, 0), (512, 0), pytest.param(256, 1, marks=pytest.mark.full)])
def test_decoding_exhaustively(n, masked):
    """With c1 = 0, v is c2. The 128 values nearest the noise's mean at a position decode to 0."""
    mean = np.arange(n) - n / 2 + 1.5
    with pqgates.open(f"rblwe-{n}", parameters={"MASKED": masked}) as core:
        for v in range(256):
            is_far = np.abs((v - mean + 128) % 256 - 128) > 64
            expected = np.packbits(is_far, bitorder="little").tobytes()
            operands = bytes(n // 8), bytes(n) + bytes([v]) * n
            assert core.decrypt(*operands) == core.model.decrypt(*operands) == expected


def test_each_polynomial_is_one_request_for_randomness():
    with pqgates.open("rblwe-256") as core:
        keys = core.command(Command.KEYGEN)
        core.command(Command.LOAD_PK, pdi=keys.pdo)
        encryption = core.command(Command.ENCRYPT, sdi=[bytes(32)])
    assert [len(packet) for packet in keys.random + encryption.random] == [256, 32, 32, 32, 32, 32]


@pytest.mark.parametrize("masked", [0, 1])
def test_nists_requests_give_the_models_answers(masked):
    with pqgates.open("rblwe-256", parameters={"MASKED": masked}) as core:
        assert kat.run(core, count=5).compared_with == "model"


@pytest.mark.parametrize("wipe", ["reset", "zeroize"])
def test_the_host_loads_masks_and_key_again_after_a_wipe(wipe):
    with pqgates.open("rblwe-256", parameters={"MASKED": 1}) as core:
        sk, ciphertext = bytes(range(32)), ShakeStream(b"wipe")(512)
        for _ in range(2):
            assert core.decrypt(sk, ciphertext) == core.model.decrypt(sk, ciphertext)
            getattr(core.core, wipe)()


def test_each_decryption_leaves_another_sharing_of_the_key():
    with pqgates.open("rblwe-256", parameters={"MASKED": 1}) as core:
        sk, sharings = ShakeStream(b"key")(32), []
        for _ in range(3):
            core.decrypt(sk, bytes(512))
            state = core.simulation.state()
            sharings.append([np.frombuffer(state[name], np.uint8) for name in state if name.endswith("u_key.words")])
            assert np.array_equal(sum(sharings[-1]), np.unpackbits(np.frombuffer(sk, np.uint8), bitorder="little"))
    assert all(np.mean(old[0] == new[0]) < 0.05 for old, new in itertools.pairwise(sharings))


def test_lanes_that_would_only_wait_are_refused():
    with pytest.raises(pqgates.InputError, match="at most 16 LANES"):
        pqgates.open("rblwe-256", parameters={"MASKED": 1, "LANES": 32})


@pytest.mark.full
def test_about_one_message_in_750_fails_at_degree_512():
    model, random, wrong = RblweModel(512), ShakeStream(b"failures"), 0
    for _ in range(15_000):
        (pk, sk), message = model.keygen(random), random(64)
        wrong += model.decrypt(sk, model.encrypt(pk, message, random)) != message
    assert 8 <= wrong <= 35
