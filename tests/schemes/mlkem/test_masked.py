# SPDX-License-Identifier: Apache-2.0
"""The masked core: its commands in shares, its key at rest, and its evidence against leakage and faults."""

import numpy as np
import pytest
from schemes.mlkem import test_known_answers
from schemes.reveal_log import calls_of, reveal_log

import pqgates
from pqgates.formats.randomness import FixedRandom, ShakeStream
from pqgates.formats.shares import joined, shared
from pqgates.masking import Exchange
from pqgates.options import Options
from pqgates.schemes.mlkem import leakage, ring
from pqgates.schemes.mlkem.model import MlKemModel
from pqgates.schemes.mlkem.parameters import SETS, Q
from pqgates.sim import Command, Status

MASKED = {"MASKED": 1}
SEED = ShakeStream(b"masked")(64)


def load_seed(kem):
    assert kem.core.execute(Command.LOAD_SEED_SHARED, sdi=[shared(SEED, ShakeStream(b"shares"))]).status is Status.DONE


def stored_key(kem):
    """Both shares of s and of z, as the RAMs hold them."""
    state = kem.simulation.state()

    def of_each_share(ram):
        return [value for name, value in sorted(state.items()) if f".{ram}." in name and name.endswith(".words")]

    beats = np.array([np.frombuffer(share, "<u4") for share in of_each_share("u_beats")], np.int64)
    z = [np.frombuffer(share, "<u8")[3::-1] for share in of_each_share("u_slots")]
    return np.stack([beats & 0xFFF, beats >> 12], axis=-1).reshape(2, -1), np.array(z)


def check_stored_key(kem, sk):
    s, z = stored_key(kem)
    assert (s.sum(axis=0) % Q).tolist() == ring.decode(kem.model.split(sk)[0], 12).ravel().tolist()
    assert (z[0] ^ z[1]).tobytes() == sk[-32:]
    assert (s == 0).mean() < 0.02, "a share is not masked"
    assert z.all()
    return s, z


@pytest.mark.parametrize("slow", ["pdi", "sdi", "rdi", "pdo", "sdo"])
def test_the_commands_in_shares_give_the_models_bytes(masked, slow):
    masked.core.cycle_bound *= 20
    masked.simulation[slow].stall(0.95)
    pk, sk = masked.model.keygen(FixedRandom(SEED))
    ciphertext, secret = masked.model.encaps(pk, FixedRandom(bytes(32)))
    with masked.drawing_from(FixedRandom(SEED + bytes(32))):
        made, seed = masked.keygen_shared()
        sent, ours = masked.encaps_shared(pk)
    assert (made, seed.joined(), sent, ours.joined()) == (pk, SEED, ciphertext, secret)
    for received in (ciphertext, ciphertext[::-1]):
        assert masked.decaps_shared(seed, received).joined() == masked.model.decaps(sk, received)


def test_a_new_seed_leaves_in_another_sharing(masked):
    given = shared(SEED, ShakeStream(b"shares"))
    (sent,) = masked.core.execute(Command.KEYGEN_SHARED, random=lambda count: given).sdo
    assert joined(sent) == SEED
    assert (np.frombuffer(sent, "<u8") != np.frombuffer(given, "<u8")).all()


@pytest.mark.parametrize("command", [Command.LOAD_SK, Command.LOAD_SEED])
def test_a_key_in_the_clear_is_shared_and_each_use_refreshes_it(masked, command):
    pk, sk = masked.model.keygen(FixedRandom(SEED))
    ciphertext, secret = masked.model.encaps(pk, FixedRandom(bytes(32)))
    assert masked.core.execute(command, sdi=[sk if command is Command.LOAD_SK else SEED]).status is Status.DONE
    s, z = check_stored_key(masked, sk)
    for _ in range(2):
        assert masked.core.execute(Command.DECAPS, pdi=[ciphertext]).sdo == [secret]
        (old_s, old_z), (s, z) = (s, z), check_stored_key(masked, sk)
        assert (s == old_s).mean() < 0.02
        assert (z != old_z).all()


