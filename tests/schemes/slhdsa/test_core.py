# SPDX-License-Identifier: Apache-2.0
import dataclasses
import random

import pytest
from schemes.slhdsa.slhdsa_cases import MESSAGE, TOY, both_functions, full, sets, toy, toy_case, toy_set

import pqgates
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.slhdsa import model, work
from pqgates.sim import Command, Status
from pqgates.sim.core import send_packet

NODE = TOY.fixed["NODE_BYTES"]


def with_key(sk, design=TOY, **options):
    core = pqgates.open(design, **options).core
    assert core.execute(Command.LOAD_SK, sdi=[sk]).status is Status.DONE
    return core


SHAKE_SETTINGS = [*({"STAGES": stages} for stages in (2, 3, 4, 6, 8, 12)), {"SLICES": 8}, {"SLICES": 16}]
SETTINGS = [
    *(("shake", node_bytes, setting) for node_bytes in (16, 24, 32) for setting in SHAKE_SETTINGS),
    *(("sha2", node_bytes, {"STAGES": stages}) for node_bytes in (16, 24, 32) for stages in (1, 2, 4, 8)),
]
BY_DEFAULT = [("shake", 16, {"STAGES": 12}), ("shake", 16, {"SLICES": 16}), ("sha2", 32, {"STAGES": 4})]


@pytest.mark.parametrize(
    ("function", "node_bytes", "setting"), [case if case in BY_DEFAULT else full(*case) for case in SETTINGS], ids=str
)
def test_every_setting_gives_the_same_bytes(function, node_bytes, setting):
    design = toy(function, node_bytes)
    reference = pqgates.open(design, backend="model", random=ShakeStream(b"ring"))
    with pqgates.open(design, parameters=setting, random=ShakeStream(b"ring"), stalls=0.3) as core:
        for length in range(0, 400, 50):
            pk, sk = core.keygen()
            assert (pk, sk) == reference.keygen()
            signature = core.sign(sk, bytes(length))
            assert signature == reference.sign(sk, bytes(length))
            assert core.verify(pk, signature, bytes(length))
            assert not core.verify(pk, signature, bytes(length + 1))


@pytest.mark.parametrize(("node_bytes", "stages"), [(16, 1), full(24, 1), full(32, 1), full(16, 3)])
def test_the_form_for_four_input_luts_gives_the_same_bytes(tmp_path, node_bytes, stages):
    (macro := tmp_path / "lut4.sv").write_text("`define PQG_LUT4\n")
    design = dataclasses.replace(toy("shake", node_bytes), files=(str(macro),))
    assert design.top().sources()[0] == macro
    reference = pqgates.open(design, backend="model", random=ShakeStream(b"ring"))
    with pqgates.open(design, parameters={"STAGES": stages}, random=ShakeStream(b"ring"), stalls=0.3) as core:
        pk, sk = core.keygen()
        assert (pk, sk) == reference.keygen()
        for message in (b"", bytes(400)):
            signature = core.sign(sk, message)
            assert signature == reference.sign(sk, message)
            assert core.verify(pk, signature, message)


@pytest.mark.full
@pytest.mark.parametrize(("size", "ratio"), [("128f", 1.1), ("128s", 1.1), ("192f", 1.26), ("256f", 1.26)])
def test_twelve_stages_stay_near_the_floor(size, ratio):
    # Longer nodes take more cycles to leave the RAM than twelve stages need to hash them.
    with pqgates.open(f"slh-dsa-shake-{size}", parameters={"STAGES": 12}) as core:
        assert core.bench().cycles["sign"] < ratio * core.design.floor(core.parameters)["sign"]


