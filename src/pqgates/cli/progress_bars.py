# SPDX-License-Identifier: Apache-2.0
"""Draws the library's long jobs, on a terminal only."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from pqgates import progress


@contextmanager
def on_terminal() -> Iterator[None]:
    """Show the jobs of the `with` block on standard error, each for as long as it lasts."""
    if not os.isatty(2):
        yield
        return
    bars = Progress(
        SpinnerColumn(),
        TextColumn("{task.description}", markup=False),
        BarColumn(bar_width=20),
        TextColumn("{task.fields[amount]}"),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,  # it would send results to standard error
        refresh_per_second=5,
    )

    @contextmanager
    def show(description: str, total: int | None) -> Iterator[progress.Update]:
        task = bars.add_task(description, total=total, amount="")
        of_total = f" of {total:,}" if total else ""
        bars.start()
        try:
            yield lambda done: bars.update(task, completed=done, amount=f"{done:,}{of_total}")
        finally:
            bars.remove_task(task)
            if not bars.tasks:
                bars.stop()

    with progress.shown_on(show):
        yield
