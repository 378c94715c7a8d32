# SPDX-License-Identifier: Apache-2.0
"""Signs firmware, and boots a simulated RISC-V SoC from it. Without --firmware it also shows refusals and updates."""

import argparse
import contextlib
import sys
import tempfile
from pathlib import Path

import bitstream
import image
import soc
from device import CYCLE_LIMIT, Boot, Device, boot, slot, update

import pqgates
from pqgates import InputError, OperationFailed, PqgatesError
from pqgates.flow.boot import SignedImage
from pqgates.formats.files import OutputFile, commit_together
from pqgates.hdl import Top

MEGABYTE = 1 << 20
_UPDATE_CYCLES = 20_000_000  # for three starts, and for programming the longest signature word by word
_INPUTS = ("firmware", "boot", "key", "signature", "public_key")
_OUTPUTS = ("to_sign", "image", "bitstream")


def flipped(data: bytes, bit: int) -> bytes:
    """`data` with one bit changed."""
    if not 0 <= bit < 8 * len(data):
        raise InputError(f"the image has bits 0 to {8 * len(data) - 1}, not {bit}")
    return data[: bit // 8] + bytes([data[bit // 8] ^ 1 << bit % 8]) + data[bit // 8 + 1 :]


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
    signer("--boot", type=Path, metavar="IMAGE", help="boot an image from `pqgates image sign`; needs --public-key")
    add("--public-key", type=Path, metavar="FILE", help="the key that the device holds; by default that of --key")
    add("--image", type=Path, metavar="OUT", help="also write the flash image, if it boots")
    add("--flip", type=int, metavar="BIT", help="also boot with this bit of the image changed")
    add("--cycles", type=_word, default=CYCLE_LIMIT, metavar="N", help="stop firmware that has run this long")
    add("--bitstream", type=Path, metavar="OUT", help="build for a ULX3S-85F, not simulate; never tried on a board")
    add("--revision", default=bitstream.DEFAULT_REVISION, metavar="X.Y.Z", help="the board's; by default 3.1.6 on")
    add("--force", action="store_true", help="replace existing files")
    arguments = parser.parse_args()
    if (arguments.signature or arguments.boot) and not arguments.public_key:
        parser.error(f"--{'boot' if arguments.boot else 'signature'} needs --public-key")
    if arguments.public_key and not (arguments.key or arguments.signature or arguments.to_sign or arguments.boot):
        parser.error("--public-key needs --key, --signature or --boot")
    if arguments.boot and (arguments.firmware or arguments.image):
        parser.error("--boot takes a finished image, so it goes with neither --firmware nor --image")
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


def _run(arguments: argparse.Namespace, scratch: Path, outputs: dict[str, OutputFile]) -> bool:
    longest = soc.longest_firmware(soc.FPGA_RAM_BYTES if arguments.bitstream else soc.SIMULATED_RAM_BYTES)
    layout = {"version": arguments.version, "base": soc.FIRMWARE_BASE, "max_bytes": longest}
    firmware = arguments.firmware or soc.compile_program("firmware", soc.FIRMWARE_BASE, scratch)
    if arguments.to_sign:
        outputs["to_sign"].write(pqgates.image_to_sign(firmware, **layout))
        return True

    signer = None
    if arguments.boot:
        signed = pqgates.check_image(arguments.boot, arguments.public_key, scheme=arguments.scheme)
        if len(signed.firmware) > longest:
            raise InputError(f"{arguments.boot} has {len(signed.firmware):,} bytes of firmware; {longest:,} fit")
    elif arguments.key or arguments.signature:
        keys = {"sk": arguments.key, "pk": arguments.public_key, "signature": arguments.signature}
        signed = pqgates.sign_image(
            firmware, **layout, **keys, scheme=arguments.scheme, default_scheme=soc.DEFAULT_SCHEME
        )
        if arguments.key:
            signer = image.Signer(signed.scheme, signed.public_key, arguments.key)
    else:
        signer = image.Signer.new(arguments.scheme or soc.DEFAULT_SCHEME)
        signed = signer.sign(firmware, **layout)

    if outputs and signed.version < arguments.floor:
        raise OperationFailed(f"version {signed.version} is below the floor, so the device would refuse it")
    if arguments.bitstream:
        board = bitstream.top(scratch, signed.scheme, signed.public_key, signed.data, arguments.floor)
        outputs["bitstream"].write(bitstream.build(board, arguments.revision))
        print(f"Built for a ULX3S-85F of revision {arguments.revision}. It has never been tried on a board.")
    else:
        board = soc.board(scratch, signed.scheme)
        if not _show_first_boot(arguments, board, signed):
            return False
        has_later_versions = signed.version + 2 < 2**32
        if (
            signer
            and not arguments.firmware
            and has_later_versions
            and not _show_updates(board, signer, signed, scratch)
        ):
            return False
    if arguments.image:
        outputs["image"].write(signed.data)
    return True


def _show(title: str, outcome: Boot) -> Boot:
    print(f"== {title}", outcome.uart.removesuffix("\n"), sep="\n", flush=True)
    return outcome


def _show_first_boot(arguments: argparse.Namespace, board: Top, signed: SignedImage) -> bool:
    """Whether the image starts, and a changed one does not."""
    boots = [(f"Version {signed.version}, signed with {signed.scheme}", signed.data, True)]
    if arguments.flip is not None or not (arguments.firmware or arguments.boot):
        bit = 8 * signed.data.rindex(b"Hello") + 1 if arguments.flip is None else arguments.flip
        boots.append((f"With bit {bit} changed", flipped(signed.data, bit), False))
    as_expected = True
    for title, data, should_start in boots:
        outcome = _show(title, boot(board, signed.public_key, data, arguments.floor, arguments.cycles))
        as_expected &= outcome.started == should_start
    return as_expected


def _show_updates(board: Top, signer: image.Signer, first: SignedImage, scratch: Path) -> bool:
    """Whether a bad update falls back, and a good one retires the old version and the old key."""

    def firmware(option: str) -> bytes:
        return soc.compile_program("firmware", soc.FIRMWARE_BASE, scratch, [option])

    bad = signer.sign(firmware("-DHANGS"), version=first.version + 1)
    large = firmware("-DREVOKES=1").ljust(MEGABYTE, b"\xff")
    good = image.Signer.new(first.scheme).sign(large, version=first.version + 2)
    with Device(board, [first.public_key, good.public_key]) as device:
        device.program(0, slot(first.public_key, first.data))
        after_bad = _show("An update that hangs", device.boot(update(bad.public_key, bad.data), _UPDATE_CYCLES))
        device.program(1, slot(good.public_key, good.data, confirmed=False))
        after_good = _show("An update of a megabyte, which revokes the first key", device.boot())
        device.program(1, slot(bad.public_key, bad.data))
        old_key = _show("Both slots under that key", device.boot())
    old_version = _show("The old version again", boot(board, first.public_key, first.data, after_good.floor))
    fell_back = after_bad.uart.count("ROM: starting") == 3 and after_bad.floor == first.version
    moved_on = (after_good.floor, after_good.revoked) == (good.version, {0})
    return fell_back and moved_on and not old_key.started and not old_version.started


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
