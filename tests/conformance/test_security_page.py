import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_page_cites_only_tests_that_exist():
    page = (ROOT / "docs" / "reference" / "security.md").read_text()
    code = "".join(path.read_text() for path in (ROOT / "tests").rglob("*.py"))
    cited = set(re.findall(r"`(test_\w+)`", page))
    assert cited
    assert cited - set(re.findall(r"def (test_\w+)", code)) == set()
    assert [path for path in re.findall(r"\btests/[\w/.]*\w", page) if not (ROOT / path).exists()] == []
