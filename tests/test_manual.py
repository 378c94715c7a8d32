# SPDX-License-Identifier: Apache-2.0
"""The README's commands, and the names and links of the manual. `.ci/lint docs` checks the links within docs/."""

import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

import pqgates
from pqgates.flow.manual import page_of

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text()
SLOW = re.compile(r"^\./run (demo|synth)", re.MULTILINE)


def blocks(language):
    found = re.findall(rf"```{language}\n(.*?)```", README, re.DOTALL)
    assert found
    marks = [pytest.mark.full]
    return [pytest.param(text, id="-".join(text.split()[:2]), marks=marks * bool(SLOW.search(text))) for text in found]


def openssl_has_ml_dsa():
    listing = ["openssl", "list", "-signature-algorithms"]
    return shutil.which("openssl") and "ML-DSA" in subprocess.check_output(listing, text=True)


@pytest.mark.parametrize("commands", blocks("sh"))
def test_the_readmes_commands_run(commands, tmp_path):
    if "openssl " in commands and not openssl_has_ml_dsa():
        pytest.skip("OpenSSL has ML-DSA from version 3.5")
    (tmp_path / "run").symlink_to(ROOT / "run")
    (tmp_path / "README.md").write_text(README)
    environment = {**os.environ, "PYTEST_ADDOPTS": "--collect-only"}  # or `./run test` would start this test again
    done = subprocess.run(["bash", "-exc", commands], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("code", blocks("python"))
def test_the_readmes_python_runs(code, capsys):
    exec(code, {})
    assert "decaps" in capsys.readouterr().out


def test_the_readme_recommends_designs_that_exist():
    named = re.findall(r"\.md\), `([\w-]+)` \|", README)
    assert named and set(named) <= {design.name for design in pqgates.designs()}


def test_the_readme_links_to_the_page_of_every_design():
    pages = {page_of(design) for design in pqgates.designs() if not design.files}
    assert [page for page in pages if f"(docs/{page})" not in README] == []


@pytest.mark.parametrize("name", ["README.md", "CONTRIBUTING.md"])
def test_links_lead_to_files_and_headings(name):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]+)#?([^)]*)\)", (ROOT / name).read_text()):
        assert (ROOT / path).exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", (ROOT / path).read_text(), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_evidence_cites_only_tests_that_exist():
    page = (ROOT / "docs/reference/evidence.md").read_text()
    files = list((ROOT / "tests").rglob("*.py"))
    defined = set(re.findall(r"def (test_\w+)", "".join(path.read_text() for path in files)))
    cited = set(re.findall(r"`(test_\w+(?:\.py)?)`", page))
    assert cited
    assert cited - defined - {path.name for path in files} == set()
    assert [path for path in re.findall(r"\btests/[\w/.]*\w", page) if not (ROOT / path).exists()] == []


def test_the_catalogue_lists_real_cells_with_their_real_parameters():
    rows = [line for line in (ROOT / "docs/reference/cells.md").read_text().splitlines() if "`pqg_" in line]
    sources = {path.stem: path.read_text() for path in (ROOT / "rtl").rglob("*.sv")}
    assert rows
    for row in rows:
        text = "".join(sources[name] for name in re.findall(r"`(pqg_\w\w+)`", row))
        assert set(re.findall(r"`([A-Z_]+)`", row)) <= set(re.findall(r"\bparameter\b[^=]*?(\w+)\s*=", text)), row


def test_the_citation_has_the_packages_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert f"\nversion: {version}\n" in (ROOT / "CITATION.cff").read_text()


def test_every_source_names_its_licence():
    suffixes = (".py", ".sv", ".v", ".c", ".cpp", ".h")
    folders = ("rtl", "src", "driver", "examples", "tests", ".ci")
    sources = [path for folder in folders for path in (ROOT / folder).rglob("*") if path.suffix in suffixes]
    assert sources
    assert [path for path in sources if "SPDX-License-Identifier: Apache-2.0" not in path.read_text()[:80]] == []
