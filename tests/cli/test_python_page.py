# SPDX-License-Identifier: Apache-2.0
import re
from pathlib import Path


def test_the_examples_of_the_python_page_run(tmp_path, monkeypatch):
    examples = re.findall(
        r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/reference/python.md").read_text(), re.DOTALL
    )
    assert len(examples) >= 3
    monkeypatch.chdir(tmp_path)
    exec("\n".join(examples), {})
