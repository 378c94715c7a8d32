# SPDX-License-Identifier: Apache-2.0
"""The RTL's layers, and the Python folders that mirror its kernels and cores. import-linter has the other layers."""

import ast
from pathlib import Path

import pytest

from pqgates import hdl, schemes

LAYERS = ["prim", "shell", "hash", "arith", "masking", "engines", "kernels", "cores", "systems"]
SCHEMES = Path(schemes.__file__).parent
FILES = {path.stem: path for path in hdl.root().rglob("*.sv")}
# A subfolder of a core belongs to that core.
UNITS = {unit: Path(*path.relative_to(hdl.root()).parent.parts[:2]) for unit, path in FILES.items()}
KERNELS, CORES, SYSTEMS = ({unit.name for unit in UNITS.values() if unit.parts[0] == top} for top in LAYERS[-3:])


def may_use(user, used):
    if user.parts[0] == "bus" or used.parts[0] == "bus":
        return user.parts[0] == "bus" and used.parts[0] in ("prim", "shell", "bus")
    if user.parts[0] == used.parts[0] == "cores":
        return user == used
    return LAYERS.index(used.parts[0]) <= LAYERS.index(user.parts[0])


@pytest.mark.parametrize(
    ("user", "used"),
    [
        ("prim", "shell"),
        ("engines/a", "kernels/a"),
        ("cores/a", "systems/a"),
        ("kernels/a", "cores/a"),
        ("cores/a", "cores/b"),
        ("bus", "hash"),
        ("cores/a", "bus"),
    ],
)
def test_the_rule_refuses(user, used):
    assert not may_use(Path(user), Path(used))


def test_each_rtl_layer_uses_only_those_before_it():
    uses = [(unit, used) for unit, path in FILES.items() for used in hdl.names_in(path)]
    assert [pair for pair in uses if pair[1] in UNITS and not may_use(UNITS[pair[0]], UNITS[pair[1]])] == []


def test_each_kernel_and_core_has_a_python_folder_that_declares_its_designs():
    assert [name for name in sorted(KERNELS | CORES | SYSTEMS) if not (SCHEMES / name / "__init__.py").exists()] == []
    for design in (design for design in schemes.designs() if not design.files):
        folder = UNITS[design.module]
        assert folder.parts[0] in (f"{design.kind}s", "systems"), design.name
        assert design in schemes.declared_in(folder.name), design.name


def imported_folders(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = (f"{start}{alias.name}".split(".") for alias in node.names)
            yield from (name[2] for name in names if name[:2] == ["pqgates", "schemes"] and len(name) > 2)


def test_only_a_cores_own_python_and_a_systems_import_it():
    found = [(path, name) for path in SCHEMES.parent.rglob("*.py") for name in imported_folders(path) if name in CORES]
    assert [(path, name) for path, name in found if path.parent.name not in (name, *SYSTEMS)] == []
