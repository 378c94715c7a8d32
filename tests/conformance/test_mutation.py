# SPDX-License-Identifier: Apache-2.0
"""The tests can fail: with any one rejection rule of the RTL switched off, its scheme's tests go red.

A rule is a statement `assign reject_<rule> = <condition>;`. One that other rules imply is marked `// implied:`.
All rules get their switch in the same scratch copy of the RTL, so that each core is compiled only once more.
"""

import functools
import importlib
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from pqgates import hdl

TESTS = Path(__file__).parents[1]
RULE = re.compile(r"\bassign\s+reject_(\w+)((?:\[[^=]*\])?\s*=)([^;]+);([^\n]*)")
PASSED = (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED)
SWITCH = "PQGATES_RULE_OFF"


@dataclass(frozen=True)
class Rule:
    module: str
    name: str

    def __str__(self):
        return f"{self.module}.{self.name}"


def rules():
    found = ((path.stem, rule) for path in sorted(hdl.root().rglob("*.sv")) for rule in RULE.finditer(path.read_text()))
    return list(dict.fromkeys(Rule(module, rule[1]) for module, rule in found if "// implied:" not in rule[4]))


def with_switch(module, rule):
    """The rule's statement, made false whenever the environment names it."""
    named = f'getenv(\\"{SWITCH}\\") && !strcmp(getenv(\\"{SWITCH}\\"), \\"{Rule(module, rule[1])}\\")'
    switch = f'$c1("[] {{ static const bool off = {named}; return off; }}()")'
    return f"assign reject_{rule[1]}{rule[2]} {switch} ? '0 : ({rule[3]});{rule[4]}"


@functools.cache
def modules_of(scheme):
    designs = importlib.import_module(f"pqgates.schemes.{scheme}.designs").DESIGNS
    tops = (design.top(setting) for design in designs for setting in ({}, *design.conformance.other_settings))
    return {path.stem for top in tops for path in top.sources()}


def rejection_tests(module):
    """The test files of the schemes whose designs hold this module."""
    return tuple(
        path for path in sorted(TESTS.glob("schemes/*/test_rejections.py")) if module in modules_of(path.parent.name)
    )


@pytest.fixture(scope="module")
def run_tests(tmp_path_factory):
    """Runs test files on the scratch copy with one rule, or none, switched off."""
    scratch = tmp_path_factory.mktemp("rtl")
    shutil.copytree(hdl.root(), scratch, dirs_exist_ok=True)
    for path in scratch.rglob("*.sv"):
        path.write_text(RULE.sub(functools.partial(with_switch, path.stem), path.read_text()))

    @functools.cache
    def run(files, rule=None, *options):
        command = [sys.executable, "-m", "pytest", "-qx", "--tb=line", "-p", "no:cacheprovider"]
        environment = os.environ | {"PQGATES_RTL": str(scratch), SWITCH: str(rule)}
        return subprocess.run([*command, *options, *files], env=environment, capture_output=True, text=True)

    return run


@pytest.mark.full
@pytest.mark.parametrize("rule", rules(), ids=str)
def test_a_test_fails_without_the_rule(rule, run_tests):
    files = rejection_tests(rule.module)
    assert files, f"no scheme that uses {rule.module} has a test_rejections.py"
    for length in ((), ("--full",)):  # the long cases run only for a rule that the short ones do not need
        intact = run_tests(files, None, *length)
        assert intact.returncode in PASSED, f"the tests fail even with every rule on:\n{intact.stdout}"
        attempts = (run_tests(files, rule, *length, *options) for options in (["-k", rule.name], []))
        if any(attempt.returncode == pytest.ExitCode.TESTS_FAILED for attempt in attempts):
            return
    pytest.fail(f"no test needs {rule}")
