"""Where the RTL is, and which files a module needs."""

import hashlib
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pqgates.errors import ToolError

_COMMENT_OR_STRING = re.compile(r'//[^\n]*|/\*.*?\*/|"[^"\n]*"', re.DOTALL)
_SIMULATION_ONLY = re.compile(r"`ifndef SYNTHESIS\b[^`]*`endif")
_UNIT_NAME = re.compile(r"\bpqg_\w+")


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


@dataclass(frozen=True)
class Top:
    """A module with values for its parameters."""

    module: str
    parameters: Mapping[str, int] = field(default_factory=dict)
    extra_files: tuple[Path, ...] = ()
    """Files outside the RTL folder, such as a test's wrapper, each named after its module."""

    def sources(self) -> list[Path]:
        """The files needed, in compile order. Each module and package `pqg_x` lives in a file `pqg_x.sv`."""
        files: dict[str, Path] = {}
        for path in sorted(root().rglob("*.sv")):
            if files.setdefault(path.stem, path) != path:
                raise ToolError(f"two files under {root()} are named {path.name}")
        files |= {path.stem: path for path in self.extra_files}
        if self.module not in files:
            raise ToolError(f"there is no {self.module}.sv under {root()}")
        seen: set[str] = set()
        ordered: list[Path] = []

        def visit(name: str) -> None:
            if name in files and name not in seen:
                seen.add(name)
                code = _COMMENT_OR_STRING.sub("", files[name].read_text(encoding="utf-8"))
                for used in _UNIT_NAME.findall(code):
                    visit(used)
                ordered.append(files[name])

        for name in [*(path.stem for path in self.extra_files), self.module]:
            visit(name)
        return sorted(ordered, key=lambda path: not path.stem.endswith("_pkg"))

    def fingerprint(self) -> list[str | bytes]:
        """Everything that decides what this module is, for cache keys."""
        return [self.module, repr(sorted(self.parameters.items())), *(path.read_bytes() for path in self.sources())]

    def digest(self) -> str:
        """A short name for the hardware that this is, which no comment changes."""
        code = [hardware_text(path.read_text(encoding="utf-8")) for path in self.sources()]
        return hashlib.sha256(repr([self.module, sorted(self.parameters.items()), code]).encode()).hexdigest()[:16]
