# SPDX-License-Identifier: Apache-2.0
"""A masked core touches no secret without masks, and its host finds them by itself."""

import os

import pytest
from conformance.exchanges import use_every_operation
from conformance.wiping import differences, state_of

from pqgates.formats.randomness import ShakeStream
from pqgates.options import Options
from pqgates.sim import Command, Core, Status


@pytest.fixture(autouse=True)
def only_masked_cores(subject):
    if not subject.design.is_masked(subject.setting):
        pytest.skip("this core is not masked")


def seed_badly(core, packet, status):
    assert core.execute(Command.SEED_MASKS, random=packet).status is status


LOSSES = {
    "reset": lambda core: core.reset(),
    "zeroise": lambda core: core.zeroize(),
    "a seed of zeros": lambda core: seed_badly(core, bytes, Status.BAD_KEY),
    "a seed that ends in zeros": lambda core: seed_badly(core, lambda n: b"\1" * (n - 24) + bytes(24), Status.BAD_KEY),
    "a short seed": lambda core: seed_badly(core, lambda n: b"\1" * (n - 1), Status.BAD_LENGTH),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_without_masks_no_secret_is_touched(subject, core, loss):
    for exchange in subject.finished:
        if exchange.has_secrets and exchange.command is not Command.SEED_MASKS:
            exchange.load_key(core)
            LOSSES[loss](core)
            reply = Core.execute(core, exchange.code, pdi=exchange.pdi, sdi=exchange.sdi)
            assert (reply.status, reply.pdo, reply.sdo, reply.random) == (Status.NO_MASKS, [], [], []), exchange
    exchange.check(core, f"after {loss}")


def test_public_commands_need_no_masks(subject, core):
    for exchange in (known for known in subject.finished if not known.has_secrets):
        for step in filter(None, [exchange.key, exchange]):
            step.expect(Core.execute(core, step.code, pdi=step.pdi), "without masks")


def test_other_masks_change_the_shares_and_no_result(subject, core):
    for exchange in (each for each in subject.finished if (each.has_secrets and each.key) or each.packets.in_shares):
        replies, states = [], []
        for core.masks in (b"one", b"other"):
            with core.simulation.excursion():
                exchange.load_key(core)
                core.seed_masks()  # which keeps the key
                exchange.expect(reply := exchange.run(core))
                replies.append(reply)
                states.append(state_of(core))
        assert replies[0].cycles == replies[1].cycles
        assert differences(*states)
        if exchange.packets.in_shares and exchange.packets.sdo:
            assert replies[0].sdo != replies[1].sdo, exchange


def test_the_host_seeds_from_the_system_after_every_wipe(subject):
    options = Options(parameters=subject.setting, fast_form=subject.fast_form)
    with subject.design.device(subject.design, options) as device:
        assert device.mask_random is os.urandom
        pk, sk = use_every_operation(device.on_model(), 0)
        seeds, execute = [], device.core.execute

        def watched(command, **packets):
            reply = execute(command, **packets)
            seeds.extend(reply.random if command == Command.SEED_MASKS else [])
            return reply

        device.core.execute = watched
        for wipe in (device.core.reset, device.core.zeroize, lambda: None):
            with device.drawing_from(ShakeStream(b"conformance 0")):
                wipe()
                assert device.keygen() == (pk, sk)
        assert len(seeds) == len(set(seeds)) == 2
