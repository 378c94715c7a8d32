# SPDX-License-Identifier: Apache-2.0
"""The generator, and what bad noise does to the vault."""

import json

import pytest
from schemes.vault.vault_cases import KEM, SECRET, holders

from pqgates import OperationFailed
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.vault.generator import RESEED_INTERVAL, HmacDrbg


class Noise:
    """Sound noise, but for the packets that `spoiled` changes, by their number."""

    def __init__(self, spoiled=None):
        self.source, self.spoiled, self.packets = ShakeStream(b"noise"), spoiled or {}, []

    def __call__(self, count):
        self.packets.append(self.spoiled.get(len(self.packets), bytes)(self.source(count)))
        return self.packets[-1]

    @property
    def lengths(self):
        return [len(packet) for packet in self.packets]


def stuck(packet):
    return packet[:-21] + b"\7" * 21


def biased(packet):
    """Never 21 in a row."""
    return bytes(byte if at % 8 == 7 else 7 for at, byte in enumerate(packet))


def test_the_model_gives_openssls_answers(vectors):
    cases = json.loads((vectors / "vault" / "hmac-drbg-sha512.json").read_text())
    for case in ({name: bytes.fromhex(text) for name, text in case.items()} for case in cases):
        generator, count = HmacDrbg(case["entropy"] + case["nonce"] + case["personalisation"]), len(case["first"])
        assert [generator.generate(count), generator.generate(count)] == [case["first"], case["second"]]
        generator.reseed(case["reseed_entropy"])
        assert generator.generate(count) == case["after_reseed"]


def test_the_noise_after_the_first_1024_bytes_seeds_it(either):
    either.random = noise = Noise()
    counts = [1, 7, 8, 9, 63, 64, 65, 128, 1000]
    drawn = [either.random(count) for count in counts]
    generator = HmacDrbg(noise.packets[1])
    assert drawn == [generator.generate(count) for count in counts]
    either.generate(0, KEM)
    generator.reseed(noise.packets[2])
    generator.generate(64)
    assert (either.random(32), noise.lengths) == (generator.generate(32), [1024, 384, 256])


@pytest.mark.full
def test_the_longest_request_and_the_reseed_interval(vault, model):
    def session(device):
        device.random = noise = Noise()
        drawn = [device.random(1 << 16), *(device.random(1) for _ in range(RESEED_INTERVAL - 1))]
        assert noise.lengths == [1024, 384]
        drawn.append(device.random(8))
        assert noise.lengths == [1024, 384, 256]
        return drawn

    assert session(vault) == session(model)


@pytest.mark.parametrize(
    ("spoiled", "lengths"),
    [
        ({0: biased}, [1024, 1024, 384, 256]),
        ({1: stuck}, [1024, 384, 1024, 384, 256]),
        ({0: stuck, 3: stuck}, [1024, 1024, 384, 256, 1024, 256]),
    ],
)
def test_one_alarm_drops_that_noise_and_starts_again(vault, model, spoiled, lengths):
    vault.random, model.random = noise, _ = Noise(spoiled), Noise(spoiled)
    assert vault.generate(0, KEM) == model.generate(0, KEM)
    assert noise.lengths == lengths


@pytest.mark.parametrize("spoiled", [{3: stuck, 4: stuck}, {3: stuck, 4: biased}, {3: stuck, 5: stuck}])
def test_two_alarms_in_a_row_erase_everything_and_shut_the_vault(either, spoiled):
    either.random = noise = Noise(spoiled)
    either.provision(SECRET)
    either.generate(0, KEM)
    for call in (lambda: either.generate(1, KEM), lambda: either.public_key(0), either.self_test, either.lock):
        with pytest.raises(OperationFailed, match="FAULT"):
            call()
        if either.backend == "rtl":
            assert holders(either, SECRET, *noise.packets[1:3]) == []
        either.zeroize()


def test_a_source_that_fails_costs_no_key(either):
    def failing(packet):
        raise OSError("no noise")

    either.random = noise = Noise({3: failing})
    pk = either.generate(0, KEM)
    with pytest.raises(OSError, match="no noise"):
        either.generate(0, KEM)
    noise.spoiled.clear()
    assert either.public_key(0) == pk != either.generate(0, KEM)
    assert noise.lengths == [1024, 384, 256, 1024, 256]
