# SPDX-License-Identifier: Apache-2.0
"""Where the RTL is, and which files a module needs."""

import functools
import hashlib
import itertools
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pqgates.errors import InputError, ToolError

_COMMENT_OR_STRING = re.compile(r'//[^\n]*|/\*.*?\*/|"[^"\n]*"', re.DOTALL)
_SIMULATION_ONLY = re.compile(r"`ifndef SYNTHESIS\b[^`]*`endif")
_UNIT_KEYWORDS = ("module", "macromodule", "package", "interface")


def root() -> Path:
    """The RTL folder: `PQGATES_RTL` if set, the copy inside an installed package, or the checkout's."""
    if override := os.environ.get("PQGATES_RTL"):
        return Path(override).absolute()
    package = Path(__file__).resolve().parent
    return package / "rtl" if (package / "rtl").is_dir() else package.parents[1] / "rtl"


def hardware_text(source: str) -> str:
    """A source without what cannot change the hardware: comments, layout and simulation-only blocks."""
    code = _COMMENT_OR_STRING.sub(lambda m: m[0] if m[0][0] == '"' or "translate_o" in m[0] else " ", source)
    return " ".join(_SIMULATION_ONLY.sub(" ", code).split())


def slang() -> Any:
    """The pyslang package, which is slow to import."""
    import pyslang

    return pyslang


def tokens_of(text: str) -> Iterator[Any]:
    """slang's tokens, before preprocessing."""
    manager, memory, diagnostics = slang().SourceManager(), slang().BumpAllocator(), slang().Diagnostics()
    lexer = slang().parsing.Lexer(manager.assignText(text), memory, diagnostics, manager)
    end = slang().parsing.TokenKind.EndOfFile
    while (token := lexer.lex()).kind != end:
        yield token


@functools.cache
def _words(text: str) -> tuple[str, ...]:
    return tuple(token.rawText for token in tokens_of(text))


def text_of(path: Path, within: tuple[Path, ...] = ()) -> str:
    """A source, with each file that it includes by a relative or absolute path in its place."""
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from error
    if "`include" not in text:
        return text
    within, parts, raw, done = (*within, path.resolve()), [], text.encode(), 0
    tokens = tokens_of(text)
    for token in tokens:
        if token.rawText == "`include" and (name := next(tokens, None)):
            places = [(folder.parent / name.valueText).resolve() for folder in reversed(within)]
            if included := next(filter(Path.is_file, [*places, Path(name.valueText).resolve()]), None):
                parts.append(raw[done : token.location.offset].decode())
                parts.append("" if included in within else f"{text_of(included, within)}\n")
                done = name.range.end.offset
    return "".join([*parts, raw[done:].decode()])


def names_in(path: Path) -> tuple[str, ...]:
    """Every word of a source outside its comments and strings, once, in order."""
    return tuple(dict.fromkeys(_words(text_of(path))))


def units_in(path: Path) -> list[str]:
    """The modules, packages and interfaces that a source declares."""
    words = [word for word in _words(text_of(path)) if word not in ("automatic", "static")]
    return [name for keyword, name in itertools.pairwise(words) if keyword in _UNIT_KEYWORDS]


@dataclass(frozen=True)
class Top:
    """A module with values for its parameters."""

    module: str
    parameters: Mapping[str, int] = field(default_factory=dict)
    extra_files: tuple[Path, ...] = ()
    """Files outside the RTL folder, such as a test's wrapper."""
    foreign: bool = False
    """Whether it is a user's own, which need not keep our rules on DSPs, RAMs and file names."""

    def sources(self) -> list[Path]:
        """The files needed, in compile order. Each of our modules and packages `pqg_x` lives in `pqg_x.sv`."""
        files: dict[str, Path] = {}
        for path in sorted(root().rglob("*.sv")):
            if files.setdefault(path.stem, path) != path:
                raise ToolError(f"two files under {root()} are named {path.name}")
        theirs = {unit: path for path in self.extra_files for unit in units_in(path)}
        files |= theirs
        if self.module not in files and self.foreign:
            raise InputError(f"the files declare no module {self.module}; they have {', '.join(theirs) or 'none'}")
        if self.module not in files:
            raise ToolError(f"there is no {self.module}.sv under {root()}")
        seen: set[Path] = set()
        ordered: list[Path] = []

        def visit(path: Path) -> None:
            if path not in seen:
                seen.add(path)
                for used in filter(files.__contains__, names_in(path)):
                    visit(files[used])
                ordered.append(path)

        # A file without a unit holds macros, which the others need first.
        for path in [*sorted(self.extra_files, key=lambda path: path in theirs.values()), files[self.module]]:
            visit(path)
        first = (".vlt", "_pkg.sv")  # a waiver reaches only the files after it
        return ordered if self.foreign else sorted(ordered, key=lambda path: not path.name.endswith(first))

    def texts(self) -> dict[str, str]:
        """The sources in compile order, each whole, under names that a script can hold."""
        texts: dict[str, str] = {}
        for number, path in enumerate(self.sources()):
            name, text = re.sub(r"^-|[^\w.]", "_", path.name, flags=re.ASCII), text_of(path)
            if self.foreign and path.suffix == ".v":  # where `bit` or `logic` may name a signal
                text = f'`begin_keywords "1364-2005" {text}\n`end_keywords\n'
            plain = path.suffix in (".v", ".sv") and name not in (*texts, "timing.v")
            texts[name if plain else f"{number}_{name}.sv"] = text
        return texts

    @contextmanager
    def _body(self) -> Iterator[Any]:
        """The module, which slang elaborates no further than it is asked to."""
        options = slang().ast.CompilationOptions()
        options.topModules = {self.module}
        options.paramOverrides = [f"{name}={value}" for name, value in self.parameters.items()]
        compilation, manager = slang().ast.Compilation(slang().Bag([options])), slang().SourceManager()
        code = "\n".join(text for name, text in self.texts().items() if ".vlt" not in name)
        compilation.addSyntaxTree(slang().syntax.SyntaxTree.fromText(code, manager))
        if not (instances := compilation.getRoot().topInstances):
            raise InputError(f"{self.module} cannot be a top: it must be a module whose parameters all have values")
        yield instances[0].body

    def ports(self) -> list[tuple[str, bool, int]]:
        """The name of each port that is a vector of bits, whether it is an input, and its width."""
        with self._body() as body:
            inward = slang().ast.ArgumentDirection.In
            vectors = (port for port in body.portList if port.type.isIntegral)
            return [(port.name, port.direction == inward, port.type.bitWidth) for port in vectors]

    def parameter_names(self) -> list[str]:
        """The parameters that may be set."""
        with self._body() as body:
            return [parameter.name for parameter in body.parameters if not parameter.isLocalParam]

    def fingerprint(self) -> list[str | bytes]:
        """Everything that decides what this module is, for cache keys."""
        return [self.module, repr(sorted(self.parameters.items())), *map(text_of, self.sources())]

    def digest(self) -> str:
        """A short name for the hardware that this is, which no comment changes."""
        code = [hardware_text(text_of(path)) for path in self.sources()]
        return hashlib.sha256(repr([self.module, sorted(self.parameters.items()), code]).encode()).hexdigest()[:16]
