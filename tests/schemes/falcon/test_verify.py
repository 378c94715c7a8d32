# SPDX-License-Identifier: Apache-2.0
import hashlib
import importlib
import io
import json
import random

import numpy as np
import pytest
from schemes.falcon.falcon_cases import BODY, MESSAGE, body_bits, changed, crafted, expect, in_ct_format, padded

import pqgates
from pqgates.hdl import Top
from pqgates.schemes import kat
from pqgates.schemes.falcon import model, samples
from pqgates.schemes.falcon.parameters import SETS
from pqgates.sim import Command, Simulation, Status

OTHER_SETTINGS = [
    ("falcon-512", {"LANES": 1}),
    ("falcon-512", {"LANES": 2, "USE_DSP": 0}),
    ("falcon-512", {"LANES": 16}),
    ("falcon-512", {"USE_NTT": 0, "LANES": 64}),
    ("falcon-1024", {"LANES": 4}),
    ("falcon-1024", {"LANES": 16, "USE_DSP": 0}),
    ("falcon-1024", {"USE_NTT": 0, "LANES": 1, "USE_DSP": 0}),
]


def signer(falcon, padding=""):
    """PQClean's Falcon. It draws its own randomness, so a failing test prints its inputs."""
    return importlib.import_module(f"pqcrypto.sign.falcon_{padding}{falcon.n}")


def verdict(verifier, pk, signature, message):
    try:
        return verifier.verify(pk, signature, message)
    except pqgates.BadKey:
        return False


@pytest.mark.parametrize("padding", ["", "padded_"])
def test_fresh_signatures_from_an_independent_signer(verifier, padding):
    reference = signer(verifier.falcon, padding)
    pk, sk = reference.generate_keypair()
    # With the nonce, 95 bytes put both padding marks in one byte, and 96 need a block of padding alone.
    for length in (0, 1, 7, 8, 33, 87, 88, 95, 96, 97, 231, 232, 5000):
        message = random.Random(length).randbytes(length)
        signature = reference.sign(sk, message)
        assert verifier.verify(pk, signature, message), (pk.hex(), signature.hex(), length)
        assert model.broken_rule(verifier.falcon, pk, signature, message) is None
        assert not verifier.verify(pk, signature, message + b"\0")
        expect(verifier, in_ct_format(verifier.falcon, samples.Sample(pk, signature, message)), None)


def test_damaged_signatures_get_the_independent_verdict(verifier):
    falcon, rng = verifier.falcon, random.Random(1)
    reference, verdicts = signer(falcon), set()
    sample = samples.sample(falcon, b"damage", MESSAGE)
    for _ in range(150):
        signature = rng.choice([sample, padded(falcon, sample)]).signature
        index = rng.choice([rng.randrange(len(signature)), -rng.randrange(1, 20)])
        cut = len(signature) - rng.randrange(20)
        damaged = rng.choice(
            [
                changed(signature, index, signature[index] ^ 1 << rng.randrange(8)),
                changed(signature, index, 0),
                signature[:cut],
                signature[:cut] + bytes(rng.randrange(20)),
            ]
        )
        valid = reference.verify(sample.pk, MESSAGE, damaged)
        assert verifier.verify(sample.pk, damaged, MESSAGE) is valid, damaged.hex()
        assert (model.broken_rule(falcon, sample.pk, damaged, MESSAGE) is None) is valid
        verdicts.add(valid)
    assert verdicts == {True, False}


