# SPDX-License-Identifier: Apache-2.0
"""The models and the declarations of pqg_toy_core.sv and pqg_toy_standard.sv."""

from dataclasses import replace
from pathlib import Path

from pqgates.design import Design, Security
from pqgates.forms import KeyForms, Signing, Sizes
from pqgates.hdl import Top
from pqgates.schemes.signature import SignatureScheme

PUBLIC_BYTES, SECRET_BYTES, RANDOM_BYTES = 150, 77, 99


def fold(value, packet):
    for start in range(0, len(packet) or 1, 8):
        beat = packet[start : start + 8]
        value = ((value << 7 | value >> 57) + int.from_bytes(beat, "little") + len(beat)) % 2**64
    return value


def counting(first, step, length):
    return b"".join(((first + i * step) % 2**64).to_bytes(8, "little") for i in range(-(-length // 8)))[:length]


def key_of(packet):
    return int.from_bytes(packet[:8], "little")


def keygen(random):
    salt = fold(1, random(RANDOM_BYTES))
    return counting(salt, salt, PUBLIC_BYTES), counting(salt, salt, SECRET_BYTES)


def sign(sk, message, random):
    return counting(fold(key_of(sk), message), fold(1, random(RANDOM_BYTES)), PUBLIC_BYTES)


encrypt = sign


def decrypt(sk, ciphertext):
    return counting(fold(key_of(sk), ciphertext), 1, SECRET_BYTES)


def multiply(positions, coefficients):
    return counting(fold(fold(0, positions), coefficients), 1, SECRET_BYTES)


class _Model:
    keygen, sign = staticmethod(keygen), staticmethod(sign)


class _ToyDesign(Design):
    def top(self, given=None, *, fast=False):
        return Top(self.module, {}, (Path(__file__).with_name(f"{self.module}.sv"),))


TOY = _ToyDesign(
    name="toy-1",
    kind="core",
    summary="a core for tests",
    security=Security.RESEARCH,
    page="integration",
    module="pqg_toy_core",
    device=lambda design, options: SignatureScheme(design, options, _Model()),
    cycle_bound=lambda values: 200,
    operations=("keygen", "sign", "verify"),
    sizes=Sizes(pk=PUBLIC_BYTES, sk=SECRET_BYTES, signature=PUBLIC_BYTES),
    in_rtl=dict.fromkeys(("keygen", "sign", "verify"), "all"),
)

_EVERYTHING = ("keygen", "sign", "verify", "encaps", "decaps")
STANDARD = replace(
    TOY,
    name="toy-standard",
    module="pqg_toy_standard",
    operations=_EVERYTHING[:3],
    in_rtl=dict.fromkeys(_EVERYTHING, "all"),
    sizes=Sizes(pk=70, sk=32, signature=70),
    key_forms=KeyForms("1.2.3", seed_bytes=16),
    signing=Signing(random_bytes=16, fixed_random_at=0, passes=2, mu=True),
    signature_first=True,
)
KEM = replace(
    STANDARD,
    name="toy-kem",
    operations=("keygen", "encaps", "decaps"),
    sizes=Sizes(pk=70, sk=32, ciphertext=70, shared_secret=32),
    signing=None,
)
TOYS = {design.name: design for design in (TOY, STANDARD, KEM)}


def standard_results(code, key, packets=(), random=None):
    """What pqg_toy_standard sends on pdo and on sdo, where the command sends anything there."""
    value, salt = key, code if random is None else fold(code, random)
    for index, packet in enumerate(packets):
        value = fold(value, packet)
        if len(packets) == 4 and index == 1:
            value, salt = key, salt ^ value
    return counting(value, salt, 70), counting(value + (0 if random is None else 9 * salt), salt, 32)
