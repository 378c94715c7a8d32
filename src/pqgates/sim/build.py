# SPDX-License-Identifier: Apache-2.0
"""Compiles a module into a shared library, once for each set of sources, parameters and tool versions."""

import functools
import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from pqgates import cache, progress, tools
from pqgates.errors import ToolError
from pqgates.hdl import Top

OLDEST_VERILATOR = (5, 6)

_HERE = Path(__file__).parent
_INSTANCE = re.compile(r"^ +(Vtop_\w+) +(TOP\w*);", re.MULTILINE)
_MEMBER = re.compile(r"^ +(?:VL_(?:IN|OUT)\w*\(|(?:VlUnpacked<)*(?:[CSIQ]Data|VlWide)\b.* )(\w+)[,;]", re.MULTILINE)
_VERILATOR_FLAGS = ["--cc", "--prefix", "Vtop", "--assert", "--x-initial", "unique", "-O3"]
_VERILATOR_FLAGS += ["-Wno-fatal", "-Werror-USERERROR", "-Werror-USERFATAL"]  # a module's own $error still stops it
_CXX_FLAGS = ["-std=gnu++17", "-fPIC", "-fvisibility=hidden", "-faligned-new", "-w", "-DVM_SC=0"]


@dataclass(frozen=True)
class Port:
    """A port of the top module."""

    name: str
    is_input: bool
    bits: int

    @property
    def bytes(self) -> int:
        """The size of Verilator's storage for it."""
        return next((size for size in (1, 2, 4, 8) if self.bits <= 8 * size), -(-self.bits // 32) * 4)


@dataclass(frozen=True)
class Build:
    """A compiled module."""

    library: Path
    ports: list[Port]

    def variables(self) -> list[str]:
        """Every register, RAM and wire that Verilator stores, and its own temporaries, whose names hold `__V`."""
        return list(json.loads(self.library.with_name("variables.json").read_text()))


def verilator_version() -> str:
    """Verilator's version line, after checking that it is new enough."""
    line = tools.version("verilator")
    found = re.search(r"(\d+)\.(\d+)", line)
    if found and (int(found[1]), int(found[2])) < OLDEST_VERILATOR:
        raise ToolError(f"Verilator {found[0]} is too old: pqgates needs 5.006 or later")
    return line


def verilator_arguments(top: Top) -> list[str]:
    """The arguments that name a module, its parameters and its files."""
    # Unsized values, because a 32-bit one for a narrower parameter is a width warning.
    values = [f"-G{name}='d{value}" if value >= 0 else f"-G{name}={value}" for name, value in top.parameters.items()]
    if top.foreign:
        values += ["+1364-2005ext+v", *(f"-I{path.absolute().parent}" for path in top.extra_files)]
    return ["--top-module", top.module, *values, *map(str, top.sources())]


def lint(top: Top) -> None:
    """Raise ToolError unless the module is clean under all of Verilator's warnings."""
    tools.run(["verilator", "--lint-only", "-Wall", *verilator_arguments(top)])


def build(top: Top, *, trace: bool = False, coverage: bool = False) -> Build:
    """Compile `top`, or find it in the cache."""

    def make(folder: Path) -> None:
        with progress.job(f"Compiling {top.module}"):
            _compile(top, folder, trace, coverage)

    folder = cache.entry("sim", top.module, [*_toolchain(), str((trace, coverage)), *top.fingerprint()], make)
    ports = json.loads((folder / "ports.json").read_text())
    return Build(folder / "model.so", [Port(*port) for port in ports])


def _toolchain() -> list[str | bytes]:
    harness = [(_HERE / name).read_bytes() for name in ("harness.cpp", "hooks.h", "model.cpp", "model.h")]
    return [verilator_version(), tools.version("g++"), *_VERILATOR_FLAGS, *_CXX_FLAGS, *harness]


def _verilator_include() -> Path:
    return Path(tools.run(["verilator", "--getenv", "VERILATOR_ROOT"]).strip()) / "include"


def _gxx(folder: Path, *arguments: str) -> None:
    include = _verilator_include()
    search = [f"-I{path}" for path in (".", include, include / "vltstd", _HERE)]
    tools.run(["g++", *_CXX_FLAGS, *search, *arguments], cwd=folder)


def _precompiled_headers(flags: list[str]) -> Path:
    """Verilator's headers take longer to parse than most of its files."""

    def make(folder: Path) -> None:
        (folder / "headers.h").write_text('#include "hooks.h"\n#include "verilated.h"\n')
        _gxx(folder, *flags, "headers.h", "-o", "headers.h.gch")

    return cache.entry("sim", "headers", [*_toolchain(), *flags], make) / "headers.h"


def _compile_unit(folder: Path, name: str, files: list[Path], flags: list[str]) -> str:
    """Compile `files` as one unit."""
    (folder / f"{name}.cc").write_text("".join(f'#include "{path}"\n' for path in files))
    _gxx(folder, *flags, "-c", f"{name}.cc")
    return f"{name}.o"


def _compile_model(folder: Path, name: str, files: list[Path], flags: list[str]) -> str:
    return _compile_unit(folder, name, files, [*flags, "-include", str(_precompiled_headers(flags))])


def _runtime() -> Path:
    """Verilator's library and the harness, which all designs share."""

    def make(folder: Path) -> None:
        library = [_verilator_include() / f"verilated{part}.cpp" for part in ("", "_threads", "_vcd_c", "_cov")]
        _compile_unit(folder, "runtime", [_HERE / "hooks.h", *library, _HERE / "harness.cpp"], ["-O2"])

    return cache.entry("sim", "runtime", _toolchain(), make) / "runtime.o"


def _list_variables(work: Path, folder: Path) -> None:
    members = functools.cache(lambda kind: _MEMBER.findall((work / f"{kind}.h").read_text()))
    instances = _INSTANCE.findall((work / "Vtop__Syms.h").read_text())
    paths = [f"{instance}.{member}" for kind, instance in instances for member in members(kind)]
    (work / "variables.inc").write_text("".join(f"VARIABLE({path})\n" for path in paths))
    names = [re.sub(r"^TOP(\.|__)", "", path).replace("__PVT__", "") for path in paths]
    names = [name.replace("__DOT__", ".").replace("__BRA__", "[").replace("__KET__", "]") for name in names]
    (folder / "variables.json").write_text(json.dumps(names))


def _compile(top: Top, folder: Path, trace: bool, coverage: bool) -> None:
    work = folder / "work"
    extras = [*(["--trace", "--trace-structs"] if trace else []), *(["--coverage-line"] if coverage else [])]
    tools.run(["verilator", *_VERILATOR_FLAGS, *extras, "--Mdir", str(work), *verilator_arguments(top)])

    ports = top.ports()
    (folder / "ports.json").write_text(json.dumps(ports))
    (work / "ports.inc").write_text("".join(f"PORT({name})\n" for name, _, _ in ports))
    _list_variables(work, folder)

    files = sorted(Path(path.name) for path in work.glob("*.cpp"))
    cold = [path for path in files if re.search(r"__Slow|__Syms|__Trace", path.name)]
    hot = [path for path in files if path not in cold]
    defines = [f"-DVM_TRACE={int(trace)}", f"-DVM_COVERAGE={int(coverage)}"]
    with ThreadPoolExecutor(2) as pool:
        units = [
            # -O2 simulates a tenth faster, and takes half as long again to compile.
            pool.submit(_compile_model, work, "hot", hot, ["-O1", *defines]),
            pool.submit(_compile_model, work, "cold", [*cold, _HERE / "model.cpp"], ["-O0", *defines]),
        ]
        runtime = pool.submit(_runtime)
        # The optimised units come first, so that the linker keeps their copies of inline functions.
        objects = [units[0].result(), str(runtime.result()), units[1].result()]
    tools.run(["g++", "-shared", "-pthread", "-o", folder / "model.so", *objects], cwd=work)
    shutil.rmtree(work)
