# SPDX-License-Identifier: Apache-2.0
"""Experiments for a core without masks, learnt by watching its own host side."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any
from unittest import mock

from pqgates.design import Design
from pqgates.errors import BrokenSchemeWarning, OperationFailed
from pqgates.formats.message import chunks
from pqgates.formats.randomness import ShakeStream
from pqgates.masking import Exchange, Experiment
from pqgates.options import Options, Values
from pqgates.schemes.device import open_device
from pqgates.schemes.scheme import BENCH_MESSAGE, Scheme
from pqgates.sim import Reply, Status
from pqgates.sim.commands import LOADS, base_command

LONGEST = 8_000
"""The cycles after which a run is cut short. Without masks, a secret shows as soon as it moves."""
SECRETS = 8
"""The fixed secret and the random ones, which are few since a key can take seconds to make."""
_WITH_SECRETS = ("decaps", "decrypt", "sign", "keygen", "encaps", "encrypt")


class _Enough(Exception):
    """The recording is long enough."""


def operations(design: Design, values: Values) -> list[str]:
    """Those in which the RTL handles a secret, the main one first."""
    return [
        name for name in _WITH_SECRETS if name in design.operations_for(values) and name in design.at(values).in_rtl
    ]


def _operate(device: Scheme, operation: str, index: int) -> None:
    """Run an operation on one of the secrets."""
    model, own, common = device.on_model(), ShakeStream(b"secret %d" % index), ShakeStream(b"public")
    if operation == "keygen":
        device.random = own
        device.keygen()
        return
    uses_key = operation in ("decaps", "decrypt", "sign")
    model.random = own if uses_key else common
    pk, sk = model.keygen()
    model.random, device.random = common, common if uses_key else own
    if operation == "sign":
        device.sign(sk, BENCH_MESSAGE)
    elif operation == "encaps":
        device.encaps(pk)
    elif operation == "decaps":
        device.decaps(sk, model.encaps(pk).ciphertext)
    elif operation == "encrypt":
        device.encrypt(pk, own(device.sizes.plaintext or 16))
    else:
        device.decrypt(sk, model.encrypt(pk, common(device.sizes.plaintext or 16)))


def _record(design: Design, values: Values, operation: str, index: int) -> list[Exchange]:
    exchanges, left = list[Exchange](), LONGEST
    with open_device(design, Options(parameters=values)) as device:
        assert isinstance(device, Scheme)
        execute = device.core.execute

        def spy(code: int, *, pdi: Any = (), sdi: Any = (), **options: Any) -> Reply:
            nonlocal left
            pdi, sdi = ([b"".join(chunks(packet)) for packet in packets] for packets in (pdi, sdi))
            reply = execute(code, pdi=pdi, sdi=sdi, zeroize_after=LONGEST, **options)
            pdi, sdi = ([packet[: 8 * LONGEST + 8] for packet in packets] for packets in (pdi, sdi))
            exchanges.append(Exchange(code, pdi=pdi, sdi=sdi, rdi=reply.random, tested=base_command(code) not in LOADS))
            left -= reply.cycles
            if reply.status is Status.ABORTED or (left <= 0 and exchanges[-1].tested):
                raise _Enough
            return reply

        with (
            mock.patch.object(device.core, "execute", spy),
            suppress(_Enough, OperationFailed),
            warnings.catch_warnings(action="ignore", category=BrokenSchemeWarning),
        ):
            _operate(device, operation, index)
    return [*exchanges[:-1], replace(exchanges[-1], tested=True)]


def _spliced(fixed: Sequence[bytes], other: Sequence[bytes], public: Sequence[slice]) -> list[bytes]:
    """The other packets in the fixed ones' lengths, with the public bytes of the first."""
    pairs = zip(fixed, [*other, *fixed[len(other) :]], strict=False)
    packets = [bytearray((theirs + ours[len(theirs) :])[: len(ours)]) for ours, theirs in pairs]
    for place in public if packets else ():
        packets[0][place] = fixed[0][place]
    return list(map(bytes, packets))


def experiment(design: Design, values: Values, operation: str) -> Experiment:
    """Runs that differ in their secrets, and not in their operands or in the public bytes that decide their time."""
    fixed, *others = (_record(design, values, operation, index) for index in range(SECRETS))
    variations = (design.timing.get(base_command(exchange.command)) for exchange in fixed)
    places = [variation.decided_by for variation in variations if variation and variation.decided_by]
    keys, randoms = ([each[kind] for each in places if kind in each] for kind in ("key", "random"))
    runs = [fixed]
    for other in others:
        pairs = zip(fixed, [*other, *fixed[len(other) :]], strict=False)
        runs.append(
            [replace(a, sdi=_spliced(a.sdi, b.sdi, keys), rdi=_spliced(a.rdi, b.rdi, randoms)) for a, b in pairs]
        )
    return Experiment(
        fixed=bytes(1),
        secret=lambda random: bytes([1 + random(1)[0] % len(others)]),
        commands=lambda secret, random: runs[secret[0]],
    )
