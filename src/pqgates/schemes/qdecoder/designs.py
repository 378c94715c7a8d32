# SPDX-License-Identifier: Apache-2.0
"""The kernels `qdecoder-P`, and what the cores built on them share of their declaration."""

from pqgates.claims import Published
from pqgates.design import Design, Parameter, Security
from pqgates.options import Values
from pqgates.schemes.qdecoder.kernel import QDecoder
from pqgates.schemes.qdecoder.parameters import MAX_ITERATIONS, SETS, Parameters

_PAPER: dict[int, dict[int, tuple[int, int, int, float]]] = {  # p: lanes: cycles, LUTs, flip-flops, block RAMs
    15013: {
        8: (1_600_000, 1327, 877, 18.5),
        16: (889_000, 2428, 1592, 22.5),
        32: (507_000, 4125, 2665, 22.5),
        64: (316_000, 8790, 5488, 38),
    },
    27779: {
        8: (4_300_000, 1554, 1007, 38),
        16: (2_200_000, 2462, 1572, 38),
        32: (1_200_000, 4330, 2675, 38),
        64: (719_000, 8557, 4890, 38),
    },
}
_PAPER_ASIC = {27779: {8: 15_618, 16: 25_380, 32: 44_493, 64: 129_047}}  # p: lanes: square micrometres
_OTHER_LANES = {15013: (8, 16, 32, 256), 27779: (8, 16, 32)}


def rtl_parameters(leda: Parameters) -> list[Parameter]:
    """What users may set."""
    return [
        Parameter(
            "LANES",
            64,
            (8, 16, 32, 64, 128, 256),
            "counts a cycle, or four times as many bits: doubling it halves the cycles",
        ),
        Parameter(
            "ITERATIONS",
            leda.iterations,
            range(1, MAX_ITERATIONS + 1),
            "cycles against rare failures on valid ciphertexts; 15 equals the reference software on every input",
        ),
    ]


def floor(leda: Parameters, values: Values, *, one_block: bool = False) -> int:
    """The first syndrome and each iteration's correlations, with every adder busy in every cycle.

    Updating the syndrome is left out, since a list of flips needs no pass over a vector. A KEM ciphertext meets one
    column of Q alone.
    """
    iterations = values["ITERATIONS"]
    binary_taps = leda.key_positions - one_block * (leda.n0 - 1) * leda.m + iterations * leda.n0 * leda.dv
    return leda.p * (binary_taps + 4 * iterations * leda.n0 * leda.m) // (4 * values["LANES"])


def cycle_bound(leda: Parameters, values: Values) -> int:
    """Syndrome updates, spare words, drains, a wipe and the output together stay below one and a half floors."""
    return floor(leda, values) * 5 // 2 + 2 * leda.n // 64


def _published(leda: Parameters) -> list[Published]:
    source = "Koleci, Baldi, Martina and Masera, ITASEC 2020"
    fpga = [
        Published(
            source,
            "Vivado",
            "Artix-7 XC7A50T",
            {"decode": cycles, "lut": lut, "ff": ff, "bram36": bram36, "mhz": 100},
            {"LANES": lanes},
            "variable time; its counts fit three iterations; its authors later reported 0.6 ms",
        )
        for lanes, (cycles, lut, ff, bram36) in _PAPER.get(leda.p, {}).items()
    ]
    asic = [
        Published(source, "ASIC synthesis", "65 nm CMOS", {"area_um2": area}, {"LANES": lanes})
        for lanes, area in _PAPER_ASIC.get(leda.p, {}).items()
    ]
    return fpga + asic


def _kernel(leda: Parameters) -> Design:
    return Design(
        name=f"qdecoder-{leda.p}",
        kind="kernel",
        summary=f"LEDAcrypt's Q-decoder in constant time, n0 = {leda.n0}, t = {leda.t}",
        security=Security.BROKEN,
        page="ledacrypt",
        module="pqg_qdecoder",
        fixed={"P": leda.p},
        parameters=rtl_parameters(leda),
        device=QDecoder,
        cycle_bound=lambda values: cycle_bound(leda, values),
        published=_published(leda),
        floor=lambda values: {"decode": floor(leda, values)},
        settings=[{}, *({"LANES": lanes} for lanes in _OTHER_LANES.get(leda.p, ()))],
        routed=[{}, {"LANES": 256}] if leda.p == 15013 else [],
    )


DESIGNS = [_kernel(leda) for leda in SETS.values()]
