"""The Rainbow cores."""

from collections.abc import Sequence

from pqgates.design import Conformance, Design, Parameter, Published, Security, Sizes, Values, Variation
from pqgates.schemes.rainbow.model import Rainbow
from pqgates.schemes.rainbow.parameters import DRAW_LIMIT, SETS, Parameters
from pqgates.schemes.signature import SignatureScheme
from pqgates.sim import Command


def _paper(device: str, sign: int, mhz: int, lut: int, ff: int, bram36: int) -> list[Published]:
    figures = {"sign": sign, "mhz": mhz, "lut": lut, "ff": ff, "dsp": 0, "bram36": bram36}
    return [Published("Ferozpuri and Gaj, ReConFig 2018", "Vivado", device, figures, note="without hashing")]


_PUBLISHED = {
    "rainbow-ia": _paper("Kintex-7", 1980, 111, 27_712, 27_679, 59),
    "rainbow-ic": _paper("Kintex-7", 979, 90, 52_895, 32_476, 67),
    "rainbow-80": _paper("Virtex-7", 148, 200, 17_048, 9_033, 18),
}


def design(name: str, p: Parameters, published: Sequence[Published] = ()) -> Design:
    """The core for any parameter set."""
    entry_bytes = p.field.size(p.oil)

    def floor(values: Values) -> dict[str, int]:
        line_bytes = entry_bytes * values["LANES"]
        solve = p.oil * -(-p.oil // values["LANES"])
        return {"sign": p.sk_bytes // line_bytes + 2 * solve, "verify": p.pk_bytes // line_bytes}

    def cycle_bound(values: Values) -> int:
        # Padding adds less than a line to each row of a key, and a step takes at most two cycles beyond its groups.
        attempt = floor(values)["sign"] + 6 * p.n + 4 * p.oil + 250
        return DRAW_LIMIT * attempt + 2 * floor(values)["verify"]

    return Design(
        name=name,
        kind="core",
        summary=f"Rainbow signatures over GF({1 << p.field.bits}), {p.n} variables and {p.m} equations",
        security=Security.BROKEN,
        page="rainbow",
        module="pqg_rainbow",
        fixed={"BITS": p.field.bits, "VINEGAR": p.vinegar, "OIL": p.oil},
        parameters=(Parameter("LANES", p.oil, range(1, p.oil + 1), "rows of multipliers: area against cycles"),),
        device=lambda design, options: SignatureScheme(design, options, Rainbow(p)),
        cycle_bound=cycle_bound,
        operations=("keygen", "sign", "verify"),
        sizes=Sizes(pk=p.pk_bytes, sk=p.sk_bytes, signature=p.signature_bytes),
        in_rtl={"sign": "all of signing, with SHA-256 and retries", "verify": "all of verification, with SHA-256"},
        on_host={"keygen": "all of key generation"},
        kat_header=f"RAINBOW({1 << p.field.bits},{p.vinegar},{p.oil},{p.oil})",
        timing={Command.SIGN: Variation("the vinegar and salt draws that meet a singular system", retries=True)},
        conformance=Conformance(budget=750_000, other_settings=[{"LANES": 5}]),
        published=published,
        floor=floor,
    )


DESIGNS = [design(name, parameters, _PUBLISHED[name]) for name, parameters in SETS.items()]
