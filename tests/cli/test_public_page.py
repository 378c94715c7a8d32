# SPDX-License-Identifier: Apache-2.0
"""docs/reference/public.md lists real names, and the examples and the manual's programs use no others."""

import ast
import importlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ROWS = re.findall(r"^\| `(pqgates[\w.]*)` \|(.*?)\|", (ROOT / "docs/reference/public.md").read_text(), re.MULTILINE)
PUBLIC = {(module, name) for module, names in ROWS for name in re.findall(r"`(\w+)`", names)}
MODULES = {module for module, _ in PUBLIC}


def names_used(program):
    """What a program takes from the package, by import or as an attribute of one of its modules."""
    nodes, modules = list(ast.walk(ast.parse(program))), {"pqgates": "pqgates"}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] == "pqgates":
            for alias in node.names:
                if f"{node.module}.{alias.name}" in MODULES:
                    modules[alias.asname or alias.name] = f"{node.module}.{alias.name}"
                else:
                    yield node.module, alias.name
    for node in nodes:
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in modules:
            yield modules[node.value.id], node.attr


def test_every_listed_name_exists():
    assert PUBLIC
    assert [(module, name) for module, name in PUBLIC if not hasattr(importlib.import_module(module), name)] == []


@pytest.mark.parametrize("folder", sorted({path.parent.name for path in ROOT.glob("examples/*/*.py")}))
def test_an_example_uses_only_what_is_public(folder):
    used = {name for path in (ROOT / "examples" / folder).glob("*.py") for name in names_used(path.read_text())}
    assert used and used - PUBLIC == set()


def test_the_manuals_programs_use_only_what_is_public():
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    programs = [text for page in pages for text in re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)]
    assert {name for program in programs for name in names_used(program)} - PUBLIC == set()
