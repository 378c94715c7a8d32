# SPDX-License-Identifier: Apache-2.0
"""Boots a simulated RISC-V SoC with a vault, and has it prove to a peer which firmware it runs."""

import argparse
import hashlib
import re
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "secure_boot"))

# ruff: noqa: E402
import image
import soc
from device import Device, slot
from peer import Peer, Untrusted, enrol

import pqgates
from pqgates import OperationFailed, PqgatesError
from pqgates.flow.boot import SignedImage
from pqgates.hdl import Top

DEVICE_SECRET = bytes(range(64))  # as in rtl/attestation_vault.sv
ROM_STACK_BYTES = 8192  # measure.c needs more than the plain ROM
_STEP_CYCLES, _MOST_STEPS = 50_000, 200


def build(folder: Path) -> tuple[Top, list[str | Path]]:
    """The board, and what the compiler needs for the vault's driver."""
    verifier, verifier_driver = soc.export_verifier(folder, soc.DEFAULT_SCHEME)
    vault = pqgates.export("vault", folder / "vault", {"COMMAND_PORT": 1}, name="vault", bus="wishbone", bench=False)
    calls: list[str | Path] = ["-I", vault.folder / "driver", vault.folder / "driver" / "pqg_vault_calls.c"]
    ram, measuring = soc.SIMULATED_RAM_BYTES, [f"-DSTACK_BYTES={ROM_STACK_BYTES}", HERE / "software" / "measure.c"]
    rom = soc.compile_rom(folder, soc.DEFAULT_SCHEME, verifier_driver, ram, [*calls, *measuring])

    # That example's socket becomes a part of this one's, which has its name.
    inner = folder / "secure_boot_verifier.sv"
    inner.write_text((soc.HERE / "rtl" / "secure_boot_core.sv").read_text().replace("secure_boot_core", inner.stem))
    sources = [*verifier, *vault.sources(bus=True), inner, *sorted((HERE / "rtl").glob("*.sv"))]
    return soc.on_board(soc.around(folder, sources, rom, ram)), [*calls, vault.folder / "driver" / "pqg.c"]


def listen(device: Device, last: str) -> dict[str, bytes]:
    """The lines of hex up to the one named `last`, by their names. Other lines are shown."""
    text = ""
    for _ in range(_MOST_STEPS):
        text += device.run(_STEP_CYCLES).uart
        if re.search(rf"^{last} \w+\n", text, re.MULTILINE) or device.sim.peek("halted_o"):
            break
    found = {}
    for line in text.splitlines():
        if message := re.fullmatch(r"(\w+) ([0-9a-f]{64,})", line):
            found[message[1]] = bytes.fromhex(message[2])
        else:
            print(line, flush=True)
    if last not in found:
        raise OperationFailed(f"the device sent no {last}")
    return found


def attest(board: Top, running: SignedImage, released: SignedImage) -> bool:
    """Whether a peer that expects one image comes to trust a device that boots another, or the same."""
    peer = Peer(enrol(DEVICE_SECRET), image.payload(released.firmware, released.version))
    with Device(board, [running.public_key]) as device:
        device.program(0, slot(running.public_key, running.data))
        device.power_up(peer.challenge)
        try:
            request, ciphertext = peer.check(**listen(device, "quote"))
            identity = hashlib.sha256(request.public_key().public_bytes_raw()).hexdigest()[:16]
            print("Peer: the quote shows the released firmware")
            print(f"Peer: the certificate request for {request.subject.rfc4514_string()}, key {identity}, is valid")
            device.send(ciphertext)
            peer.confirm(**listen(device, "proof"))
        except Untrusted as reason:
            print(f"Peer: refused: {reason}")
            return False
    print("Peer: the device has the same session key")
    return True


def main() -> int:
    """Exit status 0 means that the peer trusted the released firmware, and not the altered one."""
    argparse.ArgumentParser(description=__doc__).parse_args()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            board, driver = build(folder := Path(scratch))
            signer, source = image.Signer.new(soc.DEFAULT_SCHEME), HERE / "software" / "attest.c"
            released, altered = (
                signer.sign(soc.compile_program(source, soc.FIRMWARE_BASE, folder, [*driver, *option]), version=1)
                for option in ([], ["-DALTERED"])
            )
            print("== The released firmware", flush=True)
            trusted = attest(board, released, released)
            print("== Altered firmware, signed with a stolen key", flush=True)
            if attest(board, altered, released) or not trusted:
                raise OperationFailed("the peer trusted the wrong firmware, or not the right one")
            return 0
    except PqgatesError as error:
        print(f"error: {error}", *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)
        return error.exit_status


if __name__ == "__main__":
    sys.exit(main())
