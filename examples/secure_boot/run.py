# SPDX-License-Identifier: Apache-2.0
"""Signs firmware, and boots a simulated RISC-V SoC from it. Without --firmware it shows what the ROM refuses, too."""

import argparse
import contextlib
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import bitstream
import image
import soc

from pqgates import Design, InputError, OperationFailed, PqgatesError
from pqgates.flow.boot import KeyFile, check, read_signature
from pqgates.formats.files import OutputFile, commit_together
from pqgates.formats.firmware import read_firmware
from pqgates.hdl import Top
from pqgates.sim import Simulation

CYCLE_LIMIT = 2_000_000
MEGABYTE = 1 << 20
_INPUTS = ("firmware", "key", "signature", "public_key")
_OUTPUTS = ("to_sign", "image", "bitstream")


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
    add(
        "--firmware",
        type=Path,
        metavar="FILE",
        help=f"RV32I as ELF, HEX, S-records or raw, from {soc.FIRMWARE_BASE:#x}",
    )
    add("--version", type=_word, default=1, metavar="N", help="the version in the signed header; by default 1")
    add("--floor", type=_word, default=0, metavar="N", help="the oldest version that the device still boots")
    signer = parser.add_mutually_exclusive_group().add_argument
    signer("--key", type=Path, metavar="FILE", help="the secret key, as from openssl genpkey; by default a new one")
    signer("--to-sign", type=Path, metavar="OUT", help="only write the header and the firmware, for another signer")
    signer("--signature", type=Path, metavar="FILE", help="that signer's signature; needs --public-key")
    add("--public-key", type=Path, metavar="FILE", help="the key that the device holds; by default that of --key")
    add("--image", type=Path, metavar="OUT", help="also write the flash image, if it boots")
    add("--flip", type=int, metavar="BIT", help="also boot with this bit of the image changed")
    add("--cycles", type=_word, default=CYCLE_LIMIT, metavar="N", help="stop firmware that has not halted by then")
    add("--bitstream", type=Path, metavar="OUT", help="build for a ULX3S-85F, not simulate; never tried on a board")
    add("--revision", default=bitstream.DEFAULT_REVISION, metavar="X.Y.Z", help="the board's; by default 3.1.6 on")
    add("--force", action="store_true", help="replace existing files")
    arguments = parser.parse_args()
    if bool(arguments.signature) > bool(arguments.public_key):
        parser.error("--signature needs --public-key")
    if arguments.public_key and not (arguments.key or arguments.signature or arguments.to_sign):
        parser.error("--public-key needs --key or --signature")
    if arguments.image and not (arguments.key or arguments.signature):
        parser.error("--image needs --key or --signature: no device holds a key that is made for this run only")
    if arguments.to_sign and arguments.bitstream:
        parser.error("--to-sign builds nothing; give --bitstream together with --signature")
    if not bitstream.wifi_gpio0_site(arguments.revision):
        parser.error("--revision is the board's, such as 3.0.8 or 3.1.7; the pins of 3.1.5 are not known")
    roles: dict[Path, str] = {}
    for name in (*_INPUTS, *_OUTPUTS):
        path = getattr(arguments, name)
        if path and (other := roles.setdefault(path.resolve(), name)) != name and name in _OUTPUTS:
            parser.error(f"{path} is also --{other.replace('_', '-')}, and would be overwritten")
    return arguments


def _sign(arguments: argparse.Namespace, signed: bytes) -> tuple[Design, bytes, bytes, bytes]:
    """The scheme, the public key, the secret key unless another signer has it, and the image."""
    secret, public = (KeyFile(path) if path else None for path in (arguments.key, arguments.public_key))
    named = next((file.scheme for file in (secret, public) if file and file.scheme), soc.SCHEMES[soc.DEFAULT_SCHEME])
    design = soc.SCHEMES[arguments.scheme] if arguments.scheme else named
    sk = image.secret_key(design, secret) if secret else b""
    if public:
        pk = public.raw(design, secret=False)
    elif not secret:
        pk, sk = image.new_keys(design)
    elif not (pk := secret.public_key(design)):
        raise InputError(f"{secret.path} does not show its public key; give that with --public-key")
    signature = image.sign(design, sk, signed) if sk else read_signature(design, arguments.signature)
    return design, pk, sk, image.assemble(design, signature, signed)


