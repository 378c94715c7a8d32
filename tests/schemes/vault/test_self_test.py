# SPDX-License-Identifier: Apache-2.0
"""The constant of the self-test follows from the models."""

import hashlib
import re

from pqgates import hdl
from pqgates.formats.randomness import FixedRandom
from pqgates.formats.signed import frame
from pqgates.schemes.vault.generator import HmacDrbg
from pqgates.schemes.vault.keys import KEMS, SIGNERS, Key, Rules, derived


def ramp(count=64, mask=0):
    return bytes(index ^ mask for index in range(count))


def results():
    generator = HmacDrbg(ramp(48, 0x40))
    generator.reseed(ramp(32, 0x80))
    label = generator.generate(64)
    key = derived(ramp(), label, min(KEMS), Rules.BOUND, bytes(64))
    yield from (label, generator.key, generator.value, key.seed)

    kem, (pk, sk) = KEMS[key.kind], key.pair
    ciphertext, secret = kem.encaps(pk, FixedRandom(ramp(32)))
    yield from (pk, ciphertext, secret, kem.decaps(sk, bytes(byte ^ 1 for byte in ciphertext)))

    pk, sk = Key(min(SIGNERS), Rules.NONE, key.seed).pair
    yield from (pk, SIGNERS[min(SIGNERS)].sign(sk, frame(ramp()), FixedRandom(ramp(32))))


def test_the_expected_digest_is_that_of_the_models_results():
    package = (hdl.root() / "systems/vault/pqg_vault_pkg.sv").read_text()
    assert "".join(re.findall(r"256'h(\w+)", package)) == hashlib.sha512(b"".join(results())).hexdigest()
