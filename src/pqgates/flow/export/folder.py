# SPDX-License-Identifier: Apache-2.0
"""Assembles the files of an export, and writes them."""

import importlib.metadata
import os
import re
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import jinja2

from pqgates import hdl
from pqgates.design import Design, Security
from pqgates.errors import BrokenSchemeWarning, InputError
from pqgates.flow.export import driver, known_answers, names, wrapper
from pqgates.flow.export.ports import elaborate
from pqgates.flow.export.recording import record
from pqgates.flow.export.shortening import cycle_budget, shortened
from pqgates.flow.export.sources import TIMESCALE_WAIVER, Library
from pqgates.flow.export.verilog import Conversion
from pqgates.formats.files import write_files
from pqgates.hdl import Top
from pqgates.options import Values
from pqgates.sim import Command

_DRIVER = ["driver/pqg.c", "driver/pqg.h", "driver/pqg_regs.h"]
_NIST = ["driver/pqg_nist.c", "driver/pqg_nist.h"]
_VAULT = ["driver/pqg_vault_calls.c", "driver/pqg_vault_calls.h"]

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
    """None for a kernel, and for another bus."""
    files: list[str]
    """Relative to `folder`."""
    bus: str | None = "axi"
    """None for a kernel."""
    wrapper: Values = field(default_factory=dict)
    """The parameters of the bus top."""

    @property
    def bus_top(self) -> str | None:
        """The top with the bus wrapper."""
        return self.bus and f"{self.top}_{self.bus}"

    def sources(self, *, bus: bool = False) -> list[Path]:
        """The RTL of the plain top or, with `bus`, of the bus top, in compile order."""
        listing = self.folder / (f"files_{self.bus}.f" if bus else "files.f")
        return [self.folder / line for line in listing.read_text(encoding="utf-8").split()]


def export(
    design: Design,
    folder: Path,
    parameters: Values | None = None,
    *,
    name: str | None = None,
    bench: bool = True,
    force: bool = False,
    bus: str | None = None,
    verilog: bool = False,
) -> Export:
    """Write `design` into `folder`.

    Args:
        design: a core or a kernel.
        folder: where to write; it is made if need be.
        parameters: RTL parameters, which the top fixes. A core also takes its wrapper's, which become their defaults.
        name: of the top, and the prefix of every other module and package, so that exports never clash.
        bench: False leaves out the testbench, whose vectors take a simulation to make.
        force: write into a folder that is not empty, replacing files of the same names and no others.
        bus: of a core's wrapper: axi, which is the default, wishbone or apb.
        verilog: write Verilog-2005, in which the wrapper's parameters are fixed too.
    """
    _check_folder(folder, force)
    done, files = assemble(design, folder, parameters, name=name, bench=bench, bus=bus, verilog=verilog)
    write(folder, files, force=force)
    return done


def assemble(
    design: Design,
    folder: Path,
    parameters: Values | None,
    *,
    name: str | None,
    bench: bool,
    bus: str | None,
    verilog: bool,
) -> tuple[Export, dict[str, str]]:
    """An export and the text of each of its files, with nothing written yet."""
    given = dict(parameters or {})
    bus = _bus_of(design, bus)
    of_wrapper = wrapper.resolve(given, holds_keys=_is_vault(design)) if bus else {}
    values = design.resolve({key: value for key, value in given.items() if key not in of_wrapper})
    name = "pqg_" + design.name.replace("-", "_") if name is None else name
    names.check_design_name(design.name)
    names.check_name(name)
    if design.security is Security.BROKEN:
        warnings.warn(f"{design.name} is broken: never protect real data with it", BrokenSchemeWarning, 3)
    follows = {key: leader for key, leader in wrapper.FOLLOWS.items() if key not in given}
    files = _Contents(design, values, name, bus, of_wrapper, verilog, follows=follows).files(bench)
    return Export(folder, name, f"{name}_axi" if bus == "axi" else None, sorted(files), bus, of_wrapper), files


def _bus_of(design: Design, bus: str | None) -> str | None:
    if bus is not None and bus not in wrapper.BUSES:
        raise InputError(f"there is no bus named {bus!r}; use one of {', '.join(wrapper.BUSES)}")
    if bus is not None and design.kind != "core":
        raise InputError(f"{design.name} is a kernel with plain streams; only a core has a bus wrapper")
    return (bus or "axi") if design.kind == "core" else None


def _shipped(name: str) -> str:
    """A file from the top of the repository: the copy inside an installed package, or the checkout's."""
    package = Path(__file__).resolve().parents[2]
    return (package / name if (package / name).exists() else package.parents[1] / name).read_text(encoding="utf-8")


def _is_vault(design: Design) -> bool:
    return Command.PROVISION in (design.own_commands or ())


def _driver_files() -> list[str]:
    return _DRIVER + [f"driver/{part}" for part in re.findall(r'#include "(parts/.*)"', _shipped(_DRIVER[0]))]


