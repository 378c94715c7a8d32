# SPDX-License-Identifier: Apache-2.0
"""The commands that measure, check and export a design, as Python calls."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from pqgates import hdl
from pqgates.design import Design
from pqgates.errors import InputError
from pqgates.flow import export as exporting
from pqgates.flow import leakage as leaks
from pqgates.flow import published, yosys
from pqgates.flow.boot import check_image as check_image
from pqgates.flow.boot import image_to_sign as image_to_sign
from pqgates.flow.boot import sign_image as sign_image
from pqgates.flow.faults import Outcome, run_campaigns
from pqgates.flow.sweep import runners
from pqgates.flow.sweep.comparison import Comparison
from pqgates.flow.synthesis import Report, library, synthesise, synthesise_top
from pqgates.flow.target import Target
from pqgates.options import Values
from pqgates.schemes import find

File = str | os.PathLike[str]


def _design(design: str | Design) -> Design:
    return design if isinstance(design, Design) else find(design)


def _paths(files: File | Sequence[File]) -> list[Path]:
    return [Path(files)] if isinstance(files, str | os.PathLike) else [Path(file) for file in files]


def _target(target: str) -> Target:
    if target not in list(Target):
        raise InputError(f"the target is one of {', '.join(Target)}, not {target!r}")
    return Target(target)


def synth(
    design: str | Design,
    parameters: Values | None = None,
    *,
    target: str = "xc7",
    liberty: File | Sequence[File] = (),
    power: bool = True,
    seeds: int | None = None,
) -> Report:
    """Synthesise a design. The result has `figures()`, `details()` and `describe()`."""
    chosen = _target(target)
    cells = library(chosen, _paths(liberty))
    return synthesise(_design(design), parameters or {}, chosen, cells, power=power, seeds=seeds)


def compare(design: str | Design, *, area: bool = True) -> list[published.Pair]:
    """Measure each setting that a paper reports. A row's `figures` has the published value and ours, by name."""
    return list(published.beside(_design(design), with_area=area))


def is_library_module(name: str) -> bool:
    """Whether the library's RTL has a module of this name."""
    return any(path.stem == name for path in hdl.root().rglob("*.sv"))


def own_top(files: File | Sequence[File], module: str, parameters: Values | None = None) -> hdl.Top:
    """A module of these files, or without any of the library, after checking its parameters, in whichever case."""
    paths = tuple(dict.fromkeys(_paths(files)))
    if not paths and not is_library_module(module):
        raise InputError(f"the library has no module {module}; for one of your own, give its files")
    declared = hdl.Top(module, {}, paths, foreign=bool(paths)).parameter_names()
    values = {}
    for name, value in (parameters or {}).items():
        matches = [name] if name in declared else [each for each in declared if each.upper() == name.upper()]
        if len(matches) != 1:
            raise InputError(f"{module} has no one parameter {name}; it has {', '.join(declared) or 'none'}")
        if not isinstance(value, int):
            raise InputError(f"the parameter {name} is an integer, not {type(value).__name__}")
        values[matches[0]] = int(value)
    return hdl.Top(module, values, paths, foreign=bool(paths))


def synth_files(
    files: File | Sequence[File],
    top: str,
    parameters: Values | None = None,
    *,
    target: str = "xc7",
    liberty: File | Sequence[File] = (),
    dsp: bool = False,
    seeds: int | None = None,
) -> Report:
    """Synthesise the module `top` of any Verilog or SystemVerilog files or, with no files, of the library."""
    chosen, module = _target(target), own_top(files, top, parameters)
    cells = library(chosen, _paths(liberty))
    return synthesise_top(module, chosen, cells, dsp=dsp or yosys.wants_dsp(module), seeds=seeds)


def sweep(
    designs: str | Sequence[str],
    values: Mapping[str, Sequence[int]],
    folder: File,
    *,
    target: str = "xc7",
    liberty: File | Sequence[File] = (),
    cycles: str | None = None,
    jobs: int = 1,
    force: bool = False,
) -> dict[str, Any]:
    """Check, count and synthesise designs of the catalogue over `values`, and return what `sweep.json` holds."""
    if jobs < 1:
        raise InputError(f"jobs is at least 1, not {jobs}")
    if single := next((name for name, choices in values.items() if not isinstance(choices, Iterable)), None):
        raise InputError(f"a sweep takes a list of values for {single}, such as [4, 8]")
    names = [designs] if isinstance(designs, str | Design) else designs
    chosen, found = _target(target), [find(name) for name in names]
    study = Comparison(found, values, Path(folder), chosen, library(chosen, _paths(liberty)), cycles, force)
    study.run(runners.on_processes(jobs))
    return study.report()


def export(design: str | Design, folder: File, parameters: Values | None = None, **options: Any) -> exporting.Export:
    """Write a design as a folder that stands alone. `pqgates.flow.export.export` describes the options."""
    return exporting.export(_design(design), Path(folder), parameters, **options)


def leakage(
    design: str | Design,
    parameters: Values | None = None,
    *,
    plot: File | None = None,
    force: bool = False,
    **options: Any,
) -> leaks.Report:
    """Look for first-order leakage in a core. `pqgates.flow.leakage.check_core` describes the options."""
    found, values = _design(design), parameters or {}
    title = f"{found.name}, {'masked' if found.is_masked(values) else 'plain'}"
    return leaks.plotted(lambda: leaks.check_core(found, values, **options), title, plot, force=force)


def leakage_files(
    files: File | Sequence[File],
    top: str,
    parameters: Values | None = None,
    *,
    plot: File | None = None,
    force: bool = False,
    **options: Any,
) -> leaks.Report:
    """The same for a masked unit of any files or, with none, of the library; see `pqgates.flow.leakage.check_unit`."""
    module = own_top(files, top, parameters)
    return leaks.plotted(lambda: leaks.check_unit(module, **options), top, plot, force=force)


def faults(design: str | Design, parameters: Values | None = None, **options: Any) -> Outcome:
    """Flip a register bit in each run of a core. `pqgates.flow.faults.run_campaigns` describes the options."""
    return run_campaigns(_design(design), parameters or {}, **options)