@pytest.mark.parametrize("name", [TOY, *sets("*128f", among="*shake*")], ids=lambda name: getattr(name, "name", name))
def test_one_stage_is_never_idle_for_long(name):
    with pqgates.open(name) as core:
        cycles, floor = core.bench().cycles, core.design.floor(core.parameters)
    assert floor["keygen"] <= cycles["keygen"] < 1.005 * floor["keygen"]
    assert floor["sign"] <= cycles["sign"] < 1.005 * floor["sign"]
    assert floor["verify"] <= cycles["verify"] < 1.03 * floor["verify"]


def test_the_narrow_form_keeps_its_round_busy():
    """A hash takes 25 passes for its 24 rounds, and some must wait for the one before."""
    with pqgates.open(TOY, parameters={"SLICES": 16}) as core:
        cycles, floor = core.bench().cycles, core.design.floor(core.parameters)
    assert all(floor[name] <= cycles[name] < 1.1 * floor[name] for name in floor)


def test_a_narrow_ring_is_refused():
    with pytest.raises(pqgates.InputError, match="STAGES must be 1"):
        TOY.resolve({"SLICES": 16, "STAGES": 2})


# 88 bytes fill the first block of the digest's SHAKE256, and 16 that of its SHA-256.
@pytest.mark.parametrize(("function", "lengths"), [("shake", (0, 5, 8, 87, 88, 89, 104)), ("sha2", (0, 7, 16, 25))])
def test_prefix_and_message_join_at_every_byte(function, lengths):
    pk, sk, _ = toy_case(function=function)
    reference, signed = model.SlhDsaModel(toy_set(function)), random.Random(0).randbytes(104)
    core = pqgates.open(toy(function)).core
    core.execute(Command.LOAD_PK, pdi=[pk])
    for length in lengths:
        signature = reference.sign(sk, [signed[:length]], bytes)
        for cut in (cut for cut in {*range(10), *range(length - 9, length + 1)} if 0 <= cut <= length):
            reply = core.execute(Command.VERIFY, pdi=[signature, signed[:cut], signed[cut:length]])
            assert reply.status is Status.ACCEPTED, f"{cut} bytes, then {length - cut}"


@pytest.mark.parametrize(("function", "unit", "cycles"), [("shake", work.KECCAK, 24), ("sha2", work.SHA256, 65)])
def test_a_long_message_is_hashed_with_no_gap(function, unit, cycles):
    pk, _, signature = toy_case(function=function)
    core = pqgates.open(toy(function)).core
    core.execute(Command.LOAD_PK, pdi=[pk])
    ends = []
    for blocks in (10, 110):
        core.execute(Command.VERIFY, pdi=[signature, bytes(2), bytes(blocks * work.BLOCK_BYTES[unit])])
        ends.append(core.simulation["pdi"].last_cycle - core.simulation["cmd"].last_cycle)
    assert ends[1] - ends[0] == 100 * cycles


@both_functions
def test_two_different_messages_give_a_signature_of_the_second(function):
    pk, sk, _ = toy_case(function=function)
    reply = with_key(sk, toy(function)).execute(Command.SIGN, pdi=[bytes(2), b"first", bytes(2), b"second"])
    reference = pqgates.open(toy(function), backend="model")
    assert reference.verify(pk, reply.pdo[0], b"second")
    assert not reference.verify(pk, reply.pdo[0], b"first")


@both_functions
def test_nothing_leaves_before_the_second_message_has_ended(function):
    _, sk, signature = toy_case(function=function)
    simulation = with_key(sk, toy(function)).simulation
    for packet in (bytes(2), MESSAGE, bytes(2)):
        send_packet(simulation["pdi"], packet)
    send_packet(simulation["pdi"], MESSAGE[:8], last=False)
    send_packet(simulation["rdi"], sk[2 * NODE : 3 * NODE])
    simulation["cmd"].send(data=int(Command.SIGN))
    simulation.advance(20_000)
    assert (simulation["pdi"].queued, simulation["pdo"].moved) == (0, 0)
    send_packet(simulation["pdi"], MESSAGE[8:])
    simulation.wait("idle_o", 400_000)
    assert b"".join(word.to_bytes(8, "little") for word in simulation["pdo"].receive()["data"]) == signature


