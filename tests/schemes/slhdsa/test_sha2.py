# SPDX-License-Identifier: Apache-2.0
"""What only the SHA2 sets have: padding with a length, nested hashes of the message, midstates, and two functions."""

import random

import pytest
from schemes.slhdsa.slhdsa_cases import MESSAGE, full, sets, toy

import pqgates
from pqgates.formats.randomness import ShakeStream
from pqgates.sim import Command, Status

PREFIX_BYTES = 2


def model_of(design, seed=b""):
    return pqgates.open(design, backend="model", random=ShakeStream(seed))


@pytest.mark.parametrize(("node_bytes", "block"), [(16, 64), (24, 128), full(32, 128)])
def test_the_padding_starts_at_every_byte_near_a_blocks_end(node_bytes, block):
    reference = model_of(toy("sha2", node_bytes))
    pk, sk = reference.keygen()
    with pqgates.open(reference.design) as core:
        for end in range(2 * block - 18, 2 * block + 2):
            message = random.Random(end).randbytes(end - 3 * node_bytes - PREFIX_BYTES)
            assert core.verify(pk, reference.sign(sk, message), message), f"{end} bytes in the digest's inner hash"


@pytest.mark.parametrize(("node_bytes", "block"), [(16, 64), (24, 128), full(32, 128)])
def test_hmacs_padding_spills_into_another_block(node_bytes, block):
    reference = model_of(toy("sha2", node_bytes))
    _, sk = reference.keygen()
    spills = block - block // 8
    with pqgates.open(reference.design, stalls=0.3) as core:
        for end in (spills - 1, spills):
            message = bytes(end - node_bytes - PREFIX_BYTES)
            assert core.sign(sk, message, deterministic=True) == reference.sign(sk, message, deterministic=True)


@pytest.mark.parametrize("node_bytes", [16, 24])
def test_a_new_key_gets_new_midstates(node_bytes):
    """Verification wipes nothing, so the last key's midstates are still there."""
    reference = model_of(toy("sha2", node_bytes))
    keys = [reference.keygen() for _ in range(2)]
    signatures = [reference.sign(sk, MESSAGE) for _, sk in keys]
    with pqgates.open(reference.design) as core:
        for key, signer in [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]:
            assert core.verify(keys[key][0], signatures[signer], MESSAGE) == (key == signer)


@pytest.mark.parametrize("command", [Command.KEYGEN, Command.SIGN])
def test_two_functions_and_several_stages_leave_nothing_of_a_secret(command):
    """The conformance suite's toy set has no SHA-512."""
    design = toy("sha2", 32)

    def hash_state(seed):
        core = pqgates.open(design, parameters={"STAGES": 4}).core
        core.execute(Command.LOAD_SK, sdi=[model_of(design, seed).keygen()[1]])
        packets = [bytes(PREFIX_BYTES), MESSAGE] * 2 if command is Command.SIGN else []
        assert core.execute(command, pdi=packets, random=ShakeStream(seed)).status is Status.DONE
        return {
            name: value for name, value in core.simulation.state().items() if ".u_hash." in name and name[-2:] == "_q"
        }

    one = hash_state(b"one")
    assert any("gen_wide" in name for name in one)
    assert one == hash_state(b"other")


@pytest.mark.parametrize("name", [toy("sha2"), *sets(among="*sha2-128f")], ids=lambda name: getattr(name, "name", name))
def test_one_stage_is_never_idle_for_long(name):
    """A block takes 65 cycles for its 64 rounds."""
    with pqgates.open(name) as core:
        cycles, floor = core.bench().cycles, core.design.floor(core.parameters)
    assert all(floor[name] <= cycles[name] < 1.03 * floor[name] for name in floor)


@pytest.mark.full
def test_four_stages_stay_near_the_floor():
    with pqgates.open("slh-dsa-sha2-128f", parameters={"STAGES": 4}) as core:
        assert core.bench().cycles["sign"] < 1.07 * core.design.floor(core.parameters)["sign"]