def test_a_ciphertext_that_ends_at_any_word_leaves_the_key_whole(masked):
    """The refresh is under way then."""
    _, sk = masked.model.keygen(FixedRandom(SEED))
    load_seed(masked)
    for size in range(8, masked.sizes.ciphertext, 8):
        assert masked.core.execute(Command.DECAPS_SHARED, pdi=[bytes(size)]).status is Status.BAD_LENGTH
    check_stored_key(masked, sk)


@pytest.mark.parametrize("how", ["a new key", "a short key", "a bad key", "no masks"])
def test_a_key_that_is_dropped_is_wiped(masked, how):
    _, sk = masked.model.keygen(FixedRandom(SEED))
    load_seed(masked)
    if how == "a new key":
        masked.core.execute(Command.KEYGEN_SHARED, random=ShakeStream(b"new"))
    else:
        if how == "no masks":
            masked.core.execute(Command.SEED_MASKS, random=bytes)
        packet = {"a short key": sk[:-8], "a bad key": b"\xff\xff" + sk[2:]}.get(how, sk)
        assert masked.core.execute(Command.LOAD_SK, sdi=[packet]).status is not Status.DONE
    assert not any(part.any() for part in stored_key(masked))


@pytest.mark.parametrize("values", [{"LANES": 2}, {"SLICES": 16}, {"ALL_SETS": 1}], ids=str)
def test_a_setting_that_is_not_offered_is_refused(values):
    with pytest.raises(pqgates.InputError, match="MASKED=1"):
        pqgates.open("ml-kem-768", parameters=MASKED | values)


@pytest.mark.parametrize(
    ("name", "steps", "operations"),
    [
        pytest.param("ml-kem-512", [2, 4, 5], None, marks=pytest.mark.full),
        pytest.param("ml-kem-768", [2, 4, 5], ["decaps"]),
        pytest.param("ml-kem-768", [1, 2, 3, 4, 5], None, marks=pytest.mark.full),
        pytest.param("ml-kem-1024", [2, 4, 5], None, marks=pytest.mark.full),
    ],
)
def test_no_leak_is_found(name, steps, operations):
    report = pqgates.leakage(name, MASKED, steps=steps, operations=operations, netlists=["generic"])
    assert not report.leaks, report.describe()
    assert len(report.steps) == len(steps)


@pytest.mark.full
def test_every_vector_reveals_only_what_is_public(vectors, monkeypatch):
    seeds, sent, received = (calls_of(monkeypatch, MlKemModel, method) for method in ("keygen", "encaps", "decaps"))
    for folder in test_known_answers.ACVP_FOLDERS:
        test_known_answers.test_nists_acvp_vectors(vectors, folder, Options(backend="model"))
    monkeypatch.undo()
    assert min(map(len, (seeds, sent, received))) >= 30
    for name, chosen in SETS.items():
        with reveal_log(name) as check:
            for model, drawn in (call for call in seeds if call[0].set == chosen):
                keygen = Exchange(Command.KEYGEN_SHARED, rdi=[shared(drawn, ShakeStream(drawn))])
                check([keygen], leakage.key_reveals(model.keygen(FixedRandom(drawn))[0]))
            for model, pk, drawn in (call for call in sent if call[0].set == chosen):
                encaps = Exchange(Command.ENCAPS_SHARED, rdi=[shared(drawn, ShakeStream(drawn))])
                public = leakage.ciphertext_reveals(chosen, model.encaps(pk, FixedRandom(drawn))[0])
                check([Exchange(Command.LOAD_PK, pdi=[pk]), encaps], public)
            for _, sk, ciphertext in (call for call in received if call[0].set == chosen):
                check([Exchange(Command.LOAD_SK, sdi=[sk]), Exchange(Command.DECAPS_SHARED, pdi=[ciphertext])], {})


@pytest.mark.parametrize("runs", [600, pytest.param(6000, marks=pytest.mark.full)])
def test_no_flip_gives_a_key_away_unless_the_countermeasures_are_removed(runs):
    outcome = pqgates.faults("ml-kem-512", MASKED, runs=runs)
    assert outcome.detected, outcome.describe()
    assert not outcome.critical, outcome.describe()
    assert pqgates.faults("ml-kem-512", MASKED, runs=runs, operations=["decaps"], without=["all"]).critical
