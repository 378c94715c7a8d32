# SPDX-License-Identifier: Apache-2.0
"""Software that has taken over the CPU after LOCK: any commands, any packets, and a zeroise at any time."""

import copy
import hashlib
import random
import re

import pytest
from conformance.exchanges import Exchange
from conformance.test_framing import ended_empty, malformed
from conformance.test_zeroisation import HELD
from conformance.wiping import moments, residue
from schemes.vault.vault_cases import DSA, KEM, SECRET, holders, seed_of

from pqgates.formats.randomness import ShakeStream
from pqgates.packets import Operand
from pqgates.schemes.vault.keys import KEMS
from pqgates.schemes.vault.model import COMMANDS, VaultModel
from pqgates.sim import Command, Status

BOOT = [
    (Command.PROVISION, [], [SECRET]),
    (Command.EXTEND, [b"firmware"], []),
    (Command.DERIVE, [bytes([0, 4, 3]), b"identity"], []),
    (Command.DERIVE, [bytes([1, 1, 0]), b"storage"], []),
    (Command.GENERATE, [bytes([2, 4, 0])], []),
    (Command.LOCK, [], []),
]
FITTING = {
    Command.DERIVE: [(3, 1, 0), (3, 4, 2)],
    Command.GENERATE: [(3, 1, 4), (4, 1, 0), (1, 1, 4)],
    Command.SIGN: [(2, 0, 0), (0, 0, 0)],
    Command.QUOTE: [(0, 0, 0), (2, 4, 0)],
    Command.DECAPS: [(1, 0, 0), (1, 1, 4), (3, 0, 0)],
    Command.ENCAPS: [(0, 1, 0), (0, 1, 4)],
    Command.VERIFY: [(0, 4, 0)],
}
PUBLIC = re.compile(r"u_store\.u_public\.|u_hint_reader\.|u_xof\..*\.(piece_q|place_q|word_ends|penultimate)$")
"""Public keys and signatures, and the sponges' free-running counters, whose phase shows only how long a core ran."""


class Attack:
    """Runs the same random commands on the RTL and the model, and notes every secret and every beat of pdo."""

    def __init__(self, core, model, seed):
        self.core, self.model, self.draw = core, model, random.Random(seed)
        self.secrets, self.shown, self.statuses, self.signature = {SECRET}, b"", set(), b""
        self.peers = {1: model.keys[1].pair[0], 4: model.keys[2].pair[0]}

    def operand(self, command, operand):
        draw = self.draw
        fitting = {
            Operand.REQUEST: bytes(draw.choice(FITTING.get(command, [(slot, 0, 0) for slot in range(5)]))),
            Operand.PREFIX: b"\0\15pqgates quote",
            Operand.MESSAGE: bytes(draw.choice([0, 5, 64])),
            Operand.PK: self.peers[1 if command is Command.ENCAPS else 4],
            Operand.SIGNATURE: self.signature,
            Operand.CIPHERTEXT: draw.randbytes(768),
            Operand.COUNT: draw.randrange(200).to_bytes(4, "little"),
        }.get(operand, draw.randbytes(64))
        if draw.random() < 0.8:
            return fitting
        at, byte = draw.randrange(len(fitting) + 1), bytes([draw.choice([0, 1, 2, 4, 5, 8, 255])])
        return draw.choice([fitting[:at], fitting + byte, fitting[:at] + byte + fitting[at + 1 :]])

    def execute(self, command, pdi, sdi, **options):
        stream = self.core.simulation["pdo"]

        def receive():
            beats = type(stream).receive(stream)
            self.shown += b"".join(word.to_bytes(8, "little") for word in beats["data"])
            return beats

        stream.receive = receive
        try:
            reply = self.core.execute(command, pdi=pdi, sdi=sdi, **options)
        finally:
            del stream.receive
        self.statuses.add(reply.status)
        return reply

    def note_secrets(self):
        for key in self.model.keys.values():
            self.secrets |= {key.seed, key.pair[1][:384] if key.kind in KEMS else key.pair[1][32:64]}
            self.secrets.add(key.pair[1][-32:] if key.kind in KEMS else key.pair[1][128:512])
        if drbg := self.model.generator.drbg:
            self.secrets |= {drbg.key, drbg.value}

    def step(self):
        draw, model, noise = self.draw, self.model, self.draw.randbytes(8)
        command = draw.choice([code for code in COMMANDS if code is not Command.SELF_TEST])
        packets = COMMANDS[command]
        pdi, sdi = ([self.operand(command, operand) for operand in each] for each in (packets.pdi, packets.sdi))
        sent, chance = list(pdi), draw.random()
        if pdi and chance < 0.3:
            at = draw.randrange(len(pdi))
            framings = [beats for _, beats in (malformed if chance < 0.15 else ended_empty)(pdi[at])]
            sent[at] = draw.choice(framings or [pdi[at]])
        if pdi and chance < 0.15:
            reply = self.execute(command, sent, sdi, random=ShakeStream(noise))
            refusal = Status.REJECTED if packets.gives_verdict else Status.BAD_LENGTH
            assert reply.status in (refusal, Status.NO_KEY) and reply.pdo == reply.sdo == []
            return

        cut = int(draw.expovariate(1 / draw.choice([300, 8000]))) if chance > 0.93 and pdi else None
        before = model.measurement
        reply = self.execute(command, sent, sdi, random=ShakeStream(noise), zeroize_after=cut)
        expected = model.execute(command, pdi=pdi, sdi=sdi, random=ShakeStream(noise))
        self.note_secrets()
        self.secrets.update(expected.sdo, expected.random[-1:])
        if reply.status is Status.ABORTED:
            model.zeroize()
            (now,) = self.execute(Command.EXTEND, [b""], []).pdo
            assert now in [hashlib.sha512(either).digest() for either in (before, model.measurement)]
            model.measurement = now
        else:
            expected.cycles = reply.cycles
            assert reply == expected, command.name
            self.signature = reply.pdo[0] if command is Command.SIGN and reply.pdo else self.signature


