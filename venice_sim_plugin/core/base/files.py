"""Writes files so that a failure leaves earlier ones whole."""

from __future__ import annotations

import filecmp
import os
import shutil
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from .guard import Target, draft_in, guard, unwritable
from .output_kinds import Kind

if TYPE_CHECKING:
    import pandas as pd

FOR_EXCEL = "utf-8-sig"  # UTF-8 with a mark at the start, without which Excel garbles accents
_FORMULA = ("=", "+", "-", "@", "\t", "\r")  # a spreadsheet takes text that starts so for a formula
_GUARDED_FORMULA = tuple(f"'{sign}" for sign in _FORMULA)
_NOT_TEXT = "biufM"  # NumPy's codes for booleans, whole numbers, floats and times
_SQLITE_SIDE_FILES = ("-journal", "-wal", "-shm")
# What asks a process to end: a shutdown or a job scheduler, and a closed terminal, which Windows lacks.
_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_drafts: set[Path] = set()  # being written, in any thread


@contextmanager
def replacing(target: Path, kind: Kind) -> Iterator[Path]:
    """A temporary name beside `target`, moved onto it if the block ends well and removed if not."""
    guard([Target(target, kind)])
    draft = draft_in(target.parent, target.suffix)
    _drafts.add(draft)
    with removing_drafts_if_ended():
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            yield draft
            sync(draft)  # a full disk may show only now
            guard([Target(target, kind)])  # the file may have been opened or added to meanwhile
            draft.replace(target)
        except OSError as error:
            raise unwritable(target, error) from error
        finally:
            _remove(draft)


def sync(path: Path) -> None:
    """Wait until all that was written to a file is on the disk."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())


@contextmanager
def removing_drafts_if_ended() -> Iterator[None]:
    """Remove all unfinished files if a signal ends the process during the block.

    SIGTERM ends Python without running any `finally`. Only the main thread can catch it, and a signal that
    the program handles already is left alone.
    """
    uncaught = []
    if threading.current_thread() is threading.main_thread():
        uncaught = [number for number in _ENDING_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]
    for number in uncaught:
        signal.signal(number, _remove_drafts_and_end)
    try:
        yield
    finally:
        for number in uncaught:
            signal.signal(number, signal.SIG_DFL)


def _remove_drafts_and_end(number: int, _frame: object) -> None:
    """Handle a signal: remove the drafts, and then let it end the process as it would have."""
    for draft in list(_drafts):
        _remove(draft)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


def _remove(draft: Path) -> None:
    for suffix in ("", *_SQLITE_SIDE_FILES):
        with suppress(OSError):
            Path(f"{draft}{suffix}").unlink()
    _drafts.discard(draft)


def is_copy(source: Path, target: Path) -> bool:
    """Whether `target` is that very file, or has the same bytes."""
    if not (source.is_file() and target.is_file()):
        return False
    return source.samefile(target) or filecmp.cmp(source, target, shallow=False)


def copy_file(source: Path, target: Path, kind: Kind) -> None:
    """Copy a file safely, unless `target` is a copy of it already."""
    if not is_copy(source, target):
        with replacing(target, kind) as draft:
            shutil.copyfile(source, draft)


def formulas_as_text(table: pd.DataFrame) -> pd.DataFrame:
    """The table with an apostrophe before any text that a spreadsheet would take for a formula."""

    def as_text(value: object) -> object:
        return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA) else value

    text_columns = [name for name in table if table[name].dtype.kind not in _NOT_TEXT and name != "geometry"]
    safe_cells = table.assign(**{name: table[name].map(as_text) for name in text_columns})
    return safe_cells.rename(columns=as_text)


def without_formula_guard(cell: str) -> str:
    """A cell without the apostrophe that `formulas_as_text` may have put before it."""
    return cell[1:] if cell.startswith(_GUARDED_FORMULA) else cell


def write_csv(table: pd.DataFrame, path: Path, kind: Kind, encoding: str = "utf-8") -> None:
    """Write a table safely as CSV, with no cell that a spreadsheet would run as a formula."""
    with replacing(path, kind) as draft:
        formulas_as_text(table).to_csv(draft, index=False, lineterminator="\n", encoding=encoding)
