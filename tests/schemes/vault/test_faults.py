# SPDX-License-Identifier: Apache-2.0
"""Breaks each thing that the self-test and the pairwise tests check, and sees the vault shut.

One build has a switch for each fault, and the parameters that the default leaves out.
"""

import dataclasses
import json
import re

import pytest
from schemes.vault.vault_cases import DSA, KEM, SECRET, holders, seed_of

import pqgates
from pqgates import OperationFailed, hdl
from pqgates.formats.randomness import ShakeStream
from pqgates.sim import Command, Status

pytestmark = pytest.mark.full

SETTING = {"SLOTS": 3, "ENTROPY": 8}


def in_routine(name):
    return f"u_sequencer.next_q.routine == Do{name}"


# When each flips a bit of the bytes that are being moved.
WRONG_BYTES = {
    "sha512": "move.from == Hash",
    "inner_pad": in_routine("BeginMac"),
    "outer_pad": f"{in_routine('EndMac')} && move.mask != '0",
    "instantiate": in_routine("Instantiate"),
    "update": f"{in_routine('Update')} && move.from == Noise",
    "refresh": f"{in_routine('Refresh')} && move.from == Zeros",
    "generate": in_routine("Draw"),
    "derivation": f"{in_routine('DeriveSeed')} && move.from == Request",
    "kem_keygen": "move.to == PublicKey && kind < FirstSigner",
    "ciphertext": "move.from == CorePublic && move.to == Result && kind < FirstSigner",
    "encapsulated": "move.from == CoreSecret && move.to == Inner && !move.compares",
    "implicit_rejection": "move.from == CoreSecret && move.to == Hash",
    "signer_keygen": "move.to == PublicKey && kind >= FirstSigner",
    "signature": "move.from == CorePublic && move.to == Result && kind >= FirstSigner",
    "hedge": "move.from == Ramp && move.to == CoreRandom && kind >= FirstSigner",
}
WRONG_VERDICTS = {"accepts_all": ("Rejected", "Accepted"), "rejects_all": ("Accepted", "Rejected")}
FAULTS = [None, *WRONG_BYTES, *WRONG_VERDICTS, "decapsulated", "seed_to_pdo"]


def with_switches(text):
    def on(fault):
        return f"fault_i == 8'd{FAULTS.index(fault)}"

    flips = " || ".join(f"({on(fault)} && {condition})" for fault, condition in WRONG_BYTES.items())
    verdicts = "".join(
        f"{on(fault)} && true_status == pqg_pkg::Status{true} ? pqg_pkg::Status{false} : "
        for fault, (true, false) in WRONG_VERDICTS.items()
    )
    switches = f"""
      logic [7:0] true_byte;
      move_t true_move;
      pqg_pkg::status_e true_status;
      assign moved_byte = true_byte ^ 8'({flips});
      assign core_status = {verdicts} true_status;
      always_comb begin
        move = true_move;
        if ({on("seed_to_pdo")} && true_move.to == Pdo) move.from = Slot;
      end
    """
    for right, wrong in {
        r"input  logic +clk_i,": "input logic [7:0] fault_i, input logic clk_i,",
        r"\.byte_o\(moved_byte\)": ".byte_o(true_byte)",
        r"\.status_o\(core_status\)": ".status_o(true_status)",
        r"\.move_o\(move\)": ".move_o(true_move)",
        r"\.shared_i\(shared\)": f".shared_i(shared ^ {{64'({on('decapsulated')} && move.compares), 6'd0}})",
        "  // ---- The outside": switches,
    }.items():
        text, count = re.subn(right, wrong, text)
        assert count == 1, right
    return text


@pytest.fixture(scope="module")
def switched(tmp_path_factory):
    source = tmp_path_factory.mktemp("faults") / "pqg_vault.sv"
    source.write_text(with_switches((hdl.root() / "systems/vault/pqg_vault.sv").read_text()))
    with pqgates.open(dataclasses.replace(pqgates.find("vault"), files=[source]), parameters=SETTING) as vault:
        vault.provision(SECRET)
        vault.derive(2, KEM)
        yield vault


@pytest.fixture
def faulty(switched):
    with switched.simulation.excursion():
        yield switched


def assert_shuts(vault, fault, command, *pdi):
    vault.simulation.poke("fault_i", FAULTS.index(fault))
    reply = vault.core.execute(command, pdi=pdi)
    assert (reply.status, reply.pdo, reply.sdo) == (Status.FAULT, [], [])
    vault.simulation.poke("fault_i", 0)
    assert holders(vault, SECRET, seed_of(KEM), seed_of(DSA)) == []
    for call in (vault.self_test, lambda: vault.public_key(2), lambda: vault.digest(b"")):
        with pytest.raises(OperationFailed, match="FAULT"):
            call()
        vault.zeroize()


@pytest.mark.parametrize("fault", FAULTS[1:-1])
def test_the_self_test_finds(faulty, fault):
    assert_shuts(faulty, fault, Command.SELF_TEST)


@pytest.mark.parametrize(
    ("fault", "kind"),
    [
        *((fault, 2) for fault in ("kem_keygen", "ciphertext", "encapsulated", "decapsulated")),
        *((fault, 4) for fault in ("signer_keygen", "signature", "rejects_all")),
    ],
)
def test_a_key_that_fails_its_pairwise_test_never_leaves(faulty, fault, kind):
    assert_shuts(faulty, fault, Command.DERIVE, bytes([0, kind, 0]), b"")


def test_a_program_that_would_send_a_seed_shuts_the_vault(faulty):
    assert_shuts(faulty, "seed_to_pdo", Command.PUBLIC_KEY, bytes([2, 0, 0]))


def test_the_first_command_waits_for_the_self_test_and_a_reset_ends_the_fault(faulty):
    faulty.reset()
    assert faulty.core.execute(Command.DIGEST, pdi=[b""], zeroize_after=5000).status is Status.ABORTED
    assert_shuts(faulty, "implicit_rejection", Command.DIGEST, b"")
    faulty.reset()
    assert faulty.tour(b"tour") == pqgates.open("vault", backend="model", parameters=SETTING).tour(b"tour")


def test_the_rtl_gives_openssls_answers(faulty, vectors):
    """The first case is the one whose lengths a vault asks for. Its reseed comes with a GENERATE."""
    case = json.loads((vectors / "vault" / "hmac-drbg-sha512.json").read_text())[0]
    case = {name: bytes.fromhex(text) for name, text in case.items()}
    noise = iter([ShakeStream(b"start")(1024), case["entropy"] + case["nonce"], case["reseed_entropy"]])
    faulty.random = lambda count: next(noise)
    assert [faulty.random(32), faulty.random(32)] == [case["first"], case["second"]]
    assert faulty.generate(0, DSA) == pqgates.open(DSA, backend="model").expand_seed(case["after_reseed"]).pk
