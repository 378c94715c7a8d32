# SPDX-License-Identifier: Apache-2.0
"""One build for the sets of a level."""

import re

import pytest
from less_toy import TOY, open_toy

import pqgates
from pqgates import hdl
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.less.designs import declare
from pqgates.schemes.less.parameters import SETS, TOY_SET, TOY_SIBLING, level_of
from pqgates.sim import Command, Status
from pqgates.sim.commands import SET_SHIFT

SIBLING = declare(TOY_SIBLING)
ALL_SETS = {"ALL_SETS": 1}


def test_the_rtl_lists_the_sets_of_the_model_in_their_order():
    source = (hdl.root() / "cores/less/pqg_less_sets_pkg.sv").read_text()
    rows = re.findall(r"(\d+): +return '\{rounds: (\d+), weight: (\d+), matrices: (\d+), slots: (\d+)", source)
    assert {tuple(map(int, row)) for row in rows} == {
        (10 * each.n + level_of(each).index(each) + 1, each.rounds, each.weight, each.matrices, each.slots)
        for each in (*SETS.values(), TOY_SET, TOY_SIBLING)
    }


def test_the_sets_take_turns_on_one_core():
    with open_toy(parameters=ALL_SETS, stalls=0.2) as core:
        for turn, design in enumerate([SIBLING, TOY, SIBLING, TOY]):
            less = core.as_set(design)
            with less.drawing_from(ShakeStream(bytes([turn]))):
                pk, sk = less.keygen()
                signature = less.sign(sk, b"message")
            source = ShakeStream(bytes([turn]))
            assert (pk, sk) == less.model.keygen(source)
            assert signature == less.model.sign(sk, b"message", source)
            assert less.verify(pk, signature, b"message")
            assert not less.verify(pk, signature, b"massage")


def test_a_key_of_another_set_and_a_set_beyond_the_level_are_refused():
    with open_toy(parameters=ALL_SETS) as less:
        pk, _ = less.model.keygen(ShakeStream(b"key"))
        statuses = [less.core.execute(Command.LOAD_PK | number << SET_SHIFT, pdi=[pk]).status for number in (0, 1, 2)]
        assert statuses == [Status.DONE, Status.BAD_LENGTH, Status.DONE]
        assert less.core.execute(Command.LOAD_PK | 3 << SET_SHIFT).status == Status.UNKNOWN_COMMAND


def test_a_core_does_not_serve_another_level():
    with pytest.raises(pqgates.Unsupported, match="does not serve less-3b"):
        pqgates.open("less-1b", backend="model", parameters=ALL_SETS).as_set(pqgates.find("less-3b"))
