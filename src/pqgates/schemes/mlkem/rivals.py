# SPDX-License-Identifier: Apache-2.0
"""Other people's ML-KEM and Kyber cores."""

from dataclasses import dataclass, field, replace

from pqgates.claims import Published, Software
from pqgates.options import Values

Cycles = tuple[int, int, int]

_COUNTS = ("keygen", "load_pk+encaps", "load_sk+decaps")
_TABLE = "from table 2 of Nguyen et al., IEEE Access 13, 2025"
_LOW_END = "The middle set is counted at the low end."
_UNKNOWN = "Whether its cycles include loading and checking a key is not known; ours do."


@dataclass(frozen=True)
class _Rival:
    source: str
    cycles: tuple[Cycles, Cycles, Cycles]
    """Key generation, encapsulation and decapsulation, for each set from the smallest."""
    area: dict[str, float]
    """What holds for all three sets."""
    note: str
    lanes: int
    """Our setting of the nearest size."""
    tool: str = "Vivado"
    device: str = "Artix-7"
    by_set: tuple[dict[str, float], ...] = field(default_factory=lambda: ({}, {}, {}))


_ADAMS_BRIDGE = Published(
    "Adams Bridge: GitHub chipsalliance/adams-bridge at c4a921cf",
    "not stated",
    "ASIC",
    dict(zip(_COUNTS, (6_640, 7_930, 11_054), strict=True)),
    {"MASKED": 1},
    f"It joins its shares before sampling and rounding. {_UNKNOWN}",
)

_HOPE = Published(
    "HOPE-MLKEM, TCHES 2026(2): GitHub HWSec-CSIC/hope-mlkem",
    "Vivado",
    "not stated",
    {"keygen": 7_606, "encaps": 10_320, "decaps": 13_750}
    | {"mhz": 175, "lut": 43_473, "ff": 27_101, "dsp": 8, "bram36": 7.5},
    {"MASKED": 1},
    "Masked, with one core for all sets. The cycles are simulated in its own bench. The area is second-hand, and "
    "leaves out its generator of masks; ours has one.",
)

_FAN = Published(
    "Fan, Yan, Guan, Liang, IEEE TVLSI 2026 (doi 10.1109/TVLSI.2026.3677808), from a third party's summary",
    "not stated",
    "not stated",
    {"mhz": 210, "lut": 13_800, "ff": 9_600},
    note="It takes 18.9, 28.7 and 41.8 µs by set, with DSPs and RAMs not known. If each time is the sum of the three "
    "operations, it may be level with us or ahead, so we claim no record.",
)

