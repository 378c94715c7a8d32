# SPDX-License-Identifier: Apache-2.0
"""Measures Verilator's line coverage of the RTL under the tests, and fails below 95%.

    python tests/conformance/line_coverage.py [--missing] [--counts FOLDER] [PYTEST ARGUMENTS]

A line counts as covered if each block that Verilator places on it, an `else` that is not written included, has run in
some instance. Continuous assignments are no blocks, and so are not counted. Nor are a module's functions that only
compute its constants, since they run at elaboration, where Verilator counts nothing.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from rich.console import Console
from rich.table import Table

from pqgates import hdl

GOAL = 95
TESTS = Path(__file__).parents[1]
BRIDGE_TEST = "integration/test_wrapper.py::test_no_secret_outlives_its_command_in_the_fifos"
DEFAULT_TESTS = [str(TESTS / name) for name in ("rtl", "sim", "schemes", "conformance", BRIDGE_TEST)]

_POINT = re.compile(r"^C '(.*)' (\d+)$", re.MULTILINE)
_PROCEDURE = re.compile(r"^\s*(always|initial|function)", re.MULTILINE)
_FUNCTION = re.compile(r"^ *function\b[^(]*?(\w+)\s*\(.*?endfunction", re.MULTILINE | re.DOTALL)


def elaboration_lines(text):
    """The lines of a module's functions that no logic calls, directly or through another function."""
    idle = {found[1]: found for found in _FUNCTION.finditer(text)}
    logic = re.sub(r"//.*|\blocalparam\b[^;]*;", "", _FUNCTION.sub("", text))
    while called := [name for name in idle if re.search(rf"\b{name}\s*\(", logic)]:
        logic = "".join(idle.pop(name)[0] for name in called)
    spans = [[text.count("\n", 0, at) + 1 for at in found.span()] for found in idle.values()]
    return {line for first, last in spans for line in range(first, last + 1)}


def read_blocks(folder):
    """For each file name, whether each of its blocks ran. A block is its position and the lines that it spans."""
    ran = defaultdict(lambda: defaultdict(bool))
    points = defaultdict(bool)
    for path in folder.glob("*.dat"):
        for point, count in _POINT.findall(path.read_text()):
            points[point] |= count != "0"
    for point, hit in points.items():
        keys = dict(pair.split("\2", 1) for pair in point.split("\1") if pair)
        spans = [span.split("-") for span in keys.get("S", keys["l"]).split(",")]
        lines = frozenset(line for span in spans for line in range(int(span[0]), int(span[-1]) + 1))
        name = Path(keys["f"]).name
        ran[name][keys["l"], keys["n"], keys["o"], lines] |= hit
    return ran


def report(folder, show_missing):
    """Print the table, and return whether the goal is met with no file left out."""
    blocks, table = read_blocks(folder), Table("File", "Lines", "Covered", *["Not run"] * show_missing, box=None)
    total = covered = 0
    left_out = []
    for path in sorted(hdl.root().rglob("*.sv")):
        name = str(path.relative_to(hdl.root()))
        is_package = path.stem.endswith("_pkg")
        constant = set() if is_package else elaboration_lines(path.read_text())
        lines = {line for block in blocks[path.name] for line in block[-1]} - constant
        missing = sorted({line for block, hit in blocks[path.name].items() if not hit for line in block[-1]} - constant)
        total, covered = total + len(lines), covered + len(lines) - len(missing)
        if lines:
            share = f"{1 - len(missing) / len(lines):.1%}"
            table.add_row(name, str(len(lines)), share, *[" ".join(map(str, missing))] * show_missing)
        elif not blocks[path.name] and _PROCEDURE.search(path.read_text()) and not is_package:
            left_out.append(name)
            table.add_row(name, "", "not simulated")
    table.add_row("Total", str(total), f"{covered / max(total, 1):.1%}")
    Console(width=120).print(table)
    return not left_out and 100 * covered >= GOAL * total > 0


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0], allow_abbrev=False)
    parser.add_argument("--missing", action="store_true", help="list the lines that never ran")
    parser.add_argument("--counts", type=Path, help="keep the counts here, and add to those of earlier runs")
    parser.add_argument("--no-run", action="store_true", help="only report what --counts holds")
    parser.add_argument("--list", action="store_true", help="only name the tests that run by default")
    options, tests = parser.parse_known_args()
    if options.list:
        print(*(os.path.relpath(test, TESTS.parent) for test in DEFAULT_TESTS), sep="\n")
        return 0
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.counts or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        environment = os.environ | {"PQGATES_COVERAGE": str(folder.absolute())}
        command = [sys.executable, "-m", "pytest", "-q", *(tests or DEFAULT_TESTS)]
        passed = options.no_run or subprocess.run(command, env=environment).returncode == 0
        return 0 if report(folder, options.missing) and passed else 1


if __name__ == "__main__":
    sys.exit(main())
