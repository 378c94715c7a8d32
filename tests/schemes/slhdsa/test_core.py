# SPDX-License-Identifier: Apache-2.0
import dataclasses
import random

import pytest
from schemes.slhdsa.slhdsa_cases import MESSAGE, TOY, full, sets, toy_case

import pqgates
from pqgates.formats.randomness import ShakeStream
from pqgates.schemes.slhdsa import designs, model, parameters
from pqgates.sim import Command, Status
from pqgates.sim.core import send_packet

NODE = TOY.fixed["NODE_BYTES"]


def with_key(sk, **options):
    core = pqgates.open(TOY, **options).core
    assert core.execute(Command.LOAD_SK, sdi=[sk]).status is Status.DONE
    return core


@pytest.mark.parametrize(
    "setting",
    [*(full({"STAGES": stages}) for stages in (2, 3, 4, 6, 8)), {"STAGES": 12}, full({"SLICES": 8}), {"SLICES": 16}],
    ids=str,
)
@pytest.mark.parametrize("node_bytes", [16, full(24), full(32)])
def test_every_setting_gives_the_same_bytes(setting, node_bytes):
    design = designs.declare(dataclasses.replace(parameters.TOY, n=node_bytes))
    reference = pqgates.open(design, backend="model", random=ShakeStream(b"ring"))
    with pqgates.open(design, parameters=setting, random=ShakeStream(b"ring"), stalls=0.3) as core:
        for length in range(0, 400, 50):
            pk, sk = core.keygen()
            assert (pk, sk) == reference.keygen()
            signature = core.sign(sk, bytes(length))
            assert signature == reference.sign(sk, bytes(length))
            assert core.verify(pk, signature, bytes(length))
            assert not core.verify(pk, signature, bytes(length + 1))


@pytest.mark.full
@pytest.mark.parametrize(("size", "ratio"), [("128f", 1.1), ("128s", 1.1), ("192f", 1.26), ("256f", 1.26)])
def test_twelve_stages_stay_near_the_floor(size, ratio):
    # Longer nodes take more cycles to leave the RAM than twelve stages need to hash them.
    with pqgates.open(f"slh-dsa-shake-{size}", parameters={"STAGES": 12}) as core:
        assert core.bench().cycles["sign"] < ratio * core.design.floor(core.parameters)["sign"]


@pytest.mark.parametrize("name", [TOY, *sets("128f")], ids=lambda name: getattr(name, "name", name))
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


