# SPDX-License-Identifier: Apache-2.0
"""The declaration of pqg_toy_masked, whose commands have the shape of a KEM's."""

from enum import IntEnum
from pathlib import Path

from pqgates import masking
from pqgates.design import Design, Parameter, Security
from pqgates.formats.randomness import ShakeStream
from pqgates.forms import Sizes
from pqgates.masking import Campaign, Exchange, Experiment, Masking, Revealed, Unit
from pqgates.sim import Command

Flaw = IntEnum(
    "Flaw", "NONE NO_MASKS NO_REFRESH OPENS_EARLY MULTIPLEXER SHARED_FRESH SECRET_ADDRESS LATE_FRESH", start=0
)
PASSWORD = 1234
KEY = b"".join(word.to_bytes(8, "little") for word in (0xF0F7, 0x7E7E, 0x0FFF))
RESULT = b"".join(word.to_bytes(8, "little") for word in (0xF073, 0x3E3E, 0x07FF))


def commands(key, random, password=PASSWORD):
    return [
        Exchange(Command.SEED_MASKS, rdi=[random(24)]),
        Exchange(Command.LOAD_SEED_SHARED, sdi=[masking.shared(key, random)]),
        Exchange(Command.DECAPS_SHARED, pdi=[password.to_bytes(8, "little")]),
    ]


EXPERIMENT = Experiment(
    secret=lambda random: random(len(KEY)), commands=commands, reveals=lambda key: {"u_label": Revealed([key[0]])}
)
MASKING = Masking(
    units=[Unit("pqg_masked_and"), Unit("pqg_masked_refresh", {"WIDTH": 2}), Unit("pqg_masked_word")],
    experiments={"decaps": EXPERIMENT},
)
CAMPAIGN = Campaign(
    commands=commands(KEY, ShakeStream(b"masks"), PASSWORD ^ 3),
    critical=lambda run: any(RESULT[at : at + 2] == masking.joined(run.sdo)[at : at + 2] for at in (0, 8, 16)),
    verdicts=["allowed_q", "denied_q"],
    control=["state_q", "count_q"],
    decisive=["writes_q"],
)
TOY = Design(
    name="toy-masked",
    kind="core",
    summary="a masked core for tests",
    security=Security.RESEARCH,
    page="leakage",
    module="pqg_toy_masked",
    files=[Path(__file__).with_name("pqg_toy_masked.sv")],
    parameters=[Parameter("FLAW", 0, range(len(Flaw)), "a planted flaw")],
    device=None,
    cycle_bound=lambda values: 100,
    operations=("keygen", "encaps", "decaps"),
    sizes=Sizes(pk=8, sk=len(KEY), ciphertext=8, shared_secret=len(KEY)),
    in_rtl={"decaps": "everything"},
    masking=lambda values: MASKING,
    faults=lambda values: {"decaps": CAMPAIGN},
)