class _Contents:
    """The files of one export. Each step adds what it finds out to the facts that the templates read."""

    def __init__(
        self,
        design: Design,
        values: Values,
        name: str,
        bus: str | None,
        of_wrapper: Values,
        verilog: bool,
        **facts: Any,
    ) -> None:
        self.design, self.values, self.name, self.bus, self.verilog = design, values, name, bus, verilog
        self.top = design.top(values)
        self.parts = [Top(module) for module in wrapper.BUSES[bus].modules] if bus else []
        self.library = Library(name, [self.top, *self.parts], {"FAST_SIM", *design.fast_form})
        self.facts: dict[str, Any] = {
            "design": design,
            "name": name,
            "version": importlib.metadata.version("pqgates"),
            "values": values,
            "renamed": self.library.names,
            "inner": self.library.names[self.top.module],
            "inner_parameters": self.top.parameters,
            "ports": elaborate(self.top.sources(), self.top.module, self.top.parameters),
            "bus": bus,
            "wrapper": of_wrapper,
            "verilog": verilog,
            "suffix": "v" if verilog else "sv",
            "waiver": TIMESCALE_WAIVER.rstrip(),
            "recording": None,
            "is_vault": _is_vault(design),
            "summary": " ".join(design.summary.split()),  # a second line would leave the comment that it is in
            **facts,
        }

    def _render(self, template: str) -> str:
        return _TEMPLATES.get_template(f"{template}.jinja").render(self.facts)

    def files(self, bench: bool) -> dict[str, str]:
        files = self._software() if self.bus else {}
        ports = [port.name for port in self.facts["ports"]]
        sources = map(_shipped, _driver_files() + _NIST + _VAULT)
        names.check_clashes(self.name, [*ports, "command_o"], self.facts.get("constants", ()), sources)
        files |= self._rtl()
        if bench:
            files |= self._bench()
        templates = {
            f"{self.name}.core": "fusesoc.core",
            "syn/clock.xdc": "clock.xdc",
            "syn/vivado.tcl": "vivado.tcl",
            "Makefile": "Makefile",
            "README.md": "README.md",
        }
        return files | {"LICENSE": _shipped("LICENSE")} | {path: self._render(file) for path, file in templates.items()}

    def _rtl(self) -> dict[str, str]:
        plain = self.library.files(self.top) | {f"rtl/{self.name}.sv": self._render("top.sv")}
        whole, top = plain, self.name
        if self.bus:
            top = f"{self.name}_{self.bus}"
            whole = plain | self.library.files(*self.parts) | {f"rtl/{top}.sv": self._bus_top(self.bus)}
        if self.verilog:
            converted = Conversion(whole, top)
            converted.annotate(top, self.facts.get("attributes", {}))
            plain = converted.files(self.name)
            whole = plain | converted.files(top)
            self.facts["budget"] = cycle_budget(converted.size(self.name), "pqg_keccak_pkg" in self.library.names)
        self.facts |= {"core_files": list(plain), "bus_files": [path for path in whole if path not in plain]}
        return whole | {"files.f": _lines(plain)} | ({f"files_{self.bus}.f": _lines(whole)} if self.bus else {})

    def _bus_top(self, bus: str) -> str:
        outer, to_core = wrapper.ports(wrapper.BUSES[bus])
        self.facts |= {
            "parts": wrapper.BUSES[bus],
            "wrapper_parameters": wrapper.PARAMETERS,
            "command_port": self.facts["wrapper"].get(wrapper.COMMAND_PORT.name),
            "streams": wrapper.STREAMS,
            "outer_ports": outer,
            "core_ports": to_core,
            "attributes": wrapper.vivado_attributes(outer),
            "design_id": driver.design_id(self.design.name),
            "traits": driver.traits(self.design),
            "masked": self.design.is_masked(self.values),
        }
        return self._render("bus_top.sv")

    def _software(self) -> dict[str, str]:
        nist_calls = driver.nist_calls(self.design, self.values)
        self.facts |= {"constants": driver.constants(self.design, self.values), "nist_calls": nist_calls}
        files = {f"driver/{self.name}.h": self._render("design.h")}
        copied = _driver_files() + _VAULT * _is_vault(self.design)
        if any(nist_calls.values()):
            files["driver/api.h"] = self._render("api.h")
            copied += _NIST
        for file in ("pqg_registers.rdl", "pqg_registers.xml"):
            files[f"registers/{file}"] = (hdl.root() / "bus" / file).read_text(encoding="utf-8")
        files["registers/README.md"] = _shipped("docs/reference/registers.md")
        return files | {file: _shipped(file) for file in copied}

    def _bench(self) -> dict[str, str]:
        self.facts["recording"] = recording = record(self.design, self.values)
        files = {"sim/vectors.txt": _lines(recording.lines)}
        if self.bus and (answers := known_answers.chosen(recording.exchanges, self.design.commands(self.values))):
            self.facts["known"] = known_answers.Tables(answers)
            files[f"driver/{self.name}_self_test.h"] = self._render("self_test.h")
        if self.verilog:
            commands = self.design.commands(self.values) if self.bus else None
            files["sim/short_vectors.txt"] = _lines(shortened(recording, commands, self.facts["budget"]))
        return files | {f"sim/{self.name}_tb.{self.facts['suffix']}": self._render("tb.v")}


def _lines(lines: Iterable[str]) -> str:
    return "\n".join([*lines, ""])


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


def _holds(path: Path, data: bytes) -> bool:
    try:
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def write(folder: Path, files: Mapping[str, str], *, force: bool) -> None:
    """Write all the files that are not there already, or none. Only `force` replaces one that differs."""
    wanted = {folder / name: text.encode() for name, text in files.items()}
    write_files({path: data for path, data in wanted.items() if not _holds(path, data)}, replace=force)
