# SPDX-License-Identifier: Apache-2.0
"""examples/attestation, as a user runs it."""

import os
import re
import subprocess
import sys

import pytest
from integration import host

FOLDER = host.CHECKOUT / "examples" / "attestation"
PATH = {"PYTHONPATH": str(FOLDER)}


def test_the_peer_trusts_the_released_firmware_and_notices_altered_firmware(tmp_path):
    done = subprocess.run([sys.executable, FOLDER / "run.py"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    released, altered = done.stdout.split("== Altered")
    assert re.search(
        r"locked the vault\n.*released firmware\n.*CN=device.*is valid\n.*same session key\n", released, re.S
    )
    assert re.search(r"ROM: starting.*derive LOCKED\nPeer: refused: the quote", altered, re.DOTALL)
    assert not list(tmp_path.iterdir())


@pytest.mark.full
def test_an_update_that_leaves_no_room_to_measure_it_falls_back(tmp_path):
    script = """
import run, pathlib
board, _ = run.build(pathlib.Path.cwd())
signer, room = run.image.Signer.new("ml-dsa-44"), run.soc.SIMULATED_RAM_BYTES - run.ROM_STACK_BYTES - 16
with run.Device(board, [signer.public_key]) as device:
    device.program(0, run.slot(signer.public_key, signer.sign(bytes.fromhex("73001000"), version=1).data))
    device.program(1, run.slot(signer.public_key, signer.sign(bytes(room + 1), version=2).data[:4096], confirmed=False))
    print(device.boot().uart)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=os.environ | PATH, text=True)
    assert re.search(r"refused: the image is malformed\n.*locked the vault\nROM: starting version 1", printed, re.S)


def test_the_peer_is_independent():
    assert not re.search(r"(import|from) pqgates", (FOLDER / "peer.py").read_text())