@pytest.mark.parametrize(
    ("function", "node_bytes", "setting"),
    [("shake", 16, {}), ("shake", 16, {"SLICES": 16}), ("sha2", 16, {}), ("sha2", 24, {}), full("sha2", 32, {})],
    ids=str,
)
def test_one_stage_signs_in_the_same_cycles_with_any_key_and_message(function, node_bytes, setting):
    def timing(seed):
        design = toy(function, node_bytes)
        _, sk = pqgates.open(design, backend="model", random=ShakeStream(bytes([seed]))).keygen()
        core = with_key(sk, design, parameters=setting)
        reply = core.execute(Command.SIGN, pdi=[bytes(2), bytes([seed]) * 33] * 2, random=ShakeStream(bytes([seed])))
        assert reply.status is Status.DONE
        return reply.cycles, *(core.simulation[name].cycle_sum for name in ("pdi", "rdi", "pdo"))

    assert len({timing(seed) for seed in range(12)}) == 1


@pytest.mark.parametrize(
    ("command", "packets"),
    [
        (Command.KEYGEN, {}),
        (Command.LOAD_PK, {"pdi": [bytes(2 * NODE)]}),
        (Command.LOAD_SK, {"sdi": [bytes(1)]}),
        (Command.LOAD_SK, {"sdi": [toy_case()[1] * 2]}),
    ],
    ids=["keygen", "public key", "short key", "long key"],
)
@both_functions
def test_a_command_that_leaves_no_secret_key_leaves_no_word_of_one(function, command, packets):
    _, sk, _ = toy_case()
    core, top = with_key(sk, toy(function)), f"{toy(function).module}."
    secrets = [sk[start : start + 8][::order] for start in range(0, 2 * NODE, 8) for order in (1, -1)]

    def holders():
        state = core.simulation.state()
        inside = {name: value for name, value in state.items() if name.startswith(top)}
        return [name for name, value in inside.items() if any(word in value for word in secrets)]

    assert holders()
    core.execute(command, random=lambda count: sk[:count], **packets)
    core.simulation.advance(2)
    assert holders() == []


@pytest.mark.parametrize(
    ("name", "stages"),
    [
        (TOY, 12),
        (toy("sha2", 32), 4),
        full("slh-dsa-shake-128f", 1),
        full("slh-dsa-shake-192f", 1),
        full("slh-dsa-sha2-128f", 4),
    ],
)
def test_the_ram_holds_only_the_key_after_signing_and_nothing_after_key_generation(name, stages):
    def ram():
        state = scheme.core.simulation.state()
        return b"".join(value for part, value in state.items() if ".u_store." in part and part.endswith(".words"))

    with pqgates.open(name, parameters={"STAGES": stages}, random=ShakeStream(b"erase")) as scheme:
        scheme.core.zeroize()
        wiped = ram()  # the words past the last that is used keep their bits from power-up
        _, sk = scheme.keygen()
        assert ram() == wiped
        scheme.sign(sk, MESSAGE)
        changed = [now for now, before in zip(ram(), wiped, strict=True) if now != before]
        assert sorted(changed) == sorted(byte for byte in sk if byte)


@pytest.mark.parametrize("function", ["shake", full("sha2")])
def test_verify_only_has_no_signer(function):
    pk, sk, signature = toy_case(function=function)
    with pqgates.open(toy(function), parameters={"VERIFY_ONLY": 1}) as core:
        assert core.verify(pk, signature, MESSAGE)
        assert not core.verify(pk, signature, MESSAGE + b"!")
        with pytest.raises(pqgates.Unsupported):
            core.sign(sk, MESSAGE)
        for command in (Command.KEYGEN, Command.LOAD_SK, Command.SIGN):
            assert core.core.execute(command).status is Status.UNKNOWN_COMMAND
