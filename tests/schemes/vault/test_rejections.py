# SPDX-License-Identifier: Apache-2.0
"""The rules and the health tests alone, against the model."""

import random
import re

import pytest

from pqgates import hdl
from pqgates.hdl import Top
from pqgates.schemes.vault.generator import PROPORTION_CUTOFFS, HealthTests, repetition_cutoff
from pqgates.schemes.vault.keys import KINDS, Key
from pqgates.schemes.vault.model import COMMANDS, Request, VaultModel
from pqgates.sim import Command, Simulation, Status

PACKAGE = (hdl.root() / "systems/vault/pqg_vault_pkg.sv").read_text()
ACTIONS = re.findall(r"^ +Act(\w+)", PACKAGE, re.MULTILINE)
SLOTS = 3


def act(sim, action):
    sim.poke("action_i", ACTIONS.index(action))
    sim.advance(1)
    sim.poke("action_i", 0)


def commit(model, command, request):
    """What the command changes, without its cryptography."""
    if command in (Command.DERIVE, Command.GENERATE):
        model.keys[request.slot] = Key(request.kind, request.rules, b"")
    elif command in (Command.PROVISION, Command.LOCK, Command.ERASE):
        operands = {Command.PROVISION: {"sdi": [bytes(64)]}, Command.ERASE: {"pdi": [bytes(request)]}}
        assert model.execute(command, **operands.get(command, {})).status is Status.DONE


def test_every_rule_refuses_as_the_model_does():
    draw, seen = random.Random(1), set()
    with Simulation(Top("pqg_vault_rules", {"SLOTS": SLOTS})) as sim:
        for _ in range(40):
            model = VaultModel(SLOTS, 1)
            sim.reset()
            act(sim, "TestKem")
            act(sim, "PassTests")
            for _ in range(150):
                command = draw.choice([code for code in COMMANDS if code is not Command.LOCK or draw.random() < 0.2])
                kinds, rules = [0] * 6 + [*KINDS, 7, 9, 0x84], [0] * 8 + [1, 1, 2, 3, 4, 6, 8, 0x80]
                request = Request(draw.choice([0, 0, 0, 1, 2, 3, 4]), draw.choice(kinds), draw.choice(rules))
                count = draw.choice([0, 1, 1 << 16, (1 << 16) + 1, 1 << 31])
                sim.poke("command_i", command)
                sim.poke("request_i", count if command is Command.RANDOM else int.from_bytes(request, "little") << 8)
                sim.pulse("start_i")
                expected = model.refusal(command, request)
                if command is Command.RANDOM and not 1 <= count <= 1 << 16:
                    expected = Status.BAD_LENGTH
                assert Status(sim.peek("refusal_o")) is expected, (command, request)
                seen.add(expected)
                sim.pulse("admit_i")
                act(sim, "Commit")
                if expected is Status.DONE:
                    commit(model, command, request)
                if draw.random() < 0.01:
                    sim.pulse("clear_i")
                    model.zeroize()
    assert len(seen) == 10


def alarms(sim, noise):
    sim.reset()
    sim.pulse("ask_i")
    for byte in noise:
        sim.poke("byte_i", byte)
        sim.pulse("byte_valid_i")
    sim.advance(1)
    sim.pulse("ended_i")
    return not sim.peek("warm_o")


def window(hits):
    """Its first byte comes so often, the last time at its very end, and never many times in a row."""
    places = {round(hit * 511 / (hits - 1)) for hit in range(hits)}
    return bytes(0 if at in places else 1 + at % 250 for at in range(512))


@pytest.mark.parametrize("entropy", [1, *(pytest.param(bits, marks=pytest.mark.full) for bits in (2, 4)), 8])
def test_repetition_and_proportion_fail_at_their_cutoffs(entropy):
    run, hits = repetition_cutoff(entropy), PROPORTION_CUTOFFS[entropy]
    assert run == {1: 21, 2: 11, 4: 6, 8: 4}[entropy]
    cases = {
        bytes(run - 1) + b"\1" * (run - 1): False,
        bytes(run) + b"\1": True,
        b"\1" + b"\2" * run: True,
        window(hits - 1) * 2: False,
        window(hits): True,
        window(2) + window(hits): True,
    }
    with Simulation(Top("pqg_vault_noise", {"ENTROPY": entropy})) as sim:
        assert [alarms(sim, noise) for noise in cases] == [*cases.values()]
    assert [not HealthTests(entropy).passes(noise) for noise in cases] == [*cases.values()]
