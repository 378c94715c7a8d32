# SPDX-License-Identifier: Apache-2.0
"""Every form of pqg_xof against hashlib, driven in all the ways that its header allows."""

import hashlib
import random
from dataclasses import dataclass, replace

import pytest
from conformance.wiping import differences

from pqgates import ToolError
from pqgates.hdl import Top
from pqgates.sim import Simulation
from pqgates.sim.build import lint

ENDLESS = 0
HELD_WIPE = 16
FUNCTIONS = {21: ["shake_128"], 17: ["shake_256", "sha3_256"], 9: ["sha3_512"]}


@dataclass(frozen=True)
class Form:
    slices: int
    rates: tuple = (9, 17, 21)
    in_words: int = 17
    out_words: int = 21

    def __str__(self):
        return f"{self.slices}-slices-{self.in_words}-in-{self.out_words}-out"

    @property
    def step(self):
        return 64 // self.slices

    def start(self, seed=0):
        sizes = {"SLICES": self.slices, "IN_WORDS": self.in_words, "OUT_WORDS": self.out_words}
        sim = Simulation(Top("pqg_xof", {**sizes, "RATES": sum(1 << rate for rate in self.rates)}), seed=seed)
        sim.reset()
        return sim


FORMS = [
    Form(64),
    Form(16),
    Form(8, (17, 21), in_words=21, out_words=4),
    *(
        pytest.param(form, marks=pytest.mark.full)
        for form in (Form(8), Form(64, (17, 21), 21, 4), Form(64, (17,), 5, 17), Form(16, (17,), 5, 17))
    ),
]
every_form = pytest.mark.parametrize("form", FORMS, ids=str)


@dataclass(frozen=True)
class Hash:
    function: str
    rate: int
    data: bytes
    blocks: int  # planned
    wanted: int  # words, before the release
    pause: int = 0  # cycles before the release, or before again_i

    def output(self, index):
        """A word of the output, or None past the end of a digest."""
        state = hashlib.new(self.function, self.data)
        word = (state.digest(8 * index + 8) if "shake" in self.function else state.digest())[8 * index :][:8]
        return int.from_bytes(word, "little") if word else None


def random_hash(form, draw):
    rate = draw.choice(form.rates)
    longest = 3 * rate if rate <= form.in_words else form.in_words
    words = min(draw.choice([1, rate - 1, rate, rate + 1, 2 * rate, draw.randint(1, longest)]), longest)
    blocks = draw.choice([ENDLESS, 1, 1, 1, 2, 3, 7])
    ends = [rate * count + more for count in (1, blocks or 2, blocks + 1) for more in (-1, 0, 1)]
    wanted = draw.choice([0, 1, draw.randrange(3 * rate), *ends])
    return Hash(
        function=draw.choice(FUNCTIONS[rate]),
        rate=rate,
        data=draw.randbytes(8 * words - draw.choice([1, 8, draw.randint(1, 8)])),
        blocks=blocks,
        wanted=wanted if rate <= form.out_words else wanted % (form.out_words + 1),
        pause=draw.choice([0, 0, 1, draw.randrange(8 * form.step), draw.randrange(30 * form.step)]),
    )


def send(sim, form, hash_, draw):
    """Whatever does not count of a request is noise."""
    padded = hash_.data + (b"\x1f" if "shake" in hash_.function else b"\x06")
    words = [int.from_bytes(padded[at : at + 8], "little") for at in range(0, len(padded), 8)]
    rates = [hash_.rate if at % hash_.rate + 1 in form.rates else draw.choice(form.rates) for at in range(len(words))]
    requests = [rate << 3 | draw.randrange(8) for rate in rates[:-1]] + [hash_.rate << 3 | hash_.blocks]
    sim["in"].send(data=words, last=[0] * (len(words) - 1) + [1], request=requests)


