"""The LAC cores and the sparse multiplier kernels."""

from functools import partial

from pqgates.design import Conformance, Design, Parameter, Published, Security, Sizes, Values
from pqgates.packets import Operand, Packets
from pqgates.schemes.lac.host import Lac
from pqgates.schemes.lac.kernel import SparseMultiplier
from pqgates.schemes.lac.parameters import SETS, LacSet
from pqgates.sim import Command

_PARAMETERS = (
    Parameter("POSITIONS", 16, (2, 4, 8, 16), "sparse terms added in a cycle: area against cycles"),
    Parameter("COEFFS", 2, (2, 4, 8), "coefficients summed in a cycle; above 2, LUT RAM replaces the block RAM"),
)
_PRODUCTS = {"keygen": 1, "encaps": 2, "decaps": 3}

_PAPER = partial(
    Published,
    source="Zhang, Liu, Yang, Huang, Wu: An Efficient and Scalable Sparse Polynomial Multiplication Accelerator "
    "for LAC on FPGA",
    tool="Vivado",
    device="Zynq XC7Z020-2",
)
_FIGURES_128 = {
    2: {"multiply": 34048, "lut": 328, "ff": 230, "dsp": 0, "bram36": 1.0, "mhz": 263},
    4: {"multiply": 17024, "lut": 462, "ff": 297, "dsp": 0, "bram36": 1.5, "mhz": 263},
    8: {"multiply": 8512, "lut": 783, "ff": 432, "dsp": 0, "bram36": 2.5, "mhz": 202},
    16: {"multiply": 4256, "lut": 1407, "ff": 704, "dsp": 0, "bram36": 4.5, "mhz": 157},
}
_WIDE = {"POSITIONS": 8, "COEFFS": 8}


def _ideal(lac: LacSet, values: Values) -> int:
    """The cycles of one product if every adder works in every cycle."""
    return lac.n * lac.weight // (values["POSITIONS"] * values["COEFFS"])


def _published(lac: LacSet) -> list[Published]:
    if lac.level != 128:
        cycles = lac.weight // 16 * (lac.n // 2 + 10)
        return [_PAPER(figures={"multiply": cycles}, note="from the paper's formula for p = 16")]
    return [
        *(_PAPER(figures=figures, parameters={"POSITIONS": p}) for p, figures in _FIGURES_128.items()),
        _PAPER(figures=_FIGURES_128[16], parameters=_WIDE, note="the paper's fastest, p = 16; it has no wider form"),
    ]


def _core(lac: LacSet) -> Design:
    return Design(
        name=f"lac-{lac.level}",
        kind="core",
        summary=f"LAC-{lac.level} key encapsulation, with the polynomial products in RTL",
        security=Security.RESEARCH,
        page="lac",
        module="pqg_lac",
        fixed={"N": lac.n, "H": lac.weight},
        parameters=_PARAMETERS,
        device=partial(Lac, lac=lac),
        cycle_bound=lambda values: _ideal(lac, values) + 2 * lac.n + 2 * lac.weight,
        operations=tuple(_PRODUCTS),
        sizes=Sizes(pk=lac.pk_bytes, sk=lac.sk_bytes, ciphertext=lac.ciphertext_bytes, shared_secret=lac.message_bytes),
        in_rtl=dict.fromkeys(_PRODUCTS, "every polynomial product"),
        on_host={
            "keygen": "sampling, adding the noise",
            "encaps": "sampling, adding the noise, BCH encoding, hashing",
            "decaps": "sampling, adding the noise, BCH decoding and encoding, hashing, the comparison",
        },
        kat_header=f"LAC{lac.level}",
        own_commands={Command.MULTIPLY: Packets(sdi=(Operand.OTHER,), pdi=(Operand.OTHER,), sdo=(Operand.OTHER,))},
        conformance=Conformance(budget=1_500_000, other_settings=[{"POSITIONS": 4, "COEFFS": 8}]),
        floor=lambda values: {
            name: count * _ideal(lac, values) for name, count in {"multiply": 1, **_PRODUCTS}.items()
        },
    )


def _kernel(lac: LacSet) -> Design:
    sweep = [{"POSITIONS": 2}, {"POSITIONS": 4}, {"POSITIONS": 8}, _WIDE] if lac.level == 128 else []
    return Design(
        name=f"spm-{lac.level}",
        kind="kernel",
        summary=f"dense times sparse ternary polynomial modulo 251, degree {lac.n}, weight {lac.weight}",
        security=Security.RESEARCH,
        page="lac",
        module="pqg_spm",
        fixed={"N": lac.n, "H": lac.weight},
        parameters=_PARAMETERS,
        device=partial(SparseMultiplier, lac=lac),
        cycle_bound=lambda values: _ideal(lac, values) + lac.n,
        in_rtl={"multiply": "the whole product"},
        published=_published(lac),
        floor=lambda values: {"multiply": _ideal(lac, values)},
        settings=({}, *sweep),
    )


DESIGNS = [*map(_core, SETS.values()), *map(_kernel, SETS.values())]
