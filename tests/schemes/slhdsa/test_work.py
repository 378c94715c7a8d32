# SPDX-License-Identifier: Apache-2.0
import hashlib
from collections import Counter
from types import SimpleNamespace

import pytest
from schemes.slhdsa.slhdsa_cases import sets

from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.slhdsa import hashes, model, parameters, work

TOYS = {chosen.name: chosen for chosen in (parameters.TOY, parameters.SHA2_TOY)}
FUNCTIONS = {"shake_256": work.KECCAK, "sha256": work.SHA256, "sha512": work.SHA512}


def counted(operation, public_seed, monkeypatch):
    """The blocks of the hashes that start with PK.seed, which are those of the trees, without SHA-2's first."""
    blocks = Counter()

    def counting(name, function):
        def start(data=b""):
            if data.startswith(public_seed):
                padded = len(data) + work.PADDING_BYTES[function]
                blocks[function] += -(-padded // work.BLOCK_BYTES[function]) - (function != work.KECCAK)
            return getattr(hashlib, name)(data)

        return start

    with monkeypatch.context() as patch:
        patch.setattr(hashes, "hashlib", SimpleNamespace(**{name: counting(name, f) for name, f in FUNCTIONS.items()}))
        return operation(), blocks


@pytest.mark.parametrize("name", [*TOYS, *sets("*f")])
def test_the_floor_counts_the_blocks_of_the_bench(name, monkeypatch):
    chosen = (parameters.SETS | TOYS)[name]
    reference, stream, signed = model.SlhDsaModel(chosen), ShakeStream(b"pqgates bench"), [bytes(2), bytes(range(33))]
    seeds, extra = stream(3 * chosen.n), stream(chosen.n)
    (pk, sk), keygen = counted(lambda: reference.keygen(lambda count: seeds), seeds[-chosen.n :], monkeypatch)
    signature = reference.sign(sk, signed, lambda count: extra)
    _, verify = counted(lambda: reference.verify(pk, signature, signed), seeds[-chosen.n :], monkeypatch)
    expected = work.of_bench(chosen, verify_only=False)
    assert (expected["keygen"], expected["verify"]) == (keygen, verify + work.digest(chosen))


@pytest.mark.parametrize(
    ("name", "blocks"),
    [
        ("slh-dsa-shake-128s", {work.KECCAK: 2_200_560}),
        ("slh-dsa-shake-256f", {work.KECCAK: 350_199}),
        ("slh-dsa-sha2-128s", {work.SHA256: 2_218_487}),
        ("slh-dsa-sha2-128f", {work.SHA256: 106_795}),
        ("slh-dsa-sha2-192f", {work.SHA256: 160_512, work.SHA512: 10_343}),
        ("slh-dsa-sha2-256s", {work.SHA256: 2_916_352, work.SHA512: 399_344}),
    ],
)
def test_the_blocks_of_signing(name, blocks):
    assert work.sign(parameters.SETS[name]) == blocks
