# SPDX-License-Identifier: Apache-2.0
"""The vault."""

from pqgates.design import Design, Parameter, Security
from pqgates.options import Values
from pqgates.schemes.vault.generator import PROPORTION_CUTOFFS
from pqgates.schemes.vault.host import Vault
from pqgates.schemes.vault.keys import KINDS
from pqgates.schemes.vault.model import COMMANDS

_LONGEST_WITHOUT_SIGNING = 2_000_000
"""The self-test, and then the longest RANDOM or the rest of a pairwise test, on the slowest cores."""


def _cycle_bound(values: Values) -> int:
    cores = {"LANES": values["LANES"], "SLICES": values["SLICES"], "ALL_SETS": 1}
    return _LONGEST_WITHOUT_SIGNING + max(core.cycle_bound(core.resolve(cores)) for core in KINDS.values())


DESIGNS = [
    Design(
        name="vault",
        kind="core",
        summary="ML-KEM and ML-DSA keys that software can use but never see",
        security=Security.STANDARD,
        caveat="not certified",
        page="vault",
        module="pqg_vault",
        parameters=[
            Parameter("SLOTS", 8, range(1, 33), "keys that it holds"),
            Parameter("ENTROPY", 1, tuple(PROPORTION_CUTOFFS), "bits of min-entropy in each byte of your noise"),
            Parameter("LANES", 2, (2, 4, 8), "butterflies in each core: area against cycles"),
            Parameter("SLICES", 16, (8, 16, 64), "of Keccak's state a cycle, in each core: area against cycles"),
        ],
        uses_dsp=True,
        device=Vault,
        cycle_bound=_cycle_bound,
        own_commands=COMMANDS,
    )
]
