"""How a job reports to whoever started it, and learns that it should stop."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from .errors import Cancelled


def _ignore(_: object) -> None:
    return None


def _never() -> bool:
    return False


@dataclass(frozen=True)
class Feedback:
    """Callbacks for messages, progress (0 to 1) and cancelling. By default a job is silent.

    `info` is called with each note, `warn` with each warning, and `on_progress` with the share that is
    done. `cancelled` is asked often, and stops the job by answering True. `on_left_out`, if given, takes
    the warnings about rows that were left out, in place of `warn`.

    >>> run("run.gpkg", feedback=Feedback(info=print, warn=print))
    """

    info: Callable[[str], object] = _ignore
    warn: Callable[[str], object] = _ignore
    on_progress: Callable[[float], object] = _ignore
    cancelled: Callable[[], bool] = _never
    on_left_out: Callable[[str], object] | None = None

    def left_out(self, message: str) -> None:
        """Warn that rows were left out. A run lists them too, so some callers keep these warnings apart."""
        (self.on_left_out or self.warn)(message)

    def check(self) -> None:
        """Raise Cancelled if the user has asked to stop."""
        if self.cancelled():
            raise Cancelled

    def progress(self, share: float) -> None:
        """Report the share of the job that is done, and raise Cancelled if the user has asked to stop."""
        self.check()
        self.on_progress(share)

    def without_repeats(self) -> Feedback:
        """The feedback for a job of several steps, each of which may give the same warning."""
        # A cached function is called only once for each message.
        on_left_out = cache(self.on_left_out) if self.on_left_out else None
        return replace(self, warn=cache(self.warn), on_left_out=on_left_out)

    def part(self, start: float, end: float) -> Feedback:
        """The feedback for a step that takes up one stretch of this job's progress."""
        return replace(self, on_progress=lambda share: self.on_progress(start + share * (end - start)))


SILENT = Feedback()