def test_extreme_valid_signatures(verifier):
    falcon = verifier.falcon
    shortest = crafted(falcon, sigma_scale=0.1)
    assert len(shortest.signature) == {512: 617, 1024: 1193}[falcon.n]
    long = crafted(falcon, s2={index: 240 + index % 30 for index in range(falcon.n - 40)})
    assert len(long.signature) > falcon.padded_bytes
    exact = crafted(falcon, sigma_scale=1.1, where=lambda s2: BODY - body_bits(s2) // -8 == falcon.padded_bytes)
    for sample in (shortest, padded(falcon, shortest), long, exact):
        expect(verifier, sample, None)
    for s1 in (6144, -6144):
        expect(verifier, crafted(falcon, s1={5: s1}), None if falcon.n == 1024 else "N1")


def test_a_key_is_loaded_once_and_a_message_may_be_a_file(verifier):
    message = random.Random(2).randbytes(2**20 + 3)
    pk, signature, _ = samples.sample(verifier.falcon, b"file", message)
    assert not verifier.verify(pk, signature[:-1], b"")
    commands = verifier.simulation["cmd"].moved
    assert verifier.verify(pk, signature, io.BytesIO(message))
    assert verifier.simulation["cmd"].moved == commands + 1


@pytest.mark.parametrize(
    ("name", "parameters"),
    [("falcon-512", {}), *(pytest.param(*setting, marks=pytest.mark.full) for setting in OTHER_SETTINGS)],
    ids=str,
)
@pytest.mark.parametrize("stalls", [0, 0.9])
def test_the_verdict_is_exact_in_every_setting(name, parameters, stalls):
    with pqgates.open(name, parameters=parameters, stalls=stalls, seed=5) as verifier:
        falcon = verifier.falcon
        at_bound = crafted(falcon, norm=falcon.bound, sigma_scale=0.9)
        expect(verifier, at_bound, None)
        expect(verifier, padded(falcon, at_bound, 1), "S7")
        expect(verifier, padded(falcon, at_bound), None)
        expect(verifier, in_ct_format(falcon, at_bound), None)
        above = crafted(falcon, norm=falcon.bound + 1)
        expect(verifier, above, "N1")
        expect(verifier, in_ct_format(falcon, above), "N1")


def test_no_command_spoils_a_key_that_is_still_being_transformed():
    with pqgates.open("falcon-512") as verifier:
        core, (good, other) = verifier.core, (samples.sample(verifier.falcon, seed, MESSAGE) for seed in (b"1", b"2"))

        def status(command, *packets):
            return core.execute(command, pdi=packets).status

        for delay in (*range(0, 200, 25), *range(200, 320)):
            assert status(Command.LOAD_PK, other.pk) is Status.DONE
            verifier.simulation.advance(delay)
            assert status(Command.LOAD_PK, other.pk[:100]) is Status.BAD_LENGTH
            assert status(Command.LOAD_PK, other.pk) is status(Command.LOAD_PK, good.pk) is Status.DONE
            verifier.simulation.advance(delay)
            assert status(Command.VERIFY, good.signature[:100], MESSAGE) is Status.REJECTED
            assert status(Command.VERIFY, good.signature, MESSAGE) is Status.ACCEPTED


@pytest.mark.full
def test_hash_words_are_reduced_exhaustively():
    words = np.frombuffer(hashlib.shake_256(b"").digest(2**21), dtype=">u2")
    assert len(set(words.tolist())) == 2**16
    expected = (words[words < 61445] % 12289).tolist()
    with Simulation(Top("pqg_falcon_hash"), stalls=0.2) as sim:
        sim.reset()
        sim["in"].send(last=1)
        sim.transfer("c", 4 * len(words), len(expected))
        assert sim["c"].receive()["data"] == expected


@pytest.mark.parametrize("use_ntt", [1, 0])
@pytest.mark.parametrize("name", ["falcon-512", "falcon-1024"])
def test_official_vectors(vectors, name, use_ntt):
    cases = [case for case in json.loads((vectors / "falcon/verify-cases.json").read_text()) if case["set"] == name]
    assert len(cases) == 67
    with pqgates.open(name, parameters={"USE_NTT": use_ntt}) as rtl:
        for verifier in (rtl, pqgates.open(name, backend="model")):
            for case in cases:
                operands = (bytes.fromhex(case[field]) for field in ("pk", "sig", "msg"))
                assert verdict(verifier, *operands) is case["valid"], case["name"]
            assert len(kat.run(verifier, vectors / f"falcon/{name}.rsp.gz").counts) == 20


def test_signed_messages_of_a_kat_file():
    falcon, verifier = SETS[512], pqgates.open("falcon-512", backend="model")
    sample = crafted(falcon, sigma_scale=0.9)
    nonce, body = sample.signature[1:BODY], sample.signature[BODY:]

    def answer(signed):
        return verifier.kat_answer(0, {"pk": sample.pk, "sm": signed})

    def envelope(message=MESSAGE, length=None, header=b"\x29"):
        return (length or 1 + len(body)).to_bytes(2, "big") + nonce + message + header + body

    assert answer(envelope()) == answer(padded(falcon, sample).signature + MESSAGE) == {"msg": MESSAGE}
    too_long = len(envelope()) - 41
    for malformed in (b"", envelope()[:42], envelope(length=1), envelope(length=too_long), envelope(header=b"\x39")):
        with pytest.raises(pqgates.OperationFailed, match="not a signed message"):
            answer(malformed)
    with pytest.raises(pqgates.OperationFailed, match="rejected"):
        answer(envelope(b"other"))


def test_signing_is_refused_with_the_name_of_a_signer():
    verifier = pqgates.open("falcon-1024")
    for attempt in (verifier.keygen, lambda: verifier.sign(b"", b"")):
        with pytest.raises(pqgates.Unsupported, match=r"only verifies.*pqcrypto\.sign\.falcon_1024"):
            attempt()


def test_more_than_16_lanes_need_lamp():
    with pytest.raises(pqgates.InputError, match="needs USE_NTT=0"):
        pqgates.open("falcon-512", parameters={"LANES": 32})
