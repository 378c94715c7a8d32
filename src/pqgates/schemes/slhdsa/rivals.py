# SPDX-License-Identifier: Apache-2.0
"""The figures of other SLH-DSA designs."""

from collections.abc import Sequence

from pqgates.claims import Published
from pqgates.options import Values

SPHINCSLET = "SPHINCSLET: Deshpande, Lee, Karakuzu, Szefer, Paek, ACM TECS 2025"
SLOTH = "SLotH, from table 5 of SPHINCSLET's paper"
MHBS = "mHBS (GitHub MoonGrt/mHBS), reports of October 2026"
SLOTH_RTL = "SLotH (GitHub slh-dsa/sloth at c41de2a)"
OPENTITAN = "OpenTitan, pull request 23761, June 2024"

# LUTs, cycles to sign and cycles to verify.
_SPHINCSLET = {
    "128s": (10_255, 54_450_583, 95_744),
    "128f": (10_197, 2_895_583, 286_064),
    "192s": (10_644, 94_740_920, 137_816),
    "192f": (10_333, 4_665_879, 414_368),
    "256s": (10_802, 83_552_886, 204_104),
    "256f": (10_416, 9_265_012, 421_856),
}
_SLOTH = {
    "128s": {"sign": 102_346_701, "verify": 179_603},
    "128f": {"keygen": 204_310, "sign": 4_903_978, "verify": 440_636},
    "192s": {"sign": 263_100_826, "verify": 289_825},
    "192f": {"sign": 10_596_236, "verify": 711_431},
    "256s": {"sign": 296_265_468, "verify": 469_973},
    "256f": {"sign": 23_660_226, "verify": 857_059},
}

# The SHA2 sets' cycles come from simulating each design's open RTL.
_SPHINCSLET_SHA2 = {
    "128s": {"sign": 91_840_531, "verify": 185_660},
    "128f": {"sign": 4_426_359, "verify": 517_618},
    "192s": {"verify": 264_810},
    "192f": {"sign": 7_232_000, "verify": 748_519},
    "256s": {"verify": 381_784},
    "256f": {"sign": 15_007_220, "verify": 782_718},
}
_SPHINCSLET_SHA2_AREA = {
    "128f": {"lut": 10_091, "ff": 6_974, "dsp": 0, "bram36": 7, "logic_ns": 5.8},
    "256f": {"lut": 22_873, "ff": 16_459, "dsp": 0, "bram36": 9, "logic_ns": 6.8},
}
_SLOTH_SHA2 = {
    "128s": {"keygen": 22_613_329, "verify": 256_026},
    "128f": {"keygen": 382_639, "sign": 9_023_413, "verify": 641_360},
    "192s": {"verify": 625_777},
    "192f": {"keygen": 568_880, "sign": 23_078_228, "verify": 1_280_892},
    "256s": {"verify": 849_418},
    "256f": {"keygen": 1_468_367, "sign": 48_699_030, "verify": 1_359_017},
}


def of_shake(size: str, settings: Sequence[Values]) -> list[Published]:
    """The rivals of a SHAKE set, at those of our `settings` that they correspond to."""
    if size not in _SPHINCSLET:
        return []
    lut, sign, verify = _SPHINCSLET[size]
    area = {"mhz": 150, "lut": lut, "ff": 7_357, "dsp": 0, "bram36": 8}
    fewest = "Its flip-flops are the fewest of its six sets'."
    outside = f"It has no key generation, and the signature stays in a memory outside. {fewest}"
    entries = [
        Published(SPHINCSLET, "Vivado", "Artix-7", {"sign": sign, "verify": verify, **area}, note=outside),
        Published(
            SLOTH,
            "Vivado",
            "Artix-7",
            {**_SLOTH[size], "mhz": 100, "lut": 8_605, "ff": 3_745, "bram36": 32},
            note="A RISC-V system with accelerators, for all sets.",
        ),
    ]
    if {"VERIFY_ONLY": 1} in settings:
        note = f"It also signs. The signature stays in a memory outside. {fewest}"
        entries.append(Published(SPHINCSLET, "Vivado", "Artix-7", {"verify": verify, **area}, {"VERIFY_ONLY": 1}, note))
    if size == "128f":
        figures = {"lut": 15_909, "ff": 7_903, "dsp": 0, "bram36": 9, "logic_ns": 5.0}
        note = "Its RTL (GitHub caslab-code/pqc-hw-sphincslet at a1adc2b) in our flow."
        entries.append(Published(SPHINCSLET, "Yosys 0.70", "Artix-7", figures, note=note))
        note = "It also does XMSS and LMS, and takes its set at run time."
        for stages, (sign, lut, ff) in {1: (2_619_846, 17_555, 6_225), 12: (289_067, 49_421, 24_865)}.items():
            figures = {"sign": sign, "mhz": 150, "lut": lut, "ff": ff}
            entries.append(Published(MHBS, "Vivado", "Artix-7", figures, {"STAGES": stages}, note))
    return entries


def of_sha2(size: str, settings: Sequence[Values]) -> list[Published]:
    """The rivals of a SHA2 set, at each of our `settings`."""
    if size not in _SPHINCSLET_SHA2:
        return []

    def note(text: str, cycles: dict[str, int]) -> str:
        return text if "sign" in cycles else f"{text} Verification was timed with random bytes as the signature."

    cycles, area = _SPHINCSLET_SHA2[size], _SPHINCSLET_SHA2_AREA.get(size, {})
    text = (
        "Its RTL (GitHub caslab-code/pqc-hw-sphincslet at a1adc2b), as we simulated it. It runs two hashes at once and "
        "has no key generation. Its signatures passed its own verifier but not our model; the cause is not known."
    )
    entries = []
    for setting in settings:
        figures = {"verify": cycles["verify"]} if setting.get("VERIFY_ONLY") else cycles
        tool, device = ("Yosys 0.70", "Artix-7") if area else ("simulation", "any device")
        entries.append(Published(SPHINCSLET, tool, device, {**figures, **area}, setting, note(text, cycles)))
    text = "A RISC-V system with accelerators, as we simulated it."
    entries.append(
        Published(SLOTH_RTL, "simulation", "any device", _SLOTH_SHA2[size], {}, note(text, _SLOTH_SHA2[size]))
    )
    if size == "128s":
        text = "Software on its SHA-256 unit."
        entries.append(
            Published(OPENTITAN, "its own count", "OpenTitan", {"verify": 1_216_347}, {"VERIFY_ONLY": 1}, text)
        )
    return entries
