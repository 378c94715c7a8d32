# SPDX-License-Identifier: Apache-2.0
"""examples/attestation, as a user runs it."""

import re
import subprocess
import sys

from integration import host

FOLDER = host.CHECKOUT / "examples" / "attestation"


def test_the_peer_trusts_the_released_firmware_and_notices_altered_firmware(tmp_path):
    done = subprocess.run([sys.executable, FOLDER / "run.py"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    released, altered = done.stdout.split("== Altered")
    assert re.search(
        r"locked the vault\n.*released firmware\n.*CN=device.*is valid\n.*same session key\n", released, re.S
    )
    assert re.search(r"ROM: starting.*derive LOCKED\nPeer: refused: the quote", altered, re.DOTALL)
    assert not list(tmp_path.iterdir())


def test_the_peer_is_independent():
    assert not re.search(r"(import|from) pqgates", (FOLDER / "peer.py").read_text())