def serve(sim, form, hashes, draw):
    """Play the caller of a queue of hashes and check each word. Yields after every cycle."""
    for hash_ in hashes:
        send(sim, form, hash_, draw)
    for number, hash_ in enumerate(hashes):
        taken, offered, pause, quiet = 0, False, hash_.pause, 0
        planned, pin = hash_.blocks * hash_.rate or None, None
        while pin != "release_i":
            offered, dry = offered or sim.peek("out_valid_o"), sim.peek("out_dry_o")
            assert dry == (taken == planned), hash_
            pin = "release_i" if offered and taken >= hash_.wanted else "again_i" if dry else None
            if pin and pause:
                pin, pause = None, pause - 1
            sim.pulse(pin) if pin else sim.advance(1)
            for word in sim["out"].receive()["data"]:
                assert taken != planned, hash_
                if taken < form.out_words or hash_.rate <= form.out_words:
                    assert hash_.output(taken) in (word, None), (hash_, taken)
                taken, quiet = taken + 1, 0
            if pin == "release_i":
                sim["out"].flush()
            elif pin == "again_i":
                planned, pause = None, hash_.pause
                sim["in"].flush()
                for repeated in hashes[number:]:
                    send(sim, form, repeated, draw)
            quiet += 1
            assert quiet < 2000 * form.step, hash_
            yield


def run(sim, form, hashes, draw):
    """The cycles that it takes to serve them."""
    return sum(1 for _ in serve(sim, form, hashes, draw))


@every_form
@pytest.mark.parametrize("stalls", [(0, 0), (0.3, 0.3), (0.9, 0), (0, 0.9)], ids=str)
def test_a_queue_of_hashes(form, stalls):
    sim, draw = form.start(), random.Random(str(stalls))
    sim["in"].stall(stalls[0])
    sim["out"].stall(stalls[1])
    run(sim, form, [random_hash(form, draw) for _ in range(200 // form.step)], draw)


@every_form
@pytest.mark.parametrize("blocks", [ENDLESS, 1, 2])
def test_a_release_in_any_cycle_spares_the_next_hashes(form, blocks):
    sim, draw = form.start(), random.Random(blocks)
    for pause in range(30 * form.step):
        first = Hash("shake_256", 17, draw.randbytes(20), blocks, wanted=0, pause=pause)
        run(sim, form, [first, Hash("shake_256", 17, draw.randbytes(9), blocks=1, wanted=2)], draw)


@every_form
@pytest.mark.parametrize("held", [False, True])
def test_a_wipe_in_any_cycle_leaves_no_trace_and_a_working_hash(form, held):
    """Two runs differ in their hashes and in how long they ran, since that can be a secret too."""
    sim, draw = form.start(), random.Random(held)
    for _ in range(40):
        states = []
        for _ in range(2):
            with sim.excursion():
                hashes, cycles = [random_hash(form, draw) for _ in range(4)], draw.randrange(120 * form.step)
                for _ in zip(range(cycles), serve(sim, form, hashes, draw), strict=False):
                    pass
                sim.poke("clear_i", 1)
                for stream in sim.streams.values():
                    stream.flush()
                sim.advance(1)
                sim["out"].flush()
                if held:
                    sim.advance(HELD_WIPE - 1)
                else:
                    sim.poke("clear_i", 0)
                    sim.wait("in_ready_o", HELD_WIPE)
                for port in sim["in"].fields.values():
                    sim.poke(port.name, 0)
                states.append(sim.state())
                sim.poke("clear_i", 0)
                sim["out"].receive()
                run(sim, form, [Hash("shake_256", 17, b"after", blocks=1, wanted=2)], draw)
        assert differences(*states) == []


@every_form
def test_any_state_at_power_up_is_cleared_in_a_cycle(form):
    for seed in range(20):
        draw = random.Random(seed)
        run(form.start(seed), form, [random_hash(form, draw)], draw)


@pytest.mark.parametrize("form", [Form(64), Form(16)], ids=str)
def test_collecting_and_reading_hide_behind_the_permutations(form):
    def cycles(*hashes):
        return run(form.start(), form, hashes, random.Random(0))

    block = 24 * form.step
    short = Hash("shake_128", 21, bytes(34), blocks=3, wanted=63)
    long = Hash("shake_256", 17, bytes(136 * 2), blocks=1, wanted=4)
    assert cycles(replace(long, data=bytes(136 * 7))) - cycles(long) == 5 * block
    assert cycles(short, short, short) - cycles(short, short) == 3 * block + (2 if form.slices == 64 else form.step)


@pytest.mark.parametrize(("name", "value"), [("SLICES", 32), ("RATES", 0), ("RATES", 1 << 25), ("IN_WORDS", 25)])
def test_an_illegal_parameter_is_named(name, value):
    with pytest.raises(ToolError) as error:
        lint(Top("pqg_xof", {"SLICES": 16, name: value}))
    assert f"pqg_xof: {name}" in "".join([str(error.value), *error.value.__notes__])