def _run(arguments: argparse.Namespace, scratch: Path, outputs: dict[str, OutputFile]) -> bool:
    if arguments.firmware:
        ram_bytes = soc.FPGA_RAM_BYTES if arguments.bitstream else soc.SIMULATED_RAM_BYTES
        firmware = read_firmware(arguments.firmware, soc.FIRMWARE_BASE, soc.longest_firmware(ram_bytes))
    else:
        firmware = soc.compile_program("firmware", soc.FIRMWARE_BASE, scratch)
    signed = image.payload(firmware, arguments.version)
    if arguments.to_sign:
        outputs["to_sign"].write(signed)
        return True

    design, public_key, sk, flash = _sign(arguments, signed)
    if outputs:
        check(design, public_key, flash)
        if arguments.version < arguments.floor:
            raise OperationFailed(f"version {arguments.version} is below the floor, so the device would refuse it")
    if arguments.bitstream:
        board = bitstream.top(scratch, design.name, public_key, flash, arguments.floor)
        outputs["bitstream"].write(bitstream.build(board, arguments.revision))
        print(f"Built for a ULX3S-85F of revision {arguments.revision}. It has never been tried on a board.")
    elif not _simulate(arguments, soc.board(scratch, design.name), design, public_key, sk, firmware, flash):
        return False
    if arguments.image:
        outputs["image"].write(flash)
    return True


def _simulate(
    arguments: argparse.Namespace, top: Top, design: Design, public_key: bytes, sk: bytes, firmware: bytes, flash: bytes
) -> bool:
    """Whether each signed image starts, and no changed or outdated one does."""
    boots = [(f"Version {arguments.version}, signed with {design.name}", flash, arguments.floor, True)]
    if arguments.flip is not None or not arguments.firmware:
        bit = 8 * flash.rindex(b"Hello") + 1 if arguments.flip is None else arguments.flip
        boots.append((f"With bit {bit} changed", flipped(flash, bit), arguments.floor, False))
    if sk and not arguments.firmware and arguments.version < 2**32 - 1:
        large = image.payload(firmware.ljust(MEGABYTE, b"\xff"), arguments.version + 1)
        update = image.assemble(design, image.sign(design, sk, large), large)
        boots.append(("An update of a megabyte", update, arguments.floor, True))
        boots.append(("The old version again", flash, arguments.version + 1, False))

    as_expected = True
    for title, contents, floor, should_start in boots:
        print(f"== {title}", flush=True)
        outcome = boot(top, public_key, contents, floor, arguments.cycles)
        print(outcome.uart.removesuffix("\n"), flush=True)
        as_expected &= outcome.started == should_start
    return as_expected


def main() -> int:
    """Exit status 0 means that every boot went as it should. With any other, no file is written."""
    arguments = _arguments()
    try:
        with contextlib.ExitStack() as stack:
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            # Opened first, since a build takes minutes.
            outputs = {
                name: stack.enter_context(OutputFile(path, replace=arguments.force))
                for name in _OUTPUTS
                if (path := getattr(arguments, name))
            }
            if any(file.descriptor == sys.stdout.fileno() for file in outputs.values()):
                stack.enter_context(contextlib.redirect_stdout(sys.stderr))
            if not _run(arguments, scratch, outputs):
                raise OperationFailed("a signed image did not start, or a changed or outdated one did")
            commit_together(outputs.values())
            return 0
    except PqgatesError as error:
        print(f"error: {error}", *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)
        return error.exit_status


if __name__ == "__main__":
    sys.exit(main())
