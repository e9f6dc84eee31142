"""Keeps the freeing of memory from slowing a job down."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

# The collector is to look at the youngest objects only after so many new ones,
_OBJECTS_BETWEEN_COLLECTIONS = 10_000_000
# and at the next older ones only after so many of those rounds.
_ROUNDS_BETWEEN_OLDER_COLLECTIONS = 1000
_LARGE_BLOCK_BYTES = 30_000_000


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Make the garbage collector run seldom inside a `with` block.

    A run makes millions of objects and hardly any cycles. Looking for those would take a sixth of its time.
    """
    _keep_freed_memory()
    usual_objects, usual_rounds, usual_oldest_rounds = gc.get_threshold()
    if usual_objects >= _OBJECTS_BETWEEN_COLLECTIONS:  # another run has raised it, and will put it back
        yield
        return
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, _ROUNDS_BETWEEN_OLDER_COLLECTIONS, usual_oldest_rounds)
    try:
        yield
    finally:
        gc.set_threshold(usual_objects, usual_rounds, usual_oldest_rounds)


@cache
def _keep_freed_memory() -> None:
    """Take a large block of memory and free it at once, which makes later arrays quicker to get on Linux.

    Once glibc has freed a block this large it keeps smaller ones for reuse, and does not ask the system
    afresh for each step's arrays. So once in a process is enough.
    """
    bytes(_LARGE_BLOCK_BYTES)
