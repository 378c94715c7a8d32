# SPDX-License-Identifier: Apache-2.0
import dataclasses
import hashlib

import numpy as np
import pytest

import pqgates
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes import kat
from pqgates.schemes.lac import model
from pqgates.schemes.lac.parameters import SETS

GENERATORS = {128: 0x16CE707E26B6F9977, 192: 0x1B8BA069B8B1FFE26E5, 256: 0x8787B17194F32690D909CA589DFBCE92F4241169FFF}


def flipped(word, places):
    """Place 0 is the highest power of the code word."""
    bits = np.unpackbits(np.frombuffer(word, dtype=np.uint8))
    bits[list(places)] ^= 1
    return np.packbits(bits).tobytes()


@pytest.mark.parametrize("level", SETS)
def test_model_matches_the_reference_files(level, vectors):
    kat.run(pqgates.open(f"lac-{level}", backend="model"), vectors / f"lac/lac-{level}.rsp.gz")


@pytest.mark.parametrize("level", SETS)
def test_bch_generator_is_the_reference_one(level):
    assert SETS[level].code.generator == GENERATORS[level]


@pytest.mark.parametrize("level", SETS)
def test_bch_corrects_up_to_t_errors(level):
    code, draw = SETS[level].code, np.random.default_rng(level)
    length = 8 * code.message_bytes + code.parity_bits
    patterns = [draw.choice(length, weight, replace=False) for weight in range(code.errors + 1) for _ in range(20)]
    patterns += [[place] for place in range(length)]
    patterns += [range(start, start + code.errors) for start in (0, 8 * code.message_bytes - 3, length - code.errors)]
    for places in patterns:
        message = draw.bytes(code.message_bytes)
        assert code.decode(flipped(code.encode(message), places)) == message


def test_bch_ignores_its_filler_bits():
    code, message = SETS[256].code, bytes(range(32))
    assert code.decode(flipped(code.encode(message), [*range(code.errors), *range(435, 440)])) == message


@pytest.mark.parametrize("level", SETS)
def test_bch_gives_some_message_for_noise(level):
    code, draw = SETS[level].code, np.random.default_rng(1)
    for _ in range(20):
        assert len(code.decode(draw.bytes(code.message_bytes + code.parity_bytes))) == code.message_bytes


@pytest.mark.parametrize(
    ("level", "seed", "digest"), [(128, 0x09, "51cb331d0b9d72b7"), (256, 0x1EE, "2cc7c201c258bb59")]
)
def test_uniform_sampler_reaches_its_second_spare_block(level, seed, digest):
    a = model.LacModel(SETS[level]).uniform(seed.to_bytes(32, "big"))
    assert hashlib.sha256(bytes(a.tolist())).hexdigest().startswith(digest)


def test_position_sampler_runs_further_passes():
    usual = model.LacModel(SETS[128]).positions(bytes(32))
    short = model.LacModel(dataclasses.replace(SETS[128], sampler_words=100)).positions(bytes(32))
    assert len(set(short.tolist())) == 256
    assert np.array_equal(short[:50], usual[:50]) and not np.array_equal(short, usual)


def test_product_is_negacyclic():
    assert model.multiply(np.array([1, 2, 3, 4]), np.array([1, 0])).tolist() == [246, 250, 250, 250]


@pytest.mark.parametrize("level", SETS)
def test_decryption_corrects_wrong_code_bits(level):
    lac, random = SETS[level], ShakeStream(b"errors")
    kem, message = model.LacModel(lac), bytes(range(lac.message_bytes))
    pk, sk = kem.keygen(random)
    ciphertext = bytearray(kem.encaps(pk, lambda count: message)[0])
    for byte in range(lac.code.errors // 2):  # half of q onto both copies of two bits
        ciphertext[lac.n + byte] ^= 0x88
        ciphertext[lac.n + byte + lac.code_bits // 2] ^= 0x88
    secret = np.frombuffer(sk[: 2 * lac.weight], dtype="<u2").astype(np.int64)
    assert kem._decrypt(secret, bytes(ciphertext)) == message