_RIVALS = [
    _Rival(
        f"HPKA: Ni et al., IEEE TC 2023, {_TABLE}",
        ((1_100, 1_500, 2_100), (1_700, 2_400, 3_000), (2_700, 3_400, 4_100)),
        {"mhz": 208, "dsp": 2, "bram36": 0},
        f"Round-3 Kyber; rounded. From 13,700 to 14,000 flip-flops, by set. {_LOW_END}",
        lanes=8,
        by_set=({"lut": 16_100, "ff": 13_700}, {"lut": 16_800, "ff": 13_700}, {"lut": 17_800, "ff": 14_000}),
    ),
    _Rival(
        f"Ni et al., ACM TECS 2025, {_TABLE}",
        ((1_800, 2_700, 3_700), (3_300, 4_200, 5_400), (5_100, 6_000, 7_600)),
        {"mhz": 270, "dsp": 4, "bram36": 0},
        f"Rounded. From 10,100 to 11,600 LUTs and 263 to 270 MHz, by set; all count the best clock. {_LOW_END}",
        lanes=4,
        by_set=({"lut": 10_100, "ff": 8_200}, {"lut": 10_100, "ff": 8_200}, {"lut": 11_600, "ff": 8_900}),
    ),
    _Rival(
        "Nguyen et al., IEEE Access 13, 2025",
        ((1_800, 2_300, 3_600), (3_100, 3_600, 5_600), (4_500, 5_100, 7_600)),
        {"mhz": 169, "lut": 7_600, "ff": 5_700, "dsp": 4, "bram36": 3},
        "One core for all sets; rounded.",
        lanes=4,
    ),
    _Rival(
        f"Nguyen et al., IEEE TCAS-I 2025, {_TABLE}",
        ((3_300, 4_500, 6_100), (5_600, 7_100, 9_200), (8_500, 10_100, 12_900)),
        {"mhz": 185, "lut": 5_500, "ff": 3_400, "dsp": 2, "bram36": 3.5},
        "One core for all sets; rounded.",
        lanes=2,
    ),
    _Rival(
        f"Cui et al., IEEE TCAS-I 2025, {_TABLE}",
        ((2_500, 3_100, 4_600), (4_100, 5_600, 6_900), (6_300, 8_200, 9_900)),
        {"mhz": 311, "lut": 8_100, "ff": 6_100, "dsp": 4, "bram36": 5.5},
        "One core for all sets; rounded.",
        lanes=4,
    ),
    _Rival(
        f"Dang, Mohajerani, Gaj, IEEE TC 2023, {_TABLE}",
        ((2_100, 3_300, 4_500), (2_700, 3_900, 5_000), (3_600, 4_800, 6_000)),
        {"mhz": 220},
        f"Rounded. From 9,300 to 11,500 LUTs, 4 to 8 DSPs and 6 to 10.5 BRAM36, by set. {_LOW_END}",
        lanes=8,
        by_set=(
            {"lut": 9_300, "ff": 8_200, "dsp": 4, "bram36": 6},
            {"lut": 9_300, "ff": 8_200, "dsp": 4, "bram36": 6},
            {"lut": 11_500, "ff": 10_600, "dsp": 8, "bram36": 10.5},
        ),
    ),
    _Rival(
        f"Xing, Li, TCHES 2021(2), {_TABLE}",
        ((3_800, 5_100, 6_700), (6_300, 7_900, 10_000), (9_400, 11_300, 13_900)),
        {"mhz": 161, "lut": 7_400, "ff": 4_600, "dsp": 2, "bram36": 3},
        "Round-3 Kyber, one core for all sets; rounded.",
        lanes=2,
    ),
    _Rival(
        "Xing, Li: GitHub xingyf14/CRYSTALS-Kyber at 70aaad3b",
        ((3_768, 5_079, 6_668), (6_316, 7_925, 10_049), (9_380, 11_321, 13_908)),
        {"lut": 8_984, "ff": 3_998, "dsp": 2, "bram36": 3, "logic_ns": 4.30},
        "The half that makes keys and decapsulates, in our flow, with plain RTL for Xilinx's cells. "
        "The cycles are from its README.",
        lanes=2,
        tool="Yosys 0.70",
    ),
    _Rival(
        "Truong, Jang, Lee, IEEE Access 13, 2025",
        ((890, 1_470, 2_180), (1_190, 2_000, 2_840), (1_550, 2_440, 3_310)),
        {"lut": 67_310},
        "One core for all sets of ML-KEM and ML-DSA; rounded.",
        lanes=8,
        device="UltraScale+",
    ),
]


def published(set_number: int) -> list[Published]:
    """The rivals' figures for a set, numbered from 1."""
    entries = []
    for rival in _RIVALS:
        cycles = dict(zip(_COUNTS, rival.cycles[set_number - 1], strict=True))
        figures = {**cycles, **rival.area, **rival.by_set[set_number - 1]}
        setting: Values = {"LANES": rival.lanes}
        entries.append(Published(rival.source, rival.tool, rival.device, figures, setting, f"{rival.note} {_UNKNOWN}"))
    entries.append(_FAN)
    if set_number == 2:
        entries.append(_HOPE)
    if set_number == 3:
        entries += [replace(entries[0], parameters={"ALL_SETS": 1}), _ADAMS_BRIDGE]
    return entries


def software(set_number: int) -> list[Software]:
    """What a user would pick in place of the middle set's core."""
    names = ("keygen", "encaps", "decaps")
    known = [
        Software.measured("OpenSSL 4.0.1", dict(zip(names, (35, 20, 31), strict=True))),
        Software.measured("mlkem-native, with AVX2", dict(zip(names, (11.4, 11.7, 15.9), strict=True))),
        Software.pqm4(dict(zip(names, (642_000, 659_000, 708_000), strict=True))),
    ]
    return known if set_number == 2 else []
