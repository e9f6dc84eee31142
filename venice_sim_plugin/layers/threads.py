"""The one way in which QGIS calls the core."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from ..core.base.dependencies import require_packages
from ..core.base.files import removing_drafts_if_ended

T = TypeVar("T")
_WORK_S, _REST_S = 0.04, 0.004


def with_rests(cancelled: Callable[[], bool]) -> Callable[[], bool]:
    """Make a job rest now and then, as it asks whether it is cancelled.

    The window needs Python's lock several times for one event, and would wait seconds for so many turns.
    """
    rested = 0.0

    def ask() -> bool:
        nonlocal rested
        if time.monotonic() - rested > _WORK_S:
            time.sleep(_REST_S)
            rested = time.monotonic()
        return cancelled()

    return ask


def in_fresh_thread(work: Callable[[], T]) -> T:
    """Do the work in a thread that Python starts, and wait for it.

    pyproj keeps state for each thread, and crashes QGIS when it is used twice from one of Qt's pooled
    threads. So `work` must also hand back nothing that holds a coordinate system, such as a GeoDataFrame.
    """

    def checked() -> T:
        require_packages()
        return work()

    with removing_drafts_if_ended(), ThreadPoolExecutor(1, thread_name_prefix="venice-sim") as thread:
        return thread.submit(checked).result()
