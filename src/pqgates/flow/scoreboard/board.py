# SPDX-License-Identifier: Apache-2.0
"""Keeps a checkout's results file, results page, plots and README table in step with the RTL."""

import contextlib
import dataclasses
import fnmatch
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pqgates import cache, progress
from pqgates.errors import InputError, PqgatesError, ToolError
from pqgates.flow import plot
from pqgates.flow.scoreboard import plan, plots, results, rows, verifiers
from pqgates.flow.scoreboard.page import Page
from pqgates.flow.scoreboard.plan import Kind, Task
from pqgates.flow.scoreboard.results import Record, Results
from pqgates.formats.files import OutputFile
from pqgates.schemes import designs

CHECKOUT = Path(__file__).resolve().parents[4]
_README_TABLE = re.compile(r"(<!-- (scoreboard|verifiers):start -->).*?(?=<!-- \2:end -->)", re.DOTALL)


@dataclass
class Outcome:
    """What a run found, each as a list of measurements' names."""

    measured: list[str] = field(default_factory=list)
    """By a tool, now or earlier in the cache."""
    failed: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    stale: list[str] = field(default_factory=list)
    different: list[str] = field(default_factory=list)
    """For a check: figures and files that are not as committed."""


class Board:
    """The scoreboard of the checkout at `root`."""

    def __init__(
        self, root: Path = CHECKOUT, announce: Callable[[str], None] = lambda line: None, percent: int = 100
    ) -> None:
        if not (root / "docs").is_dir():
            raise InputError(f"{root} has no docs folder; the scoreboard belongs to a checkout, which --root names")
        self.root, self._announce = root, announce
        self.file = root / "docs" / "results.json"
        self.tasks = plan.tasks(root, percent)

    def select(self, patterns: Sequence[str] = (), kinds: Collection[Kind] = ()) -> list[Task]:
        """The measurements of these kinds for the designs that match a pattern; all, where none is given."""
        names = {task.design for task in self.tasks}
        matches = [fnmatch.filter(names, pattern) for pattern in patterns or ["*"]]
        if [] in matches:
            raise InputError(f"no design matches {patterns[matches.index([])]!r}; `pqgates list` shows them all")
        wanted = set().union(*matches)
        return [task for task in self.tasks if task.design in wanted and task.kind in (kinds or list(Kind))]

    def changed(self, tasks: Sequence[Task]) -> list[Task]:
        """Those with no record of today's RTL."""
        recorded = results.load(self.file)
        return [task for task in tasks if task.key not in recorded or self._is_stale(task, recorded[task.key])]

    def update(self, tasks: Sequence[Task], *, cached_only: bool = False) -> Outcome:
        """Measure, saving each record as it comes, and then write the pages."""

        def keep(task: Task, record: Record) -> None:
            with results.editing(self.file) as recorded:
                recorded[task.key] = record

        results.load(self.file)  # a damaged file is refused before any long work
        outcome = self._measure(tasks, cached_only, keep)
        with results.editing(self.file) as recorded:
            current = self._refreshed(recorded)
            recorded.clear()
            recorded.update(current)
            self._write(current)
        return self._with_gaps(outcome, tasks, current)

    def check(self, tasks: Sequence[Task], *, cached_only: bool = False) -> Outcome:
        """Measure and compare with what is committed, writing nothing."""
        recorded, different = results.load(self.file), []

        def compare(task: Task, record: Record) -> None:
            old = recorded.get(task.key)
            if old and (old.figures, old.note) != (record.figures, record.note):
                changes = [
                    f"{name} is {record.figures.get(name)}, recorded as {old.figures.get(name)}"
                    for name in {**old.figures, **record.figures}
                    if old.figures.get(name) != record.figures.get(name)
                ]
                different.append(f"{task.key}: {'; '.join(changes) or record.note}")

        outcome = self._measure([task for task in tasks if task.key in recorded], cached_only, compare)
        outcome.different = different + [f"{path.name} is not what results.json gives" for path in self.outdated()]
        return self._with_gaps(outcome, tasks, self._refreshed(recorded))

    def outdated(self) -> list[Path]:
        """The generated text files that do not follow from the results file."""
        texts = self._texts(results.load(self.file))
        return [path for path, text in texts.items() if not path.is_file() or path.read_text(encoding="utf-8") != text]

    def _measure(self, tasks: Sequence[Task], cached_only: bool, use: Callable[[Task, Record], None]) -> Outcome:
        outcome = Outcome()
        with progress.job("Scoreboard", len(tasks)) as update:
            for done, task in enumerate(tasks, 1):
                try:
                    with cache.lookup_only() if cached_only else contextlib.nullcontext():
                        record = task.measure()
                except cache.NotCached:
                    pass
                except PqgatesError as error:
                    outcome.failed.append(f"{task.key}: {error}")
                    self._announce(f"[{done}/{len(tasks)}] {task.key} failed: {error}")
                else:
                    use(task, record)
                    outcome.measured.append(str(task.key))
                    if task.kind == Kind.MASKING and record.note:
                        outcome.failed.append(f"{task.key}: {record.note}")
                    if not cached_only:
                        self._announce(f"[{done}/{len(tasks)}] {task.key}")
                update(done)
        return outcome

    @staticmethod
    def _is_stale(task: Task, record: Record) -> bool:
        try:
            return task.rtl() != record.rtl
        except ToolError:  # the SoC's sources need tools that may not be installed
            return record.stale

    def _refreshed(self, recorded: Results) -> Results:
        """Without the settings that are no longer declared, and with the stale records marked."""
        return {
            task.key: dataclasses.replace(recorded[task.key], stale=self._is_stale(task, recorded[task.key]))
            for task in self.tasks
            if task.key in recorded
        }

    @staticmethod
    def _with_gaps(outcome: Outcome, tasks: Sequence[Task], current: Results) -> Outcome:
        outcome.missing = [str(task.key) for task in tasks if task.key not in current]
        outcome.stale = [str(task.key) for task in tasks if task.key in current and current[task.key].stale]
        return outcome

    def _texts(self, recorded: Results) -> dict[Path, str]:
        families = rows.families(designs(), recorded)
        page = Page(families, recorded, plots.planned(families))
        texts = {self.root / "docs" / "results.md": page.results()}
        readme = self.root / "README.md"
        if readme.is_file() and _README_TABLE.search(text := readme.read_text(encoding="utf-8")):
            tables = {"scoreboard": page.headline(), "verifiers": verifiers.text(families)}
            texts[readme] = _README_TABLE.sub(lambda found: f"{found[1]}\n{tables[found[2]]}", text)
        return texts

    def _write(self, recorded: Results) -> None:
        folder = self.root / "docs" / "plots"
        folder.mkdir(exist_ok=True)
        drawn = plots.planned(rows.families(designs(), recorded))
        files = {folder / f"{name}.svg": plot.encode(draw(), "svg") for name, draw in drawn.items()}
        files |= {path: text.encode() for path, text in self._texts(recorded).items()}
        for path, content in files.items():
            if not path.is_file() or path.read_bytes() != content:
                with OutputFile(path, replace=True) as file:
                    file.write(content)
