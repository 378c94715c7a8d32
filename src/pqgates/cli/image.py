# SPDX-License-Identifier: Apache-2.0
"""`image sign` and `image check`: boot images, with no simulator."""

import hashlib
from pathlib import Path
from typing import Annotated

import typer

from pqgates.cli import output
from pqgates.cli.command import Command
from pqgates.cli.invocation import Invocation
from pqgates.cli.options import AsJson, Force
from pqgates.errors import InputError, OperationFailed
from pqgates.flow import boot
from pqgates.formats.firmware import Cpu

image = typer.Typer(help="Sign or check a boot image, with no simulator.", rich_markup_mode=None)

SchemeName = Annotated[
    str | None, typer.Option("--scheme", metavar="SET", help="The signature's scheme; by default the key's.")
]


def _address(text: str | int) -> int:
    return int(str(text), 0)


def _report(invocation: Invocation, headline: str, found: boot.SignedImage, **more: object) -> None:
    digest, key_hash = hashlib.sha256(found.firmware).hexdigest(), found.key_hash.hex()
    if invocation.as_json:
        firmware = {"firmware_bytes": len(found.firmware), "firmware_sha256": digest}
        signer = {"design": found.scheme, "key_sha256": key_hash}
        output.emit_json({"valid": True, "version": found.version, **firmware, **signer, **more})
        return
    invocation.say(headline)
    invocation.say(f"Firmware: version {found.version}, {len(found.firmware):,} bytes, SHA-256 {digest}")
    invocation.say(f"Key: {found.scheme}, SHA-256 {key_hash}")


def _outputs(field: str, path: Path, data: bytes) -> dict[str, object]:
    return {field: {"path": str(path), "bytes": len(data)}}


@image.command(cls=Command)
def sign(
    firmware: Annotated[Path, typer.Argument(metavar="FIRMWARE", help="ELF, Intel HEX, S-records or a raw binary.")],
    version: Annotated[int, typer.Option(metavar="N", help="The firmware's version, for the signed header.")],
    out: Annotated[Path | None, typer.Option("-o", "--output", metavar="OUT", help="Where to write the image.")] = None,
    sk: Annotated[Path | None, typer.Option(metavar="FILE", help="The secret key.")] = None,
    to_sign: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Only write the bytes that an outside signer must sign.")
    ] = None,
    sig: Annotated[Path | None, typer.Option(metavar="FILE", help="That signer's signature; needs --pk.")] = None,
    pk: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The key that the device trusts; by default that of --sk.")
    ] = None,
    scheme: SchemeName = None,
    base: Annotated[
        int,
        typer.Option(
            metavar="ADDRESS",
            parser=_address,
            show_default=False,
            help=f"Where the firmware must begin; by default {boot.DEFAULT_BASE:#x}, as in the example.",
        ),
    ] = boot.DEFAULT_BASE,
    max_bytes: Annotated[
        int, typer.Option(metavar="N", help="The most firmware that the device takes.")
    ] = boot.DEFAULT_MAX_BYTES,
    cpu: Annotated[Cpu, typer.Option(help="With any, the instruction set and the entry point go unchecked.")] = "rv32i",
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Make a boot image. It is written only if it verifies."""
    if sum(way is not None for way in (sk, to_sign, sig)) != 1:
        raise InputError("give one of --sk, --to-sign and --sig")
    if sig and not pk:
        raise InputError("--sig needs --pk, since no image is written unchecked")
    if bool(out) == bool(to_sign):
        raise InputError("--to-sign writes no image; give -o together with --sig" if out else "-o is missing")
    with Invocation(force=force, as_json=as_json) as invocation:
        for role, path in {"firmware": firmware, "secret key": sk, "public key": pk, "signature": sig}.items():
            if path:
                invocation.reads(path, role)
        if to_sign:
            file = invocation.creates(to_sign, "bytes to sign")
            file.write(data := boot.image_to_sign(firmware, version=version, base=base, max_bytes=max_bytes, cpu=cpu))
            invocation.finish()
            if as_json:
                output.emit_json({"version": version, "outputs": _outputs("to_sign", to_sign, data)})
            else:
                invocation.say(f"Wrote the bytes to sign to {to_sign} ({len(data):,} bytes)")
            return
        assert out is not None
        file = invocation.creates(out, "image")
        made = boot.sign_image(
            firmware,
            version=version,
            sk=sk,
            pk=pk,
            signature=sig,
            scheme=scheme,
            base=base,
            max_bytes=max_bytes,
            cpu=cpu,
        )
        file.write(made.data)
        invocation.finish()
        headline = f"Wrote the image to {out} ({len(made.data):,} bytes)"
        _report(invocation, headline, made, outputs=_outputs("image", out, made.data))


@image.command(cls=Command)
def check(
    file: Annotated[Path, typer.Argument(metavar="IMAGE", help="A boot image.")],
    pk: Annotated[Path, typer.Option(metavar="FILE", help="The public key: raw, hex, base64, PEM or DER.")],
    scheme: SchemeName = None,
    as_json: AsJson = False,
) -> None:
    """Check a boot image. The exit status is 0 if it is signed under this key and 1 if not."""
    with Invocation(as_json=as_json) as invocation:
        try:
            found = boot.check_image(invocation.reads(file, "image"), invocation.reads(pk, "public key"), scheme=scheme)
        except OperationFailed as error:
            raise output.Failed(error, {"valid": False}) from error
        _report(invocation, "The signature is valid.", found)
