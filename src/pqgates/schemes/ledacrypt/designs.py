"""The designs `ledakem-P`, `ledapkc-P` and `qdecoder-P`."""

from pqgates.design import Conformance, Design, Parameter, Published, Security, Sizes, Values
from pqgates.packets import Operand, Packets
from pqgates.schemes.ledacrypt.host import LedaKem, LedaPkc
from pqgates.schemes.ledacrypt.kernel import QDecoder
from pqgates.schemes.ledacrypt.parameters import MAX_ITERATIONS, SETS, Parameters
from pqgates.sim import Command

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


def _parameters(leda: Parameters) -> list[Parameter]:
    return [
        Parameter("LANES", 64, (8, 16, 32, 64, 128, 256), "elements a cycle: doubling it halves the cycles"),
        Parameter(
            "ITERATIONS",
            leda.iterations,
            range(1, MAX_ITERATIONS + 1),
            "cycles against rare failures on valid ciphertexts; 15 equals the reference software on every input",
        ),
    ]


def _floor(leda: Parameters, values: Values, *, one_block: bool = False) -> int:
    """One word a cycle for each tap. A KEM ciphertext meets one column of Q alone."""
    taps = leda.key_positions * (1 + 2 * values["ITERATIONS"]) - (one_block * (leda.n0 - 1) * leda.m)
    return -(-leda.p // values["LANES"]) * taps


def _cycle_bound(leda: Parameters, values: Values) -> int:
    # The spare word, drains, a wipe and the output together stay below a quarter of the floor.
    return _floor(leda, values) * 5 // 4 + 2 * leda.n // 64


def _published(leda: Parameters) -> list[Published]:
    source = "Koleci, Baldi, Martina and Masera, ITASEC 2020"
    fpga = [
        Published(
            source,
            "Vivado",
            "Artix-7 XC7A50T",
            {"decode": cycles, "lut": lut, "ff": ff, "bram36": bram36, "mhz": 100},
            {"LANES": lanes},
            "variable time; its counts fit three iterations",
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
        parameters=_parameters(leda),
        device=QDecoder,
        cycle_bound=lambda values: _cycle_bound(leda, values),
        published=_published(leda),
        floor=lambda values: {"decode": _floor(leda, values)},
        settings=[{}, *({"LANES": lanes} for lanes in _OTHER_LANES.get(leda.p, ()))],
    )


def _core(leda: Parameters, *, kem: bool) -> Design:
    forward, inverse = ("encaps", "decaps") if kem else ("encrypt", "decrypt")
    return Design(
        name=f"leda{'kem' if kem else 'pkc'}-{leda.p}",
        kind="core",
        summary=f"{'LEDAkem key encapsulation' if kem else 'LEDApkc encryption'}, n0 = {leda.n0}, t = {leda.t}",
        security=Security.BROKEN,
        page="ledacrypt",
        module="pqg_ledacrypt",
        fixed={"P": leda.p},
        parameters=_parameters(leda),
        device=LedaKem if kem else LedaPkc,
        cycle_bound=lambda values: _cycle_bound(leda, values),
        operations=("keygen", forward, inverse),
        sizes=Sizes(
            pk=(leda.n0 - 1) * leda.block_bytes,
            sk=leda.seed_bytes,
            ciphertext=leda.block_bytes * (1 if kem else leda.n0),
            shared_secret=leda.digest_bytes if kem else None,
        ),
        in_rtl={inverse: "syndrome, decoding, weight test"},
        on_host={
            "keygen": "everything",
            forward: "everything",
            inverse: f"key expansion, {'hashing' if kem else 'the Kobara-Imai conversion'}",
        },
        kat_header="LEDA" if kem else "LEDApkc",
        own_commands={
            Command.LOAD_SK: Packets(sdi=(Operand.OTHER,)),
            Command.DECODE: Packets(pdi=(Operand.CIPHERTEXT,), sdo=(Operand.OTHER,), key="sk"),
        },
        conformance=Conformance(budget=4_000_000, other_settings=[{"LANES": 256}]),
        floor=lambda values: {inverse: _floor(leda, values, one_block=kem)},
    )


DESIGNS = [
    *(_core(leda, kem=True) for leda in SETS.values()),
    *(_core(leda, kem=False) for leda in SETS.values()),
    *(_kernel(leda) for leda in SETS.values()),
]
