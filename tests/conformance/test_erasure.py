# SPDX-License-Identifier: Apache-2.0
"""A command leaves nothing behind: when its status is offered, the loaded key is the only secret in the core."""

import re

import pytest
from conformance.exchanges import LOADS
from conformance.wiping import differences, places_of_masks, state_of, without

from pqgates.sim import Command, Status
from pqgates.sim.core import send_packet


@pytest.fixture(autouse=True)
def only_cores_that_erase(subject):
    if not subject.design.conformance.erases:
        pytest.skip("this core keeps secrets until it is wiped")


def state_at_status(subject, core, exchange):
    """Run a command, and read the core in the first cycle of its status."""
    simulation, bound = core.simulation, 2 * subject.longest_run
    for name in ("pdi", "sdi", "rdi"):
        for packet in getattr(exchange, name):
            send_packet(simulation[name], packet)
    simulation["cmd"].send(data=int(exchange.code))
    simulation["status"].delay(0, 2 * bound)
    simulation.wait("status_valid_o", bound)
    return Status(simulation.peek("status_data_o")), state_of(core)


def before_and_after(subject, core, exchange):
    with core.simulation.excursion():
        exchange.load_key(core)
        before = state_of(core)
        status, after = state_at_status(subject, core, exchange)
    return status, before, after


def telling(subject, one, other, one_key, other_key):
    """The variables with a byte that tells two runs apart, unless the key's load had put it there in both."""
    public = subject.design.conformance.public_state

    def tells(name):
        columns = zip(one[name], other[name], one_key[name], other_key[name], strict=True)
        return any(a != b and (a, b) != (key_a, key_b) for a, b, key_a, key_b in columns)

    return [name for name in differences(one, other) if not any(re.search(p, name) for p in public) and tells(name)]


def left_by(subject, core, one, other):
    """A masked core refreshes its key, so the places of that are left out."""
    places = places_of_masks(core, lambda: one.load_key(core))
    (status, one_key, one_state), (other_status, other_key, other_state) = (
        before_and_after(subject, core, exchange) for exchange in (one, other)
    )
    assert status is other_status
    return status, telling(subject, without(places, one_state), without(places, other_state), one_key, other_key)


def pairs(subject):
    """Two exchanges of each command with secrets that is short enough to finish, which differ in the secrets alone."""
    secret = [one for one in subject.finished if one.has_secrets and one.command is not Command.SEED_MASKS]
    found = [(one, subject.with_key(1).get(one.command)) for one in secret]
    if not found:
        pytest.skip("this core handles no secret")
    return [(one, one.with_secrets_of(other)) for one, other in found if other and other.reply]


def test_an_operation_leaves_only_the_loaded_key(subject, core):
    left = {}
    for one, other in pairs(subject):
        if one.command not in LOADS:
            status, left[one.command.name] = left_by(subject, core, one, other)
            assert status is Status.DONE
    assert {command: names for command, names in left.items() if names} == {}


def test_a_command_that_fails_leaves_only_the_loaded_key(subject, core):
    """Its last packet on each stream is a word too long in turn, so that it fails as late as it can."""
    left = {}
    for pair in pairs(subject):
        for stream in (name for name in ("pdi", "sdi", "rdi") if getattr(pair[0], name)):
            one, other = (each.with_packet(stream, -1, getattr(each, stream)[-1] + bytes(8)) for each in pair)
            if stream != "pdi" or pair[0].command is not Command.SIGN:  # a message has no wrong length
                status, left[one.command.name, stream] = left_by(subject, core, one, other)
                assert status is Status.BAD_LENGTH
    assert {case: names for case, names in left.items() if names} == {}


def test_loading_a_seed_leaves_only_what_loading_its_key_does(subject, core):
    if Command.LOAD_SEED not in subject.commands:
        pytest.skip("this core takes no seed")
    seeds = [subject.with_key(number)[Command.LOAD_SEED] for number in (1, 2)]
    model, load = subject.device(backend="model"), subject.known[Command.LOAD_SK]
    keys = [load.with_packet("sdi", 0, model.expand_seed(seed.sdi[0]).sk) for seed in seeds]
    places = places_of_masks(core, lambda: load.check(core))
    states = [without(places, before_and_after(subject, core, exchange)[2]) for exchange in (*seeds, *keys)]
    assert telling(subject, *states) == []
