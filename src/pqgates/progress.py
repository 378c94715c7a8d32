# SPDX-License-Identifier: Apache-2.0
"""Progress of long jobs. The library only announces it; the command line decides whether to draw it."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Update = Callable[[int], None]
"""Takes the amount done so far."""

Display = Callable[[str, int | None], AbstractContextManager[Update]]
"""Takes a job's description and its total, if known."""


@contextmanager
def _silent(description: str, total: int | None) -> Iterator[Update]:
    yield lambda done: None


_display: ContextVar[Display] = ContextVar("display", default=_silent)


def job(description: str, total: int | None = None) -> AbstractContextManager[Update]:
    """Announce a job that lasts as long as the `with` block."""
    return _display.get()(description, total)


@contextmanager
def shown_on(display: Display) -> Iterator[None]:
    """Send the jobs of the `with` block to `display`."""
    token = _display.set(display)
    try:
        yield
    finally:
        _display.reset(token)
