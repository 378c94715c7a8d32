# SPDX-License-Identifier: Apache-2.0
"""The UOV cores. The variants of a parameter set are one piece of RTL."""

from collections.abc import Sequence

from pqgates.claims import Published, Variation
from pqgates.design import Conformance, Design, Parameter, Security
from pqgates.forms import Sizes
from pqgates.options import Values
from pqgates.schemes.uov.host import UovScheme
from pqgates.schemes.uov.model import Uov
from pqgates.schemes.uov.parameters import IP, IP_ROUND_2, IS, TRIES, Parameters, Variant
from pqgates.sim import Command

_SMALL = {"LANES": 8}
_DEEP = {"LANES": 5}
"""So few that the core takes its deeper pipeline, and the key more than one bank."""

_BEULLENS = "Beullens et al., TCHES 2023"
_SUBMITTERS = [
    Published(
        _BEULLENS,
        "Yosys 0.70",
        "Artix-7",
        {"sign": 4323, "verify": 1378, "lut": 55_266, "ff": 22_945, "dsp": 7, "bram36": 119.5},
        note="The RTL of their faster design (GitHub pqov/pqov-paper at 188704c), for classic keys, in simulation and "
        "in our flow. It also generates keys, with an AES that ours does not need.",
    ),
    Published(
        _BEULLENS,
        "simulation of their RTL",
        "no device",
        {"sign": 7513, "verify": 6433},
        note="Their smaller design, for classic keys, which we have not synthesised. It also generates keys.",
    ),
]


def design(
    name: str,
    p: Parameters,
    lanes: int,
    variant: Variant = Variant.CLASSIC,
    security: Security = Security.CANDIDATE,
    published: Sequence[Published] = (),
    settings: Sequence[Values] = ({},),
) -> Design:
    """The core for any parameter set, with `lanes` as the default of `LANES`."""
    order = 1 << p.field.bits
    on_host = {"keygen": "all of key generation"}
    if variant is not Variant.CLASSIC:
        on_host["verify"] = "expansion of the compact public key"
    if variant is Variant.PKC_SKC:
        on_host["sign"] = "expansion of the compact secret key"
    keys = {Variant.CLASSIC: "", Variant.PKC: ", compact public key", Variant.PKC_SKC: ", compact keys"}[variant]

    def floor(values: Values) -> dict[str, int]:
        """A product for each coefficient of the key, and m³/3 for the solve."""
        products = {
            "sign": p.m * (p.v * (p.v + 1) // 2 + p.v * p.m + p.v) + p.m**3 // 3,
            "verify": p.m * p.n * (p.n + 1) // 2,
        }
        return {name: count // (p.m * values["LANES"]) for name, count in products.items()}

    def cycle_bound(values: Values) -> int:
        # Padding adds less than a line to each row of a key, and a step takes up to three cycles beyond its groups.
        line_bytes, solve = p.field.size(p.m) * values["LANES"], p.m * -(-p.m // values["LANES"])
        attempt = p.sk_bytes() // line_bytes + solve + p.n + 3 * p.m + 250
        return TRIES * attempt + 2 * floor(values)["verify"]

    return Design(
        name=name,
        family="uov",
        kind="core",
        summary=f"UOV signatures over GF({order}), {p.n} variables and {p.m} equations{keys}",
        security=security,
        page="uov",
        module="pqg_uov",
        fixed={"BITS": p.field.bits, "N": p.n, "M": p.m},
        parameters=(Parameter("LANES", lanes, range(1, p.m + 1), "rows of multipliers: area against cycles"),),
        device=lambda design, options: UovScheme(design, options, Uov(p, variant)),
        cycle_bound=cycle_bound,
        operations=("keygen", "sign", "verify"),
        sizes=Sizes(pk=p.pk_bytes(variant), sk=p.sk_bytes(variant), signature=p.signature_bytes),
        in_rtl={"sign": "signing, with SHAKE256 and retries", "verify": "verification, with SHAKE256"},
        on_host=on_host,
        kat_header=f"OV({order},{p.n},{p.m})-{variant.value}",
        timing={Command.SIGN: Variation("the vinegar draws that meet a singular system", retries=True)},
        conformance=Conformance(other_settings=[_DEEP]),
        published=published,
        floor=floor,
        settings=settings,
        routed=[{"LANES": 1}] if name == "uov-ip" else [],
    )


# Each default has the fewest lanes that fit the key into 512 lines, a block RAM's least depth, and fill the solver.
_LEVEL_1: list[tuple[str, Parameters, int, list[Values]]] = [
    ("uov-is", IS, 32, [{}, {"LANES": 16}]),
    ("uov-ip", IP, 15, [{}, _SMALL]),
]

DESIGNS = [
    *(
        design(name, parameters, lanes, settings=settings)
        if variant is Variant.CLASSIC
        else design(f"{name}-{variant.value}", parameters, lanes, variant)
        for name, parameters, lanes, settings in _LEVEL_1
        for variant in Variant
    ),
    # Round 2's sizes fell short of their security level. They serve to compare with published hardware.
    design("uov-ip-r2", IP_ROUND_2, 15, security=Security.RESEARCH, published=_SUBMITTERS),
]
