"""The one way in which QGIS calls the core."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from ..core.base.dependencies import require_packages
from ..core.base.files import removing_drafts_if_ended

Result = TypeVar("Result")
_WORK_S = 0.04  # how long a job works between rests
_REST_S = 0.004


def with_rests(is_cancelled: Callable[[], bool]) -> Callable[[], bool]:
    """Wrap the function by which a job asks whether it is cancelled, so that it also rests now and then.

    Only one thread runs Python at a time. The window needs its turn several times for one event, and beside
    a job that never rests it would wait seconds for so many turns.
    """
    last_rest = 0.0

    def rest_and_ask() -> bool:
        nonlocal last_rest
        if time.monotonic() - last_rest > _WORK_S:
            time.sleep(_REST_S)
            last_rest = time.monotonic()
        return is_cancelled()

    return rest_and_ask


def in_fresh_thread(work: Callable[[], Result]) -> Result:
    """Do the work in a thread that Python starts, wait for it, and return its result.

    pyproj keeps state for each thread, and crashes QGIS when it is used twice from one of Qt's pooled
    threads. So `work` must also hand back nothing that holds a coordinate system, such as a GeoDataFrame.
    """

    def check_packages_and_work() -> Result:
        require_packages()
        return work()

    with removing_drafts_if_ended(), ThreadPoolExecutor(1, thread_name_prefix="venice-sim") as executor:
        return executor.submit(check_packages_and_work).result()
