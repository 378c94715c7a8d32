# SPDX-License-Identifier: Apache-2.0
"""pqg_masked_xof against hashlib, driven in all the ways that its header allows."""

import hashlib
import itertools
import random
from dataclasses import dataclass, replace

import pytest
from conformance.wiping import differences

from pqgates.hdl import Top
from pqgates.sim import Simulation

FUNCTIONS = {21: ["shake_128"], 17: ["shake_256", "sha3_256"], 9: ["sha3_512"]}
IN_WORDS, OUT_WORDS, MOST_BLOCKS, WIPE = 17, {"secret": 17, "public": 21}, 3, 128


@dataclass(frozen=True)
class Hash:
    kind: str
    function: str
    rate: int
    data: bytes
    blocks: int  # planned
    wanted: int  # words, before the release
    pause: int = 0  # cycles before the release, or before again

    @property
    def block_words(self):
        return min(self.rate, OUT_WORDS[self.kind])

    def output(self, taken):
        """A word of the output, or None past the end of a digest."""
        index = taken // self.block_words * self.rate + taken % self.block_words
        state = hashlib.new(self.function, self.data)
        word = (state.digest(8 * index + 8) if "shake" in self.function else state.digest())[8 * index :][:8]
        return int.from_bytes(word, "little") if word else None


def random_hash(draw):
    rate, blocks = draw.choice(list(FUNCTIONS)), draw.randint(1, MOST_BLOCKS)
    longest = 3 * rate if rate <= IN_WORDS else IN_WORDS
    words = min(draw.choice([1, rate - 1, rate, rate + 1, 2 * rate, draw.randint(1, longest)]), longest)
    data = draw.randbytes(8 * words - draw.randint(1, 8))
    hash_ = Hash(draw.choice(list(OUT_WORDS)), draw.choice(FUNCTIONS[rate]), rate, data, blocks, 0)
    plan = blocks * hash_.block_words
    wanted = draw.choice([0, 1, draw.randrange(plan), plan - 1, plan, plan, plan + 1, 2 * plan + 1])
    return replace(hash_, wanted=wanted, pause=draw.choice([0, 0, 1, draw.randrange(60)]))


class Caller:
    def __init__(self, draw, seed=0):
        self.draw = draw
        self.sim = Simulation(Top("pqg_masked_xof", {"SECRET_OUT_WORDS": 17, "SECRET_BLOCKS": MOST_BLOCKS}), seed=seed)
        self.sim.reset()
        self.shares = []

    def send(self, hash_):
        padded = hash_.data + (b"\x1f" if "shake" in hash_.function else b"\x06")
        words = [int.from_bytes(padded[at : at + 8], "little") for at in range(0, len(padded), 8)]
        secret = hash_.kind == "secret"
        masks = [self.draw.getrandbits(64) if secret and self.draw.random() < 0.8 else 0 for _ in words]
        self.sim["in"].send(
            data=[mask << 64 | word ^ mask for word, mask in zip(words, masks, strict=True)],
            secret=int(secret),
            last=[0] * (len(words) - 1) + [1],
            request=hash_.rate << 3 | hash_.blocks,
        )

    def serve(self, hashes):
        """Read both outputs side by side, and check each word. Yields after every cycle."""
        sim, left, quiet = self.sim, list(hashes), 0
        for hash_ in hashes:
            self.send(hash_)
        taken, plans, waited, offered = (dict.fromkeys(OUT_WORDS, start) for start in (0, 1, 0, False))
        while left:
            heads, pins = {hash_.kind: hash_ for hash_ in reversed(left)}, {}
            for kind, hash_ in heads.items():
                offered[kind] |= sim.peek(f"{kind}_valid_o")
                dry = sim.peek(f"{kind}_dry_o")
                assert not dry or taken[kind] == plans[kind] * hash_.blocks * hash_.block_words, hash_
                pin = "release" if offered[kind] and taken[kind] >= hash_.wanted else "again" if dry else None
                waited[kind] += pin is not None
                # Either again drops both kinds, so the other one starts its plan anew.
                if pin and waited[kind] > hash_.pause and "again" not in pins.values() and (pin != "again" or not pins):
                    pins[kind] = pin
            sim.poke("fresh_i", self.draw.getrandbits(64))
            for kind, pin in itertools.product(OUT_WORDS, ("release", "again")):
                sim.poke(f"{pin}_{kind}_i", pins.get(kind) == pin)
            sim.advance(1)
            for kind in OUT_WORDS:
                for word in sim[kind].receive()["data"]:
                    assert heads[kind].output(taken[kind]) in (word >> 64 ^ word % 2**64, None), heads[kind]
                    taken[kind], quiet = taken[kind] + 1, 0
                    self.shares += [word >> 64] * (kind == "secret")
            for kind, pin in pins.items():
                sim[kind].flush()
                waited[kind] = 0
                if pin == "release":
                    left.remove(heads[kind])
                    taken[kind], plans[kind], offered[kind] = 0, 1, False
                    continue
                plans[kind] += 1
                for stream in sim.streams.values():
                    stream.flush()
                for other, hash_ in heads.items():
                    taken[other], offered[other] = (plans[other] - 1) * hash_.blocks * hash_.block_words, False
                for hash_ in left:
                    self.send(hash_)
            for kind, pin in pins.items():
                sim.poke(f"{pin}_{kind}_i", 0)
            quiet += 1
            assert quiet < 3000, left
            yield

    def run(self, *hashes):
        """The cycles that it takes to serve them."""
        return sum(1 for _ in self.serve(hashes))


