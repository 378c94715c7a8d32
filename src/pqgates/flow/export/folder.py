"""Assembles the files of an export, and writes them."""

import importlib.metadata
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import jinja2

from pqgates.design import Design, Values
from pqgates.errors import InputError
from pqgates.flow.export import driver, registers
from pqgates.flow.export.ports import elaborate, is_keyword
from pqgates.flow.export.recording import record
from pqgates.formats.files import OutputFile
from pqgates.hdl import Top

_BRIDGE = Top("pqg_axil_bridge")
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*")
_DRIVER_HEADERS = ("api", "pqg", "pqg_nist", "pqg_regs", "stdbool", "stddef", "stdint")

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


@dataclass(frozen=True)
class Export:
    """What was written."""

    folder: Path
    top: str
    axi_top: str | None
    """None for a kernel."""
    files: list[str]
    """Relative to `folder`."""

    def sources(self, *, axi: bool = False) -> list[Path]:
        """The RTL of the plain or of the AXI top, in compile order."""
        listing = self.folder / ("files_axi.f" if axi else "files.f")
        return [self.folder / line for line in listing.read_text(encoding="utf-8").split()]


def export(
    design: Design,
    folder: Path,
    parameters: Values | None = None,
    *,
    name: str | None = None,
    bench: bool = True,
    force: bool = False,
) -> Export:
    """Write `design` into `folder`.

    Args:
        design: a core or a kernel.
        folder: where to write; it is made if need be.
        parameters: RTL parameters, which the top fixes.
        name: of the top, and the prefix of every other module and package, so that exports never clash.
        bench: False leaves out the testbench, whose vectors take a simulation to make.
        force: write into a folder that is not empty, replacing files of the same names and no others.
    """
    values = design.resolve(parameters)
    name = "pqg_" + design.name.replace("-", "_") if name is None else name
    _check_name(name)
    _check_folder(folder, force)
    files = _contents(design, values, name, bench)
    _write(folder, files)
    return Export(folder, name, f"{name}_axi" if design.kind == "core" else None, sorted(files))


def _shipped(name: str) -> Path:
    """A file or folder from the top of the repository: the copy inside an installed package, or the checkout's."""
    package = Path(__file__).resolve().parents[2]
    return package / name if (package / name).exists() else package.parents[1] / name


def _contents(design: Design, values: Values, name: str, bench: bool) -> dict[str, str]:
    top, is_core = design.top(values), design.kind == "core"
    own = top.sources()
    bus = [path for path in _BRIDGE.sources() if path not in own] if is_core else []
    renamed = {path.stem: f"{name}_{path.stem.removeprefix('pqg_')}" for path in [*own, *bus]}

    def rename(text: str) -> str:
        return re.sub(r"\bpqg_\w+", lambda found: renamed.get(found[0], found[0]), text)

    files = {f"rtl/{renamed[path.stem]}.sv": rename(path.read_text(encoding="utf-8")) for path in [*own, *bus]}
    core_files = [*list(files)[: len(own)], f"rtl/{name}.sv"]
    bus_files = [*list(files)[len(own) :], f"rtl/{name}_axi.sv"] if is_core else []
    facts = {
        "design": design,
        "name": name,
        "version": importlib.metadata.version("pqgates"),
        "values": values,
        "inner": renamed[top.module],
        "inner_parameters": top.parameters,
        "ports": elaborate(own, top.module, top.parameters),
        "is_core": is_core,
        "core_files": core_files,
        "bus_files": bus_files,
        "recording": None,
    }
    templates = {
        f"rtl/{name}.sv": "top.sv",
        f"{name}.core": "fusesoc.core",
        "syn/clock.xdc": "clock.xdc",
        "syn/vivado.tcl": "vivado.tcl",
        "Makefile": "Makefile",
        "README.md": "README.md",
    }
    files["files.f"] = _lines(core_files)
    files["LICENSE"] = _shipped("LICENSE").read_text(encoding="utf-8")

    if is_core:
        nist_calls = driver.nist_calls(design)
        facts |= {
            "bridge": renamed[_BRIDGE.module],
            "bridge_ports": elaborate(_BRIDGE.sources(), _BRIDGE.module),
            "design_id": registers.design_id(design.name),
            "register_table": registers.markdown_table(),
            "constants": driver.constants(design, values),
            "nist_calls": nist_calls,
            "falcon_envelope": driver.has_falcon_envelope(design),
        }
        templates |= {f"rtl/{name}_axi.sv": "axi.sv", f"driver/{name}.h": "design.h"}
        files["files_axi.f"] = _lines(core_files + bus_files)
        copied = ["pqg.c", "pqg.h", "pqg_regs.h"]
        if any(nist_calls.values()):
            templates["driver/api.h"] = "api.h"
            copied += ["pqg_nist.c", "pqg_nist.h"]
        files |= {f"driver/{file}": (_shipped("driver") / file).read_text(encoding="utf-8") for file in copied}
    if bench:
        facts["recording"] = recording = record(design, values)
        templates[f"sim/{name}_tb.sv"] = "tb.sv"
        files["sim/vectors.txt"] = _lines(recording.lines)
    return files | {path: _TEMPLATES.get_template(f"{file}.jinja").render(facts) for path, file in templates.items()}


def _lines(lines: list[str]) -> str:
    return "\n".join([*lines, ""])


def _check_name(name: str) -> None:
    if not _NAME.fullmatch(name) or len(name) > 64:
        raise InputError(
            f"{name!r} cannot name an export: use up to 64 letters, digits and single _, as in boot_falcon"
        )
    if is_keyword(name):
        raise InputError(f"{name!r} cannot name an export: it is a keyword of SystemVerilog")
    if name.lower() in _DRIVER_HEADERS:
        raise InputError(f"{name!r} cannot name an export: the driver needs another {name.lower()}.h")


def _check_folder(folder: Path, force: bool) -> None:
    """Refuse before the simulation, which may take minutes, whatever can be foreseen."""
    try:
        existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        if not existing.is_dir():
            raise InputError(f"{existing} is not a folder")
        if not os.access(existing, os.W_OK):
            raise InputError(f"cannot write to {existing}: permission denied")
        if existing is folder and not force and any(folder.iterdir()):
            raise InputError(f"{folder} is not empty; --force replaces the export's files in it and keeps the others")
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}") from error


def _write(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        path = folder / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot make the folder {path.parent}: {error.strerror}") from error
        with OutputFile(path) as file:
            file.write(text.encode())
