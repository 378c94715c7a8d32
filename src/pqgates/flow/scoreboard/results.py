# SPDX-License-Identifier: Apache-2.0
"""The results file: one line for each measurement, with the fingerprint of the RTL behind it."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from pqgates import cache
from pqgates.errors import InputError
from pqgates.flow.metrics import Figures
from pqgates.formats.files import OutputFile
from pqgates.options import Values


class Key(NamedTuple):
    """Names a measurement."""

    design: str
    parameters: tuple[tuple[str, int], ...]
    kind: str

    @classmethod
    def of(cls, design: str, values: Values, kind: str) -> "Key":
        """From the value of every user parameter."""
        return cls(design, tuple(sorted(values.items())), str(kind))

    def __str__(self) -> str:
        return " ".join([self.design, *(f"{name}={value}" for name, value in self.parameters), self.kind])


@dataclass(frozen=True)
class Record:
    """A measurement."""

    rtl: str
    """`Top.digest` of what was measured."""
    figures: Figures
    tool: str = ""
    note: str = ""
    """Why there are no figures, for a design that does not fit the device; or what a run of masking found."""
    clocks: Sequence[float] = ()
    """The clock with each seed, where `fmax_mhz` is the median of several."""
    stale: bool = False
    """Whether the RTL had changed when the scoreboard last ran."""


Results = dict[Key, Record]


def load(path: Path) -> Results:
    """The records of a results file; none if there is no file yet."""
    try:
        rows = json.loads(path.read_text(encoding="utf-8"))["results"]
        return {Key.of(row.pop("design"), row.pop("parameters"), row.pop("kind")): Record(**row) for row in rows}
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError(f"{path} is not a results file ({error}); restore it, or delete it to start afresh") from None


@contextmanager
def editing(path: Path) -> Iterator[Results]:
    """The file's records, written back afterwards. Runs that share a cache take turns, so none loses a record."""
    cache.root().mkdir(parents=True, exist_ok=True)
    with FileLock(cache.root() / "scoreboard.lock"):
        results = load(path)
        yield results
        rows = [
            {
                **key._asdict(),
                "parameters": dict(key.parameters),
                **{name: cell for name, cell in vars(results[key]).items() if cell or name == "figures"},
            }
            for key in sorted(results)
        ]
        with OutputFile(path, replace=True) as file:
            file.write(('{"results": [\n' + ",\n".join(map(json.dumps, rows)) + "\n]}\n").encode())
