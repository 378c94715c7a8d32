# SPDX-License-Identifier: Apache-2.0
import random

import pytest

from pqgates.hdl import Top
from pqgates.sim import Command, Simulation, Status

LOADS = {"LOAD_PK": "public", "LOAD_SK": "secret", "LOAD_SEED": "secret"}
NEEDS = {
    **dict.fromkeys(["VERIFY", "VERIFY_MU", "ENCAPS", "ENCRYPT"], "public"),
    **dict.fromkeys(["SIGN", "SIGN_MU", "DECAPS", "DECRYPT", "DECODE"], "secret"),
}
SET_SHIFT = 5


def held(sim):
    return {key for key in ("public", "secret") if sim.peek(f"has_{key}_o")}


@pytest.mark.parametrize("holds_both", [0, 1])
def test_a_key_counts_from_its_load_until_it_is_replaced(holds_both):
    sim, draw, keys = Simulation(Top("pqg_loaded_key", {"HOLDS_BOTH": holds_both})), random.Random(0), set()
    sim.reset()
    for _ in range(2000):
        command = draw.choice([*Command, Command.LOAD_PK, Command.LOAD_SK])
        name = command.name.removesuffix("_SHARED")
        loads, needs = LOADS.get(name), NEEDS.get(name)
        replaces = loads or name == "KEYGEN"
        sim.poke("command_i", int(command) | (draw.randrange(4) if replaces else 0) << SET_SHIFT)
        assert sim.peek("missing_o") == (needs is not None and needs not in keys)

        sim.pulse("start_i")
        if replaces:
            keys = keys - {loads} if loads and holds_both else set()
        sim.poke("result_i", int(Status.DONE))  # which counts only with finish_i
        sim.advance(draw.randrange(3))
        assert held(sim) == keys

        status, cleared = draw.choice([Status.DONE, draw.choice(list(Status))]), draw.random() < 0.05
        sim.poke("result_i", int(status))
        sim.poke("clear_i", cleared)
        sim.pulse("finish_i")
        sim.poke("clear_i", 0)
        if cleared:
            keys = set()
        elif loads and status is Status.DONE:
            keys.add(loads)
        assert held(sim) == keys
