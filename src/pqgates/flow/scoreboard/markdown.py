# SPDX-License-Identifier: Apache-2.0
"""Numbers and tables as the generated pages show them."""

from collections.abc import Collection, Iterable, Sequence

MISSING = "not measured"
STALE = "†"
STALE_NOTE = f"{STALE} marks a figure whose RTL has changed since it was measured."


def number(value: float | None, stale: bool = False, places: int | None = None) -> str:
    """Grouped in thousands, with two decimals at most unless `places` fixes them."""
    if value is None:
        return MISSING
    text = f"{value:,.{places}f}" if places else f"{value:,.2f}".rstrip("0").rstrip(".")
    return text + STALE * stale


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], text: Collection[int] = (0,)) -> str:
    """Columns not listed in `text` hold numbers. A column with nothing in it is left out, and so is such a table."""
    rows = list(rows)
    shown = [index for index in range(len(headings)) if any(row[index] for row in rows)]
    rule = ["---" if index in text else "--:" for index in range(len(headings))]
    lines = ([line[index].replace("|", "\\|") for index in shown] for line in [headings, rule, *rows])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines) if shown else ""


def folded(title: str, *parts: str) -> str:
    """Behind a line that the reader opens. It is left out if it would be empty."""
    body = "\n".join(filter(None, parts))
    return f'<details markdown="1">\n<summary>{title}</summary>\n\n{body}\n</details>\n' if body else ""