@pytest.mark.parametrize("name", sets("f"))
def test_the_floor_counts_the_permutations_of_the_bench(name, monkeypatch):
    chosen, permutations, shake = parameters.SETS[name], [], model.hashlib.shake_256
    reference, stream, signed = model.SlhDsaModel(chosen), ShakeStream(b"pqgates bench"), [bytes(2), bytes(range(33))]

    def counted(operation):
        def counting(data):
            permutations.append(len(data) // parameters.RATE_BYTES + 1)
            return shake(data)

        permutations.clear()
        with monkeypatch.context() as patch:
            patch.setattr(model.hashlib, "shake_256", counting)
            return operation(), 24 * sum(permutations)

    seeds, extra = stream(3 * chosen.n), stream(chosen.n)
    (pk, sk), keygen = counted(lambda: reference.keygen(lambda count: seeds))
    signature = reference.sign(sk, signed, lambda count: extra)
    _, verify = counted(lambda: reference.verify(pk, signature, signed))
    design = pqgates.find(name)
    floor = design.floor(design.resolve())
    assert (floor["keygen"], floor["verify"]) == (keygen, verify + len(signature) // 8)


def test_prefix_and_message_join_at_every_byte():
    pk, sk, _ = toy_case()
    reference, signed = model.SlhDsaModel(parameters.TOY), random.Random(0).randbytes(104)
    core = pqgates.open(TOY).core
    core.execute(Command.LOAD_PK, pdi=[pk])
    # 88 bytes fill the first block of the digest's hash.
    for length in (0, 5, 8, 87, 88, 89, 104):
        signature = reference.sign(sk, [signed[:length]], bytes)
        for cut in (cut for cut in {*range(10), *range(length - 9, length + 1)} if 0 <= cut <= length):
            reply = core.execute(Command.VERIFY, pdi=[signature, signed[:cut], signed[cut:length]])
            assert reply.status is Status.ACCEPTED, f"{cut} bytes, then {length - cut}"


def test_a_long_message_is_hashed_at_a_block_in_24_cycles():
    pk, _, signature = toy_case()
    core = pqgates.open(TOY).core
    core.execute(Command.LOAD_PK, pdi=[pk])
    ends = []
    for blocks in (10, 110):
        core.execute(Command.VERIFY, pdi=[signature, bytes(2), bytes(blocks * parameters.RATE_BYTES)])
        ends.append(core.simulation["pdi"].last_cycle - core.simulation["cmd"].last_cycle)
    assert ends[1] - ends[0] == 100 * 24


def test_two_different_messages_give_a_signature_of_the_second():
    pk, sk, _ = toy_case()
    reply = with_key(sk).execute(Command.SIGN, pdi=[bytes(2), b"first", bytes(2), b"second"])
    reference = pqgates.open(TOY, backend="model")
    assert reference.verify(pk, reply.pdo[0], b"second")
    assert not reference.verify(pk, reply.pdo[0], b"first")


def test_nothing_leaves_before_the_second_message_has_ended():
    _, sk, signature = toy_case()
    simulation = with_key(sk).simulation
    for packet in (bytes(2), MESSAGE, bytes(2)):
        send_packet(simulation["pdi"], packet)
    send_packet(simulation["pdi"], MESSAGE[:8], last=False)
    send_packet(simulation["rdi"], sk[2 * NODE : 3 * NODE])
    simulation["cmd"].send(data=int(Command.SIGN))
    simulation.advance(20_000)
    assert (simulation["pdi"].queued, simulation["pdo"].moved) == (0, 0)
    send_packet(simulation["pdi"], MESSAGE[8:])
    simulation.wait("idle_o", 200_000)
    assert b"".join(word.to_bytes(8, "little") for word in simulation["pdo"].receive()["data"]) == signature


@pytest.mark.parametrize("slices", [64, 16])
def test_one_stage_signs_in_the_same_cycles_with_any_key_and_message(slices):
    def timing(seed):
        _, sk, _ = toy_case(seed)
        core = with_key(sk, parameters={"SLICES": slices})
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
def test_a_command_that_leaves_no_secret_key_leaves_no_word_of_one(command, packets):
    _, sk, _ = toy_case()
    core = with_key(sk)
    secrets = [sk[start : start + 8] for start in range(0, 2 * NODE, 8)]

    def holders():
        state = core.simulation.state()
        inside = {name: value for name, value in state.items() if name.startswith("pqg_slhdsa.") and "__V" not in name}
        return [name for name, value in inside.items() if any(word in value for word in secrets)]

    assert holders()
    core.execute(command, random=lambda count: sk[:count], **packets)
    core.simulation.advance(2)
    assert holders() == []


@pytest.mark.parametrize(("name", "stages"), [(TOY, 12), full("slh-dsa-shake-128f", 1), full("slh-dsa-shake-192f", 1)])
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


def test_verify_only_has_no_signer():
    pk, sk, signature = toy_case()
    with pqgates.open(TOY, parameters={"VERIFY_ONLY": 1}) as core:
        assert core.verify(pk, signature, MESSAGE)
        assert not core.verify(pk, signature, MESSAGE + b"!")
        with pytest.raises(pqgates.Unsupported):
            core.sign(sk, MESSAGE)
        for command in (Command.KEYGEN, Command.LOAD_SK, Command.SIGN):
            assert core.core.execute(command).status is Status.UNKNOWN_COMMAND


def test_a_sha2_set_is_said_not_to_be_offered():
    with pytest.raises(pqgates.Unsupported, match=r"not offered.*slh-dsa-shake-192f"):
        pqgates.find("slh-dsa-sha2-192f")
