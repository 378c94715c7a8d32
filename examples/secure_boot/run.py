# SPDX-License-Identifier: Apache-2.0
"""Signs firmware, and boots a simulated RISC-V SoC from it. Without --firmware it shows what the ROM refuses, too."""

import argparse
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import bitstream
import image
import soc

import pqgates
from pqgates.design import Design
from pqgates.errors import InputError, PqgatesError
from pqgates.formats import operands
from pqgates.formats.files import OutputFile
from pqgates.hdl import Top
from pqgates.sim import Simulation

CYCLE_LIMIT = 2_000_000
MEGABYTE = 1 << 20


@dataclass(frozen=True)
class Boot:
    """What the UART sent, and the version floor afterwards."""

    uart: str
    floor: int

    @property
    def started(self) -> bool:
        """Whether the ROM jumped to the firmware. Its own verdict is the first two lines, whatever follows."""
        return any(line.startswith("ROM: starting") for line in self.uart.splitlines()[:2])


def flipped(data: bytes, bit: int) -> bytes:
    """`data` with one bit changed."""
    if not 0 <= bit < 8 * len(data):
        raise InputError(f"the image has bits 0 to {8 * len(data) - 1}, not {bit}")
    return data[: bit // 8] + bytes([data[bit // 8] ^ 1 << bit % 8]) + data[bit // 8 + 1 :]


def power_up(sim: Simulation, public_key: bytes, flash: bytes, floor: int) -> None:
    """Program the memories, and release the reset."""
    sim.reset(cycles=8)
    sim["floor"].send(word=floor)
    for memory, data in (("otp", public_key), ("flash", flash)):
        words = soc.words(data)
        sim[memory].send(addr=range(len(words)), word=words)
        sim.transfer(memory, len(words))
    sim.poke("run_i", 1)


def run_out(sim: Simulation, cycles: int = CYCLE_LIMIT) -> Boot:
    """Run until the CPU halts, or for so many cycles: real firmware never halts."""
    sim.advance(cycles, flag="halted_o")
    return Boot(bytes(sim["terminal"].receive()["byte"]).decode(errors="replace"), sim.peek("version_floor_o"))


def boot(top: Top, public_key: bytes, flash: bytes, floor: int = 0, cycles: int = CYCLE_LIMIT) -> Boot:
    """One boot, from power-up."""
    with Simulation(top) as sim:
        power_up(sim, public_key, flash, floor)
        return run_out(sim, cycles)


def _word(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**32):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to {2**32 - 1}")
    return int(text)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--scheme", choices=soc.SCHEMES, metavar="SET", help=f"by default the key's, or {soc.DEFAULT_SCHEME}")
    add("--firmware", type=Path, metavar="FILE", help=f"a raw RV32I binary that starts at {soc.FIRMWARE_BASE:#x}")
    add("--version", type=_word, default=1, metavar="N", help="the version in the signed header; by default 1")
    add("--floor", type=_word, default=0, metavar="N", help="the oldest version that the device still boots")
    signer = parser.add_mutually_exclusive_group().add_argument
    signer("--key", type=Path, metavar="FILE", help="the secret key, as from openssl genpkey; by default a new one")
    signer("--to-sign", type=Path, metavar="OUT", help="only write the header and the firmware, for another signer")
    signer("--signature", type=Path, metavar="FILE", help="that signer's signature; needs --public-key")
    add("--public-key", type=Path, metavar="FILE", help="the key that the device holds; by default that of --key")
    add("--image", type=Path, metavar="OUT", help="also write the flash image")
    add("--flip", type=int, metavar="BIT", help="also boot with this bit of the image changed")
    add("--cycles", type=_word, default=CYCLE_LIMIT, metavar="N", help="stop firmware that has not halted by then")
    add("--bitstream", type=Path, metavar="OUT", help="build for a ULX3S-85F, not simulate; never tried on a board")
    arguments = parser.parse_args()
    if bool(arguments.signature) > bool(arguments.public_key):
        parser.error("--signature needs --public-key")
    if arguments.public_key and not (arguments.key or arguments.signature or arguments.to_sign):
        parser.error("--public-key needs --key or --signature")
    inputs = [getattr(arguments, name) for name in ("firmware", "key", "signature", "public_key")]
    for output in filter(None, [arguments.to_sign, arguments.image, arguments.bitstream]):
        if output.resolve() in [path.resolve() for path in filter(None, inputs)]:
            parser.error(f"{output} is also an input, and would be overwritten")
    return arguments


def _design(arguments: argparse.Namespace) -> Design:
    if arguments.scheme:
        return soc.SCHEMES[arguments.scheme]
    path = arguments.key or arguments.public_key
    return (path and image.scheme_of(operands.read_limited(path, "key"))) or soc.SCHEMES[soc.DEFAULT_SCHEME]


def _keys(design: Design, arguments: argparse.Namespace) -> tuple[bytes, bytes]:
    """The public key, and the secret key unless another signer has it."""
    if not (arguments.key or arguments.signature):
        return image.new_keys(design)
    sk = image.read_key(design, arguments.key, secret=True) if arguments.key else b""
    if arguments.public_key:
        return image.read_key(design, arguments.public_key, secret=False), sk
    return image.public_key_of(design, arguments.key), sk


def _write(path: Path, data: bytes) -> None:
    with OutputFile(path) as file:
        file.write(data)


def _run(arguments: argparse.Namespace, scratch: Path) -> bool:
    if arguments.firmware:
        ram_bytes = soc.FPGA_RAM_BYTES if arguments.bitstream else soc.SIMULATED_RAM_BYTES
        firmware = image.read_firmware(arguments.firmware, ram_bytes)
    else:
        firmware = soc.compile_program("firmware", soc.FIRMWARE_BASE, scratch)
    signed = image.payload(firmware, arguments.version)
    if arguments.to_sign:
        _write(arguments.to_sign, signed)
        return True

    design = _design(arguments)
    public_key, sk = _keys(design, arguments)
    if arguments.signature:
        signature = operands.decode(
            operands.read_limited(arguments.signature, "signature"), soc.signature_bytes(design)
        )
    else:
        signature = image.sign(design, sk, signed)
    flash = image.assemble(design, signature, signed)
    if arguments.image:
        _write(arguments.image, flash)
    if arguments.bitstream:
        if not pqgates.open(design, backend="model").verify(public_key, signature, signed):
            raise InputError("the signature is not valid under the public key, so the board would refuse the image")
        with OutputFile(arguments.bitstream) as file:  # opened first, since the build takes minutes
            file.write(
                bitstream.build(bitstream.top(scratch, design.name, public_key, flash, arguments.floor), scratch)
            )
        print(f"Wrote {arguments.bitstream} for a ULX3S-85F. It has never been tried on a board.")
        return True

    boots = [(f"Version {arguments.version}, signed with {design.name}", flash, arguments.floor, True)]
    if arguments.flip is not None or not arguments.firmware:
        bit = 8 * flash.rindex(b"Hello") + 1 if arguments.flip is None else arguments.flip
        boots.append((f"With bit {bit} changed", flipped(flash, bit), arguments.floor, False))
    if sk and not arguments.firmware and arguments.version < 2**32 - 1:
        large = image.payload(firmware.ljust(MEGABYTE, b"\xff"), arguments.version + 1)
        update = image.assemble(design, image.sign(design, sk, large), large)
        boots.append(("An update of a megabyte", update, arguments.floor, True))
        boots.append(("The old version again", flash, arguments.version + 1, False))

    top, as_expected = soc.board(scratch, design.name), True
    for title, contents, floor, should_start in boots:
        print(f"== {title}", flush=True)
        outcome = boot(top, public_key, contents, floor, arguments.cycles)
        print(outcome.uart.removesuffix("\n"), flush=True)
        as_expected &= outcome.started == should_start
    return as_expected


def main() -> int:
    """Exit status 0 means that each signed image started, and no changed or outdated one did."""
    arguments = _arguments()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            return 0 if _run(arguments, Path(scratch)) else 1
    except PqgatesError as error:
        print(f"error: {error}", *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)
        return error.exit_status


if __name__ == "__main__":
    sys.exit(main())