class TestAfterLock:
    @pytest.fixture(scope="class")
    @classmethod
    def booted(cls, tested):
        """The model after a boot. The RTL stays there for this class."""
        model, noises = VaultModel(8, 1), [ShakeStream(b"boot") for _ in range(2)]
        with tested.simulation.excursion():
            for command, pdi, sdi in BOOT:
                for target, noise in zip((tested.core, model), noises, strict=True):
                    assert target.execute(command, pdi=pdi, sdi=sdi, random=noise).status is Status.DONE
            yield model

    @pytest.mark.parametrize(
        "seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.full) for seed in range(4, 40))]
    )
    def test_no_sequence_shows_a_secret_or_gets_round_a_rule(self, booted, vault, seed):
        attack = Attack(vault.core, copy.deepcopy(booted), seed)
        attack.note_secrets()
        for stream in vault.simulation.streams.values():
            stream.stall(seed % 3 * 0.4)
        for _ in range(50):
            attack.step()
        pieces = {secret[at : at + 6] for secret in attack.secrets for at in range(len(secret) - 5)}
        assert not [at for at in range(len(attack.shown)) if attack.shown[at : at + 6] in pieces]
        assert len(attack.statuses) > 4


def test_between_commands_secrets_are_only_in_their_pages(vault):
    seeds, page = [seed_of(KEM), seed_of(DSA)], ["pqg_vault.u_store.u_secret.gen_sram.u_sram.words"]
    vault.provision(SECRET)
    vault.derive(0, KEM), vault.derive(1, DSA), vault.sign(1, b"")
    assert holders(vault, SECRET) == holders(vault, *seeds) == page
    vault.erase(0), vault.erase(1), vault.lock()
    assert holders(vault, SECRET, *seeds) == []


@pytest.mark.parametrize(
    ("pins", "kind", "length"),
    [(None, 1, 30_000), ("zeroize_and_reset", 1, 9_000), pytest.param(None, 4, 90_000, marks=pytest.mark.full)],
)
def test_no_bit_tells_two_secrets_apart_after_a_wipe(vault, pins, kind, length):
    def exchanges(secret):
        provision = Exchange(Command.PROVISION, sdi=(secret,))
        yield Exchange(Command.DERIVE, pdi=(bytes([0, kind, 0]), b"label"), key=provision)
        yield Exchange(Command.RANDOM, pdi=(bytes([99, 0, 0, 0]),), rdi=(ShakeStream(secret)(1024),))

    for (one, other), end in zip(
        zip(*map(exchanges, (SECRET, SECRET[::-1])), strict=True), (length, 9000), strict=True
    ):
        cycles = [end // 3, end // 2] if pins else moments(end * 3 // 4, 9)
        left = residue(vault.core, one, other, cycles, held=pins and HELD[pins])
        assert [name for name in left if not PUBLIC.search(name)] == []


def test_a_zeroise_in_any_cycle_of_an_extend_leaves_the_old_measurement_or_the_new(vault):
    old = vault.extend(b"old")
    new, length, found = hashlib.sha512(old + b"new").digest(), vault.cycles["extend"], []
    for cycle in range(1, length - 500, 23):
        with vault.simulation.excursion():
            assert vault.core.execute(Command.EXTEND, pdi=[b"new"], zeroize_after=cycle).status is Status.ABORTED
            found.append([hashlib.sha512(each).digest() for each in (old, new)].index(vault.extend(b"")))
    assert found == sorted(found) and set(found) == {0, 1}
