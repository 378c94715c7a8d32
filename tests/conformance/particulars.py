"""What the suite cannot learn from a declaration, by top module. A core that is not named gets the strictest tests."""

from less_toy import TOY

from pqgates.schemes.falcon import parameters as falcon_parameters
from pqgates.schemes.falcon import samples as falcon_samples
from pqgates.sim import Command

SMALL_DESIGNS = [TOY]
"""Parameter sets for tests alone, on which a slow module can afford every case."""

OTHER_SETTINGS = {
    "pqg_falcon": {"USE_NTT": 0, "USE_DSP": 0},
    "pqg_lac": {"POSITIONS": 4, "COEFFS": 8},
    "pqg_ledacrypt": {"LANES": 256},
    "pqg_less": {"LANES": TOY.fixed["N"] // 2, "USE_DSP": 1},
    "pqg_rainbow": {"LANES": 5},
    "pqg_rblwe": {"LANES": 2},
}
"""One more setting for the cheapest core, chosen to build the logic that its defaults leave out."""

WHOLE_RUNS = ["less-1b"]
"""The slow cores whose long commands are run to their end a few times."""

RETRIES = {"pqg_rainbow": [Command.SIGN], "pqg_uov": [Command.SIGN]}
"""Commands that start again when a linear system is singular."""

SAMPLES = {"pqg_less": [Command.KEYGEN, Command.LOAD_SK, Command.SIGN]}
"""Commands whose time depends on rejection sampling and public challenges. Their schemes' tests time each phase."""

MALLEABLE = ["pqg_less"]
"""Schemes whose specification ignores some bits of a signature. The model decides which."""

SIGNED_MESSAGES = {
    "pqg_falcon": lambda design, message: falcon_samples.sample(falcon_parameters.SETS[design.fixed["N"]], b"", message)
}
"""For a core that only verifies: the public key, signature and message of a valid case for any message."""

BUDGETS = {"pqg_ledacrypt": 4_000_000, "pqg_less": 900_000, "pqg_rainbow": 750_000, "pqg_uov": 300_000}
"""The cycles that one test may spend, for the modules that simulate much faster or slower than most."""
