# SPDX-License-Identifier: Apache-2.0
"""The commands that run one operation of a core on files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from pqgates.cli import inputs, output
from pqgates.cli.invocation import Invocation, with_invocation
from pqgates.cli.options import SetName
from pqgates.cli.sides import sides, sides_text
from pqgates.errors import OperationFailed, Unsupported
from pqgates.formats import operands
from pqgates.formats.files import OutputFile, open_input
from pqgates.formats.message import Message
from pqgates.options import Options
from pqgates.packets import MU_BYTES
from pqgates.schemes import keys
from pqgates.schemes.scheme import Scheme

PkIn = Annotated[Path, typer.Option("--pk", metavar="FILE", help="The public key: raw, hex, base64, PEM or DER.")]
SkIn = Annotated[Path, typer.Option("--sk", metavar="FILE", help="The secret key: raw, hex, base64, PEM or DER.")]
CtIn = Annotated[Path, typer.Option("--ct", metavar="FILE", help="The ciphertext: raw, hex or base64.")]
CtOut = Annotated[Path, typer.Option("--ct", metavar="OUT", help="Where to write the ciphertext.")]
SsOut = Annotated[Path, typer.Option("--ss", metavar="OUT", help="Where to write the shared secret.")]
MessageIn = Annotated[Path, typer.Argument(metavar="MESSAGE", help="A file of raw bytes, or - for standard input.")]
RandomBytes = Annotated[
    str | None,
    typer.Option("--random", metavar="HEX|@FILE", help="For tests: these random bytes in place of the system's."),
]
Context = Annotated[
    str | None, typer.Option(metavar="TEXT", help="Up to 255 bytes that signer and verifier must both give.")
]
ContextHex = Annotated[str | None, typer.Option(metavar="HEX", help="The context in hex.")]
Prehash = Annotated[
    str | None, typer.Option(metavar="NAME", help="The signature is of the message's digest, such as SHA2-512.")
]
Mu = Annotated[bool, typer.Option("--mu", help="MESSAGE is ML-DSA's 64-byte mu: raw, hex or base64.")]


class _Operation:
    """One operation with its files and its report."""

    def __init__(self, invocation: Invocation, name: str, operation: str, random: str | None = None) -> None:
        self.invocation, self.design, self.name = invocation, invocation.choose(name), operation
        if self.design.sizes is None and self.design.kind == "core":
            raise Unsupported(f"{name} keeps its keys inside, so it has no {operation} on files; use it from Python")
        if self.design.sizes is None:
            raise Unsupported(f"{name} is a kernel, which has no {operation}; try `pqgates bench {name}`")
        if operation not in self.design.operations:
            self.design.device(self.design, Options(backend="model")).refuse(operation)
        self.sizes = self.design.sizes
        if random_file := inputs.random_file(random):
            invocation.reads(random_file, "random file")
        self._random, self._random_is_given = inputs.random_source(random), random is not None
        self._written: dict[str, tuple[Path, int]] = {}

    def read(self, kind: inputs.SizedOperand, path: Path) -> bytes:
        return inputs.read_sized(self.design, kind, self.invocation.reads(path, inputs.ROLES[kind]))

    @contextmanager
    def message(self, path: Path, *, is_mu: bool = False) -> Iterator[Message]:
        with open_input(self.invocation.reads(path, "message"), "message") as stream:
            yield operands.decode(operands.read_stream(stream, f"the mu {path}"), MU_BYTES) if is_mu else stream

    def open(self) -> Scheme:
        scheme: Scheme = self.invocation.open(self._random)
        self._scheme = scheme
        return scheme

    def write(self, field: str, file: OutputFile, data: bytes) -> None:
        file.write(data)
        self._written[field] = (file.path, len(data))

    def fields(self) -> dict[str, object]:
        """What `--json` reports, whatever the outcome."""
        cycles = self._scheme.cycles
        return {
            "design": self.design.name,
            "operation": self.name,
            "backend": self.invocation.backend,
            "parameters": self._scheme.parameters,
            "cycles": cycles.get(self.name),
            "load_cycles": {name: count for name, count in cycles.items() if name.startswith("load_")},
            **sides(self.design, self.name, self._scheme),
            "outputs": {field: {"path": str(path), "bytes": size} for field, (path, size) in self._written.items()},
        }

    def report(self, headline: str, **more: object) -> None:
        """Put the outputs in place, and say what ran where."""
        self.invocation.finish()
        if self._random_is_given:
            output.warn("--random is for tests: whoever knows those bytes may learn this operation's secrets")
        if self.invocation.as_json:
            output.emit_json({**self.fields(), **more})
            return
        cycles = self._scheme.cycles.get(self.name)
        files = " and ".join(f"{path} ({size:,} bytes)" for path, size in self._written.values())
        self.invocation.say(f"{headline} {files}".strip())
        where = sides_text(self.design, self.name, self._scheme)
        self.invocation.say(f"{self.design.name} {self.name}: {f'{cycles:,} cycles, ' if cycles else ''}{where}")

    def failed(self, cause: object, **more: object) -> output.Failed:
        return output.Failed(cause, {**self.fields(), **more})


@with_invocation
def keygen(
    invocation: Invocation,
    name: SetName,
    pk: Annotated[Path, typer.Option(metavar="OUT", help="Where to write the public key.")],
    sk: Annotated[Path, typer.Option(metavar="OUT", help="Where to write the secret key.")],
    key_format: Annotated[
        keys.KeyFormat,
        typer.Option("--format", case_sensitive=False, help="The specification's bytes, or one of OpenSSL's forms."),
    ] = "raw",
    seed_only: Annotated[bool, typer.Option("--seed-only", help="Write the secret key as its seed alone.")] = False,
    random: RandomBytes = None,
) -> None:
    """Make a key pair."""
    operation = _Operation(invocation, name, "keygen", random)
    sk_file = invocation.creates(sk, "secret key", secret=True)
    pk_file = invocation.creates(pk, "public key")
    pair = operation.open().keygen(format=key_format, seed_only=seed_only)
    operation.write("pk", pk_file, pair.pk)
    operation.write("sk", sk_file, pair.sk)
    operation.report("Wrote the public and the secret key to")
    for path in (pk, sk):
        if (promised := path.suffix.lower()[1:]) in {"pem", "der"} - {key_format}:
            output.warn(f"{path} is not {promised.upper()} but {key_format}; --format chooses the form, not the name")


@with_invocation
def sign(
    invocation: Invocation,
    name: SetName,
    message: MessageIn,
    sk: SkIn,
    sig: Annotated[Path, typer.Option(metavar="OUT", help="Where to write the detached signature.")],
    context: Context = None,
    context_hex: ContextHex = None,
    prehash: Prehash = None,
    mu: Mu = False,
    deterministic: Annotated[bool, typer.Option("--deterministic", help="Draw no randomness.")] = False,
    random: RandomBytes = None,
) -> None:
    """Sign a file."""
    operation = _Operation(invocation, name, "sign", random)
    key, bound = operation.read("sk", sk), inputs.context(context, context_hex)
    with operation.message(message, is_mu=mu) as stream:
        sig_file = invocation.creates(sig, "signature")
        signature = operation.open().sign(
            key, stream, context=bound, prehash=prehash, mu=mu, deterministic=deterministic
        )
    operation.write("sig", sig_file, signature)
    operation.report("Wrote the signature to")


@with_invocation
def verify(
    invocation: Invocation,
    name: SetName,
    message: MessageIn,
    pk: PkIn,
    sig: Annotated[Path, typer.Option(metavar="FILE", help="The detached signature: raw, hex or base64.")],
    context: Context = None,
    context_hex: ContextHex = None,
    prehash: Prehash = None,
    mu: Mu = False,
) -> None:
    """Check a file's signature. The exit status is 0 if it is valid and 1 if not."""
    operation = _Operation(invocation, name, "verify")
    key, size, bound = operation.read("pk", pk), operation.sizes.signature, inputs.context(context, context_hex)
    signature = operands.decode(operands.read_limited(invocation.reads(sig, "signature"), "signature"), size)
    with operation.message(message, is_mu=mu) as stream:
        valid = operation.open().verify(key, signature, stream, context=bound, prehash=prehash, mu=mu)
    if valid:
        operation.report("The signature is valid.", valid=True)
    elif size in (None, len(signature)):
        raise operation.failed("the signature is not valid", valid=False)
    else:
        sizes = f"one of {name} has {size:,} bytes, but {sig} has {len(signature):,}"
        raise operation.failed(f"the signature is not valid: {sizes}", valid=False)


