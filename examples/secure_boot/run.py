"""Signs a firmware image, boots a simulated RISC-V SoC from it, and boots it again with one bit changed."""

import argparse
import sys
import tempfile
from pathlib import Path

import soc

from pqgates.errors import InputError, PqgatesError
from pqgates.hdl import Top
from pqgates.sim import Simulation

CYCLE_LIMIT = 5_000_000


def signed_image(firmware: bytes) -> tuple[bytes, bytes]:
    """A new public key and the flash image. The signer is PQClean's Falcon, which shares no code with pqgates."""
    signer = soc.from_extra("pqcrypto.sign.falcon_padded_512")
    public_key, secret_key = signer.generate_keypair()
    return public_key, len(firmware).to_bytes(4, "little") + firmware + signer.sign(secret_key, firmware)


def flipped(data: bytes, bit: int) -> bytes:
    """`data` with one bit changed."""
    if not 0 <= bit < 8 * len(data):
        raise InputError(f"the image has bits 0 to {8 * len(data) - 1}, not {bit}")
    return (int.from_bytes(data, "little") ^ 1 << bit).to_bytes(len(data), "little")


def boot(top: Top, public_key: bytes, image: bytes) -> str:
    """Program the memories, release the reset, and return what the UART sent before the CPU halted."""
    with Simulation(top) as sim:
        sim.reset(cycles=8)
        for memory, data in (("otp", public_key), ("flash", image)):
            words = soc.words(data)
            sim[memory].send(addr=range(len(words)), word=words)
            sim.transfer(memory, len(words))
        sim.poke("run_i", 1)
        sim.wait("halted_o", CYCLE_LIMIT)
        return bytes(sim["terminal"].receive()["byte"]).decode(errors="replace")


def main() -> int:
    """Exit status 0 means that the signed image ran and the changed one did not."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flip", type=int, metavar="BIT", help="the image's bit to change; by default one of its text")
    bit = parser.parse_args().flip

    with tempfile.TemporaryDirectory() as scratch:
        top = soc.board(Path(scratch))
        public_key, image = signed_image(soc.compile_program("firmware", soc.RAM_BASE, Path(scratch)))
        bit = 8 * image.index(b"Hello") + 1 if bit is None else bit
        heard = []
        for title, flash in (("The signed image", image), (f"With bit {bit} changed", flipped(image, bit))):
            print(f"== {title}", flush=True)
            heard.append(boot(top, public_key, flash))
            print(heard[-1], end="")
    return 0 if "Hello" in heard[0] and "ROM: refused" in heard[1] else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except PqgatesError as error:
        print(f"error: {error}", *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)
        sys.exit(error.exit_status)