@pytest.mark.parametrize("stalls", [(0, 0), (0.3, 0.3), (0.9, 0), (0, 0.9)], ids=str)
def test_a_queue_of_both_kinds(stalls):
    caller = Caller(draw := random.Random(str(stalls)))
    for name, stream in caller.sim.streams.items():
        stream.stall(stalls[name != "in"])
    for _ in range(6):
        caller.run(*(random_hash(draw) for _ in range(7)))


def test_a_public_word_in_a_secret_hash_comes_out_freshly_shared():
    caller = Caller(random.Random(0))
    caller.run(*[Hash("secret", "shake_256", 17, b"", blocks=1, wanted=17)] * 4)
    assert len(set(caller.shares)) == 4 * 17


def test_a_wipe_in_any_cycle_leaves_no_trace_and_a_working_hash():
    caller = Caller(draw := random.Random(0))
    sim, states = caller.sim, []
    for _ in range(12):
        for _ in zip(range(draw.randrange(400)), caller.serve([random_hash(draw) for _ in range(4)]), strict=False):
            pass
        sim.poke("clear_i", 1)
        for address in [0, 0, *range(WIPE)]:
            for stream in sim.streams.values():
                stream.flush()
            sim.poke("wipe_addr_i", address)
            sim.advance(1)
        for name in ["fresh_i", *(port.name for port in sim["in"].fields.values())]:
            sim.poke(name, 0)
        states.append(sim.state())
        assert differences(states[0], states[-1]) == []
        sim.poke("clear_i", 0)
        for kind in OUT_WORDS:
            sim[kind].receive()
        caller.run(*(Hash(kind, "shake_256", 17, b"after", blocks=1, wanted=2) for kind in OUT_WORDS))


def test_any_state_at_power_up_is_cleared_in_a_cycle():
    for seed in range(8):
        Caller(draw := random.Random(seed), seed).run(random_hash(draw), random_hash(draw))


def test_a_secret_hash_takes_no_time_from_a_public_one_until_it_is_fetched():
    def cycles(*hashes):
        return Caller(random.Random(0)).run(*hashes)

    public = Hash("public", "shake_128", 21, bytes(34), blocks=3, wanted=63)
    secret = Hash("secret", "sha3_512", 9, bytes(33), blocks=1, wanted=8)
    assert cycles(public, public, public) - cycles(public, public) == 3 * 48 + 2
    assert cycles(public, secret) - cycles(public) == secret.rate + 1