@with_invocation
def encaps(invocation: Invocation, name: SetName, pk: PkIn, ct: CtOut, ss: SsOut, random: RandomBytes = None) -> None:
    """Make a shared secret and the ciphertext that carries it."""
    operation = _Operation(invocation, name, "encaps", random)
    key = operation.read("pk", pk)
    ct_file = invocation.creates(ct, "ciphertext")
    ss_file = invocation.creates(ss, "shared secret", secret=True)
    result = operation.open().encaps(key)
    operation.write("ct", ct_file, result.ciphertext)
    operation.write("ss", ss_file, result.shared_secret)
    operation.report("Wrote the ciphertext and the shared secret to")


@with_invocation
def decaps(invocation: Invocation, name: SetName, sk: SkIn, ct: CtIn, ss: SsOut) -> None:
    """Recover a shared secret. A ciphertext that does not decode gives the scheme's rejection key."""
    operation = _Operation(invocation, name, "decaps")
    key, ciphertext = operation.read("sk", sk), operation.read("ciphertext", ct)
    ss_file = invocation.creates(ss, "shared secret", secret=True)
    operation.write("ss", ss_file, operation.open().decaps(key, ciphertext))
    operation.report("Wrote the shared secret to")


@with_invocation
def encrypt(
    invocation: Invocation, name: SetName, message: MessageIn, pk: PkIn, ct: CtOut, random: RandomBytes = None
) -> None:
    """Encrypt a short file."""
    operation = _Operation(invocation, name, "encrypt", random)
    key = operation.read("pk", pk)
    with open_input(invocation.reads(message, "message"), "message") as stream:
        plaintext = operands.read_stream(stream, f"the message {message}")
    ct_file = invocation.creates(ct, "ciphertext")
    operation.write("ct", ct_file, operation.open().encrypt(key, plaintext))
    operation.report("Wrote the ciphertext to")


@with_invocation
def decrypt(
    invocation: Invocation,
    name: SetName,
    sk: SkIn,
    ct: CtIn,
    out: Annotated[Path, typer.Option("-o", "--output", metavar="OUT", help="Where to write the plaintext.")],
) -> None:
    """Decrypt a ciphertext. The exit status is 1 if it holds no plaintext."""
    operation = _Operation(invocation, name, "decrypt")
    key, ciphertext = operation.read("sk", sk), operation.read("ciphertext", ct)
    out_file = invocation.creates(out, "plaintext", secret=True)
    try:
        plaintext = operation.open().decrypt(key, ciphertext)
    except OperationFailed as error:
        raise operation.failed(error) from error
    operation.write("plaintext", out_file, plaintext)
    operation.report("Wrote the plaintext to")
