# SPDX-License-Identifier: Apache-2.0
"""Published ML-DSA and Dilithium cores, for the scoreboard."""

from pqgates.claims import Published, Software
from pqgates.schemes.mldsa.parameters import MlDsaSet

_COUNTS = ("keygen", "load_sk+sign", "load_sk+sign_mean", "load_pk+verify")
_ROUND_3 = "round-3 Dilithium, which does nearly the same work"
_TRUONG = "as tabulated by Truong, Duong and Lee (IEEE Access 12, 2024)"

_Cycles = tuple[int, int | None, int | None, int]


def rivals(dsa: MlDsaSet) -> list[Published]:
    """The figures for one parameter set."""

    def row(
        source: str, device: str, area: dict[str, float], cycles: dict[int, _Cycles], note: str, tool: str = "Vivado"
    ) -> list[Published]:
        counts = cycles.get(10 * dsa.rows + dsa.columns)
        if counts is None:
            return []
        figures = {name: count for name, count in zip(_COUNTS, counts, strict=True) if count}
        return [Published(source, tool, device, {**figures, **area}, note=note)]

    def fpga(mhz: float, lut: int, ff: int, dsp: int, bram36: float) -> dict[str, float]:
        return {"mhz": mhz, "lut": lut, "ff": ff, "dsp": dsp, "bram36": bram36}

    beckwith: dict[int, _Cycles] = {
        44: (4875, 10945, 29876, 6582),
        65: (8291, 16178, 49437, 9724),
        87: (14037, 24358, 55070, 14642),
    }
    land = "Land, Sasdrich, Güneysu (CARDIS 2021)"
    return [
        *row(
            "H. Zhao et al. (HOST 2024)",
            "Artix-7",
            fpga(119, 30304, 13559, 16, 28),
            {44: (3900, None, 12800, 4200), 65: (6500, None, 21400, 6900), 87: (10900, None, 27600, 11500)},
            "Rounded; as tabulated in LightHD's paper",
        ),
        *row(
            "LightHD: Ni et al. (IEEE TC 75(5), 2026)",
            "Artix-7",
            fpga(212.8, 20623, 13854, 8, 12),
            {44: (4200, None, 41400, 5500), 65: (6400, None, 68600, 8200), 87: (10600, None, 82900, 12400)},
            "Rounded",
        ),
        *row(
            "PALS: Sun, Wang, Ikeda (ICTA 2025)",
            "Artix-7",
            fpga(103, 33799, 14033, 40, 16),
            {44: (2600, None, 16200, 3400), 65: (4100, None, 27000, 5000), 87: (6500, None, 32100, 7800)},
            "Rounded",
        ),
        *row(
            "Zhao et al. (TCHES 2022)",
            "Artix-7",
            fpga(97, 29998, 10366, 10, 11),
            {44: (4172, 8361, 31600, 4422), 65: (5851, 11399, 49496, 6181), 87: (8765, 15790, 55321, 9039)},
            f"{_ROUND_3}; one core for all sets; without packing and I/O, and it verifies under a known key; {_TRUONG}",
        ),
        *row(
            "Beckwith, Nguyen, Gaj (FPT 2021)",
            "UltraScale+",
            fpga(256, 53907, 28435, 16, 29),
            beckwith,
            f"{_ROUND_3}; one core for all sets; {_TRUONG}",
        ),
        *row(
            "Beckwith, Nguyen, Gaj (GMUCERG/Dilithium at f9295991)",
            "7-series",
            {"lut": 63007, "ff": 28429, "dsp": 17, "bram36": 32},
            beckwith,
            f"{_ROUND_3}; area from our flow, with its three Keccak cores mapped apart; the cycles are the paper's",
            tool="Yosys 0.70",
        ),
        *row(
            "Truong, Duong, Lee (IEEE Access 12, 2024)",
            "UltraScale+",
            fpga(300, 49753, 23477, 16, 27.5),
            {44: (3320, 10804, 29219, 4137), 65: (5330, 14859, 46274, 5846), 87: (8226, 21199, 50848, 8062)},
            f"{_ROUND_3}; one core for all sets",
        ),
        *row(
            "Li et al. (TCAS-II 2024)",
            "UltraScale+",
            fpga(300, 32035, 9707, 24, 14),
            {87: (10860, 20330, 55170, 12660)},
            f"{_ROUND_3}; as tabulated by Truong, Jang and Lee (IEEE Access 13, 2025)",
        ),
        *row(
            land,
            "Artix-7",
            fpga(163, 27433, 10681, 45, 15),
            {44: (18761, 19423, 76613, 19687)},
            f"{_ROUND_3}; {_TRUONG}",
        ),
        *row(
            land,
            "Artix-7",
            {"dsp": 45},
            {65: (33102, 26979, 123218, 32050)},
            f"{_ROUND_3}; its other area lies between those of the other two sets; {_TRUONG}",
        ),
        *row(
            land,
            "Artix-7",
            fpga(140, 44653, 13814, 45, 31),
            {87: (50892, 36609, 145912, 52712)},
            f"{_ROUND_3}; {_TRUONG}",
        ),
        *row(
            "KaLi (TCAS-I 2023)",
            "UltraScale+",
            fpga(270, 23277, 9798, 4, 24),
            {44: (14594, 31662, None, 15423), 65: (23619, 48446, None, 26124), 87: (39737, 70179, None, 46671)},
            f"{_ROUND_3}; one core for all sets and for Kyber; {_TRUONG}",
        ),
        *row(
            "Gupta et al. (TCAS-I 2023)",
            "UltraScale+",
            fpga(391, 13975, 6845, 4, 35),
            {87: (63200, 113900, None, 67900)},
            f"{_ROUND_3}; {_TRUONG}",
        ),
        *row(
            "Adams Bridge (chipsalliance/adams-bridge at c4a921cf)",
            "5 nm ASIC",
            {"mhz": 600},
            {87: (15154, 34928, 134473, 18252)},
            "FIPS 204, and masked, which ours is not",
            tool="not stated",
        ),
    ]


def software(dsa: MlDsaSet) -> list[Software]:
    """What a user would pick in place of the smallest set's core."""
    names = ("keygen", "sign_mean", "verify")
    known = [
        Software.measured("OpenSSL 4.0.1", dict(zip(names, (105, 632, 118), strict=True))),
        Software.measured("The designers' Dilithium, with AVX2", dict(zip(names, (30, 97, 36), strict=True))),
        Software.pqm4(dict(zip(names, (1_426_000, 3_943_000, 1_422_000), strict=True))),
    ]
    return known if dsa.rows == 4 else []
